/* What is held on the keyboard, the mouse and a gamepad. */
#ifndef ASTERISM_STAGE_DEVICES_H
#define ASTERISM_STAGE_DEVICES_H

#include "asterism.h"

/* A key, a button or an axis, as its place in asterism_bindings.def. */
typedef int32_t ast_source;

enum {
    AST_NO_SOURCE = -1,
    AST_SOURCE_COUNT = sizeof((char[]){
#define AST_BINDING(name, kind, source, code) 0,
#include "asterism_bindings.def"
#undef AST_BINDING
    })
};

/* The third column of that file. */
typedef enum ast_source_kind {
    AST_SOURCE_NONE,
    AST_SOURCE_KEY,
    AST_SOURCE_EITHER_KEY, /* a modifier on either side: the two sources that follow it */
    AST_SOURCE_MOUSE_BUTTON,
    AST_SOURCE_MOUSE_POSITION,
    AST_SOURCE_PAD_BUTTON,
    AST_SOURCE_PAD_DIRECTION, /* the direction pad, or the left stick */
    AST_SOURCE_PAD_AXIS
} ast_source_kind;

/* What one seat has: the keyboard and the mouse, which all share, and its own gamepad. All zeros is at rest. */
typedef struct ast_devices {
    float values[AST_SOURCE_COUNT];
    float leans[AST_SOURCE_COUNT];     /* how far the left stick is pushed toward a pad's direction */
    bool is_leaning[AST_SOURCE_COUNT]; /* and whether that counts as a press */
} ast_devices;

/* `name` may be NULL. */
ast_source ast_find_source(const char *name);
ast_source_kind ast_kind_of_source(ast_source source);
bool ast_source_is_on_pad(ast_source source);

/* `value` is 0 or 1 for a key or a button, and from -1 to 1 for an axis. */
void ast_devices_move(ast_devices *devices, ast_source source, float value);
void ast_devices_release(ast_devices *devices, bool is_pad);

bool ast_source_is_pressed(const ast_devices *devices, ast_source source);
bool ast_source_is_leaned_on(const ast_devices *devices, ast_source source);

/* How far a stick or trigger is pushed, past its dead zone. */
float ast_source_travel(const ast_devices *devices, ast_source source);

#endif
