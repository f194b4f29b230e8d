/* The entry point of the player under `run --watch`, which takes each new build of its game. */
#ifndef ASTERISM_WATCH_H
#define ASTERISM_WATCH_H

#include "asterism_reflect.h"

/* As `ast_player_main`. */
int ast_watch_main(const ast_game *game, int argc, char **argv);

#endif
