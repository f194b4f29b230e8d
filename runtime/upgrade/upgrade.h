/* `asterismc run` starts a game from an unoptimised build, and optimises it meanwhile. The state is plain data and
 * every build gives the same bits, so the better code can take over between any two ticks. */
#ifndef ASTERISM_UPGRADE_H
#define ASTERISM_UPGRADE_H

#include "asterism_reflect.h"

/* Makes the game use `ast_copy_step` and `ast_copy_draw` of the library PROGRAM.so, once that file exists.
 * For one game in a process. */
void ast_upgrade_when_ready(ast_game *game, const char *program);

#endif
