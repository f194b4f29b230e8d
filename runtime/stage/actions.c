#include "actions.h"

#include "host/allocate.h"

#include <math.h>
#include <stdlib.h>

/* Four taps. More can pile up only in a stall, and would go on playing long after it. */
enum { MOST_WAITING_CHANGES = 8 };

/* In ticks: how long a held button waits before it first repeats, and then between repeats. */
enum { REPEAT_DELAY = 14, REPEAT_PERIOD = 6 };

/* One direction of an action. A button has only the positive one. */
typedef struct side {
    ast_source *sources; /* one for each binding */
    bool is_held;        /* on the screen */
    bool is_down;        /* now */
    int32_t waiting;     /* changes that the game has yet to see */
} side;

typedef struct control {
    const ast_action *action;
    side positive, negative;
} control;

/* A seat's `repeat` actions, which behave as a keyboard does: one at a time, in order, and only the latest repeats. */
typedef struct typist {
    const control *waiting[MOST_WAITING_CHANGES];
    int32_t waiting_count;
    const control *latest;  /* or NULL */
    int32_t repeats_in;     /* ticks */
    const control *current; /* the one that is down in this tick, or NULL */
} typist;

struct ast_actions {
    const ast_game *game;
    ast_devices *devices; /* for each seat */
    control *controls;    /* for each action */
    typist *typists;      /* for each seat */
};

static void bind_action(control *bound, const ast_action *action)
{
    bound->action = action;
    bound->positive.sources = ast_allocate((size_t)action->binding_count, sizeof(ast_source));
    bound->negative.sources = ast_allocate((size_t)action->binding_count, sizeof(ast_source));
    for (int32_t i = 0; i < action->binding_count; i++) {
        bound->positive.sources[i] = ast_find_source(action->bindings[i].name);
        bound->negative.sources[i] = ast_find_source(action->bindings[i].negative);
    }
}

ast_actions *ast_actions_create(const ast_game *game)
{
    ast_actions *actions = ast_allocate(1, sizeof *actions);
    *actions = (ast_actions){game, ast_allocate((size_t)game->seat_count, sizeof(ast_devices)),
                             ast_allocate((size_t)game->action_count, sizeof(control)),
                             ast_allocate((size_t)game->seat_count, sizeof(typist))};
    for (int32_t i = 0; i < game->action_count; i++)
        bind_action(&actions->controls[i], &game->actions[i]);
    return actions;
}

void ast_actions_destroy(ast_actions *actions)
{
    for (int32_t i = 0; i < actions->game->action_count; i++) {
        free(actions->controls[i].positive.sources);
        free(actions->controls[i].negative.sources);
    }
    free(actions->devices);
    free(actions->controls);
    free(actions->typists);
    free(actions);
}

bool ast_actions_want_pad(const ast_actions *actions, int32_t seat)
{
    for (int32_t i = 0; i < actions->game->action_count; i++) {
        const control *bound = &actions->controls[i];
        for (int32_t at = 0; bound->action->seat == seat && at < bound->action->binding_count; at++) {
            if (ast_source_is_on_pad(bound->positive.sources[at]) || ast_source_is_on_pad(bound->negative.sources[at]))
                return true;
        }
    }
    return false;
}

static void watch_side(side *watched, const ast_action *action, const ast_devices *devices)
{
    bool is_down = watched->is_held;
    for (int32_t i = 0; i < action->binding_count && !is_down; i++) {
        /* An axis takes the stick by degrees instead. */
        is_down = ast_source_is_pressed(devices, watched->sources[i]) ||
                  (action->kind == AST_ACTION_BUTTON && ast_source_is_leaned_on(devices, watched->sources[i]));
    }
    if (is_down == watched->is_down)
        return;
    watched->is_down = is_down;
    watched->waiting += watched->waiting < MOST_WAITING_CHANGES ? 1 : -1;
}

static void type_key(typist *typing, const control *pressed)
{
    if (typing->waiting_count < MOST_WAITING_CHANGES)
        typing->waiting[typing->waiting_count++] = pressed;
    typing->latest = pressed;
    typing->repeats_in = REPEAT_DELAY;
}

static void watch(ast_actions *actions)
{
    for (int32_t i = 0; i < actions->game->action_count; i++) {
        control *bound = &actions->controls[i];
        bool was_down = bound->positive.is_down;
        watch_side(&bound->positive, bound->action, &actions->devices[bound->action->seat]);
        if (bound->action->repeats && bound->positive.is_down && !was_down)
            type_key(&actions->typists[bound->action->seat], bound);
        watch_side(&bound->negative, bound->action, &actions->devices[bound->action->seat]);
    }
}

void ast_actions_move(ast_actions *actions, int32_t seat, ast_source source, float value)
{
    for (int32_t each = 0; source != AST_NO_SOURCE && each < actions->game->seat_count; each++) {
        if (each == seat || !ast_source_is_on_pad(source))
            ast_devices_move(&actions->devices[each], source, value);
    }
    watch(actions);
}

void ast_actions_release_keys_and_mouse(ast_actions *actions)
{
    for (int32_t seat = 0; seat < actions->game->seat_count; seat++)
        ast_devices_release(&actions->devices[seat], false);
    watch(actions);
}

void ast_actions_release_pad(ast_actions *actions, int32_t seat)
{
    ast_devices_release(&actions->devices[seat], true);
    watch(actions);
}

void ast_actions_hold(ast_actions *actions, int32_t action, bool is_negative, bool is_held)
{
    control *bound = &actions->controls[action];
    (is_negative ? &bound->negative : &bound->positive)->is_held = is_held;
    watch(actions);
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
    float value = (float)(advance_side(&bound->positive) - advance_side(&bound->negative));
    for (int32_t i = 0; i < bound->action->binding_count; i++) {
        float travel = ast_source_travel(devices, bound->positive.sources[i]) -
                       ast_source_travel(devices, bound->negative.sources[i]);
        if (fabsf(travel) > fabsf(value))
            value = travel;
    }
    return fmaxf(-1, fminf(1, value));
}

static void advance_typist(typist *typing)
{
    typing->current = NULL;
    if (typing->waiting_count > 0) {
        typing->current = typing->waiting[0];
        typing->waiting_count--;
        for (int32_t i = 0; i < typing->waiting_count; i++)
            typing->waiting[i] = typing->waiting[i + 1];
    } else if (typing->latest != NULL && typing->latest->positive.is_down && --typing->repeats_in == 0) {
        typing->current = typing->latest;
        typing->repeats_in = REPEAT_PERIOD;
    }
}

void ast_actions_fill(ast_actions *actions, ast_vec2 pointer, void *input)
{
    for (int32_t seat = 0; seat < actions->game->seat_count; seat++)
        advance_typist(&actions->typists[seat]);
    for (int32_t i = 0; i < actions->game->action_count; i++) {
        control *bound = &actions->controls[i];
        void *value = (char *)input + bound->action->offset;
        if (bound->action->repeats)
            *(bool *)value = actions->typists[bound->action->seat].current == bound;
        else if (bound->action->kind == AST_ACTION_BUTTON)
            *(bool *)value = advance_side(&bound->positive);
        else if (bound->action->kind == AST_ACTION_AXIS)
            *(float *)value = advance_axis(bound, &actions->devices[bound->action->seat]);
        else
            *(ast_vec2 *)value = pointer;
    }
}
