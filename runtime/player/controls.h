/* From SDL's events to a game's input. */
#ifndef ASTERISM_PLAYER_CONTROLS_H
#define ASTERISM_PLAYER_CONTROLS_H

#include "asterism_reflect.h"
#include "platform.h"
#include "stage/backend.h"

/* Starts SDL's gamepads, if the game has bindings for them. */
ast_controls *ast_controls_create(const ast_game *game);
void ast_controls_destroy(ast_controls *controls);

void ast_controls_take_event(ast_controls *controls, const SDL_Event *event);

/* Where the mouse is in the window. */
ast_ivec2 ast_controls_mouse(const ast_controls *controls);

/* Writes the input of the next tick. */
void ast_controls_fill(ast_controls *controls, ast_vec2 pointer, void *input);

#endif
