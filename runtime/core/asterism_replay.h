/* Playing a replay, and checking each tick's hash. asterism_record.h writes them. */
#ifndef ASTERISM_REPLAY_H
#define ASTERISM_REPLAY_H

#include "asterism_record.h"
#include "asterism_save.h"

/* Give it the memory in `work`, and a `recorder` or NULL. The file's bytes must outlive it. */
typedef struct ast_replay {
    ast_buffer work;        /* the input, the saved actions, and then whatever a load needs */
    ast_recorder *recorder; /* is told of all that is played */

    bool has_differed;
    int64_t differing_tick; /* the first whose hash was not the recorded one */
    const char *fault;      /* what the recording ended with, or NULL */

    const ast_game *game;
    ast_cursor in;
    int32_t action_count;
    uint64_t unchecked_ticks; /* that are left to play */
    int64_t agreed_tick;      /* the last that was checked */
    bool is_cut_short;        /* by a fault or a refused save */
} ast_replay;

typedef enum ast_replay_status {
    AST_REPLAY_STARTED, /* it has run `init`, or loaded a save */
    AST_REPLAY_STEPPED,
    AST_REPLAY_ENDED,  /* there is no more, or the game has faulted */
    AST_REPLAY_REFUSED /* a save inside it cannot be loaded; the state is untouched */
} ast_replay_status;

typedef struct ast_saved_action {
    const char *seat, *name;
    int32_t width;
    int32_t match; /* its place in the game's actions, or -1 */
    bool is_used;
} ast_saved_action;

/* That of the latest tick. */
static inline void *ast_replay_input(const ast_replay *replay)
{
    return replay->work.bytes + (0U - (uintptr_t)replay->work.bytes) % sizeof(void *);
}

static inline ast_saved_action *ast_saved_actions(const ast_replay *replay)
{
    return (ast_saved_action *)(void *)((char *)ast_replay_input(replay) + ast_aligned_size(replay->game->input_size));
}

static inline uint64_t ast_replay_room(const ast_replay *replay)
{
    return sizeof(void *) + ast_aligned_size(replay->game->input_size) +
           (uint64_t)replay->action_count * sizeof(ast_saved_action);
}

AST_HELPER void ast_get_action(ast_replay *replay, ast_saved_action *saved)
{
    const ast_game *game = replay->game;
    saved->seat = ast_get_text(&replay->in);
    saved->name = ast_get_text(&replay->in);
    saved->width = ast_get_up_to(&replay->in, 2);
    saved->match = -1;
    saved->is_used = false;
    for (int32_t at = 0; at < game->action_count && saved->match < 0; at++) {
        const ast_action *action = &game->actions[at];
        if (ast_same_chars(saved->name, action->name) && ast_same_chars(saved->seat, game->seats[action->seat]) &&
            (saved->width == 2) == (action->kind == AST_ACTION_POINTER))
            saved->match = at;
    }
}

/* A button is an axis at 1, and an axis is a button from half way, as the game's own code reads them. */
AST_HELPER void ast_get_input(ast_replay *replay, ast_cursor *in)
{
    char *input = (char *)ast_replay_input(replay);
    ast_memset(input, 0, replay->game->input_size);
    for (int32_t number; (number = ast_get_up_to(in, replay->action_count)) > 0;) {
        ast_saved_action *saved = &ast_saved_actions(replay)[number - 1];
        float value[2] = {1, 0};
        for (int32_t part = 0; part < saved->width && part < 2; part++)
            value[part] = ast_bits_float(ast_get_32(in));
        saved->is_used = true;
        const ast_action *action = saved->match >= 0 ? &replay->game->actions[saved->match] : NULL;
        if (action && action->kind == AST_ACTION_BUTTON)
            *(bool *)(input + action->offset) = value[0] >= 0.5F || value[0] <= -0.5F;
        else if (action)
            ast_memcpy(input + action->offset, value, (size_t)ast_action_width(action->kind) * sizeof *value);
    }
}

static inline ast_cursor ast_get_inner_file(ast_cursor *in)
{
    uint64_t size = ast_get_number(in, UINT64_MAX);
    ast_cursor inner = {in->next, in->next, false};
    if (ast_insist(in, size <= ast_bytes_left(in)))
        inner.end = in->next += size;
    return inner;
}

/* Reads to the end without playing, so that a malformed file is refused before it has done anything. */
AST_HELPER bool ast_replay_survey(ast_replay *replay)
{
    ast_cursor in = replay->in;
    bool is_running = false;
    do {
        ast_record record = (ast_record)ast_get_up_to(&in, AST_RECORD_FAULT);
        (void)ast_insist(&in, is_running || record <= AST_RECORD_LOAD);
        is_running = record != AST_RECORD_FAULT;
        replay->fault = record == AST_RECORD_FAULT ? ast_get_text(&in) : NULL;
        if (record == AST_RECORD_START)
            (void)ast_get_64(&in);
        else if (record == AST_RECORD_LOAD)
            (void)ast_get_inner_file(&in);
        else if (record == AST_RECORD_INPUT)
            ast_get_input(replay, &in);
        else if (record == AST_RECORD_UNCHECKED_TICKS)
            (void)ast_get_number(&in, UINT64_MAX);
        if (record <= AST_RECORD_LOAD || record == AST_RECORD_TICK)
            (void)ast_get_32(&in);
    } while (ast_bytes_left(&in) > 0);
    ast_memset(ast_replay_input(replay), 0, replay->game->input_size);
    return !in.is_broken;
}

/* False if it is refused, and the report says why. Otherwise the report lists any actions that the game lacks. */
AST_HELPER bool ast_replay_open(ast_replay *replay, const ast_game *game, const void *bytes, size_t size,
                                ast_report *report)
{
    replay->game = game;
    replay->has_differed = replay->is_cut_short = false;
    replay->differing_tick = replay->agreed_tick = 0;
    replay->unchecked_ticks = 0;
    replay->fault = NULL;
    if (!ast_envelope_open(&replay->in, bytes, size, AST_REPLAY_MARK, game->name, report))
        return false;
    replay->action_count = ast_get_count(&replay->in);
    replay->work.size = ast_replay_room(replay) < SIZE_MAX ? (size_t)ast_replay_room(replay) : SIZE_MAX;
    if (!ast_buffer_reserve(&replay->work, replay->work.size))
        return ast_refuse(report, AST_NO_MEMORY);
    ast_saved_action *actions = ast_saved_actions(replay);
    for (int32_t at = 0; at < replay->action_count; at++)
        ast_get_action(replay, &actions[at]);
    if (!ast_replay_survey(replay))
        return ast_refuse(report, AST_MALFORMED);
    for (int32_t at = 0; at < replay->action_count; at++)
        if (actions[at].is_used && actions[at].match < 0)
            ast_report_say(report, "the action `%s.%s` is no longer in the game", actions[at].seat, actions[at].name);
    return true;
}

AST_HELPER void ast_replay_check(ast_replay *replay, const void *state, bool has_started, ast_report *report)
{
    const ast_game *game = replay->game;
    uint32_t recorded = ast_get_32(&replay->in);
    if (replay->has_differed || game->fault(state))
        return;
    int64_t tick = game->ticks(state);
    replay->has_differed = recorded != ast_short_hash(game, state);
    if (replay->has_differed && (has_started || tick == replay->agreed_tick + 1))
        ast_report_say(report, "the game differs from the replay at tick %d", tick);
    else if (replay->has_differed)
        ast_report_say(report, "the game differs from the replay at tick %d; the last hash before it is of tick %d",
                       tick, replay->agreed_tick);
    *(replay->has_differed ? &replay->differing_tick : &replay->agreed_tick) = tick;
}

static inline void ast_replay_cut_short(ast_replay *replay)
{
    replay->in.next = replay->in.end;
    replay->unchecked_ticks = 0;
    replay->is_cut_short = true;
}

static inline bool ast_replay_is_all_played(const ast_replay *replay)
{
    return !replay->is_cut_short && replay->unchecked_ticks == 0 && ast_bytes_left(&replay->in) == 0;
}

AST_HELPER ast_replay_status ast_replay_start(ast_replay *replay, ast_record record, void *state, ast_report *report)
{
    if (record == AST_RECORD_START) {
        uint64_t seed = ast_get_64(&replay->in);
        replay->game->init(state, seed);
        if (replay->recorder)
            ast_record_start(replay->recorder, seed, state);
    } else {
        ast_cursor save = ast_get_inner_file(&replay->in);
        if (!ast_load_beside(replay->game, state, save.next, ast_bytes_left(&save), &replay->work,
                             (size_t)ast_replay_room(replay), report)) {
            ast_replay_cut_short(replay);
            return AST_REPLAY_REFUSED;
        }
        if (replay->recorder)
            ast_record_load(replay->recorder, save.next, ast_bytes_left(&save), state);
    }
    ast_replay_check(replay, state, true, report);
    return AST_REPLAY_STARTED;
}

AST_HELPER ast_replay_status ast_replay_step(ast_replay *replay, void *state, bool is_checked, ast_report *report)
{
    if (replay->game->fault(state)) {
        ast_replay_cut_short(replay);
        return AST_REPLAY_ENDED;
    }
    (void)replay->game->step(state, ast_replay_input(replay));
    if (replay->recorder)
        ast_record_tick(replay->recorder, ast_replay_input(replay), state);
    if (is_checked)
        ast_replay_check(replay, state, false, report);
    return AST_REPLAY_STEPPED;
}

/* Does the next thing that the recorded game did. The first call starts the game, in a state that may hold anything.
 * The report has what this call has to say: the first difference, or what a load could not carry over. */
AST_HELPER ast_replay_status ast_replay_next(ast_replay *replay, void *state, ast_report *report)
{
    ast_cursor *in = &replay->in;
    ast_report_clear(report);
    while (replay->unchecked_ticks == 0) {
        if (ast_bytes_left(in) == 0)
            return AST_REPLAY_ENDED;
        ast_record record = (ast_record)ast_get_up_to(in, AST_RECORD_FAULT);
        if (record <= AST_RECORD_LOAD)
            return ast_replay_start(replay, record, state, report);
        if (record == AST_RECORD_TICK)
            return ast_replay_step(replay, state, true, report);
        if (record == AST_RECORD_INPUT)
            ast_get_input(replay, in);
        else if (record == AST_RECORD_UNCHECKED_TICKS)
            replay->unchecked_ticks = ast_get_number(in, UINT64_MAX);
        else
            (void)ast_get_text(in);
    }
    replay->unchecked_ticks--;
    return ast_replay_step(replay, state, false, report);
}

#endif
