/* `asterismc run` starts a game from an unoptimised build, and optimises it meanwhile. The state is plain data and
 * every build of the same C gives the same bits, so the better code can take over between any two ticks. */
#ifndef ASTERISM_RELOAD_UPGRADE_H
#define ASTERISM_RELOAD_UPGRADE_H

#include "asterism_reflect.h"

/* Makes the game use the optimised `step` and `draw` of the program or library at `path`, once they exist. A game that
 * was given to this earlier must not be stepped or drawn again. */
void ast_upgrade_when_ready(ast_game *game, const char *path);

#endif
