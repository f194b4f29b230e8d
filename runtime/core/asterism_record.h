/* Writing a replay: how a game began, its input, and its hash after each tick. */
#ifndef ASTERISM_RECORD_H
#define ASTERISM_RECORD_H

#include "asterism_state.h"
#include "asterism_wire.h"

/* What a replay's body is made of. These numbers never change. */
typedef enum ast_record {
    AST_RECORD_START,
    AST_RECORD_LOAD,
    AST_RECORD_INPUT,
    AST_RECORD_TICK,
    AST_RECORD_UNCHECKED_TICKS,
    AST_RECORD_FAULT
} ast_record;

/* A hash takes as long as a tick of a large game, so a replay that nobody asked for has one a second. */
enum { AST_TICKS_BETWEEN_HASHES = 60 };

/* Give it `game` and the memory in `out`, and leave the rest zero. To begin another replay, set `out.size` to 0. */
typedef struct ast_recorder {
    const ast_game *game;
    ast_buffer out;
    size_t input_start, input_size; /* of the latest input, in `out` */
    uint64_t unchecked_ticks;       /* that are not yet written */
} ast_recorder;

/* After a fault the state is not defined. */
static inline uint32_t ast_short_hash(const ast_game *game, const void *state)
{
    return game->fault(state) ? 0 : (uint32_t)game->hash(state);
}

static inline int32_t ast_action_width(ast_action_kind kind)
{
    return kind == AST_ACTION_POINTER ? 2 : kind == AST_ACTION_AXIS;
}

AST_HELPER void ast_record_head(ast_recorder *recorder)
{
    const ast_game *game = recorder->game;
    recorder->input_size = 0;
    recorder->unchecked_ticks = 0;
    ast_envelope_begin(&recorder->out, AST_REPLAY_MARK, game->name);
    ast_put_count(&recorder->out, game->action_count);
    for (int32_t at = 0; at < game->action_count; at++) {
        ast_put_text(&recorder->out, game->seats[game->actions[at].seat]);
        ast_put_text(&recorder->out, game->actions[at].name);
        ast_put_count(&recorder->out, ast_action_width(game->actions[at].kind));
    }
}

AST_HELPER void ast_record_catch_up(ast_recorder *recorder)
{
    if (recorder->out.size == 0)
        ast_record_head(recorder);
    if (recorder->unchecked_ticks > 0) {
        ast_put_byte(&recorder->out, AST_RECORD_UNCHECKED_TICKS);
        ast_put_number(&recorder->out, recorder->unchecked_ticks);
    }
    recorder->unchecked_ticks = 0;
}

static inline void ast_record_begin(ast_recorder *recorder, ast_record record)
{
    ast_record_catch_up(recorder);
    ast_put_byte(&recorder->out, record);
}

/* Call it after `init`. A replay begins with this or with a load, and may have more of either later. */
AST_HELPER void ast_record_start(ast_recorder *recorder, uint64_t seed, const void *state)
{
    ast_record_begin(recorder, AST_RECORD_START);
    ast_put_64(&recorder->out, seed);
    ast_put_32(&recorder->out, ast_short_hash(recorder->game, state));
}

/* Call it after `ast_load`, with the same bytes. */
AST_HELPER void ast_record_load(ast_recorder *recorder, const void *bytes, size_t size, const void *state)
{
    ast_record_begin(recorder, AST_RECORD_LOAD);
    ast_put_number(&recorder->out, size);
    ast_put_bytes(&recorder->out, bytes, size);
    ast_put_32(&recorder->out, ast_short_hash(recorder->game, state));
}

/* Each action that is not at rest, and then a zero. */
AST_HELPER void ast_put_input(ast_buffer *out, const ast_game *game, const void *input)
{
    for (int32_t at = 0; at < game->action_count; at++) {
        const void *value = (const char *)input + game->actions[at].offset;
        int32_t width = ast_action_width(game->actions[at].kind);
        bool is_used = width == 0 && *(const bool *)value;
        for (int32_t part = 0; part < width; part++)
            is_used |= ast_int_at(ast_component(value, part), 0) != 0;
        if (is_used)
            ast_put_count(out, at + 1);
        for (int32_t part = 0; is_used && part < width; part++)
            ast_put_float(out, (uint32_t)ast_int_at(ast_component(value, part), 0));
    }
    ast_put_byte(out, 0);
}

/* The input is written past the end, to be compared with the latest, and is then kept only if it differs. */
AST_HELPER void ast_record_input(ast_recorder *recorder, const void *input)
{
    ast_buffer *out = &recorder->out;
    size_t end = out->size;
    ast_put_input(out, recorder->game, input);
    if (!ast_buffer_is_whole(out))
        return;
    bool is_same = out->size - end == recorder->input_size;
    for (size_t at = 0; is_same && at < recorder->input_size; at++)
        is_same = out->bytes[end + at] == out->bytes[recorder->input_start + at];
    out->size = end;
    if (is_same)
        return;
    ast_record_begin(recorder, AST_RECORD_INPUT);
    recorder->input_start = out->size;
    ast_put_input(out, recorder->game, input);
    recorder->input_size = out->size - recorder->input_start;
}

/* For steps that all had one input, and whose hashes were not taken. They cost no more than one. */
AST_HELPER void ast_record_ticks(ast_recorder *recorder, const void *input, uint64_t count)
{
    if (count > 0)
        ast_record_input(recorder, input);
    recorder->unchecked_ticks += count;
}

/* Call it after each step, also one that faults. With a `state` of NULL, it takes no hash. */
AST_HELPER void ast_record_tick(ast_recorder *recorder, const void *input, const void *state)
{
    if (!state) {
        ast_record_ticks(recorder, input, 1);
        return;
    }
    ast_record_input(recorder, input);
    ast_record_begin(recorder, AST_RECORD_TICK);
    ast_put_32(&recorder->out, ast_short_hash(recorder->game, state));
}

/* Says what went wrong here. Only a start or a load may follow. */
AST_HELPER void ast_record_fault(ast_recorder *recorder, const char *message)
{
    ast_record_begin(recorder, AST_RECORD_FAULT);
    ast_put_text(&recorder->out, message);
}

/* Makes `out.bytes` a whole file, and returns its size, or 0 if there was no room. Recording may go on. */
AST_HELPER size_t ast_record_seal(ast_recorder *recorder)
{
    ast_record_catch_up(recorder);
    if (!ast_envelope_end(&recorder->out))
        return 0;
    recorder->out.size -= AST_CHECKSUM_SIZE;
    return recorder->out.size + AST_CHECKSUM_SIZE;
}

#endif
