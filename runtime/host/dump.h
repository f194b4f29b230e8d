#ifndef ASTERISM_HOST_DUMP_H
#define ASTERISM_HOST_DUMP_H

#include "asterism_reflect.h"

#include <stdio.h>

/* Writes the whole state as one line of JSON, or nothing if the game has faulted or a computed field does. */
void ast_dump(FILE *stream, const ast_game *game, void *state);

#endif
