/* Saves and replays as files. Like asterism_disk.h, this header needs the C library, and POSIX or Windows. */
#ifndef ASTERISM_FILES_H
#define ASTERISM_FILES_H

#include "asterism_disk.h"
#include "asterism_save.h"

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
