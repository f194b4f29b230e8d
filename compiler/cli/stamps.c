#include "cli/stamps.h"

#include <time.h>

/* In milliseconds. A file system's clock may lag behind the system's by GRAIN. */
enum { PAUSE = 20, GRAIN = 20, RETRY = 500 };

static int64_t milliseconds_between(struct timespec from, struct timespec to)
{
    return ((int64_t)to.tv_sec - from.tv_sec) * 1000 + (to.tv_nsec - from.tv_nsec) / 1000000;
}

static struct timespec now(void)
{
    struct timespec time;
    (void)clock_gettime(CLOCK_REALTIME, &time);
    return time;
}

static struct stat status_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static struct timespec change_time(const struct stat *status)
{
#ifdef __APPLE__
    return (struct timespec){status->st_ctime, status->st_ctimensec};
#else
    return status->st_ctim;
#endif
}

Stamps stamps_begin(void)
{
    return (Stamps){.begun = now()};
}

void stamps_take(Arena *arena, Stamps *stamps, Strings paths)
{
    EACH (const char *, path, paths) {
        Stamp stamp = {path, status_of(path)};
        struct timespec changed = change_time(&stamp.status);
        /* A time far in the future is another machine's clock, and would be in doubt for ever. */
        stamps->is_doubtful |=
            milliseconds_between(stamps->begun, changed) >= -GRAIN && milliseconds_between(now(), changed) <= GRAIN;
        PUSH(arena, stamps->files, stamp);
    }
}

static bool have_changed(const Stamps *stamps)
{
    EACH (Stamp, stamp, stamps->files) {
        struct stat status = status_of(stamp.path);
        struct timespec was = change_time(&stamp.status), is = change_time(&status);
        if (status.st_ino != stamp.status.st_ino || status.st_size != stamp.status.st_size || is.tv_sec != was.tv_sec ||
            is.tv_nsec != was.tv_nsec)
            return true;
    }
    return false;
}

bool stamps_call_for_compiling(const Stamps *stamps, bool had_errors)
{
    int64_t age = milliseconds_between(stamps->begun, now());
    return stamps->is_doubtful || (had_errors && (age > RETRY || age < 0)) || have_changed(stamps);
}

void stamps_pause(void)
{
    (void)nanosleep(&(struct timespec){.tv_nsec = PAUSE * 1000000L}, NULL);
}
