/* The entry point of a built game that can open a window. */
#ifndef ASTERISM_PLAYER_H
#define ASTERISM_PLAYER_H

#include "asterism_reflect.h"

/* Plays the game as the flags say, and returns the status to exit with. */
int ast_player_main(const ast_game *game, int argc, char **argv);

/* The same, with a supplier of new builds: see play.h. */
struct ast_supplier;
int ast_player_supplied(const ast_game *game, const struct ast_supplier *supplier, int argc, char **argv);

#endif
