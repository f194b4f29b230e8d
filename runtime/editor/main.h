/* The entry point of `asterismc edit`'s program. */
#ifndef ASTERISM_EDITOR_MAIN_H
#define ASTERISM_EDITOR_MAIN_H

#include "asterism_reflect.h"

/* Returns the status to exit with. */
int ast_editor_main(const ast_game *game, int argc, char **argv);

#endif
