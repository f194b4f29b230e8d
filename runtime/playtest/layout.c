#include "layout.h"

#include "host/allocate.h"

#include <stdlib.h>

enum { WORD = 4, SMALLEST_PIECE = 128, LARGEST_PIECE = 1024, LONGEST_NUMBER = 5 };

static void add(ast_strips *strips, ast_strip strip)
{
    ast_strip *last = strips->count > 0 ? &strips->items[strips->count - 1] : NULL;
    if (last != NULL && last->kind == strip.kind && strip.kind != AST_STRIP_TEXT && last->stride == strip.stride &&
        last->offset + last->size == strip.offset) {
        last->size += strip.size;
        return;
    }
    strips->items = ast_grow(strips->items, &strips->capacity, strips->count + 1, sizeof strip);
    strips->items[strips->count++] = strip;
}

static void add_value(ast_strips *strips, const ast_type *type, size_t offset, size_t stride)
{
    if (type->kind == AST_TYPE_STRUCT) {
        for (int32_t at = 0; at < type->count; at++)
            add_value(strips, type->members[at].type, offset + type->members[at].offset, stride);
    } else if (type->kind == AST_TYPE_ARRAY) {
        for (int32_t at = 0; at < type->count; at++)
            add_value(strips, type->element, offset + (size_t)at * type->element->size, stride);
    } else {
        ast_strip_kind plain = type->kind == AST_TYPE_BOOL ? AST_STRIP_BOOLS : AST_STRIP_WORDS;
        add(strips, (ast_strip){offset, type->size, stride, type->kind == AST_TYPE_TEXT ? AST_STRIP_TEXT : plain});
    }
}

void ast_strips_add_column(ast_strips *strips, const ast_field *field, const ast_column *column)
{
    ast_strip strip = {column->offset, column->size, column->size, AST_STRIP_WORDS};
    if (field->type->kind == AST_TYPE_STRUCT || field->type->kind == AST_TYPE_ARRAY) {
        add_value(strips, field->type, column->offset, column->size);
        return;
    }
    if (field->type->kind == AST_TYPE_STRING && !(column->flags & AST_COLUMN_LITERALS))
        strip.kind = AST_STRIP_TEXT;
    else if (column->size == sizeof(bool))
        strip.kind = AST_STRIP_BOOLS;
    add(strips, strip);
}

static ast_strips *new_piece(ast_layout *layout)
{
    layout->pieces = ast_grow(layout->pieces, &layout->piece_capacity, layout->piece_count + 1, sizeof(ast_strips));
    layout->pieces[layout->piece_count] = (ast_strips){0};
    return &layout->pieces[layout->piece_count++];
}

/* Piece 0 has all that no rule assigns. A restart can still change it, as in `Ball(speed: random(1, 5))`. */
static void place(ast_layout *layout, ast_strip strip, bool is_fixed)
{
    if (strip.kind == AST_STRIP_TEXT || (!is_fixed && strip.size < SMALLEST_PIECE)) {
        add(&layout->loose, strip);
        return;
    }
    for (size_t done = 0; done < strip.size; done += LARGEST_PIECE) {
        size_t size = strip.size - done < LARGEST_PIECE ? strip.size - done : LARGEST_PIECE;
        add(is_fixed ? &layout->pieces[0] : new_piece(layout), (ast_strip){strip.offset + done, size, 0, strip.kind});
    }
}

static void add_lasting_column(ast_layout *layout, const ast_field *field, const ast_column *column, int32_t rows)
{
    ast_strips row = {0}, all = {0};
    ast_strips_add_column(&row, field, column);
    for (size_t at = 0; at < (size_t)rows * row.count; at++) {
        ast_strip strip = row.items[at % row.count];
        add(&all, (ast_strip){strip.offset + at / row.count * strip.stride, strip.size, 0, strip.kind});
    }
    for (size_t at = 0; at < all.count; at++)
        place(layout, all.items[at], (column->flags & AST_COLUMN_FIXED) != 0);
    free(row.items);
    free(all.items);
}

/* They go to `varying`, or if that is NULL there are always so many `rows`. */
static void add_fields(ast_layout *layout, const ast_field *fields, int32_t count, ast_strips *varying, int32_t rows)
{
    for (const ast_field *field = fields; count > 0; field++, count--) {
        ast_type_kind kind = field->type->kind;
        for (int32_t at = 0; at < field->column_count; at++) {
            const ast_column *column = &field->columns[at];
            if (!(column->flags & AST_COLUMN_READ))
                continue;
            if (varying != NULL)
                ast_strips_add_column(varying, field, column);
            else
                add_lasting_column(layout, field, column, rows);
            if (column->flags & AST_COLUMN_FIXED)
                continue;
            layout->outlasts_undo |= field->is_keep && fields != layout->game->latches;
            layout->has_few_states &= kind != AST_TYPE_FLOAT && kind != AST_TYPE_VEC2 && kind != AST_TYPE_VEC3;
        }
    }
}

static size_t size_of(const ast_strips *strips)
{
    size_t size = 0;
    for (size_t at = 0; at < strips->count; at++)
        size += strips->items[at].size;
    return size;
}

/* In a key, no value takes more than twice its size. */
static void measure(ast_layout *layout)
{
    const ast_game *game = layout->game;
    size_t size = size_of(&layout->loose) + WORD * (layout->piece_count + 1);
    for (int32_t at = 0; at < game->table_count; at++)
        size += WORD + size_of(&layout->tables[at]) * (size_t)game->tables[at].capacity;
    for (int32_t at = 0; at < game->queue_count; at++)
        size += WORD * (1 + (size_t)game->queues[at].reader_count) +
                size_of(&layout->queues[at]) * 2 * (size_t)game->queues[at].capacity;
    layout->largest_key = 2 * size + LONGEST_NUMBER;
    for (size_t at = 0; at < layout->piece_count; at++)
        if (size_of(&layout->pieces[at]) > layout->largest_piece)
            layout->largest_piece = size_of(&layout->pieces[at]);
}

ast_layout ast_layout_of(const ast_game *game, const void *first_state)
{
    ast_layout layout = {
        .game = game,
        .tables = ast_allocate((size_t)game->table_count, sizeof(ast_strips)),
        .queues = ast_allocate((size_t)game->queue_count, sizeof(ast_strips)),
        .outlasts_undo = game->reads_ticks || game->reads_random,
        .has_few_states = !game->reads_ticks && !game->reads_random,
    };
    new_piece(&layout);
    for (int32_t at = 0; at < game->table_count; at++) {
        const ast_table *table = &game->tables[at];
        add_fields(&layout, table->fields, table->field_count, ast_table_varies(table) ? &layout.tables[at] : NULL,
                   ast_table_count(table, first_state));
    }
    add_fields(&layout, game->vars, game->var_count, NULL, 1);
    add_fields(&layout, game->latches, game->latch_count, NULL, 1);
    for (int32_t at = 0; at < game->entity_count; at++)
        if (game->entities[at].offset != AST_NOWHERE)
            add(&layout.loose, (ast_strip){game->entities[at].offset, WORD, 0, AST_STRIP_WORDS});
    if (game->reads_ticks)
        add(&layout.loose, (ast_strip){game->ticks_offset, sizeof(int64_t), 0, AST_STRIP_WORDS});
    if (game->reads_random)
        add(&layout.loose, (ast_strip){game->random_offset, sizeof(uint64_t), 0, AST_STRIP_WORDS});
    for (int32_t at = 0; at < game->queue_count; at++) {
        const ast_queue *queue = &game->queues[at];
        if (queue->count_offset != AST_NOWHERE && queue->row != NULL)
            add_value(&layout.queues[at], queue->row, queue->rows_offset, queue->row->size);
    }
    measure(&layout);
    return layout;
}

static void free_all(ast_strips *strips, size_t count)
{
    for (size_t at = 0; at < count; at++)
        free(strips[at].items);
    free(strips);
}

void ast_layout_free(ast_layout *layout)
{
    free(layout->loose.items);
    free_all(layout->pieces, layout->piece_count);
    free_all(layout->tables, (size_t)layout->game->table_count);
    free_all(layout->queues, (size_t)layout->game->queue_count);
}
