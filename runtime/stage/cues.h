/* The sounds and rumbles that a game asks for, by the events that engines/logics/audio.ast declares. */
#ifndef ASTERISM_STAGE_CUES_H
#define ASTERISM_STAGE_CUES_H

#include "asterism_reflect.h"
#include "backend.h"

typedef struct ast_cues ast_cues;

ast_cues *ast_cues_create(const ast_game *game, ast_controls *controls);
void ast_cues_destroy(ast_cues *cues);

/* Call it once after the game starts, and once after each tick. */
void ast_cues_perform(ast_cues *cues, const void *state);

#endif
