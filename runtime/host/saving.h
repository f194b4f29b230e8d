/* Loading with the host's memory. */
#ifndef ASTERISM_HOST_SAVING_H
#define ASTERISM_HOST_SAVING_H

#include "asterism_reflect.h"
#include "asterism_wire.h"

/* Working memory for a save or a replay of that size. Unlike with `realloc`, a game's spare capacity costs nothing. */
ast_buffer ast_work_reserve(const ast_game *game, size_t file_size);
void ast_work_release(ast_buffer *work);

/* As `ast_load`. */
bool ast_host_load(const ast_game *game, void *state, const void *bytes, size_t size, ast_report *report);

#endif
