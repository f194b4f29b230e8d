#include "devices.h"

#include <math.h>
#include <string.h>

/* Worn sticks rest some way off centre. */
static const float DEAD_ZONE = 0.2F;

/* A stick lets go later than it presses, so that trembling at one threshold is not a run of presses. */
static const float LEAN_BEGINS = 0.4F;
static const float LEAN_ENDS = 0.25F;

static const struct {
    const char *name;
    ast_source_kind kind;
} sources[AST_SOURCE_COUNT] = {
#define AST_BINDING(name, kind, source, code) {name, AST_SOURCE_##source},
#include "asterism_bindings.def"
#undef AST_BINDING
};

ast_source ast_find_source(const char *name)
{
    for (ast_source source = 0; name != NULL && source < AST_SOURCE_COUNT; source++) {
        if (strcmp(sources[source].name, name) == 0)
            return source;
    }
    return AST_NO_SOURCE;
}

ast_source_kind ast_kind_of_source(ast_source source)
{
    return source != AST_NO_SOURCE ? sources[source].kind : AST_SOURCE_NONE;
}

bool ast_source_is_on_pad(ast_source source)
{
    return ast_kind_of_source(source) >= AST_SOURCE_PAD_BUTTON;
}

static void lean(ast_devices *devices, const char *direction, float travel)
{
    ast_source source = ast_find_source(direction);
    devices->leans[source] = fmaxf(0, travel);
    devices->is_leaning[source] = travel > (devices->is_leaning[source] ? LEAN_ENDS : LEAN_BEGINS);
}

void ast_devices_move(ast_devices *devices, ast_source source, float value)
{
    if (ast_kind_of_source(source) == AST_SOURCE_PAD_AXIS) {
        float travel = fmaxf(0, (fminf(1, fabsf(value)) - DEAD_ZONE) / (1 - DEAD_ZONE));
        value = value < 0 ? 0 - travel : travel;
        bool is_across = strcmp(sources[source].name, "pad.left_x") == 0;
        if (is_across || strcmp(sources[source].name, "pad.left_y") == 0) {
            lean(devices, is_across ? "pad.left" : "pad.up", -value);
            lean(devices, is_across ? "pad.right" : "pad.down", value);
        }
    }
    devices->values[source] = value;
}

void ast_devices_release(ast_devices *devices, bool is_pad)
{
    for (ast_source source = 0; source < AST_SOURCE_COUNT; source++) {
        if (ast_source_is_on_pad(source) == is_pad)
            ast_devices_move(devices, source, 0);
    }
}

bool ast_source_is_pressed(const ast_devices *devices, ast_source source)
{
    ast_source_kind kind = ast_kind_of_source(source);
    if (kind == AST_SOURCE_EITHER_KEY)
        return devices->values[source + 1] > 0 || devices->values[source + 2] > 0;
    return kind != AST_SOURCE_NONE && kind != AST_SOURCE_PAD_AXIS && devices->values[source] > 0;
}

bool ast_source_is_leaned_on(const ast_devices *devices, ast_source source)
{
    return source != AST_NO_SOURCE && devices->is_leaning[source];
}

float ast_source_travel(const ast_devices *devices, ast_source source)
{
    if (ast_kind_of_source(source) == AST_SOURCE_PAD_DIRECTION)
        return devices->leans[source];
    return ast_kind_of_source(source) == AST_SOURCE_PAD_AXIS ? devices->values[source] : 0;
}
