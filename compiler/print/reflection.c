/* NAME_reflect.c: the game as data, for the player and the tools. It uses only what the header offers. */
#include "print/printer.h"

#include <string.h>

static const char *names_array(Printer *printer, const Type *type)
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

/* Prints an array of the entries, and returns "COUNT, NAME". C has no empty arrays. */
static const char *print_array(Printer *printer, const char *type, const char *name, Strings entries)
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

static const char *type_code(const Type *type)
{
    static const char *const codes[] = {[TYPE_BOOL] = "BOOL",   [TYPE_INT] = "INT",       [TYPE_FLOAT] = "FLOAT",
                                        [TYPE_COLOR] = "COLOR", [TYPE_ENUM] = "ENUM",     [TYPE_ENTITY] = "ENTITY",
                                        [TYPE_TEXT] = "TEXT",   [TYPE_STRUCT] = "STRUCT", [TYPE_ARRAY] = "ARRAY"};
    return type->kind != TYPE_VECTOR ? codes[type->kind]
           : type == &type_vec2      ? "VEC2"
           : type == &type_vec3      ? "VEC3"
                                     : "IVEC2";
}

static const char *describe_type(Printer *printer, const Type *type)
{
    type = type->kind == TYPE_ENTITY ? &type_none : type;
    const char *name = file_name(printer, type, "description", "type_%s", type == &type_none ? "entity" : type->name);
    if (has_fact(printer, type, "is described"))
        return name;
    add_fact(printer, type, "is described");
    Strings members = {0};
    for (size_t at = 0; type->kind == TYPE_STRUCT && at < type->members.count; at++)
        PUSH(printer->arena, members,
             text_of(printer, "%s, &%s, offsetof(%s, %s)", c_string(printer, type->members.items[at].name),
                     describe_type(printer, type->members.items[at].type), c_type(printer, type),
                     member_name(printer, type, at)));
    const char *array = print_array(printer, "ast_member", text_of(printer, "members_of_%s", type->name), members);
    const char *element =
        type->kind == TYPE_ARRAY ? text_of(printer, "&%s", describe_type(printer, type->element)) : "NULL";
    const Type *keys = type->kind == TYPE_ENUM ? type : type->key;
    const char *names = keys != NULL ? names_array(printer, keys) : "NULL";
    line(printer, "static const ast_type %s = {AST_TYPE_%s, sizeof(%s), %d, %s, %s, %s};", name, type_code(type),
         c_type(printer, type), type->kind == TYPE_STRUCT ? (int32_t)members.count : type->length, names,
         strchr(array, ' ') + 1, element);
    return name;
}

static const char *describe_field(Printer *printer, const Field *field)
{
    const Type *type = field->type;
    const char *described = "type_string";
    if (type->kind != TYPE_TEXT)
        described = describe_type(printer, type);
    else if (!has_fact(printer, &type_literal, "is described"))
        line(printer,
             "static const ast_type type_string = {AST_TYPE_STRING, sizeof(const char *), 0, NULL, NULL, NULL};");
    if (type->kind == TYPE_TEXT)
        add_fact(printer, &type_literal, "is described");
    const char *reader = file_name(printer, field, "reader", "read_%s", accessor_name(printer, field));
    open_function(printer, "static void %s(void *state, int32_t row, void *value)", reader);
    if (field->table == NULL)
        line(printer, "(void)row;");
    line(printer, "*(%s *)value = %s%s(($_state *)state%s);",
         type->kind == TYPE_TEXT ? "const char *" : c_type(printer, type), type->kind >= TYPE_STRUCT ? "*" : "",
         accessor_name(printer, field), field->table != NULL ? ", row" : "");
    close_function(printer);
    const char *name =
        field->table != NULL ? field_full_name(printer->program, field) : variable_full_name(printer->program, field);
    return text_of(printer, "%s, &%s, %s, %s", c_string(printer, name), described,
                   field->getter != NULL ? "true" : "false", reader);
}

static const char *describe_fields(Printer *printer, Fields fields, const char *name)
{
    Strings entries = {0};
    EACH (Field *, field, fields)
        if (!field->is_hidden)
            PUSH(printer->arena, entries, describe_field(printer, field));
    return print_array(printer, "ast_field", name, entries);
}

/* Wraps one of the header's functions so that it takes untyped pointers. */
static const char *adapt(Printer *printer, const char *result, const char *function, const char *parameters,
                         const char *arguments)
{
    const char *name = file_name(printer, arena_allocate(printer->arena, 1), "adapter", "call_%s", function);
    open_function(printer, "static %s %s(%s)", result, name, parameters);
    line(printer, "%s%s(%s);", string_equal(result, "void") ? "" : "return ", function, arguments);
    close_function(printer);
    return name;
}

static const char *adapt_reader(Printer *printer, const char *result, const char *function)
{
    return adapt(printer, result, function, "const void *state", text_of(printer, "(const $_state *)state"));
}

static size_t table_number(const Program *program, const Table *wanted)
{
    size_t number = 0;
    while (program->tables.items[number] != wanted)
        number++;
    return number;
}

static void describe_state(Printer *printer, Strings *members)
{
    const Program *program = printer->program;
    Strings tables = {0};
    Strings entities = {0};
    Strings roles = {0};
    EACH (Table *, table, program->tables) {
        const char *fields = describe_fields(printer, table->fields, text_of(printer, "fields_of_%s", table->name));
        PUSH(printer->arena, tables,
             text_of(printer, "%s, %s, %s", c_string(printer, table->name),
                     adapt_reader(printer, "int32_t", count_name(printer, table)), fields));
        EACH (const char *, part, table->parts)
            PUSH(printer->arena, roles,
                 text_of(printer, "%zu, %s", table_index, part_index > 0 ? c_string(printer, part) : "NULL"));
    }
    PUSH(printer->arena, *members, print_array(printer, "ast_table", "tables", tables));
    PUSH(printer->arena, *members, describe_fields(printer, program->variables, "vars"));
    EACH (NamedEntity *, entity, program->entities)
        PUSH(printer->arena, entities,
             text_of(printer, "%s, %zu, %s", c_string(printer, entity->variable->name),
                     table_number(program, entity->table),
                     adapt_reader(printer, "int32_t", accessor_name(printer, entity->variable))));
    PUSH(printer->arena, *members, print_array(printer, "ast_named_entity", "entities", entities));
    PUSH(printer->arena, *members,
         text_of(printer, "%d, %s", program->row_bits, print_array(printer, "ast_role", "roles", roles)));
}

static void describe_input(Printer *printer, Strings *members)
{
    static const char *const kinds[] = {
        [ACTION_BUTTON] = "BUTTON", [ACTION_AXIS] = "AXIS", [ACTION_POINTER] = "POINTER"};
    const Input *input = &printer->program->input;
    Strings actions = {0};
    EACH (Action *, action, input->actions) {
        Strings bindings = {0};
        EACH (Binding, binding, action->bindings)
            PUSH(printer->arena, bindings,
                 text_of(printer, "\"%s\", %s", binding.name,
                         binding.negative != NULL ? c_string(printer, binding.negative) : "NULL"));
        const char *member = action_member(printer, action);
        PUSH(printer->arena, actions,
             text_of(printer, "%s, %d, AST_ACTION_%s, offsetof($_input, %s), %s, %s",
                     c_string(printer, input->action_type->values.items[action->action]), action->seat,
                     kinds[action->kind], member,
                     print_array(printer, "ast_binding", text_of(printer, "bindings_of_%s", member), bindings),
                     action->repeats ? "true" : "false"));
    }
    PUSH(printer->arena, *members,
         text_of(printer, "%d, %s", input->seat_type->length, names_array(printer, input->seat_type)));
    PUSH(printer->arena, *members, print_array(printer, "ast_action", "actions", actions));
}

static const char *describe_lists(Printer *printer, ListKind kind, const char *holder, const char *name)
{
    Strings lists = {0};
    EACH (List *, list, printer->program->lists) {
        if (list->kind != kind || !list->is_export)
            continue;
        const char *member = list_member(printer, list);
        PUSH(printer->arena, lists,
             text_of(printer, "%s, &%s, offsetof($_%s, %s.count), offsetof($_%s, %s.rows)",
                     c_string(printer, list->name), describe_type(printer, list->row), holder, member, holder, member));
    }
    return print_array(printer, "ast_list", name, lists);
}

/* The table has no context to give, so a host's `extern fn` gets NULL. */
static void describe_functions(Printer *printer, Strings *members, const char *context)
{
    const char *const adapters[] = {
        adapt(printer, "void", text_of(printer, "$_init"), "void *state, uint64_t seed",
              text_of(printer, "($_state *)state, seed%s", context)),
        adapt(printer, "bool", text_of(printer, "$_step"), "void *state, const void *input",
              text_of(printer, "($_state *)state, (const $_input *)input%s", context)),
        adapt(printer, "bool", text_of(printer, "$_draw"), "void *state, void *frame",
              text_of(printer, "($_state *)state, ($_frame *)frame%s", context)),
        adapt_reader(printer, "const char *", text_of(printer, "$_fault")),
        adapt_reader(printer, "uint64_t", text_of(printer, "$_hash")),
        adapt(printer, "void", text_of(printer, "$_copy"), "void *to, const void *from",
              text_of(printer, "($_state *)to, (const $_state *)from")),
        adapt_reader(printer, "int64_t", text_of(printer, "$_ticks")),
        adapt(printer, "const char *", text_of(printer, "$_text_chars"), "const void *text",
              text_of(printer, "(const $_text *)text")),
    };
    for (size_t at = 0; at < COUNT_OF(adapters); at++)
        PUSH(printer->arena, *members, adapters[at]);
}

void print_reflection(Printer *printer)
{
    const Program *program = printer->program;
    const char *context = has_externs(program) ? ", NULL" : "";
    Strings members = {0};
    Strings tests = {0};
    PUSH(printer->arena, members,
         text_of(printer, "%s, sizeof($_state), sizeof($_input), sizeof($_frame)", c_string(printer, program->name)));
    describe_functions(printer, &members, context);
    describe_state(printer, &members);
    describe_input(printer, &members);
    PUSH(printer->arena, members, describe_lists(printer, LIST_LOG, "state", "events"));
    PUSH(printer->arena, members, describe_lists(printer, LIST_CHANNEL, "frame", "channels"));
    PUSH(printer->arena, members, text_of(printer, "offsetof($_frame, order_count), offsetof($_frame, order)"));
    EACH (Function *, test, program->tests)
        PUSH(printer->arena, tests,
             text_of(printer, "%s, %s", c_string(printer, text_of(printer, "%.1000s", test->name)),
                     adapt(printer, "void", test_name(printer, test), "void *state",
                           text_of(printer, "($_state *)state%s", context))));
    PUSH(printer->arena, members, print_array(printer, "ast_test", "tests", tests));
    PUSH(printer->arena, members, prints_assets(printer) ? "&ast_own_assets" : "NULL");
    open_brace(printer, "const ast_game $_reflection =");
    EACH (const char *, member, members)
        line(printer, "%s,", member);
    close_brace(printer, ";");
}
