/* The entry point of a game that is built for `asterismc playtest`. */
#ifndef ASTERISM_PLAYTEST_H
#define ASTERISM_PLAYTEST_H

#include "asterism_reflect.h"

/* Returns the status to exit with. */
int ast_playtest_main(const ast_game *game, int argc, char **argv);

#endif
