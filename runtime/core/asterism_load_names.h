/* Reading the names and types at the head of a save. */
#ifndef ASTERISM_LOAD_NAMES_H
#define ASTERISM_LOAD_NAMES_H

#include "asterism_save_form.h"

/* Deeper than the language lets a type be. */
enum { AST_TYPE_DEPTH = 512 };

/* Everything that a save names begins with this. */
typedef struct ast_saved_name {
    const char *name, *layer;
    int32_t match;  /* its place among the game's own, or -1 */
    uint32_t noted; /* a bit for each kind of loss that has been reported of it */
} ast_saved_name;

typedef struct ast_saved_type ast_saved_type;

/* A member, a key or an enum's value. */
typedef struct ast_saved_part {
    ast_saved_name id;
    ast_saved_type *type;
} ast_saved_part;

struct ast_saved_type {
    ast_form form;
    int32_t count, depth;
    ast_saved_part *parts;
    ast_saved_type *element;
    const ast_type *matched; /* the type that `parts` were last matched against */
};

typedef struct ast_saved_field {
    ast_saved_name id;
    ast_saved_type *type;
    bool is_keep;
    ast_cursor defaults[3]; /* the bytes of each column's default; empty if it had none */
} ast_saved_field;

typedef struct ast_saved_fields {
    int32_t count;
    ast_saved_field *items;
    bool *taken; /* for each of the game's fields, whether one of these is its match */
} ast_saved_fields;

typedef struct ast_saved_table {
    ast_saved_name id;
    ast_saved_fields fields;
    int32_t rows; /* in the world being read */
} ast_saved_table;

/* A role, by its part's name, or a named entity. */
typedef struct ast_saved_entity {
    ast_saved_name id;
    int32_t table;
} ast_saved_entity;

typedef struct ast_saved_queue {
    ast_saved_name id;
    ast_saved_type *row;
    int32_t reader_count;
    ast_saved_name *readers;
} ast_saved_queue;

typedef struct ast_saved {
    ast_cursor in;
    unsigned char *spare, *spare_end; /* the working memory that is left */
    bool lacks_memory;

    int32_t type_count;
    ast_saved_type *types[AST_NUMBERED_TYPES];
    int32_t table_count, role_count, entity_count, queue_count;
    ast_saved_table *tables;
    ast_saved_entity *roles, *entities;
    ast_saved_fields vars, latches;
    ast_saved_queue *queues;
} ast_saved;

/* Zeroed memory for `*count` things. If there is none, reading stops and `*count` becomes 0. */
AST_HELPER void *ast_take(ast_saved *saved, int32_t *count, size_t item_size)
{
    const size_t unit = sizeof(void *);
    void *items = saved->spare;
    if ((size_t)*count > (size_t)(saved->spare_end - saved->spare) / unit * unit / item_size) {
        saved->lacks_memory = true;
        (void)ast_insist(&saved->in, false);
        *count = 0;
        return NULL;
    }
    size_t size = ((size_t)*count * item_size + unit - 1) / unit * unit;
    ast_memset(items, 0, size);
    saved->spare += size;
    return items;
}

/* NULL if there is no memory. */
static inline void *ast_take_array(ast_saved *saved, int32_t count, size_t item_size)
{
    return ast_take(saved, &count, item_size);
}

static inline void *ast_get_list(ast_saved *saved, int32_t *count, size_t item_size)
{
    *count = ast_get_count(&saved->in);
    return ast_take(saved, count, item_size);
}

static inline void ast_get_name(ast_saved *saved, ast_saved_name *id, bool has_layer)
{
    id->name = ast_get_text(&saved->in);
    id->layer = has_layer ? ast_get_text(&saved->in) : "";
    id->match = -1;
}

/* Types */

AST_HELPER void ast_skip_value(ast_cursor *in, const ast_saved_type *type);

/* One column's worth: a vector's component, or the whole of anything else. */
AST_HELPER void ast_skip_component(ast_cursor *in, const ast_saved_type *type)
{
    ast_form form = ast_component_form(type->form);
    if (form == AST_FORM_FLOAT || form == AST_FORM_COLOR) {
        (void)ast_get_32(in);
    } else if (form == AST_FORM_TEXT) {
        (void)ast_get_text(in);
    } else if (form < AST_FORM_STRUCT || type->count == 0) {
        if (ast_get_number(in, UINT32_MAX) != 0 && form == AST_FORM_ENTITY)
            (void)ast_get_number(in, UINT32_MAX);
    } else {
        for (int32_t at = 0; at < type->count && !in->is_broken; at++)
            ast_skip_value(in, type->element ? type->element : type->parts[at].type);
    }
}

AST_HELPER void ast_skip_value(ast_cursor *in, const ast_saved_type *type)
{
    for (int32_t at = 0; at < ast_form_width(type->form); at++)
        ast_skip_component(in, type);
}

AST_HELPER ast_saved_type *ast_get_type(ast_saved *saved, int32_t depth);

AST_HELPER ast_saved_type *ast_get_inner_type(ast_saved *saved, ast_saved_type *outer, int32_t depth)
{
    ast_saved_type *inner = ast_get_type(saved, depth + 1);
    if (inner && inner->depth >= outer->depth)
        outer->depth = inner->depth + 1;
    return inner;
}

/* NULL once the cursor is broken. */
AST_HELPER ast_saved_type *ast_get_type(ast_saved *saved, int32_t depth)
{
    ast_cursor *in = &saved->in;
    ast_form form = (ast_form)ast_get_up_to(in, AST_FORM_EARLIER);
    if (form == AST_FORM_EARLIER) {
        int32_t number = ast_get_up_to(in, saved->type_count - 1);
        return in->is_broken ? NULL : saved->types[number];
    }
    ast_saved_type *type = (ast_saved_type *)ast_take_array(saved, 1, sizeof *type);
    if (!type || !ast_insist(in, !in->is_broken && depth < AST_TYPE_DEPTH))
        return NULL;
    type->form = form;
    if (form == AST_FORM_ARRAY)
        type->count = ast_get_up_to(in, INT32_MAX);
    else if (form >= AST_FORM_ENUM)
        type->parts = (ast_saved_part *)ast_get_list(saved, &type->count, sizeof *type->parts);
    for (int32_t at = 0; type->parts && at < type->count && !in->is_broken; at++) {
        ast_get_name(saved, &type->parts[at].id, false);
        if (form == AST_FORM_STRUCT)
            type->parts[at].type = ast_get_inner_type(saved, type, depth);
    }
    if (form >= AST_FORM_ARRAY)
        type->element = ast_get_inner_type(saved, type, depth);
    if (form >= AST_FORM_ENUM && saved->type_count < AST_NUMBERED_TYPES)
        saved->types[saved->type_count++] = type;
    return ast_insist(in, !in->is_broken && type->depth < AST_TYPE_DEPTH) ? type : NULL;
}

/* The rest of the head */

AST_HELPER void ast_get_fields(ast_saved *saved, ast_saved_fields *fields)
{
    ast_cursor *in = &saved->in;
    fields->items = (ast_saved_field *)ast_get_list(saved, &fields->count, sizeof *fields->items);
    for (int32_t at = 0; at < fields->count && !in->is_broken; at++) {
        ast_saved_field *field = &fields->items[at];
        ast_get_name(saved, &field->id, true);
        field->is_keep = ast_get_up_to(in, 1) != 0;
        field->type = ast_get_type(saved, 0);
        for (int32_t part = 0; field->type && part < ast_form_width(field->type->form); part++) {
            bool has_default = ast_get_up_to(in, 1) != 0;
            field->defaults[part].next = in->next;
            if (has_default)
                ast_skip_component(in, field->type);
            field->defaults[part].end = in->next;
        }
    }
}

AST_HELPER ast_saved_entity *ast_get_entities(ast_saved *saved, int32_t *count)
{
    ast_saved_entity *entities = (ast_saved_entity *)ast_get_list(saved, count, sizeof *entities);
    for (int32_t at = 0; at < *count; at++) {
        entities[at].table = ast_get_up_to(&saved->in, saved->table_count - 1);
        ast_get_name(saved, &entities[at].id, false);
    }
    return entities;
}

AST_HELPER void ast_get_names(ast_saved *saved)
{
    saved->tables = (ast_saved_table *)ast_get_list(saved, &saved->table_count, sizeof *saved->tables);
    for (int32_t at = 0; at < saved->table_count; at++) {
        ast_get_name(saved, &saved->tables[at].id, false);
        ast_get_fields(saved, &saved->tables[at].fields);
    }
    saved->roles = ast_get_entities(saved, &saved->role_count);
    saved->entities = ast_get_entities(saved, &saved->entity_count);
    ast_get_fields(saved, &saved->vars);
    ast_get_fields(saved, &saved->latches);
    saved->queues = (ast_saved_queue *)ast_get_list(saved, &saved->queue_count, sizeof *saved->queues);
    for (int32_t at = 0; at < saved->queue_count; at++) {
        ast_saved_queue *queue = &saved->queues[at];
        ast_get_name(saved, &queue->id, true);
        queue->row = ast_get_type(saved, 0);
        queue->readers = (ast_saved_name *)ast_get_list(saved, &queue->reader_count, sizeof *queue->readers);
        for (int32_t reader = 0; reader < queue->reader_count; reader++)
            ast_get_name(saved, &queue->readers[reader], true);
    }
}

#endif
