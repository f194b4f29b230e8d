/* A game's past: the input of every tick, and enough whole states to reach any tick soon. Ticks count from its start.
 *
 * As it nears its budget it keeps fewer states, further apart. When they are as far apart as is bearable, it forgets
 * the oldest. */
#ifndef ASTERISM_EDITOR_TIMELINE_H
#define ASTERISM_EDITOR_TIMELINE_H

#include "asterism_reflect.h"

typedef struct ast_snapshot {
    int64_t tick;
    void *state;
    size_t weight;
    bool is_pinned; /* no input leads to it from the one before */
} ast_snapshot;

typedef struct ast_timeline {
    const ast_game *game;
    size_t budget;
    void *state;
    int64_t first, now, last;
    char *inputs; /* of the ticks from `first` to `last` */
    ast_snapshot *snapshots;
    size_t input_capacity, snapshot_count, snapshot_capacity;
    int64_t interval;
    bool is_altered; /* it does not begin as the game does */
    char *fault;     /* of the tick after `last`, or NULL */
} ast_timeline;

/* Begins with a copy of the state. */
ast_timeline ast_timeline_begin(const ast_game *game, const void *state, int64_t tick, size_t budget);
void ast_timeline_end(ast_timeline *timeline);

/* Forgets what came after now, and runs a tick. If that faults it stays where it was, and returns false. */
bool ast_timeline_step(ast_timeline *timeline, const void *input);
/* To the nearest tick that it has. */
void ast_timeline_seek(ast_timeline *timeline, int64_t tick);
/* To call after writing to the state. It forgets what came after now. */
void ast_timeline_alter(ast_timeline *timeline);

/* Whether the game's start and the input alone lead to now. */
bool ast_timeline_is_replayable(const ast_timeline *timeline);
/* Gives a new timeline the input of a replayable one, from another build. Actions are matched by name. */
void ast_timeline_inherit(ast_timeline *timeline, const ast_timeline *earlier);

/* In bytes. */
size_t ast_timeline_weight(const ast_timeline *timeline);

#endif
