#include "timeline.h"

#include "asterism_state.h"
#include "host/allocate.h"
#include "writing.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_INTERVAL = 15, LONGEST_INTERVAL = 960, MOST_SNAPSHOTS = 1024, PAGE = 4096 };

/* The pages that an array's first items touch, unless all of it is smaller. */
static size_t touched(int32_t count, int32_t capacity, size_t size)
{
    size_t used = (size_t)count * size + 2 * (size_t)PAGE, all = (size_t)capacity * size;
    return used < all ? used : all;
}

static size_t columns_weight(const ast_field *fields, int32_t field_count, int32_t rows, int32_t capacity)
{
    size_t weight = 0;
    for (const ast_field *field = fields; field < fields + field_count; field++)
        for (int32_t at = 0; at < field->column_count; at++)
            weight += touched(rows, 2 * capacity, field->columns[at].size);
    return weight;
}

static size_t world_weight(const ast_game *game, const void *world)
{
    size_t weight = columns_weight(game->vars, game->var_count, 1, 1);
    for (const ast_table *table = game->tables; table < game->tables + game->table_count; table++)
        weight += columns_weight(table->fields, table->field_count, ast_table_count(table, world), table->capacity);
    for (const ast_queue *queue = game->queues; queue < game->queues + game->queue_count; queue++)
        if (queue->row != NULL && queue->count_offset != AST_NOWHERE)
            weight += touched(ast_int_at(world, queue->count_offset), 2 * queue->capacity, queue->row->size);
    return weight;
}

/* A copy writes only the rows in use, and a page costs nothing until it is written. */
static size_t weight_of(const ast_game *game, const void *state)
{
    size_t weight = world_weight(game, state) + (size_t)(game->event_count + game->queue_count + 2) * PAGE;
    for (int32_t age = 0; age < ast_checkpoint_count(game, state); age++)
        weight += world_weight(game, (const char *)state + ast_checkpoint_offset(game, state, age));
    if (game->firings_offset != AST_NOWHERE)
        weight += (size_t)ast_int_at(state, game->firing_count_offset) * sizeof(ast_firing);
    return weight < game->state_size + PAGE ? weight : game->state_size + PAGE;
}

size_t ast_timeline_weight(const ast_timeline *timeline)
{
    size_t weight = (size_t)(timeline->last - timeline->first) * timeline->game->input_size;
    for (size_t at = 0; at < timeline->snapshot_count; at++)
        weight += timeline->snapshots[at].weight;
    return weight;
}

static char *input_at(const ast_timeline *timeline, int64_t tick)
{
    return timeline->inputs + (size_t)(tick - timeline->first) * timeline->game->input_size;
}

static void drop_snapshot(ast_timeline *timeline, size_t at)
{
    ast_release_pages(timeline->snapshots[at].state, timeline->game->state_size);
    memmove(&timeline->snapshots[at], &timeline->snapshots[at + 1],
            (--timeline->snapshot_count - at) * sizeof(ast_snapshot));
}

static void forget_oldest(ast_timeline *timeline)
{
    drop_snapshot(timeline, 0);
    int64_t first = timeline->snapshots[0].tick;
    memmove(timeline->inputs, input_at(timeline, first), (size_t)(timeline->last - first) * timeline->game->input_size);
    timeline->first = first;
    timeline->is_altered = true;
}

static void thin_out(ast_timeline *timeline)
{
    timeline->interval *= 2;
    for (size_t at = 1; at + 1 < timeline->snapshot_count;) {
        const ast_snapshot *snapshot = &timeline->snapshots[at];
        if (!snapshot->is_pinned && snapshot->tick - snapshot[-1].tick < timeline->interval)
            drop_snapshot(timeline, at);
        else
            at++;
    }
}

static void take_snapshot(ast_timeline *timeline, bool is_pinned)
{
    const ast_game *game = timeline->game;
    ast_snapshot snapshot = {timeline->now, ast_reserve_pages(game->state_size), weight_of(game, timeline->state),
                             is_pinned};
    game->copy(snapshot.state, timeline->state);
    timeline->snapshots =
        ast_grow(timeline->snapshots, &timeline->snapshot_capacity, timeline->snapshot_count + 1, sizeof snapshot);
    timeline->snapshots[timeline->snapshot_count++] = snapshot;
    while (timeline->snapshot_count > 1 &&
           (timeline->snapshot_count > MOST_SNAPSHOTS || ast_timeline_weight(timeline) > timeline->budget)) {
        if (timeline->interval < LONGEST_INTERVAL)
            thin_out(timeline);
        else
            forget_oldest(timeline);
    }
}

ast_timeline ast_timeline_begin(const ast_game *game, const void *state, int64_t tick, size_t budget)
{
    ast_timeline timeline = {.game = game,
                             .budget = budget,
                             .state = ast_reserve_pages(game->state_size),
                             .first = tick,
                             .now = tick,
                             .last = tick,
                             .interval = FIRST_INTERVAL};
    timeline.inputs = ast_grow(NULL, &timeline.input_capacity, 1, 1);
    game->copy(timeline.state, state);
    take_snapshot(&timeline, false);
    return timeline;
}

void ast_timeline_end(ast_timeline *timeline)
{
    while (timeline->snapshot_count > 0)
        drop_snapshot(timeline, timeline->snapshot_count - 1);
    ast_release_pages(timeline->state, timeline->game->state_size);
    free(timeline->snapshots);
    free(timeline->inputs);
    free(timeline->fault);
}

static void forget_after(ast_timeline *timeline, int64_t tick)
{
    while (timeline->snapshot_count > 0 && timeline->snapshots[timeline->snapshot_count - 1].tick > tick)
        drop_snapshot(timeline, timeline->snapshot_count - 1);
    timeline->last = timeline->now;
    free(timeline->fault);
    timeline->fault = NULL;
}

static const ast_snapshot *snapshot_before(const ast_timeline *timeline, int64_t tick)
{
    const ast_snapshot *snapshot = &timeline->snapshots[timeline->snapshot_count - 1];
    while (snapshot->tick > tick)
        snapshot--;
    return snapshot;
}

static void restore(ast_timeline *timeline, const ast_snapshot *snapshot)
{
    timeline->game->copy(timeline->state, snapshot->state);
    timeline->now = snapshot->tick;
}

static void run_until(ast_timeline *timeline, int64_t tick)
{
    const ast_game *game = timeline->game;
    while (timeline->now < tick && game->step(timeline->state, input_at(timeline, timeline->now))) {
        if (++timeline->now - timeline->snapshots[timeline->snapshot_count - 1].tick >= timeline->interval)
            take_snapshot(timeline, false);
    }
    if (timeline->now == tick)
        return;
    /* A fault leaves the state undefined, so the tick before it is made again. */
    char *fault = ast_duplicate(game->fault(timeline->state));
    int64_t sound = timeline->now;
    forget_after(timeline, sound);
    restore(timeline, snapshot_before(timeline, sound));
    run_until(timeline, sound);
    free(timeline->fault);
    timeline->fault = fault;
}

bool ast_timeline_step(ast_timeline *timeline, const void *input)
{
    size_t size = timeline->game->input_size;
    forget_after(timeline, timeline->now);
    timeline->last++;
    timeline->inputs =
        ast_grow(timeline->inputs, &timeline->input_capacity, (size_t)(timeline->last - timeline->first) * size, 1);
    memcpy(input_at(timeline, timeline->now), input, size);
    run_until(timeline, timeline->last);
    return timeline->fault == NULL;
}

void ast_timeline_seek(ast_timeline *timeline, int64_t tick)
{
    tick = tick < timeline->first ? timeline->first : tick;
    tick = tick > timeline->last ? timeline->last : tick;
    const ast_snapshot *snapshot = snapshot_before(timeline, tick);
    if (tick < timeline->now || snapshot->tick > timeline->now)
        restore(timeline, snapshot);
    run_until(timeline, tick);
}

void ast_timeline_alter(ast_timeline *timeline)
{
    forget_after(timeline, timeline->now - 1);
    take_snapshot(timeline, true);
}

bool ast_timeline_is_replayable(const ast_timeline *timeline)
{
    for (size_t at = 0; at < timeline->snapshot_count; at++)
        if (timeline->snapshots[at].is_pinned && timeline->snapshots[at].tick <= timeline->now)
            return false;
    return !timeline->is_altered;
}

static const ast_action *same_action(const ast_game *game, const ast_game *other, const ast_action *wanted)
{
    for (const ast_action *action = game->actions; action < game->actions + game->action_count; action++)
        if (action->kind == wanted->kind && strcmp(action->name, wanted->name) == 0 &&
            strcmp(game->seats[action->seat], other->seats[wanted->seat]) == 0)
            return action;
    return NULL;
}

void ast_timeline_inherit(ast_timeline *timeline, const ast_timeline *earlier)
{
    static const size_t sizes[] = {
        [AST_ACTION_BUTTON] = sizeof(bool), [AST_ACTION_AXIS] = sizeof(float), [AST_ACTION_POINTER] = sizeof(ast_vec2)};
    const ast_game *game = timeline->game;
    free(timeline->inputs);
    timeline->last = earlier->last;
    timeline->input_capacity = (size_t)timeline->last * game->input_size + 1;
    timeline->inputs = ast_allocate(timeline->input_capacity, 1);
    for (const ast_action *action = game->actions; action < game->actions + game->action_count; action++) {
        const ast_action *old = same_action(earlier->game, game, action);
        for (int64_t tick = 0; old != NULL && tick < timeline->last; tick++)
            memcpy(input_at(timeline, tick) + action->offset, input_at(earlier, tick) + old->offset, sizes[old->kind]);
    }
}
