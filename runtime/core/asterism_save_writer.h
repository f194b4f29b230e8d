/* Writing a save: first the names and types of everything, and then the values. */
#ifndef ASTERISM_SAVE_WRITER_H
#define ASTERISM_SAVE_WRITER_H

#include "asterism_save_form.h"

typedef struct ast_saver {
    const ast_game *game;
    ast_buffer *out;
    const void *world; /* that the entities being written belong to */
    int32_t type_count;
    const ast_type *types[AST_NUMBERED_TYPES];
} ast_saver;

/* Values. Each takes at least a byte. */

/* 0, or one more than the number of the named entity that a gone reference still equals. */
AST_HELPER int32_t ast_gone_name(const ast_game *game, int32_t table, int32_t row)
{
    for (int32_t at = 0; row != ast_gone_row(game, NULL) && at < game->entity_count; at++)
        if (game->entities[at].table == table && row == ast_gone_row(game, &game->entities[at]))
            return at + 1;
    return 0;
}

AST_HELPER void ast_save_entity(ast_saver *saver, ast_entity entity)
{
    const ast_game *game = saver->game;
    ast_put_count(saver->out, entity == AST_NONE ? 0 : ast_role_of(game, entity) + 1);
    if (entity == AST_NONE)
        return;
    int32_t table = game->roles[ast_role_of(game, entity)].table, row = ast_row_of(game, entity);
    bool lives = row < ast_table_count(&game->tables[table], saver->world);
    ast_put_number(saver->out, lives ? 2 * (uint64_t)row : 2 * (uint64_t)ast_gone_name(game, table, row) + 1);
}

static inline void ast_save_bits(ast_saver *saver, ast_form form, int32_t bits)
{
    if (form == AST_FORM_FLOAT)
        ast_put_float(saver->out, (uint32_t)bits);
    else if (form == AST_FORM_INT)
        ast_put_int(saver->out, (uint32_t)bits);
    else if (form == AST_FORM_COLOR)
        ast_put_32(saver->out, (uint32_t)bits);
    else if (form == AST_FORM_ENTITY)
        ast_save_entity(saver, bits);
    else
        ast_put_count(saver->out, bits);
}

/* Of a vector, it writes the first `width` components. */
AST_HELPER void ast_save_value(ast_saver *saver, const ast_type *type, const void *value, int32_t width)
{
    if (ast_has_parts(type)) {
        if (type->count == 0)
            ast_put_byte(saver->out, 0);
        for (int32_t at = 0; at < type->count; at++)
            ast_save_value(saver, ast_part_type(type, at), (const char *)value + ast_part_offset(type, at),
                           ast_form_width(ast_form_of(ast_part_type(type, at))));
    } else if (type->kind == AST_TYPE_BOOL) {
        ast_put_byte(saver->out, *(const bool *)value);
    } else if (type->kind == AST_TYPE_STRING) {
        ast_put_text(saver->out, *(const char *const *)value);
    } else if (type->kind == AST_TYPE_TEXT) {
        ast_put_text(saver->out, saver->game->text_chars(value));
    } else {
        for (int32_t at = 0; at < width; at++)
            ast_save_bits(saver, ast_component_form(ast_form_of(type)), ast_int_at(ast_component(value, at), 0));
    }
}

/* Zero, empty or none is a zero byte in every form, or four for one of a fixed size. */
AST_HELPER void ast_save_zero(ast_saver *saver, const ast_type *type)
{
    ast_form form = ast_form_of(type);
    for (int32_t at = 0; ast_has_parts(type) && at < type->count; at++)
        ast_save_zero(saver, ast_part_type(type, at));
    for (int32_t at = 0; (!ast_has_parts(type) || type->count == 0) && at < ast_form_width(form); at++) {
        if (ast_component_form(form) == AST_FORM_FLOAT || form == AST_FORM_COLOR)
            ast_put_32(saver->out, 0);
        else
            ast_put_byte(saver->out, 0);
    }
}

AST_HELPER void ast_save_initial(ast_saver *saver, const ast_field *field, const ast_column *column)
{
    ast_scalar scalar;
    if (!ast_has_parts(field->type)) {
        ast_column_initial(field, column, &scalar);
        ast_save_value(saver, field->type, &scalar, 1);
    } else if (column->initial) {
        ast_save_value(saver, field->type, column->initial, 1);
    } else {
        ast_save_zero(saver, field->type);
    }
}

AST_HELPER void ast_save_column(ast_saver *saver, const ast_field *field, const ast_column *column, int32_t rows)
{
    ast_form form = ast_component_form(ast_form_of(field->type));
    ast_scalar scalar;
    for (int32_t row = 0; row < rows; row++) {
        if (column->offset == AST_NOWHERE) {
            ast_save_initial(saver, field, column);
        } else if (ast_has_parts(field->type)) {
            ast_save_value(saver, field->type, (const char *)saver->world + ast_cell_offset(column, row), 1);
        } else if (form == AST_FORM_BOOL || form == AST_FORM_TEXT) {
            ast_column_read(saver->game, field, column, saver->world, row, &scalar);
            ast_save_value(saver, field->type, &scalar, 1);
        } else {
            ast_save_bits(saver, form, ast_int_at(saver->world, ast_cell_offset(column, row)));
        }
    }
}

/* Names and types */

AST_HELPER void ast_save_type(ast_saver *saver, const ast_type *type)
{
    ast_form form = ast_form_of(type);
    for (int32_t at = 0; form >= AST_FORM_ENUM && at < saver->type_count; at++) {
        if (saver->types[at] == type) {
            ast_put_byte(saver->out, AST_FORM_EARLIER);
            ast_put_count(saver->out, at);
            return;
        }
    }
    ast_put_byte(saver->out, form);
    if (form < AST_FORM_ENUM)
        return;
    ast_put_count(saver->out, type->count);
    for (int32_t at = 0; form != AST_FORM_ARRAY && at < type->count; at++) {
        ast_put_text(saver->out, form == AST_FORM_STRUCT ? type->members[at].name : type->names[at]);
        if (form == AST_FORM_STRUCT)
            ast_save_type(saver, type->members[at].type);
    }
    if (type->kind == AST_TYPE_ARRAY)
        ast_save_type(saver, type->element);
    if (saver->type_count < AST_NUMBERED_TYPES)
        saver->types[saver->type_count++] = type;
}

static inline void ast_save_name(ast_saver *saver, const char *name, const char *layer)
{
    ast_put_text(saver->out, name);
    ast_put_text(saver->out, layer);
}

static inline int32_t ast_stored_field_count(const ast_field *fields, int32_t count)
{
    int32_t stored = 0;
    for (int32_t at = 0; at < count; at++)
        stored += fields[at].column_count > 0;
    return stored;
}

/* Only what can be spawned needs its defaults. */
AST_HELPER void ast_save_field_names(ast_saver *saver, const ast_field *fields, int32_t count, bool has_defaults)
{
    ast_put_count(saver->out, ast_stored_field_count(fields, count));
    for (int32_t at = 0; at < count; at++) {
        const ast_field *field = &fields[at];
        if (field->column_count == 0)
            continue;
        ast_save_name(saver, field->name, field->layer);
        ast_put_byte(saver->out, field->is_keep);
        ast_save_type(saver, field->type);
        for (int32_t part = 0; part < field->column_count; part++) {
            bool has_default = has_defaults && (field->columns[part].flags & AST_COLUMN_DEFAULT) != 0;
            ast_put_byte(saver->out, has_default);
            if (has_default)
                ast_save_initial(saver, field, &field->columns[part]);
        }
    }
}

AST_HELPER void ast_save_queue_names(ast_saver *saver)
{
    const ast_game *game = saver->game;
    int32_t count = 0;
    for (int32_t at = 0; at < game->queue_count; at++)
        count += game->queues[at].count_offset != AST_NOWHERE;
    ast_put_count(saver->out, count);
    for (int32_t at = 0; at < game->queue_count; at++) {
        const ast_queue *queue = &game->queues[at];
        if (queue->count_offset == AST_NOWHERE)
            continue;
        ast_save_name(saver, queue->name, queue->layer);
        ast_save_type(saver, ast_row_type(queue));
        ast_put_count(saver->out, queue->reader_count);
        for (int32_t reader = 0; reader < queue->reader_count; reader++)
            ast_save_name(saver, queue->readers[reader].rule, queue->readers[reader].layer);
    }
}

AST_HELPER void ast_save_names(ast_saver *saver)
{
    const ast_game *game = saver->game;
    ast_put_count(saver->out, game->table_count);
    for (int32_t at = 0; at < game->table_count; at++) {
        const ast_table *table = &game->tables[at];
        ast_put_text(saver->out, table->name);
        ast_save_field_names(saver, table->fields, table->field_count, table->is_spawned);
    }
    ast_put_count(saver->out, game->role_count);
    for (int32_t at = 0; at < game->role_count; at++) {
        ast_put_count(saver->out, game->roles[at].table);
        ast_put_text(saver->out, game->roles[at].part ? game->roles[at].part : "");
    }
    ast_put_count(saver->out, game->entity_count);
    for (int32_t at = 0; at < game->entity_count; at++) {
        ast_put_count(saver->out, game->entities[at].table);
        ast_put_text(saver->out, game->entities[at].name);
    }
    ast_save_field_names(saver, game->vars, game->var_count, false);
    ast_save_field_names(saver, game->latches, game->latch_count, false);
    ast_save_queue_names(saver);
}

/* Worlds */

AST_HELPER void ast_save_fields(ast_saver *saver, const ast_field *fields, int32_t count, int32_t rows, bool is_state)
{
    for (int32_t at = 0; at < count; at++)
        for (int32_t part = 0; part < fields[at].column_count && (is_state || !fields[at].is_keep); part++)
            ast_save_column(saver, &fields[at], &fields[at].columns[part], rows);
}

AST_HELPER void ast_save_queue(ast_saver *saver, const ast_queue *queue)
{
    int32_t count = ast_int_at(saver->world, queue->count_offset), first = count;
    for (int32_t at = 0; at < queue->reader_count; at++) {
        int32_t cursor = ast_int_at(saver->world, queue->readers[at].cursor_offset);
        first = cursor < first ? cursor : first;
    }
    ast_put_count(saver->out, count - first);
    for (int32_t at = 0; first < count && at < queue->reader_count; at++)
        ast_put_count(saver->out, ast_int_at(saver->world, queue->readers[at].cursor_offset) - first);
    for (int32_t row = first; row < count; row++) {
        size_t offset = queue->row ? queue->rows_offset + (size_t)row * queue->row->size : 0;
        ast_save_value(saver, ast_row_type(queue), (const char *)saver->world + offset, 1);
    }
}

AST_HELPER void ast_save_world(ast_saver *saver, const void *world, bool is_state)
{
    const ast_game *game = saver->game;
    saver->world = world;
    for (int32_t at = 0; at < game->table_count; at++)
        ast_put_count(saver->out, ast_table_count(&game->tables[at], world));
    for (int32_t at = 0; at < game->entity_count; at++)
        ast_put_count(saver->out, ast_named_row(game, &game->entities[at], world) + 1);
    for (int32_t at = 0; at < game->table_count; at++) {
        const ast_table *table = &game->tables[at];
        int32_t rows = ast_table_count(table, world);
        ast_save_fields(saver, table->fields, table->field_count, rows, is_state);
        for (int32_t row = ast_stored_field_count(table->fields, table->field_count) > 0 ? rows : 0; row < rows; row++)
            ast_put_byte(saver->out, 0);
    }
    ast_save_fields(saver, game->vars, game->var_count, 1, is_state);
    for (int32_t at = 0; at < game->queue_count; at++)
        if (game->queues[at].count_offset != AST_NOWHERE)
            ast_save_queue(saver, &game->queues[at]);
}

AST_HELPER void ast_save_state(ast_saver *saver, const void *state, const ast_lasting_row *lasting, int32_t count)
{
    const ast_game *game = saver->game;
    uint64_t random;
    ast_memcpy(&random, (const char *)state + game->random_offset, sizeof random);
    ast_save_world(saver, state, true);
    ast_put_number(saver->out, (uint64_t)game->ticks(state));
    ast_put_64(saver->out, random);
    ast_save_fields(saver, game->latches, game->latch_count, 1, true);
    ast_put_count(saver->out, count);
    for (int32_t at = 0; at < count; at++) {
        ast_put_text(saver->out, lasting[at].event->name);
        ast_save_type(saver, lasting[at].event->row);
        ast_save_value(saver, lasting[at].event->row, lasting[at].row, 1);
    }
    ast_put_count(saver->out, ast_checkpoint_count(game, state));
    for (int32_t age = 0; age < ast_checkpoint_count(game, state); age++)
        ast_save_world(saver, (const char *)state + ast_checkpoint_offset(game, state, age), false);
}

#endif
