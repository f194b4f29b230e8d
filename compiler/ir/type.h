/* The types of values. */
#ifndef IR_TYPE_H
#define IR_TYPE_H

#include "base/buffer.h"
#include "ir/set.h"

typedef struct Expression Expression;
typedef struct Type Type;

typedef enum TypeKind {
    TYPE_ERROR, /* of a mistake that has been reported; it fits everything */
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_COLOR,
    TYPE_ENUM,
    TYPE_ENTITY,
    TYPE_LITERAL, /* a text literal's number: how the core IR stores a field that holds nothing else */
    TYPE_TEXT,
    TYPE_VECTOR,
    TYPE_STRUCT,
    TYPE_ARRAY,
} TypeKind;

/* A struct's field, a vector's component, or a parameter. */
typedef struct Member {
    const char *name, *doc;
    const Type *type;
    Expression *initial; /* may be NULL */
} Member;
typedef VECTOR(Member) Members;

/* A synthesis or an ident, as far as types care: the roles that it covers. A role is one table's whole entity or one
 * of its parts. Roles are numbered in the order in which entities come. */
typedef struct Shape {
    const char *name;
    Set roles;
    struct Composition *composition; /* private to `check` */
} Shape;

struct Type {
    TypeKind kind;
    const char *name, *layer, *doc;
    int32_t length;         /* of an enum, a vector or an array */
    Strings values;         /* of an enum */
    Members members;        /* of a struct or a vector */
    const Type *element;    /* of a vector or an array */
    const Type *key;        /* of an array that an enum indexes */
    VECTOR(Shape *) shapes; /* of an entity; `none` has none */
    bool is_optional;
};
typedef VECTOR(const Type *) Types;

extern const Type type_error, type_void, type_bool, type_int, type_float, type_color, type_literal, type_text;
extern const Type type_vec2, type_vec3, type_ivec2, type_none;

const Type *array_type(Arena *arena, const Type *element, int32_t length, const Type *key);
const Type *shape_type(Arena *arena, Shape *shape);
/* Both are entity types. */
const Type *union_type(Arena *arena, const Type *left, const Type *right);
const Type *optional_type(Arena *arena, const Type *type, bool is_optional);

bool type_equal(const Type *left, const Type *right);
bool type_is_number(const Type *type);
/* Fits one machine word. */
bool type_is_scalar(const Type *type);
/* Whether it is, or holds at any depth, a value of that kind. */
bool type_holds(const Type *type, TypeKind kind);
/* A vector's component type, and any other type itself. */
const Type *type_component(const Type *type);
size_t type_component_count(const Type *type);
/* The roles of the entities that it is or holds. */
Set type_roles(Arena *arena, const Type *type);
/* Its size in C, near enough for planning. */
int64_t type_bytes(const Type *type, int32_t text_capacity);

#endif
