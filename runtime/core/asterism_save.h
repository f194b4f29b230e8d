/* Saving a game to bytes, and loading it again: on any target, under any plan, and after edits to its source.
 *
 * It needs NAME_reflect.c, and no heap, stdio or system. asterism_files.h does the same with files. */
#ifndef ASTERISM_SAVE_H
#define ASTERISM_SAVE_H

#include "asterism_load_worlds.h"
#include "asterism_save_writer.h"

/* As `ast_save`, with at most one lasting row for each exported event. */
AST_HELPER bool ast_save_with(const ast_game *game, const void *state, const ast_lasting_row *lasting, int32_t count,
                              ast_buffer *out)
{
    ast_saver saver;
    saver.game = game;
    saver.out = out;
    saver.world = state;
    saver.type_count = 0;
    out->size = 0;
    if (game->fault(state))
        return false;
    ast_envelope_begin(out, AST_SAVE_MARK, game->name);
    ast_save_names(&saver);
    ast_save_state(&saver, state, lasting, count);
    return ast_envelope_end(out);
}

/* Call it between ticks. The save takes the place of what `out` held. False if the game has faulted, or if `out` has
 * no room. */
AST_HELPER bool ast_save(const ast_game *game, const void *state, ast_buffer *out)
{
    return ast_save_with(game, state, NULL, 0, out);
}

/* The loader's working memory is two states, two values, and the rest for names and rows. */

enum { AST_STATE_ALIGNMENT = 64, AST_LEAST_SPARE = 1 << 16 };

/* Of the new game from which a load takes whatever the save lacks. */
#define AST_FRESH_SEED 1

static inline size_t ast_aligned_size(size_t size)
{
    return (size + AST_STATE_ALIGNMENT - 1) / AST_STATE_ALIGNMENT * AST_STATE_ALIGNMENT;
}

static inline size_t ast_room_for_type(size_t room, const ast_type *type)
{
    return type->size > room ? ast_aligned_size(type->size) : room;
}

AST_HELPER size_t ast_room_for_fields(size_t room, const ast_field *fields, int32_t count)
{
    for (int32_t at = 0; at < count; at++)
        room = ast_room_for_type(room, fields[at].type);
    return room;
}

/* For any one value of the game. */
AST_HELPER size_t ast_value_room(const ast_game *game)
{
    size_t room = ast_room_for_fields(AST_STATE_ALIGNMENT, game->vars, game->var_count);
    room = ast_room_for_fields(room, game->latches, game->latch_count);
    for (int32_t at = 0; at < game->table_count; at++)
        room = ast_room_for_fields(room, game->tables[at].fields, game->tables[at].field_count);
    for (int32_t at = 0; at < game->queue_count; at++)
        room = ast_room_for_type(room, ast_row_type(&game->queues[at]));
    for (int32_t at = 0; at < game->event_count; at++)
        room = ast_room_for_type(room, game->events[at].row);
    return room;
}

static inline uint64_t ast_fixed_room(const ast_game *game)
{
    return AST_STATE_ALIGNMENT + 2 * ((uint64_t)ast_aligned_size(game->state_size) + ast_value_room(game));
}

/* Working memory that is enough for any save or replay of that size, for a host that gives no `grow`. Few need it all.
 */
AST_HELPER uint64_t ast_load_room(const ast_game *game, size_t file_size)
{
    /* No byte of a file asks for more than this. What the new game adds is less than its state, but for bare rows. */
    const uint64_t per_item = 128;
    uint64_t items = (uint64_t)file_size + (uint64_t)game->entity_count + (uint64_t)game->table_count;
    for (int32_t at = 0; at < game->table_count; at++)
        items += (uint64_t)game->tables[at].capacity;
    return ast_fixed_room(game) + AST_LEAST_SPARE + game->input_size + 4 * (uint64_t)game->state_size +
           per_item * items;
}

/* Builds the draft. What went wrong is in the loader. */
AST_HELPER void ast_load_draft(ast_loader *loader, const ast_game *game, ast_cursor body, unsigned char *memory,
                               unsigned char *end, ast_report *report)
{
    size_t state_room = ast_aligned_size(game->state_size), value_room = ast_value_room(game);
    memory += (0U - (uintptr_t)memory) % AST_STATE_ALIGNMENT;
    ast_memset(loader, 0, sizeof *loader);
    ast_report_clear(report);
    loader->game = game;
    loader->report = report;
    loader->fresh = memory;
    loader->draft = memory + state_room;
    loader->value = memory + 2 * state_room;
    loader->other = memory + 2 * state_room + value_room;
    loader->saved.spare = memory + 2 * (state_room + value_room);
    loader->saved.spare_end = end;
    loader->saved.in = body;
    ast_get_names(&loader->saved);
    if (!loader->saved.in.is_broken)
        ast_match_game(&loader->saved, game);
    if (loader->saved.in.is_broken)
        return;
    game->init(loader->fresh, AST_FRESH_SEED);
    loader->is_refused = game->fault(loader->fresh) != NULL;
    if (loader->is_refused)
        ast_report_say(report, "the game faults as it starts: %s", game->fault(loader->fresh));
    else
        ast_load_state(loader);
}

/* As `ast_load`, but it leaves the first `used` bytes of `work` alone. */
AST_HELPER bool ast_load_beside(const ast_game *game, void *state, const void *bytes, size_t size, ast_buffer *work,
                                size_t used, ast_report *report)
{
    ast_cursor body;
    ast_loader loader;
    if (!ast_envelope_open(&body, bytes, size, AST_SAVE_MARK, game->name, report))
        return false;
    uint64_t fixed = used + ast_fixed_room(game);
    for (uint64_t wanted = fixed + AST_LEAST_SPARE + 4 * (uint64_t)size;;
         wanted = fixed + 4 * (work->capacity - fixed)) {
        work->size = wanted < SIZE_MAX ? (size_t)wanted : SIZE_MAX;
        if (work->size == SIZE_MAX || !ast_buffer_reserve(work, work->size))
            return ast_refuse(report, AST_NO_MEMORY);
        ast_load_draft(&loader, game, body, work->bytes + used, work->bytes + work->capacity, report);
        if (!loader.saved.lacks_memory)
            break;
    }
    if (loader.is_refused)
        return false;
    if (loader.saved.in.is_broken)
        return ast_refuse(report, AST_MALFORMED);
    game->copy(state, loader.draft);
    game->forget_indexes(state);
    return true;
}

/* `state` may hold anything. On success, the report has a line for each thing that could not be carried over. On
 * failure it says why, and `state` is untouched. It runs the game's `init` once, on a state inside `work`. */
AST_HELPER bool ast_load(const ast_game *game, void *state, const void *bytes, size_t size, ast_buffer *work,
                         ast_report *report)
{
    return ast_load_beside(game, state, bytes, size, work, 0, report);
}

#endif
