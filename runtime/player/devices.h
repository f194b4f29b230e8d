/* What is held on the keyboard, the mouse and each seat's gamepad, as SDL's events tell it. */
#ifndef ASTERISM_PLAYER_DEVICES_H
#define ASTERISM_PLAYER_DEVICES_H

#include "asterism.h"
#include "platform.h"

/* The third column of asterism_bindings.def. */
typedef enum ast_source_kind {
    AST_SOURCE_NONE,
    AST_SOURCE_KEY,
    AST_SOURCE_EITHER_KEY, /* a left modifier, or its twin on the right */
    AST_SOURCE_MOUSE_BUTTON,
    AST_SOURCE_MOUSE_POSITION,
    AST_SOURCE_PAD_BUTTON,
    AST_SOURCE_PAD_DIRECTION, /* the direction pad, or the left stick */
    AST_SOURCE_PAD_AXIS
} ast_source_kind;

typedef struct ast_source {
    ast_source_kind kind;
    int code;
} ast_source;

/* A seat's gamepad. With none plugged in, it is at rest. */
typedef struct ast_pad {
    bool is_wanted; /* the seat has bindings for one */
    SDL_GameController *controller;
    bool buttons[SDL_CONTROLLER_BUTTON_MAX];
    float axes[SDL_CONTROLLER_AXIS_MAX];
    bool leans[4]; /* the left stick as buttons, in the order of the direction pad's */
} ast_pad;

typedef struct ast_devices {
    bool keys[SDL_NUM_SCANCODES];
    bool mouse_buttons[UINT8_MAX + 1];
    ast_ivec2 mouse; /* in the window */
    ast_pad *pads;
    int32_t seat_count;
} ast_devices;

/* `name` may be NULL. */
ast_source ast_find_source(const char *name);
bool ast_source_is_on_pad(ast_source source);

void ast_devices_open(ast_devices *devices, int32_t seat_count);
void ast_devices_close(ast_devices *devices);
void ast_devices_take_event(ast_devices *devices, const SDL_Event *event);

bool ast_source_is_pressed(const ast_devices *devices, int32_t seat, ast_source source);

/* Whether the left stick is pushed far enough toward a pad's direction to count as a press. */
bool ast_source_is_leaned_on(const ast_devices *devices, int32_t seat, ast_source source);

/* How far a stick or trigger is pushed, past its dead zone. */
float ast_source_travel(const ast_devices *devices, int32_t seat, ast_source source);

#endif
