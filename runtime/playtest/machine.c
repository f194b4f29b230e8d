#include "machine.h"

#include "asterism_number.h"
#include "host/allocate.h"
#include "packing.h"

#include <stdlib.h>
#include <string.h>

static void note_fired_rules(ast_machine *machine)
{
    for (int32_t at = 0; at < machine->game->rule_count; at++)
        machine->fired[at] |= ((const char *)machine->state)[machine->game->rules[at].fired_offset] != 0;
}

ast_machine *ast_machine_open(const ast_layout *layout, ast_pieces *pieces, const void *first_state)
{
    const ast_game *game = layout->game;
    /* Pages of its own, so that no two threads write to one cache line. */
    ast_machine *machine = ast_reserve_pages(sizeof *machine);
    *machine = (ast_machine){
        .game = game,
        .layout = layout,
        .pieces = pieces,
        .first_state = first_state,
        .state = ast_reserve_pages(game->state_size),
        .key = ast_reserve_pages(layout->largest_key),
        .gathered = ast_allocate(layout->largest_piece, 1),
        .held = ast_allocate(layout->piece_count, sizeof *machine->held),
        .fired = ast_allocate((size_t)game->rule_count, sizeof(bool)),
    };
    ast_machine_reset(machine);
    const ast_checkpoints *ring = &game->checkpoints;
    if (ring->capacity > 0)
        game->copy_world((char *)machine->state + ring->offset + (size_t)ring->capacity * ring->size, first_state);
    return machine;
}

void ast_machine_close(ast_machine *machine, bool *fired)
{
    note_fired_rules(machine);
    for (int32_t at = 0; at < machine->game->rule_count; at++)
        fired[at] |= machine->fired[at];
    ast_release_pages(machine->state, machine->game->state_size);
    ast_release_pages(machine->key, machine->layout->largest_key);
    free(machine->gathered);
    free(machine->held);
    free(machine->fired);
    ast_release_pages(machine, sizeof *machine);
}

void ast_machine_reset(ast_machine *machine)
{
    note_fired_rules(machine);
    machine->game->copy(machine->state, machine->first_state);
    machine->has_stepped = true;
    machine->has_stand_in = false;
}

/* The stand-in has the ring's last place, so while it lasts the next place is one less than the count. */
ast_outcome ast_machine_step(ast_machine *machine, const void *input)
{
    const ast_checkpoints *ring = &machine->game->checkpoints;
    machine->has_stepped = true;
    if (!machine->game->step(machine->state, input))
        return AST_FAULTED;
    if (!machine->has_stand_in)
        return AST_STEPPED;
    int32_t count = ast_int_at(machine->state, ring->count_offset);
    int32_t next = ast_int_at(machine->state, ring->count_offset + sizeof count);
    machine->has_stand_in = next == count - 1;
    return count == 0 && next == ring->capacity ? AST_UNDONE : AST_STEPPED;
}

static bool holds_piece(const ast_machine *machine, const ast_strips *strips, const ast_piece *piece)
{
    const unsigned char *bytes = piece->bytes;
    for (size_t at = 0; at < strips->count; bytes += strips->items[at++].size)
        if (memcmp((const char *)machine->state + strips->items[at].offset, bytes, strips->items[at].size) != 0)
            return false;
    return true;
}

static const ast_piece *find_piece(ast_machine *machine, const ast_strips *strips)
{
    size_t size = 0;
    for (size_t at = 0; at < strips->count; size += strips->items[at++].size)
        memcpy(machine->gathered + size, (const char *)machine->state + strips->items[at].offset,
               strips->items[at].size);
    return ast_pieces_find(machine->pieces, machine->gathered, size);
}

static void set_piece(ast_machine *machine, size_t place, uint32_t number)
{
    const ast_piece **held = &machine->held[place];
    if (*held == NULL || (*held)->number != number)
        *held = ast_pieces_at(machine->pieces, number);
    else if (!machine->has_stepped)
        return;
    const ast_strips *strips = &machine->layout->pieces[place];
    const unsigned char *bytes = (*held)->bytes;
    for (size_t at = 0; at < strips->count; bytes += strips->items[at++].size)
        memcpy((char *)machine->state + strips->items[at].offset, bytes, strips->items[at].size);
}

/* Rows that every reader has seen are left out. */
static uint8_t *pack_queue(uint8_t *out, const ast_queue *queue, const ast_strips *row, const void *state)
{
    int32_t count = ast_int_at(state, queue->count_offset), seen = count;
    for (int32_t at = 0; at < queue->reader_count; at++)
        seen = ast_min_int(seen, ast_int_at(state, queue->readers[at].cursor_offset));
    out = ast_pack_number(out, count - seen);
    if (seen == count)
        return out;
    for (int32_t at = 0; at < queue->reader_count; at++)
        out = ast_pack_number(out, ast_int_at(state, queue->readers[at].cursor_offset) - seen);
    return ast_pack_rows(out, row, state, seen, count);
}

static const uint8_t *unpack_queue(const uint8_t *in, const ast_queue *queue, const ast_strips *row, void *state)
{
    int32_t count, cursor = 0;
    in = ast_unpack_number(in, &count);
    ast_queue_resize(queue, state, count);
    for (int32_t at = 0; at < queue->reader_count; at++) {
        in = count > 0 ? ast_unpack_number(in, &cursor) : in;
        ast_set_int_at(state, queue->readers[at].cursor_offset, cursor);
    }
    return count > 0 ? ast_unpack_rows(in, row, state, count) : in;
}

ast_key ast_machine_key(ast_machine *machine)
{
    const ast_layout *layout = machine->layout;
    const ast_game *game = machine->game;
    const void *state = machine->state;
    uint8_t *out = machine->key;
    *out++ = ast_checkpoint_count(game, state) > 0;
    for (size_t at = 0; at < layout->piece_count; at++) {
        if (machine->held[at] == NULL || !holds_piece(machine, &layout->pieces[at], machine->held[at]))
            machine->held[at] = find_piece(machine, &layout->pieces[at]);
        if (machine->held[at] == NULL)
            return (ast_key){0};
        out = ast_pack_number(out, (int32_t)machine->held[at]->number);
    }
    machine->has_stepped = false;
    out = ast_pack_rows(out, &layout->loose, state, 0, 1);
    for (int32_t at = 0; at < game->table_count; at++) {
        if (!ast_table_varies(&game->tables[at]))
            continue;
        int32_t count = ast_table_count(&game->tables[at], state);
        out = ast_pack_rows(ast_pack_number(out, count), &layout->tables[at], state, 0, count);
    }
    for (int32_t at = 0; at < game->queue_count; at++)
        if (game->queues[at].count_offset != AST_NOWHERE)
            out = pack_queue(out, &game->queues[at], &layout->queues[at], state);
    return (ast_key){machine->key, (size_t)(out - machine->key)};
}

void ast_machine_set(ast_machine *machine, const uint8_t *key)
{
    const ast_layout *layout = machine->layout;
    const ast_game *game = machine->game;
    void *state = machine->state;
    int32_t number;
    machine->has_stand_in = *key++ != 0;
    if (game->checkpoints.capacity > 0) {
        ast_set_int_at(state, game->checkpoints.count_offset, machine->has_stand_in);
        ast_set_int_at(state, game->checkpoints.count_offset + sizeof number, 0);
    }
    for (size_t at = 0; at < layout->piece_count; at++) {
        key = ast_unpack_number(key, &number);
        set_piece(machine, at, (uint32_t)number);
    }
    machine->has_stepped = false;
    key = ast_unpack_rows(key, &layout->loose, state, 1);
    for (int32_t at = 0; at < game->table_count; at++) {
        const ast_table *table = &game->tables[at];
        if (!ast_table_varies(table))
            continue;
        key = ast_unpack_number(key, &number);
        if (number != ast_table_count(table, state))
            ast_table_resize(table, state, number);
        key = ast_unpack_rows(key, &layout->tables[at], state, number);
    }
    for (int32_t at = 0; at < game->queue_count; at++)
        if (game->queues[at].count_offset != AST_NOWHERE)
            key = unpack_queue(key, &game->queues[at], &layout->queues[at], state);
    game->forget_indexes(state);
}
