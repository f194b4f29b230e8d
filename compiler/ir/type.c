#include "ir/type.h"

const Type type_error = {.kind = TYPE_ERROR, .name = "?"};
const Type type_void = {.kind = TYPE_VOID, .name = "nothing"};
const Type type_bool = {.kind = TYPE_BOOL, .name = "bool"};
const Type type_int = {.kind = TYPE_INT, .name = "int"};
const Type type_float = {.kind = TYPE_FLOAT, .name = "float"};
const Type type_color = {.kind = TYPE_COLOR, .name = "color"};
const Type type_literal = {.kind = TYPE_LITERAL, .name = "literal"};
const Type type_text = {.kind = TYPE_TEXT, .name = "text"};
const Type type_none = {.kind = TYPE_ENTITY, .name = "none", .is_optional = true};

static Member float_components[] = {
    {.name = "x", .type = &type_float}, {.name = "y", .type = &type_float}, {.name = "z", .type = &type_float}};
static Member int_components[] = {{.name = "x", .type = &type_int}, {.name = "y", .type = &type_int}};

const Type type_vec2 = {
    .kind = TYPE_VECTOR, .name = "vec2", .length = 2, .members = {float_components, 2, 2}, .element = &type_float};
const Type type_vec3 = {
    .kind = TYPE_VECTOR, .name = "vec3", .length = 3, .members = {float_components, 3, 3}, .element = &type_float};
const Type type_ivec2 = {
    .kind = TYPE_VECTOR, .name = "ivec2", .length = 2, .members = {int_components, 2, 2}, .element = &type_int};

const Type *array_type(Arena *arena, const Type *element, int32_t length, const Type *key)
{
    Type *type = NEW(arena, Type);
    *type = (Type){.kind = TYPE_ARRAY, .element = element, .length = length, .key = key};
    type->name = key != NULL ? string_format(arena, "%s[%s]", element->name, key->name)
                             : string_format(arena, "%s[%d]", element->name, length);
    return type;
}

static bool has_shape(const Type *type, const Shape *wanted)
{
    EACH (Shape *, shape, type->shapes)
        if (shape == wanted)
            return true;
    return false;
}

static const Type *entity_type(Arena *arena, const Type *left, const Type *right, bool is_optional)
{
    Type *type = NEW(arena, Type);
    *type = (Type){.kind = TYPE_ENTITY, .is_optional = is_optional};
    Strings names = {0};
    for (const Type *side = left; side != NULL; side = side == right ? NULL : right)
        EACH (Shape *, shape, side->shapes)
            if (!has_shape(type, shape)) {
                PUSH(arena, type->shapes, shape);
                PUSH(arena, names, shape->name);
            }
    if (names.count == 0)
        return &type_none;
    type->name = string_format(arena, "%s%s", string_join(arena, names, " | "), is_optional ? "?" : "");
    return type;
}

const Type *shape_type(Arena *arena, Shape *shape)
{
    Type *type = NEW(arena, Type);
    *type = (Type){.kind = TYPE_ENTITY, .name = shape->name};
    PUSH(arena, type->shapes, shape);
    return type;
}

const Type *union_type(Arena *arena, const Type *left, const Type *right)
{
    return entity_type(arena, left, right, left->is_optional || right->is_optional);
}

const Type *optional_type(Arena *arena, const Type *type, bool is_optional)
{
    return type->is_optional == is_optional ? type : entity_type(arena, type, type, is_optional);
}

bool type_equal(const Type *left, const Type *right)
{
    if (left == right || left->kind != right->kind)
        return left == right;
    if (left->kind == TYPE_ARRAY)
        return left->length == right->length && left->key == right->key && type_equal(left->element, right->element);
    if (left->kind != TYPE_ENTITY || left->is_optional != right->is_optional)
        return false;
    EACH (Shape *, shape, left->shapes)
        if (!has_shape(right, shape))
            return false;
    return left->shapes.count == right->shapes.count;
}

bool type_is_number(const Type *type)
{
    return type->kind == TYPE_INT || type->kind == TYPE_FLOAT;
}

bool type_is_scalar(const Type *type)
{
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_LITERAL;
}

bool type_holds(const Type *type, TypeKind kind)
{
    if (type->kind == kind || (type->element != NULL && type_holds(type->element, kind)))
        return true;
    EACH (Member, member, type->members)
        if (type_holds(member.type, kind))
            return true;
    return false;
}

const Type *type_component(const Type *type)
{
    return type->kind == TYPE_VECTOR ? type->element : type;
}

size_t type_component_count(const Type *type)
{
    return type->kind == TYPE_VECTOR ? (size_t)type->length : 1;
}

Set type_roles(Arena *arena, const Type *type)
{
    Set roles = type->element != NULL ? type_roles(arena, type->element) : (Set){0};
    EACH (Shape *, shape, type->shapes)
        roles = set_union(arena, roles, shape->roles);
    EACH (Member, member, type->members)
        roles = set_union(arena, roles, type_roles(arena, member.type));
    return roles;
}

int64_t type_bytes(const Type *type, int32_t text_capacity)
{
    if (type->kind == TYPE_TEXT)
        return (text_capacity + 16) / 4 * 4;
    if (type->element != NULL)
        return type_bytes(type->element, text_capacity) * (type->length > 0 ? type->length : 1);
    if (type->kind != TYPE_STRUCT)
        return type->kind == TYPE_BOOL ? 1 : 4;
    int64_t bytes = 0;
    EACH (Member, member, type->members)
        bytes += (type_bytes(member.type, text_capacity) + 3) / 4 * 4;
    return bytes > 0 ? bytes : 4;
}
