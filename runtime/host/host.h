/* The entry points of a built game that needs no window. Each returns the status to exit with. */
#ifndef ASTERISM_HOST_H
#define ASTERISM_HOST_H

#include "asterism_reflect.h"

/* Steps the game with no input, as the flags say. */
int ast_headless_main(const ast_game *game, int argc, char **argv);

/* Runs each of the game's tests on a fresh game. */
int ast_test_main(const ast_game *game, int argc, char **argv);

#endif
