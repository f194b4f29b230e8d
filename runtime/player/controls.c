#include "controls.h"

#include "devices.h"
#include "host/allocate.h"

#include <math.h>
#include <stdlib.h>

/* Four taps. More can pile up only in a stall, and would go on playing long after it. */
enum { MOST_WAITING_CHANGES = 8 };

/* One direction of an action. A button has only the positive one. */
typedef struct side {
    ast_source *sources; /* one for each binding */
    bool is_down;        /* now */
    int32_t waiting;     /* changes that the game has yet to see */
} side;

typedef struct control {
    const ast_action *action;
    side positive, negative;
} control;

struct ast_controls {
    ast_devices devices;
    int32_t count;
    control *actions;
};

/* True if any of its bindings is on a gamepad. */
static bool bind_action(control *bound, const ast_action *action)
{
    bool wants_pad = false;
    bound->action = action;
    bound->positive.sources = ast_allocate((size_t)action->binding_count, sizeof(ast_source));
    bound->negative.sources = ast_allocate((size_t)action->binding_count, sizeof(ast_source));
    for (int32_t i = 0; i < action->binding_count; i++) {
        bound->positive.sources[i] = ast_find_source(action->bindings[i].name);
        bound->negative.sources[i] = ast_find_source(action->bindings[i].negative);
        if (ast_source_is_on_pad(bound->positive.sources[i]) || ast_source_is_on_pad(bound->negative.sources[i]))
            wants_pad = true;
    }
    return wants_pad;
}

ast_controls *ast_controls_create(const ast_game *game)
{
    ast_controls *controls = ast_allocate(1, sizeof *controls);
    ast_devices_open(&controls->devices, game->seat_count);
    controls->count = game->action_count;
    controls->actions = ast_allocate((size_t)game->action_count, sizeof *controls->actions);
    bool wants_pads = false;
    for (int32_t i = 0; i < game->action_count; i++) {
        if (bind_action(&controls->actions[i], &game->actions[i]))
            wants_pads = controls->devices.pads[game->actions[i].seat].is_wanted = true;
    }
    if (wants_pads && SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        SDL_LogWarn(SDL_LOG_CATEGORY_APPLICATION, "gamepads will not work: %s", SDL_GetError());
    return controls;
}

void ast_controls_destroy(ast_controls *controls)
{
    for (int32_t i = 0; i < controls->count; i++) {
        free(controls->actions[i].positive.sources);
        free(controls->actions[i].negative.sources);
    }
    ast_devices_close(&controls->devices);
    free(controls->actions);
    free(controls);
}

static void watch_side(side *watched, const ast_action *action, const ast_devices *devices)
{
    bool is_down = false;
    for (int32_t i = 0; i < action->binding_count && !is_down; i++) {
        /* An axis takes the stick by degrees instead. */
        is_down =
            ast_source_is_pressed(devices, action->seat, watched->sources[i]) ||
            (action->kind == AST_ACTION_BUTTON && ast_source_is_leaned_on(devices, action->seat, watched->sources[i]));
    }
    if (is_down == watched->is_down)
        return;
    watched->is_down = is_down;
    watched->waiting += watched->waiting < MOST_WAITING_CHANGES ? 1 : -1;
}

void ast_controls_take_event(ast_controls *controls, const SDL_Event *event)
{
    ast_devices_take_event(&controls->devices, event);
    for (int32_t i = 0; i < controls->count; i++) {
        control *bound = &controls->actions[i];
        watch_side(&bound->positive, bound->action, &controls->devices);
        watch_side(&bound->negative, bound->action, &controls->devices);
    }
}

ast_ivec2 ast_controls_mouse(const ast_controls *controls)
{
    return controls->devices.mouse;
}

/* Lets the game see one more change, and returns whether the side is down after it. */
static bool advance_side(side *advanced)
{
    if (advanced->waiting > 0)
        advanced->waiting--;
    return advanced->is_down == (advanced->waiting % 2 == 0);
}

/* Whichever of its bindings is pushed furthest. */
static float advance_axis(control *bound, const ast_devices *devices)
{
    int32_t seat = bound->action->seat;
    float value = (float)(advance_side(&bound->positive) - advance_side(&bound->negative));
    for (int32_t i = 0; i < bound->action->binding_count; i++) {
        float travel = ast_source_travel(devices, seat, bound->positive.sources[i]) -
                       ast_source_travel(devices, seat, bound->negative.sources[i]);
        if (fabsf(travel) > fabsf(value))
            value = travel;
    }
    return fmaxf(-1, fminf(1, value));
}

void ast_controls_fill(ast_controls *controls, ast_vec2 pointer, void *input)
{
    for (int32_t i = 0; i < controls->count; i++) {
        control *bound = &controls->actions[i];
        void *value = (char *)input + bound->action->offset;
        if (bound->action->kind == AST_ACTION_BUTTON)
            *(bool *)value = advance_side(&bound->positive);
        else if (bound->action->kind == AST_ACTION_AXIS)
            *(float *)value = advance_axis(bound, &controls->devices);
        else
            *(ast_vec2 *)value = pointer;
    }
}

void ast_controls_rumble(ast_controls *controls, int32_t seat, float strength, int32_t ticks)
{
    if (seat < 0 || seat >= controls->devices.seat_count || controls->devices.pads[seat].controller == NULL)
        return;
    /* To SDL, a rumble of no length has no end. */
    Uint16 power = (Uint16)(ticks > 0 ? fminf(fmaxf(strength, 0), 1) * UINT16_MAX : 0);
    Uint32 milliseconds = (Uint32)SDL_clamp(ticks, 0, UINT16_MAX) * 1000 / 60;
    SDL_GameControllerRumble(controls->devices.pads[seat].controller, power, power, milliseconds);
}
