#include "devices.h"

#include "host/allocate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Worn sticks rest some way off centre. */
static const float DEAD_ZONE = 0.2F;

/* A stick lets go later than it presses, so that trembling at one threshold is not a run of presses. */
static const float LEAN_BEGINS = 0.4F;
static const float LEAN_ENDS = 0.25F;

ast_source ast_find_source(const char *name)
{
    static const struct {
        const char *name;
        ast_source source;
    } bindings[] = {
#define AST_BINDING(name, kind, source, code) {name, {AST_SOURCE_##source, code}},
#include "asterism_bindings.def"
#undef AST_BINDING
    };
    for (size_t i = 0; name != NULL && i < SDL_arraysize(bindings); i++) {
        if (strcmp(bindings[i].name, name) == 0)
            return bindings[i].source;
    }
    return (ast_source){AST_SOURCE_NONE, 0};
}

bool ast_source_is_on_pad(ast_source source)
{
    return source.kind >= AST_SOURCE_PAD_BUTTON;
}

void ast_devices_open(ast_devices *devices, int32_t seat_count)
{
    *devices = (ast_devices){.pads = ast_allocate((size_t)seat_count, sizeof(ast_pad)), .seat_count = seat_count};
}

static void unplug(ast_pad *pad)
{
    if (pad->controller != NULL)
        SDL_GameControllerClose(pad->controller);
    *pad = (ast_pad){.is_wanted = pad->is_wanted};
}

void ast_devices_close(ast_devices *devices)
{
    for (int32_t seat = 0; seat < devices->seat_count; seat++)
        unplug(&devices->pads[seat]);
    free(devices->pads);
}

static ast_pad *find_pad(const ast_devices *devices, SDL_JoystickID id)
{
    for (int32_t seat = 0; seat < devices->seat_count; seat++) {
        SDL_GameController *controller = devices->pads[seat].controller;
        if (controller != NULL && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller)) == id)
            return &devices->pads[seat];
    }
    return NULL;
}

/* Gives each free seat a gamepad that has none, both in order. */
static void seat_pads(ast_devices *devices)
{
    int index = 0;
    for (int32_t seat = 0; seat < devices->seat_count; seat++) {
        ast_pad *pad = &devices->pads[seat];
        for (; pad->is_wanted && pad->controller == NULL && index < SDL_NumJoysticks(); index++) {
            if (SDL_IsGameController(index) && find_pad(devices, SDL_JoystickGetDeviceInstanceID(index)) == NULL)
                pad->controller = SDL_GameControllerOpen(index);
        }
    }
}

static void remove_pad(ast_devices *devices, SDL_JoystickID id)
{
    ast_pad *pad = find_pad(devices, id);
    if (pad != NULL)
        unplug(pad);
    seat_pads(devices);
}

/* `direction` is 0 to 3: up, down, left, right. */
static float travel_toward(const ast_pad *pad, int direction)
{
    float travel = pad->axes[direction < 2 ? SDL_CONTROLLER_AXIS_LEFTY : SDL_CONTROLLER_AXIS_LEFTX];
    return fmaxf(0, direction % 2 == 0 ? -travel : travel);
}

static void move_axis(ast_pad *pad, const SDL_ControllerAxisEvent *event)
{
    if (pad == NULL || event->axis >= SDL_CONTROLLER_AXIS_MAX)
        return;
    float raw = fminf(1, fabsf((float)event->value) / SDL_JOYSTICK_AXIS_MAX);
    float travel = fmaxf(0, (raw - DEAD_ZONE) / (1 - DEAD_ZONE));
    pad->axes[event->axis] = event->value < 0 ? 0 - travel : travel;
    for (int direction = 0; direction < 4; direction++)
        pad->leans[direction] = travel_toward(pad, direction) > (pad->leans[direction] ? LEAN_ENDS : LEAN_BEGINS);
}

static void press_button(ast_pad *pad, const SDL_ControllerButtonEvent *event)
{
    if (pad != NULL && event->button < SDL_CONTROLLER_BUTTON_MAX)
        pad->buttons[event->button] = event->state == SDL_PRESSED;
}

void ast_devices_take_event(ast_devices *devices, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        /* A repeat is no news, and would press the Enter of an Alt+Enter that is let go Alt first. */
        if (event->key.repeat == 0)
            devices->keys[event->key.keysym.scancode] = event->type == SDL_KEYDOWN;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        devices->mouse_buttons[event->button.button] = event->type == SDL_MOUSEBUTTONDOWN;
        devices->mouse = (ast_ivec2){event->button.x, event->button.y};
        break;
    case SDL_MOUSEMOTION:
        devices->mouse = (ast_ivec2){event->motion.x, event->motion.y};
        break;
    case SDL_WINDOWEVENT:
        /* Their releases will go to another window. Those of gamepads still come here. */
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            memset(devices->keys, 0, sizeof devices->keys);
            memset(devices->mouse_buttons, 0, sizeof devices->mouse_buttons);
        }
        break;
    case SDL_CONTROLLERDEVICEADDED:
        seat_pads(devices);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        remove_pad(devices, event->cdevice.which);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        press_button(find_pad(devices, event->cbutton.which), &event->cbutton);
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_axis(find_pad(devices, event->caxis.which), &event->caxis);
        break;
    default:
        break;
    }
}

bool ast_source_is_pressed(const ast_devices *devices, int32_t seat, ast_source source)
{
    switch (source.kind) {
    case AST_SOURCE_KEY:
        return devices->keys[source.code];
    case AST_SOURCE_EITHER_KEY:
        return devices->keys[source.code] || devices->keys[source.code + (SDL_SCANCODE_RCTRL - SDL_SCANCODE_LCTRL)];
    case AST_SOURCE_MOUSE_BUTTON:
        return devices->mouse_buttons[source.code];
    case AST_SOURCE_PAD_BUTTON:
    case AST_SOURCE_PAD_DIRECTION:
        return devices->pads[seat].buttons[source.code];
    default:
        return false;
    }
}

bool ast_source_is_leaned_on(const ast_devices *devices, int32_t seat, ast_source source)
{
    return source.kind == AST_SOURCE_PAD_DIRECTION &&
           devices->pads[seat].leans[source.code - SDL_CONTROLLER_BUTTON_DPAD_UP];
}

float ast_source_travel(const ast_devices *devices, int32_t seat, ast_source source)
{
    if (source.kind == AST_SOURCE_PAD_DIRECTION)
        return travel_toward(&devices->pads[seat], source.code - SDL_CONTROLLER_BUTTON_DPAD_UP);
    return source.kind == AST_SOURCE_PAD_AXIS ? devices->pads[seat].axes[source.code] : 0;
}
