/* From keys, buttons and sticks to a game's input. Presses and releases wait their turn, one for each tick, so that a
 * game sees every tap, however short. */
#ifndef ASTERISM_STAGE_ACTIONS_H
#define ASTERISM_STAGE_ACTIONS_H

#include "asterism_reflect.h"
#include "devices.h"

typedef struct ast_actions ast_actions;

ast_actions *ast_actions_create(const ast_game *game);
void ast_actions_destroy(ast_actions *actions);

bool ast_actions_want_pad(const ast_actions *actions, int32_t seat);

/* As ast_devices_move, and nothing for AST_NO_SOURCE. The seat counts only for a gamepad. */
void ast_actions_move(ast_actions *actions, int32_t seat, ast_source source, float value);
void ast_actions_release_keys_and_mouse(ast_actions *actions);
void ast_actions_release_pad(ast_actions *actions, int32_t seat);

/* Holds or lets go of one direction of an action, whatever its bindings, as a control on a touch screen does. */
void ast_actions_hold(ast_actions *actions, int32_t action, bool is_negative, bool is_held);

/* Writes the input of the next tick. */
void ast_actions_fill(ast_actions *actions, ast_vec2 pointer, void *input);

#endif
