/* Noticing that a game's files have been saved, by looking at them again and again.
 *
 * That follows a name and not a file, so it holds when an editor saves by renaming, and on any file system. */
#ifndef CLI_STAMPS_H
#define CLI_STAMPS_H

#include "base/source.h"

#include <sys/stat.h>

typedef struct Stamp {
    const char *path;
    struct stat status; /* zeros if there is no such file */
} Stamp;

typedef struct Stamps {
    VECTOR(Stamp) files;
    struct timespec begun; /* when the compiler began to read them */
    bool is_doubtful;      /* one was saved so late that the compiler may not have seen it */
} Stamps;

/* Call the first before compiling, and the second after it. */
Stamps stamps_begin(void);
void stamps_take(Arena *arena, Stamps *stamps, Strings paths);

/* Whether to compile again. A file that was missing need not be among the stamps, so errors are retried now and then.
 */
bool stamps_call_for_compiling(const Stamps *stamps, bool had_errors);

/* For the time between two looks. */
void stamps_pause(void);

#endif
