/* From SDL's events to a game's input. Presses and releases wait their turn, one for each tick, so that a game sees
 * every tap, however short. */
#ifndef ASTERISM_PLAYER_CONTROLS_H
#define ASTERISM_PLAYER_CONTROLS_H

#include "asterism_reflect.h"
#include "platform.h"

typedef struct ast_controls ast_controls;

/* Starts SDL's gamepads, if the game has bindings for them. */
ast_controls *ast_controls_create(const ast_game *game);
void ast_controls_destroy(ast_controls *controls);

void ast_controls_take_event(ast_controls *controls, const SDL_Event *event);

/* Where the mouse is in the window. */
ast_ivec2 ast_controls_mouse(const ast_controls *controls);

/* Writes the input of the next tick. */
void ast_controls_fill(ast_controls *controls, ast_vec2 pointer, void *input);

/* Does nothing if the seat has no gamepad, or one that cannot shake. */
void ast_controls_rumble(ast_controls *controls, int32_t seat, float strength, int32_t ticks);

#endif
