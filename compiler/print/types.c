/* C types, each defined when it is first needed, after those that it holds. */
#include "print/printer.h"

#include <string.h>

static const char *type_key(Printer *printer, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return string_format(printer->arena, "%s_%d", type_key(printer, type->element), type->length);
    if (type->kind == TYPE_ENTITY)
        return "entity";
    return type->kind == TYPE_ENUM || type->kind == TYPE_STRUCT ? c_type(printer, type) + strlen(printer->prefix) + 1
                                                                : type->name;
}

const char *member_name(Printer *printer, const Type *type, size_t number)
{
    const Member *member = &type->members.items[number];
    return type->kind == TYPE_VECTOR ? member->name : name_in(printer, type, member, "member", member->name);
}

void print_members(Printer *printer, const Type *type)
{
    EACH (Member, member, type->members) {
        comment(printer, member.doc);
        line(printer, "%s %s;", c_type(printer, member.type), member_name(printer, type, member_index));
    }
    if (type->members.count == 0)
        line(printer, "char nothing;");
}

const char *enum_constant(Printer *printer, const Type *type, int32_t value)
{
    if (value >= type->length)
        return "0";
    return file_name(printer, &type->values.items[value], "value", "%s_%s", c_type(printer, type),
                     type->values.items[value]);
}

static void define_text(Printer *printer)
{
    comment(printer, text_of(printer, "A text inside a struct, an array or a row. Read it with $_text_chars."));
    open_brace(printer, "typedef struct $_text");
    line(printer, "int32_t literal; /* one of the game's own texts, or 0 for the bytes below */");
    line(printer, "int32_t size, length;");
    line(printer, "char bytes[%d];", (printer->program->text_capacity + 4) / 4 * 4);
    close_brace(printer, text_of(printer, " $_text;"));
}

static void define_enum(Printer *printer, const Type *type, const char *name)
{
    line(printer, "typedef int32_t %s;", name);
    if (type->length == 0)
        return;
    open_brace(printer, "enum");
    for (int32_t value = 0; value < type->length; value++)
        line(printer, "%s%s", enum_constant(printer, type, value), value + 1 < type->length ? "," : "");
    close_brace(printer, ";");
}

static void define_type(Printer *printer, const Type *type, const char *name)
{
    EACH (Member, member, type->members)
        c_type(printer, member.type);
    const char *element = type->element != NULL ? c_type(printer, type->element) : NULL;
    Output *outer = printer->output;
    printer->output = printer->types;
    comment(printer, type->doc);
    if (type->kind == TYPE_TEXT) {
        define_text(printer);
    } else if (type->kind == TYPE_ENUM) {
        define_enum(printer, type, name);
    } else {
        open_brace(printer, "typedef struct %s", name);
        if (element != NULL)
            line(printer, "%s at[%d];", element, type->length > 0 ? type->length : 1);
        else
            print_members(printer, type);
        close_brace(printer, text_of(printer, " %s;", name));
    }
    blank_line(printer);
    printer->output = outer;
}

/* Arrays of one element type and length are one C type, so a name stands for them. */
static const void *identity_of(Printer *printer, const Type *type)
{
    if (type->kind != TYPE_ARRAY)
        return type;
    return identity_for(printer,
                        string_format(printer->arena, "array %s %d", c_type(printer, type->element), type->length));
}

const char *c_type(Printer *printer, const Type *type)
{
    switch (type->kind) {
    case TYPE_VOID:
        return "void";
    case TYPE_BOOL:
        return "bool";
    case TYPE_INT:
    case TYPE_LITERAL:
        return "int32_t";
    case TYPE_FLOAT:
        return "float";
    case TYPE_COLOR:
        return "ast_color";
    case TYPE_ENTITY:
        return "ast_entity";
    case TYPE_VECTOR:
        return type == &type_vec2 ? "ast_vec2" : type == &type_vec3 ? "ast_vec3" : "ast_ivec2";
    default:
        break;
    }
    const char *known = memo_get(&printer->names, (MemoKey){NULL, type, "defined type"});
    if (known != NULL)
        return known;
    const void *identity = identity_of(printer, type);
    const char *name = type->kind == TYPE_TEXT
                           ? text_of(printer, "$_text")
                           : file_name(printer, identity, "type", "$_%s",
                                       type->kind == TYPE_ARRAY ? type_key(printer, type) : type->name);
    if (!has_fact(printer, identity, "defined")) {
        add_fact(printer, identity, "defined");
        define_type(printer, type, name);
    }
    memo_put(printer->arena, &printer->names, (MemoKey){NULL, type, "defined type"}, name);
    return name;
}

const char *c_parameter(Printer *printer, const Type *type, const char *name)
{
    return text_of(printer, type->kind >= TYPE_STRUCT ? "const %s *%s" : "%s %s", c_type(printer, type), name);
}

void visit_leaves(Printer *printer, const Type *type, const char *place, TypeKind only, LeafVisitor *visit)
{
    if (only != TYPE_VOID && !type_holds(type, only))
        return;
    if (type->kind == TYPE_ARRAY && type->length > 0) {
        const char *at = local_name(printer, "at");
        open_brace(printer, "for (int32_t %s = 0; %s < %d; %s++)", at, at, type->length, at);
        visit_leaves(printer, type->element, text_of(printer, "%s.at[%s]", place, at), only, visit);
        close_brace(printer, "");
        printer->frame.names.count--;
    }
    EACH (Member, member, type->members)
        visit_leaves(printer, member.type, text_of(printer, "%s.%s", place, member_name(printer, type, member_index)),
                     only, visit);
    if (type->kind < TYPE_VECTOR)
        visit(printer, type, place);
}
