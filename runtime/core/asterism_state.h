/* Reading and writing a game's state between ticks, by its reflection table.
 *
 * A `world` here is a state or one of its checkpoints. A value has the C type that its ast_type names. */
#ifndef ASTERISM_STATE_H
#define ASTERISM_STATE_H

#include "asterism_reflect.h"
#include "asterism_text.h"

/* The start of every game's text type. Its bytes follow. */
typedef struct ast_text_head {
    int32_t literal, size, length;
} ast_text_head;

static inline int32_t ast_int_at(const void *base, size_t offset)
{
    int32_t value;
    ast_memcpy(&value, (const char *)base + offset, sizeof value);
    return value;
}

static inline void ast_set_int_at(void *base, size_t offset, int32_t value)
{
    ast_memcpy((char *)base + offset, &value, sizeof value);
}

/* Tables */

static inline int32_t ast_table_count(const ast_table *table, const void *world)
{
    return ast_int_at(world, table->count_offset);
}

/* The caller sets each column of each new row. Row 0 must hold harmless values even in an empty table. */
static inline void ast_table_resize(const ast_table *table, void *world, int32_t count)
{
    ast_set_int_at(world, table->count_offset, count);
    if (table->despawn_offset == AST_NOWHERE)
        return;
    ast_set_int_at(world, table->despawn_offset, 0);
    ast_set_int_at(world, table->despawn_offset + sizeof count, count);
    ast_memset((char *)world + table->despawn_offset + 2 * sizeof count, 0, ast_gap_bytes(count > 0 ? count : 1));
}

/* Entities */

static inline ast_entity ast_entity_of(const ast_game *game, int32_t role, int32_t row)
{
    return (ast_entity)((uint32_t)role << game->row_bits | (uint32_t)row);
}

static inline int32_t ast_role_of(const ast_game *game, ast_entity entity)
{
    return (int32_t)((uint32_t)entity >> game->row_bits);
}

static inline int32_t ast_row_of(const ast_game *game, ast_entity entity)
{
    return entity & ((1 << game->row_bits) - 1);
}

/* The row in a reference that is not optional, once its entity is gone. `named` is NULL unless it had a name. */
static inline int32_t ast_gone_row(const ast_game *game, const ast_named_entity *named)
{
    return (1 << game->row_bits) - 1 - (named ? named->first_row + 1 : 0);
}

/* -1 once it is gone. */
static inline int32_t ast_named_row(const ast_game *game, const ast_named_entity *named, const void *world)
{
    int32_t row = named->offset == AST_NOWHERE ? named->first_row : ast_row_of(game, ast_int_at(world, named->offset));
    return row < ast_table_count(&game->tables[named->table], world) ? row : -1;
}

/* Whether the game's code could have left this entity in a place of this type. */
static inline bool ast_entity_fits(const ast_game *game, const ast_type *type, const void *world, ast_entity entity)
{
    if (entity == AST_NONE)
        return type->is_optional;
    for (int32_t at = 0; at < type->count; at++) {
        if (type->roles[at] != ast_role_of(game, entity))
            continue;
        const ast_table *table = &game->tables[game->roles[type->roles[at]].table];
        int32_t row = ast_row_of(game, entity);
        bool is_gone = row >= table->capacity * (table->is_spawned && table->despawn_offset != AST_NOWHERE ? 2 : 1);
        /* An optional that is given a gone entity holds it until rows next move. */
        bool may_be_gone = type->is_optional ? table->despawn_offset != AST_NOWHERE : table->can_vanish;
        return row < ast_table_count(table, world) || (is_gone && may_be_gone);
    }
    return false;
}

/* Texts */

/* Its number, or -1 if the game has no such literal. */
static inline int32_t ast_find_literal(const ast_game *game, const char *chars)
{
    for (int32_t low = 0, high = game->literal_count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        const unsigned char *wanted = (const unsigned char *)chars;
        const unsigned char *literal = (const unsigned char *)game->literal(middle);
        while (*wanted != '\0' && *wanted == *literal)
            wanted++, literal++;
        if (*wanted == *literal)
            return middle;
        if (*wanted < *literal)
            high = middle;
        else
            low = middle + 1;
    }
    return -1;
}

/* Sets an AST_TYPE_TEXT from valid UTF-8. False, with nothing changed, if it cannot hold that. */
static inline bool ast_text_set(const ast_game *game, void *text, const char *chars, bool has_only_literals)
{
    ast_text_head head = {ast_find_literal(game, chars), 0, 0};
    if (head.literal < 0) {
        ast_view view = ast_view_of(chars);
        if (has_only_literals || view.size > game->text_capacity)
            return false;
        head.literal = 0;
        head.size = view.size;
        head.length = view.length;
    }
    char *bytes = (char *)text + sizeof head;
    ast_memmove(bytes, chars, (size_t)head.size);
    bytes[head.size] = '\0';
    ast_memcpy(text, &head, sizeof head);
    return true;
}

/* Fields. A var's row is 0. */

/* Zero, empty or none, all through. */
static inline void ast_value_clear(const ast_type *type, void *value)
{
    ast_memset(value, type->kind == AST_TYPE_ENTITY ? 0xFF : 0, type->size);
    for (int32_t at = 0; type->kind == AST_TYPE_STRUCT && at < type->count; at++)
        ast_value_clear(type->members[at].type, (char *)value + type->members[at].offset);
    for (int32_t at = 0; type->kind == AST_TYPE_ARRAY && at < type->count; at++)
        ast_value_clear(type->element, (char *)value + (size_t)at * type->element->size);
}

static inline size_t ast_cell_offset(const ast_column *column, int32_t row)
{
    return column->offset + (size_t)row * column->size;
}

/* The part of a value that one column holds. */
static inline void *ast_component(const void *value, int32_t component)
{
    return (char *)(uintptr_t)value + (size_t)component * sizeof(int32_t); /* NOLINT(performance-no-int-to-ptr) */
}

static inline void ast_column_initial(const ast_field *field, const ast_column *column, void *part)
{
    const ast_type *type = field->type;
    if (type->kind == AST_TYPE_STRING)
        *(const char **)part = column->initial ? (const char *)column->initial : "";
    else if (type->kind == AST_TYPE_BOOL)
        *(bool *)part = column->bits != 0;
    else if (type->kind != AST_TYPE_STRUCT && type->kind != AST_TYPE_ARRAY)
        ast_memcpy(part, &column->bits, sizeof column->bits);
    else if (column->initial)
        ast_memcpy(part, column->initial, type->size);
    else
        ast_value_clear(type, part);
}

static inline void ast_column_read(const ast_game *game, const ast_field *field, const ast_column *column,
                                   const void *world, int32_t row, void *part)
{
    if (column->offset == AST_NOWHERE) {
        ast_column_initial(field, column, part);
        return;
    }
    const char *cell = (const char *)world + ast_cell_offset(column, row);
    if (field->type->kind == AST_TYPE_STRING)
        *(const char **)part =
            column->flags & AST_COLUMN_LITERALS ? game->literal(ast_int_at(cell, 0)) : game->text_chars(cell);
    else if (field->type->kind == AST_TYPE_BOOL && column->size != sizeof(bool))
        *(bool *)part = ast_int_at(cell, 0) != 0;
    else
        ast_memcpy(part, cell, column->size);
}

static inline bool ast_column_holds(const ast_game *game, const ast_field *field, const ast_column *column,
                                    const void *world, int32_t row, const void *part)
{
    union {
        const char *chars;
        bool truth;
        int32_t bits;
    } held = {""};
    ast_column_read(game, field, column, world, row, &held);
    if (field->type->kind == AST_TYPE_STRING)
        return ast_view_equal(ast_view_of(held.chars), ast_view_of(*(const char *const *)part));
    return field->type->kind == AST_TYPE_BOOL ? held.truth == *(const bool *)part : held.bits == ast_int_at(part, 0);
}

/* The caller checks enums, entities and the texts inside a struct or an array. False, with nothing changed, if the
 * column is locked to another value or cannot hold the text. */
static inline bool ast_column_write(const ast_game *game, const ast_field *field, const ast_column *column, void *world,
                                    int32_t row, const void *part)
{
    if (column->flags & AST_COLUMN_LOCKED)
        return ast_column_holds(game, field, column, world, row, part);
    char *cell = (char *)world + ast_cell_offset(column, row);
    if (field->type->kind == AST_TYPE_STRING) {
        const char *chars = *(const char *const *)part;
        if (!(column->flags & AST_COLUMN_LITERALS))
            return ast_text_set(game, cell, chars, false);
        int32_t literal = ast_find_literal(game, chars);
        if (literal >= 0)
            ast_set_int_at(cell, 0, literal);
        return literal >= 0;
    }
    if (field->type->kind == AST_TYPE_BOOL && column->size != sizeof(bool))
        ast_set_int_at(cell, 0, *(const bool *)part);
    else
        ast_memcpy(cell, part, column->size);
    return true;
}

/* What is stored, which for a field with `compute` need not be what the game sees. */
static inline void ast_field_stored(const ast_game *game, const ast_field *field, const void *world, int32_t row,
                                    void *value)
{
    for (int32_t at = 0; at < field->column_count; at++)
        ast_column_read(game, field, &field->columns[at], world, row, ast_component(value, at));
}

/* What the game sees. A computed field may fault. */
static inline void ast_field_read(const ast_game *game, const ast_field *field, void *state, int32_t row, void *value)
{
    if (field->compute)
        field->compute(state, row, value);
    else
        ast_field_stored(game, field, state, row, value);
}

/* Writes each column that can take its part, and returns whether all could. */
static inline bool ast_field_write(const ast_game *game, const ast_field *field, void *world, int32_t row,
                                   const void *value)
{
    bool is_whole = field->column_count > 0;
    for (int32_t at = 0; at < field->column_count; at++)
        is_whole &= ast_column_write(game, field, &field->columns[at], world, row, ast_component(value, at));
    return is_whole;
}

/* Queues. The caller sets the rows and each reader's cursor, which is at most the count. */

static inline void ast_queue_resize(const ast_queue *queue, void *world, int32_t count)
{
    ast_set_int_at(world, queue->count_offset, count);
    int32_t limit = queue->capacity + (count < queue->capacity ? count : queue->capacity);
    ast_set_int_at(world, queue->count_offset + sizeof count, limit);
}

/* Checkpoints */

static inline int32_t ast_checkpoint_count(const ast_game *game, const void *state)
{
    return game->checkpoints.capacity > 0 ? ast_int_at(state, game->checkpoints.count_offset) : 0;
}

/* Where a checkpoint's world lies in the state. The latest has age 0. */
static inline size_t ast_checkpoint_offset(const ast_game *game, const void *state, int32_t age)
{
    const ast_checkpoints *ring = &game->checkpoints;
    int32_t next = ast_int_at(state, ring->count_offset + sizeof next);
    return ring->offset + (size_t)((next + ring->capacity - age) % (ring->capacity + 1)) * ring->size;
}

#endif
