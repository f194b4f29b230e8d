/* The reflection table's descriptions of types, and its arrays. */
#include "print/reflection.h"

#include <string.h>

const char *describe_array(Printer *printer, const char *type, const char *name, Strings entries)
{
    if (entries.count == 0)
        return "0, NULL";
    name = file_name(printer, arena_allocate(printer->arena, 1), "array", "%s", name);
    open_brace(printer, "static const %s %s[] =", type, name);
    EACH (const char *, entry, entries)
        line(printer, "{%s},", entry);
    close_brace(printer, ";");
    blank_line(printer);
    return text_of(printer, "%zu, %s", entries.count, name);
}

const char *describe_names(Printer *printer, const Type *type)
{
    const char *name = file_name(printer, type, "reflected names", "names_of_%s", type->name);
    if (type->length == 0)
        return "NULL";
    if (!has_fact(printer, type, "has reflected names")) {
        add_fact(printer, type, "has reflected names");
        Strings quoted = {0};
        EACH (const char *, value, type->values)
            PUSH(printer->arena, quoted, c_string(printer, value));
        line(printer, "static const char *const %s[] = {%s};", name, string_join(printer->arena, quoted, ", "));
    }
    return name;
}

/* Whether it is yet to be printed. Its name is in `*name` either way. */
static bool is_new(Printer *printer, const void *identity, const char *proposal, const char **name)
{
    *name = file_name(printer, identity, "description", "type_%.40s", proposal);
    bool is_described = has_fact(printer, identity, "is described");
    add_fact(printer, identity, "is described");
    return !is_described;
}

static const char *describe_entity(Printer *printer, const Type *type, Set roles)
{
    Strings kinds = {0};
    EACH (uint32_t, role, roles)
        PUSH(printer->arena, kinds, enum_constant(printer, printer->program->role_type, (int32_t)role));
    const char *listed = string_join(printer->arena, kinds, ", ");
    const void *identity = identity_for(printer, text_of(printer, "entity %d %s", type->is_optional, listed));
    const char *name = NULL;
    if (!is_new(printer, identity, type->name, &name))
        return name;
    const char *array = roles.count > 0 ? file_name(printer, identity, "roles", "roles_of_%s", name) : "NULL";
    if (roles.count > 0)
        line(printer, "static const int32_t %s[] = {%s};", array, listed);
    line(printer, "static const ast_type %s = {AST_TYPE_ENTITY, sizeof(ast_entity), %zu, NULL, NULL, NULL, %s, %s};",
         name, roles.count, array, c_bool(type->is_optional));
    return name;
}

static const char *type_code(const Type *type)
{
    static const char *const codes[] = {
        [TYPE_BOOL] = "BOOL", [TYPE_INT] = "INT",   [TYPE_FLOAT] = "FLOAT",   [TYPE_COLOR] = "COLOR",
        [TYPE_ENUM] = "ENUM", [TYPE_TEXT] = "TEXT", [TYPE_STRUCT] = "STRUCT", [TYPE_ARRAY] = "ARRAY"};
    return type->kind != TYPE_VECTOR ? codes[type->kind]
           : type == &type_vec2      ? "VEC2"
           : type == &type_vec3      ? "VEC3"
                                     : "IVEC2";
}

static const char *describe_members(Printer *printer, const Type *type, const Set *member_roles)
{
    Strings members = {0};
    for (size_t at = 0; type->kind == TYPE_STRUCT && at < type->members.count; at++) {
        const Member *member = &type->members.items[at];
        const char *described = member_roles != NULL && member->type->kind == TYPE_ENTITY
                                    ? describe_entity(printer, member->type, member_roles[at])
                                    : describe_type(printer, member->type);
        PUSH(printer->arena, members,
             text_of(printer, "%s, &%s, offsetof(%s, %s)", c_string(printer, member->name), described,
                     c_type(printer, type), member_name(printer, type, at)));
    }
    return strchr(describe_array(printer, "ast_member", text_of(printer, "members_of_%s", type->name), members), ' ') +
           1;
}

static const char *describe(Printer *printer, const void *identity, const Type *type, const Set *member_roles)
{
    const char *name = NULL;
    if (!is_new(printer, identity, type->name, &name))
        return name;
    const char *members = describe_members(printer, type, member_roles);
    const char *element =
        type->kind == TYPE_ARRAY ? text_of(printer, "&%s", describe_type(printer, type->element)) : "NULL";
    const Type *keys = type->kind == TYPE_ENUM ? type : type->key;
    const char *names = keys != NULL ? describe_names(printer, keys) : "NULL";
    line(printer, "static const ast_type %s = {AST_TYPE_%s, sizeof(%s), %d, %s, %s, %s, NULL, false};", name,
         type_code(type), c_type(printer, type),
         type->kind == TYPE_STRUCT ? (int32_t)type->members.count : type->length, names, members, element);
    return name;
}

const char *describe_type(Printer *printer, const Type *type)
{
    if (type->kind == TYPE_ENTITY)
        return describe_entity(printer, type, type_roles(printer->arena, type));
    if (type->kind != TYPE_ARRAY)
        return describe(printer, type, type, NULL);
    const char *key = text_of(printer, "array of %d %s by %s", type->length, describe_type(printer, type->element),
                              type->key != NULL ? describe_names(printer, type->key) : "");
    return describe(printer, identity_for(printer, key), type, NULL);
}

const char *describe_field_type(Printer *printer, const Type *type)
{
    const char *name = NULL;
    if (type->kind != TYPE_TEXT)
        return describe_type(printer, type);
    if (is_new(printer, &type_literal, "string", &name))
        line(printer,
             "static const ast_type %s = {AST_TYPE_STRING, sizeof(const char *), 0, NULL, NULL, NULL, NULL, false};",
             name);
    return name;
}

const char *describe_waiting_row(Printer *printer, const List *event)
{
    return describe(printer, event, event->row, event->member_roles);
}
