/* Writing a file whole or not at all. Unlike most of the core, this header needs the C library, and POSIX or Windows.
 */
#ifndef ASTERISM_DISK_H
#define ASTERISM_DISK_H

#include "asterism_support.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { AST_PATH_SIZE = 4096 };

#ifdef _WIN32
#include <windows.h>

#define AST_OPEN_FLAGS (O_WRONLY | O_BINARY)
#define AST_SEPARATORS "/\\:"
#define ast_flush_file _commit

static inline const char *ast_follow_links(const char *path, char *room)
{
    (void)room;
    return path;
}

static inline bool ast_replace_file(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}
#else
#define AST_OPEN_FLAGS O_WRONLY
#define AST_SEPARATORS "/"
#define ast_flush_file fsync

#ifndef __cplusplus
char *realpath(const char *, char *); /* NOLINT(readability-*): strict C hides it */
#endif

static inline const char *ast_follow_links(const char *path, char *room)
{
    return realpath(path, room) ? room : path;
}

static inline bool ast_replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}
#endif

/* After a failure, errno says why. */
AST_HELPER bool ast_write_and_close(int file, const void *bytes, size_t size, bool flushes)
{
    const size_t most = 1 << 30;
    size_t done = 0;
    while (done < size) {
        ssize_t written = write(file, (const char *)bytes + done, (unsigned)(size - done < most ? size - done : most));
        if (written < 0 && errno != EINTR)
            break;
        done += written > 0 ? (size_t)written : 0;
    }
    bool is_written = done == size && (!flushes || ast_flush_file(file) == 0);
    int reason = errno;
    if (close(file) != 0)
        return false;
    errno = reason;
    return is_written;
}

/* Makes a new file in the same folder as `path`, and leaves its name in `draft`. */
AST_HELPER int ast_open_draft(const char *path, char *draft, int permissions)
{
    int folder_size = (int)strlen(path), file = -1;
    while (folder_size > 0 && !strchr(AST_SEPARATORS, path[folder_size - 1]))
        folder_size--;
    errno = EEXIST;
    for (int attempt = 0; file < 0 && errno == EEXIST; attempt++) {
        if (snprintf(draft, AST_PATH_SIZE, "%.*s.asterism-%ld-%d", folder_size, path, (long)getpid(), attempt) <
            AST_PATH_SIZE)
            file = open(draft, AST_OPEN_FLAGS | O_CREAT | O_EXCL, permissions);
        else
            errno = ENAMETOOLONG;
    }
    return file;
}

/* Returns NULL, or why it could not. The old file stays as it was until the new one is whole and on the disk. A link
 * is followed, permissions are kept, and a device or a pipe is simply written to. */
AST_HELPER const char *ast_write_whole(const char *path, const void *bytes, size_t size)
{
    char target[AST_PATH_SIZE], draft[AST_PATH_SIZE];
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        int device = open(path, AST_OPEN_FLAGS);
        return device >= 0 && ast_write_and_close(device, bytes, size, false) ? NULL : strerror(errno);
    }
    path = ast_follow_links(path, target);
    int file = !exists || access(path, W_OK) == 0 ? ast_open_draft(path, draft, 0666) : -1;
    if (file < 0)
        return strerror(errno);
    /* Some file systems have no permissions to keep. */
    if (exists)
        (void)chmod(draft, old.st_mode & 0777);
    if (ast_write_and_close(file, bytes, size, true) && ast_replace_file(draft, path))
        return NULL;
    int reason = errno;
    (void)remove(draft);
    return strerror(reason);
}

#endif
