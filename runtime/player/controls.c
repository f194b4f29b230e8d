#include "controls.h"

#include "host/allocate.h"
#include "stage/actions.h"

#include <stdlib.h>

struct ast_controls {
    ast_actions *actions;
    ast_ivec2 mouse;
    int32_t seat_count;
    SDL_GameController **pads; /* for each seat */
};

static ast_source source_of(ast_source_kind kind, int code)
{
    static const int codes[AST_SOURCE_COUNT] = {
#define AST_BINDING(name, kind, source, code) code,
#include "asterism_bindings.def"
#undef AST_BINDING
    };
    for (ast_source source = 0; source < AST_SOURCE_COUNT; source++) {
        ast_source_kind own = ast_kind_of_source(source);
        if (codes[source] == code && (own == AST_SOURCE_PAD_DIRECTION ? AST_SOURCE_PAD_BUTTON : own) == kind)
            return source;
    }
    return AST_NO_SOURCE;
}

ast_controls *ast_controls_create(const ast_game *game)
{
    ast_controls *controls = ast_allocate(1, sizeof *controls);
    *controls = (ast_controls){.actions = ast_actions_create(game),
                               .seat_count = game->seat_count,
                               .pads = ast_allocate((size_t)game->seat_count, sizeof(SDL_GameController *))};
    bool wants_pads = false;
    for (int32_t seat = 0; seat < game->seat_count; seat++)
        wants_pads |= ast_actions_want_pad(controls->actions, seat);
    if (wants_pads && SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        SDL_LogWarn(SDL_LOG_CATEGORY_APPLICATION, "gamepads will not work: %s", SDL_GetError());
    return controls;
}

static void unplug(ast_controls *controls, int32_t seat)
{
    if (seat < 0 || controls->pads[seat] == NULL)
        return;
    SDL_GameControllerClose(controls->pads[seat]);
    controls->pads[seat] = NULL;
    ast_actions_release_pad(controls->actions, seat);
}

void ast_controls_destroy(ast_controls *controls)
{
    for (int32_t seat = 0; seat < controls->seat_count; seat++)
        unplug(controls, seat);
    ast_actions_destroy(controls->actions);
    free((void *)controls->pads);
    free(controls);
}

/* -1 if it has none. */
static int32_t seat_of(const ast_controls *controls, SDL_JoystickID id)
{
    for (int32_t seat = 0; seat < controls->seat_count; seat++) {
        SDL_GameController *pad = controls->pads[seat];
        if (pad != NULL && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)) == id)
            return seat;
    }
    return -1;
}

/* Gives each free seat a gamepad that has none, both in order. */
static void seat_pads(ast_controls *controls)
{
    int index = 0;
    for (int32_t seat = 0; seat < controls->seat_count; seat++) {
        bool is_wanted = ast_actions_want_pad(controls->actions, seat);
        for (; is_wanted && controls->pads[seat] == NULL && index < SDL_NumJoysticks(); index++) {
            if (SDL_IsGameController(index) && seat_of(controls, SDL_JoystickGetDeviceInstanceID(index)) < 0)
                controls->pads[seat] = SDL_GameControllerOpen(index);
        }
    }
}

void ast_controls_take_event(ast_controls *controls, const SDL_Event *event)
{
    ast_actions *actions = controls->actions;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        /* A repeat is no news, and would press the Enter of an Alt+Enter that is let go Alt first. */
        if (event->key.repeat == 0)
            ast_actions_move(actions, 0, source_of(AST_SOURCE_KEY, (int)event->key.keysym.scancode),
                             (float)(event->type == SDL_KEYDOWN));
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        ast_actions_move(actions, 0, source_of(AST_SOURCE_MOUSE_BUTTON, event->button.button),
                         (float)(event->type == SDL_MOUSEBUTTONDOWN));
        controls->mouse = (ast_ivec2){event->button.x, event->button.y};
        break;
    case SDL_MOUSEMOTION:
        controls->mouse = (ast_ivec2){event->motion.x, event->motion.y};
        break;
    case SDL_WINDOWEVENT:
        /* Their releases will go to another window. Those of gamepads still come here. */
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            ast_actions_release_keys_and_mouse(actions);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        seat_pads(controls);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(controls, seat_of(controls, event->cdevice.which));
        seat_pads(controls);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        ast_actions_move(actions, seat_of(controls, event->cbutton.which),
                         source_of(AST_SOURCE_PAD_BUTTON, event->cbutton.button),
                         (float)(event->cbutton.state == SDL_PRESSED));
        break;
    case SDL_CONTROLLERAXISMOTION:
        ast_actions_move(actions, seat_of(controls, event->caxis.which),
                         source_of(AST_SOURCE_PAD_AXIS, event->caxis.axis),
                         (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX);
        break;
    default:
        break;
    }
}

ast_ivec2 ast_controls_mouse(const ast_controls *controls)
{
    return controls->mouse;
}

void ast_controls_fill(ast_controls *controls, ast_vec2 pointer, void *input)
{
    ast_actions_fill(controls->actions, pointer, input);
}

void ast_controls_rumble(ast_controls *controls, int32_t seat, float strength, int32_t milliseconds)
{
    if (seat < 0 || seat >= controls->seat_count || controls->pads[seat] == NULL)
        return;
    /* To SDL, a rumble of no length has no end. */
    Uint16 power = (Uint16)(milliseconds > 0 ? strength * UINT16_MAX : 0);
    SDL_GameControllerRumble(controls->pads[seat], power, power, (Uint32)milliseconds);
}
