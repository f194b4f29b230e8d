/* Moving a running game to a new build of it. */
#ifndef ASTERISM_RELOAD_CARRY_H
#define ASTERISM_RELOAD_CARRY_H

#include "asterism_reflect.h"
#include "asterism_report.h"

/* Does as a save and a load do, and then gives each first value that the edit changed to the running game as well.
 * The report is as that of `ast_load`. On failure `state` is untouched. */
bool ast_carry_over(const ast_game *old_game, const void *old_state, const ast_game *game, void *state,
                    ast_report *report);

/* For an `old_game` that has lasting rows: carries over a save of it. */
bool ast_carry_save(const ast_game *old_game, const void *bytes, size_t size, const ast_game *game, void *state,
                    ast_report *report);

#endif
