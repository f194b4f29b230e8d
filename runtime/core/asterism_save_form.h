/* What the writer and the reader of a save agree on. docs/saves.md describes the format. */
#ifndef ASTERISM_SAVE_FORM_H
#define ASTERISM_SAVE_FORM_H

#include "asterism_state.h"
#include "asterism_wire.h"

/* A type as a file names it. These numbers never change. */
typedef enum ast_form {
    AST_FORM_BOOL,
    AST_FORM_INT,
    AST_FORM_FLOAT,
    AST_FORM_VEC2,
    AST_FORM_VEC3,
    AST_FORM_IVEC2,
    AST_FORM_COLOR,
    AST_FORM_TEXT,
    AST_FORM_ENTITY,
    AST_FORM_ENUM,
    AST_FORM_STRUCT,
    AST_FORM_ARRAY,
    AST_FORM_KEYED_ARRAY,
    AST_FORM_EARLIER /* one of the first AST_NUMBERED_TYPES of the four forms above */
} ast_form;

enum { AST_NUMBERED_TYPES = 256 };

/* A row of an exported event whose effect outlasts its tick, as music does. Loading puts it back in that event. */
typedef struct ast_lasting_row {
    const ast_list *event;
    const void *row;
} ast_lasting_row;

AST_HELPER ast_form ast_form_of(const ast_type *type)
{
    switch (type->kind) {
    case AST_TYPE_BOOL:
        return AST_FORM_BOOL;
    case AST_TYPE_INT:
        return AST_FORM_INT;
    case AST_TYPE_FLOAT:
        return AST_FORM_FLOAT;
    case AST_TYPE_VEC2:
        return AST_FORM_VEC2;
    case AST_TYPE_VEC3:
        return AST_FORM_VEC3;
    case AST_TYPE_IVEC2:
        return AST_FORM_IVEC2;
    case AST_TYPE_COLOR:
        return AST_FORM_COLOR;
    case AST_TYPE_STRING:
    case AST_TYPE_TEXT:
        return AST_FORM_TEXT;
    case AST_TYPE_ENUM:
        return AST_FORM_ENUM;
    case AST_TYPE_STRUCT:
        return AST_FORM_STRUCT;
    case AST_TYPE_ARRAY:
        return type->names ? AST_FORM_KEYED_ARRAY : AST_FORM_ARRAY;
    case AST_TYPE_ENTITY:
        break;
    }
    return AST_FORM_ENTITY;
}

static inline int32_t ast_form_width(ast_form form)
{
    return form == AST_FORM_VEC3 ? 3 : 1 + (form == AST_FORM_VEC2 || form == AST_FORM_IVEC2);
}

/* Of a vector's components, or else the form itself. */
static inline ast_form ast_component_form(ast_form form)
{
    if (form == AST_FORM_IVEC2)
        return AST_FORM_INT;
    return form == AST_FORM_VEC2 || form == AST_FORM_VEC3 ? AST_FORM_FLOAT : form;
}

/* The members of a struct and the elements of an array are its parts. */

static inline bool ast_has_parts(const ast_type *type)
{
    return type->kind == AST_TYPE_STRUCT || type->kind == AST_TYPE_ARRAY;
}

static inline const ast_type *ast_part_type(const ast_type *type, int32_t part)
{
    return type->kind == AST_TYPE_STRUCT ? type->members[part].type : type->element;
}

static inline size_t ast_part_offset(const ast_type *type, int32_t part)
{
    return type->kind == AST_TYPE_STRUCT ? type->members[part].offset : (size_t)part * type->element->size;
}

/* Room for one column's value, if it has no parts. */
typedef union ast_scalar {
    const char *chars;
    bool truth;
    int32_t bits;
} ast_scalar;

static inline const ast_type *ast_row_type(const ast_queue *queue)
{
    static const ast_type nothing = {AST_TYPE_STRUCT, 0, 0, NULL, NULL, NULL, NULL, false};
    return queue->row ? queue->row : &nothing;
}

#endif
