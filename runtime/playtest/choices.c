#include "choices.h"

#include <string.h>

enum { MOST_CHOICES = UINT16_MAX };

static bool is_stick(const char *name)
{
    static const struct {
        const char *name;
        ast_action_kind kind;
    } bindings[] = {
#define AST_BINDING(name, kind, device, code) {name, AST_ACTION_##kind},
#include "asterism_bindings.def"
#undef AST_BINDING
    };
    for (size_t at = 0; name != NULL && at < sizeof bindings / sizeof *bindings; at++)
        if (strcmp(bindings[at].name, name) == 0)
            return bindings[at].kind != AST_ACTION_BUTTON;
    return false;
}

bool ast_is_analog(const ast_action *action)
{
    bool is_analog = action->kind == AST_ACTION_POINTER;
    for (int32_t at = 0; action->kind == AST_ACTION_AXIS && at < action->binding_count; at++)
        is_analog |= is_stick(action->bindings[at].name) || is_stick(action->bindings[at].negative);
    return is_analog;
}

void ast_set_action(const ast_action *action, void *input, float value)
{
    if (action->kind == AST_ACTION_BUTTON)
        *((bool *)input + action->offset) = value != 0;
    else
        memcpy((char *)input + action->offset, &value, sizeof value);
}

bool ast_choice_uses(const ast_choices *choices, uint32_t choice, const ast_action *action)
{
    const char *value = (const char *)ast_route_input(&choices->inputs, choice) + action->offset;
    return memcmp(value, choices->inputs.inputs + action->offset,
                  action->kind == AST_ACTION_BUTTON ? sizeof(bool) : sizeof(float)) != 0;
}

/* Adds the first so many choices again, with this action. */
static void add_with(ast_route *inputs, size_t count, const ast_action *action, float value)
{
    for (size_t at = 0; at < count && inputs->ticks <= MOST_CHOICES; at++) {
        void *input = ast_route_extend(inputs, 1);
        memcpy(input, ast_route_input(inputs, at), inputs->input_size);
        ast_set_action(action, input, value);
    }
}

ast_choices ast_choices_of(const ast_game *game)
{
    ast_choices choices = {.inputs.input_size = game->input_size, .covers_inputs = true};
    memset(ast_route_extend(&choices.inputs, 1), 0, game->input_size);
    for (int32_t seat = 0; seat < game->seat_count; seat++) {
        size_t earlier = choices.inputs.ticks;
        for (int32_t at = 0; at < game->action_count; at++) {
            const ast_action *action = &game->actions[at];
            choices.covers_inputs &= !ast_is_analog(action);
            if (action->seat == seat && action->kind != AST_ACTION_POINTER)
                add_with(&choices.inputs, earlier, action, 1);
            if (action->seat == seat && action->kind == AST_ACTION_AXIS)
                add_with(&choices.inputs, earlier, action, -1);
        }
    }
    choices.count = choices.inputs.ticks <= MOST_CHOICES ? (uint32_t)choices.inputs.ticks : 0;
    return choices;
}
