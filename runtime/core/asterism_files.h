/* Saves and replays as files. Unlike the rest of the core, this header needs the C library, and POSIX or Windows. */
#ifndef ASTERISM_FILES_H
#define ASTERISM_FILES_H

#include "asterism_save.h"

#include <errno.h>
#include <fcntl.h>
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
AST_HELPER int ast_open_draft(const char *path, char *draft)
{
    int folder_size = (int)strlen(path), file = -1;
    while (folder_size > 0 && !strchr(AST_SEPARATORS, path[folder_size - 1]))
        folder_size--;
    errno = EEXIST;
    for (int attempt = 0; file < 0 && errno == EEXIST; attempt++) {
        if (snprintf(draft, AST_PATH_SIZE, "%.*s.asterism-%ld-%d", folder_size, path, (long)getpid(), attempt) <
            AST_PATH_SIZE)
            file = open(draft, AST_OPEN_FLAGS | O_CREAT | O_EXCL, 0666);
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
    int file = !exists || access(path, W_OK) == 0 ? ast_open_draft(path, draft) : -1;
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

/* Returns NULL, or why it could not. It stops early if the file is neither a save nor a replay, as it may be endless.
 */
AST_HELPER const char *ast_read_whole(const char *path, ast_buffer *content)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    char block[1 << 14];
    content->size = 0;
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) {
        ast_put_bytes(content, block, size);
        if (!ast_buffer_is_whole(content) ||
            !(ast_is_save(content->bytes, content->size) || ast_is_replay(content->bytes, content->size)))
            break;
    }
    const char *problem = ferror(file) ? strerror(errno) : NULL;
    (void)fclose(file);
    return ast_buffer_is_whole(content) ? problem : AST_NO_MEMORY;
}

/* If it fails, the report says why, and any file of that name is as it was. */
AST_HELPER bool ast_save_file(const ast_game *game, const void *state, const char *path, ast_report *report)
{
    ast_buffer save = {realloc, NULL, 0, 0};
    const char *problem = game->fault(state) ? "the game has faulted" : AST_NO_MEMORY;
    if (ast_save(game, state, &save))
        problem = ast_write_whole(path, save.bytes, save.size);
    free(save.bytes);
    ast_report_clear(report);
    return !problem || ast_refuse(report, problem);
}

/* As `ast_load`. */
AST_HELPER bool ast_load_file(const ast_game *game, void *state, const char *path, ast_report *report)
{
    ast_buffer save = {realloc, NULL, 0, 0}, work = {realloc, NULL, 0, 0};
    const char *problem = ast_read_whole(path, &save);
    bool is_loaded =
        problem ? ast_refuse(report, problem) : ast_load(game, state, save.bytes, save.size, &work, report);
    free(save.bytes);
    free(work.bytes);
    return is_loaded;
}

#endif
