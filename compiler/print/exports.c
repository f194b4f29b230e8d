/* What crosses between the game and its host: `export reaction`, `export event` and `extern fn`.
 * Whatever the host gives is checked, since the game's code trusts every enum, text and entity that it holds. */
#include "print/printer.h"

static bool crosses(const Function *function)
{
    return function->is_export || function->is_extern;
}

/* A logic that is used twice has two of everything, which the names of its instances tell apart. */
static const char *public_name(Printer *printer, const Function *function)
{
    bool is_shared = false;
    EACH (Function *, other, printer->program->functions)
        is_shared |= other != function && crosses(other) && string_equal(other->name, function->name);
    return file_name(printer, function, "public", "$_%s",
                     layered(printer, is_shared ? function->layer : NULL, function->name));
}

static const char *list_name(Printer *printer, const List *list)
{
    bool is_shared = false;
    EACH (List *, other, printer->program->lists)
        is_shared |= other != list && other->is_export && string_equal(other->name, list->name);
    return layered(printer, is_shared ? list->layer : NULL, list->name);
}

void name_exports(Printer *printer)
{
    EACH (Function *, function, printer->program->functions)
        if (crosses(function))
            public_name(printer, function);
    EACH (List *, list, printer->program->lists) {
        if (!list->is_export)
            continue;
        const char *name = list_name(printer, list);
        if (list->kind == LIST_LOG) {
            file_name(printer, list, "public", "$_%s", name);
            file_name(printer, list, "count", "$_%s_count", name);
        }
        file_name(printer, list->row, "type", "$_%s_row", name);
        row_type(printer, list);
    }
}

static const char *host_parameter(Printer *printer, const Type *type, const char *name)
{
    return type->kind == TYPE_TEXT ? text_of(printer, "const char *%s", name) : c_parameter(printer, type, name);
}

static void check_leaf(Printer *printer, const Type *type, const char *value)
{
    if (type->kind == TYPE_ENUM)
        line(printer, "is_valid = is_valid && ast_has_row(%s, %d);", value, type->length > 0 ? type->length : 1);
    if (type->kind == TYPE_TEXT)
        line(printer, "is_valid = is_valid && text_is_valid(&%s);", value);
    if (type->kind != TYPE_ENTITY)
        return;
    Strings kinds = {0};
    Set roles = type_roles(printer->arena, type);
    EACH (uint32_t, role, roles)
        PUSH(printer->arena, kinds,
             text_of(printer, "$_kind_of(%s) == %s", value,
                     enum_constant(printer, printer->program->role_type, (int32_t)role)));
    const char *lives = text_of(printer, "(is_alive(game, %s) && (%s))", value,
                                kinds.count > 0 ? string_join(printer->arena, kinds, " || ") : "false");
    line(printer, "is_valid = is_valid && %s;",
         type->is_optional ? text_of(printer, "(%s == AST_NONE || %s)", value, lives) : lives);
}

static bool needs_check(const Type *type)
{
    return type_holds(type, TYPE_ENUM) || type_holds(type, TYPE_TEXT) || type_holds(type, TYPE_ENTITY);
}

/* Checks a value from the host, and returns it as the game holds it. */
static const char *take_value(Printer *printer, const Type *type, const char *name)
{
    if (type->kind == TYPE_TEXT) {
        line(printer, "is_valid = is_valid && %s != NULL && ast_view_of(%s).size <= %d;", name, name,
             printer->program->text_capacity);
        return text_of(printer, "text_of_view(ast_view_of(%s))", name);
    }
    if (needs_check(type))
        visit_leaves(printer, type, name, TYPE_VOID, check_leaf);
    return name;
}

static void refuse_argument(Printer *printer, const Function *function, const Member *member, const char *condition)
{
    open_brace(printer, "if (%s)", condition);
    line(printer, "ast_fail(&game->fault, %s, AST_BAD_VALUE);",
         c_string(printer, text_of(printer, "%s: %s", function->title, member->name)));
    line(printer, "return ast_fault_place(&game->fault, game->ticks, NULL);");
    close_brace(printer, "");
}

/* A struct or an array is copied, since the host may have got its address from an accessor. */
static const char *take_argument(Printer *printer, const Function *function, const Member *member, const char *name)
{
    const Type *type = member->type;
    if (type->kind >= TYPE_STRUCT) {
        refuse_argument(printer, function, member, text_of(printer, "%s == NULL", name));
        const char *place = scratch_path(printer, function, member);
        const char *copy = place != NULL ? place : local_name(printer, text_of(printer, "%s_copy", member->name));
        line(printer, "%s = *%s;", place != NULL ? place : text_of(printer, "const %s %s", c_type(printer, type), copy),
             name);
        name = copy;
    }
    const char *value = take_value(printer, type, name);
    if (needs_check(type))
        refuse_argument(printer, function, member, "!is_valid");
    return type->kind >= TYPE_STRUCT ? text_of(printer, "&%s", value) : value;
}

static void reserve_locals(Printer *printer)
{
    printer->frame = (Frame){0};
    local_name(printer, "result");
}

static const char *export_head(Printer *printer, const Function *function, Strings *names)
{
    Strings parameters = {0};
    reserve_locals(printer);
    EACH (Member, member, function->signature) {
        PUSH(printer->arena, *names, local_name(printer, member.name));
        PUSH(printer->arena, parameters, text_of(printer, ", %s", host_parameter(printer, member.type, LAST(*names))));
    }
    if (function->result != &type_void)
        PUSH(printer->arena, parameters, text_of(printer, ", %s *result", c_type(printer, function->result)));
    return text_of(printer, "bool %s($_state *game%s%s)", public_name(printer, function),
                   string_join(printer->arena, parameters, ""), context_parameter(printer));
}

static Strings take_arguments(Printer *printer, const Function *function, Strings names)
{
    bool checks = false;
    EACH (Member, member, function->signature)
        checks |= needs_check(member.type);
    if (checks)
        line(printer, "bool is_valid = true;");
    for (size_t at = 0; at < names.count; at++)
        names.items[at] = take_argument(printer, function, &function->signature.items[at], names.items[at]);
    return names;
}

/* Returns where the result is. One that names entities is held in the state, to be renumbered with it. */
static const char *print_export_call(Printer *printer, const Function *function, Strings arguments)
{
    const char *call = c_call(printer, function, arguments);
    bool is_address = returns_in_place(printer, function);
    if (function->result == &type_void) {
        line(printer, "%s;", call);
        return NULL;
    }
    if (function->held_result != NULL) {
        const char *held = column_path(printer, function->held_result->columns[0]);
        line(printer, "%s = %s%s;", held, is_address ? "*" : "", call);
        return held;
    }
    const char *value = local_name(printer, "value");
    line(printer, "const %s %s%s = %s;", c_type(printer, function->result), is_address ? "*" : "", value, call);
    return text_of(printer, "%s%s", is_address ? "*" : "", value);
}

static void print_export(Printer *printer, const Function *function)
{
    Strings names = {0};
    open_function(printer, "%s", export_head(printer, function, &names));
    print_context_use(printer);
    line(printer, "if (game->fault.size != 0) { return false; }");
    const char *result = print_export_call(printer, function, take_arguments(printer, function, names));
    print_fault_exit(printer, "game->ticks", function->title);
    line(printer, "settle(game);");
    if (result != NULL)
        line(printer, "if (result != NULL) { *result = %s; }", result);
    line(printer, "return true;");
    close_function(printer);
    printer->frame = (Frame){0};
}

static void print_documentation(Printer *printer, const Function *function)
{
    Strings parts = {0};
    if (function->doc != NULL)
        PUSH(printer->arena, parts, function->doc);
    EACH (Member, member, function->signature)
        if (member.doc != NULL)
            PUSH(printer->arena, parts, text_of(printer, "`%s`: %s", member.name, member.doc));
    if (function->is_extern)
        PUSH(printer->arena, parts, "(The host defines this function.)");
    comment(printer, parts.count > 0 ? string_join(printer->arena, parts, "\n") : NULL);
}

static void declare_extern(Printer *printer, const Function *function)
{
    Strings parameters = {0};
    reserve_locals(printer);
    EACH (Member, member, function->signature)
        PUSH(printer->arena, parameters,
             text_of(printer, ", %s", host_parameter(printer, member.type, local_name(printer, member.name))));
    const char *name = public_name(printer, function);
    print_documentation(printer, function);
    line(printer, "%s(void *context%s);",
         function->result->kind == TYPE_TEXT ? host_parameter(printer, function->result, name)
                                             : text_of(printer, "%s %s", c_type(printer, function->result), name),
         string_join(printer->arena, parameters, ""));
}

/* All zeros are harmless to the code that runs on after a fault: an entity is then a row that every table has. */
static void print_harmless_return(Printer *printer, const Function *function)
{
    const Type *type = function->result;
    const char *place = scratch_path(printer, function, function);
    if (type->kind < TYPE_TEXT) {
        line(printer, type == &type_void ? "return;" : "return 0;");
        return;
    }
    const char *nothing = place != NULL ? place : local_name(printer, "nothing");
    if (place == NULL)
        line(printer, "%s %s;", c_type(printer, type), nothing);
    line(printer, "ast_memset(&%s, 0, sizeof %s);", nothing, nothing);
    line(printer, "return %s%s;", place != NULL ? "&" : "", nothing);
}

/* The host is not called after a fault, when the arguments may mean nothing. */
void print_extern_body(Printer *printer, const Function *function)
{
    Program *program = printer->program;
    const Type *type = function->result;
    Strings arguments = {0};
    PUSH(printer->arena, arguments, "context");
    EACH (Local *, parameter, function->parameters) {
        const Expression *value = make_local(program, parameter);
        PUSH(printer->arena, arguments,
             parameter->type->kind == TYPE_TEXT ? text_of(printer, "%s.bytes", c_view(printer, value))
                                                : c_argument(printer, value));
    }
    const char *call =
        text_of(printer, "%s(%s)", public_name(printer, function), string_join(printer->arena, arguments, ", "));
    open_brace(printer, "if (game->fault.size != 0)");
    print_harmless_return(printer, function);
    close_brace(printer, "");
    if (type == &type_void) {
        line(printer, "%s;", call);
        return;
    }
    const char *in_place = scratch_path(printer, function, function);
    const char *given = in_place != NULL ? in_place : local_name(printer, "given");
    line(printer, "%s = %s;",
         in_place != NULL          ? given
         : type->kind == TYPE_TEXT ? host_parameter(printer, type, given)
                                   : text_of(printer, "const %s %s", c_type(printer, type), given),
         call);
    if (needs_check(type))
        line(printer, "bool is_valid = true;");
    const char *value = take_value(printer, type, given);
    if (needs_check(type)) {
        open_brace(printer, "if (!is_valid)");
        line(printer, "ast_fail(&game->fault, %s, AST_BAD_VALUE);", c_string(printer, function->title));
        print_harmless_return(printer, function);
        close_brace(printer, "");
    }
    line(printer, "return %s%s;", in_place != NULL ? "&" : "", value);
}

static void declare_event(Printer *printer, const List *log)
{
    const char *path = list_path(printer, log);
    comment(printer, log->doc);
    open_function(printer, "static inline int32_t %s(const $_state *game)",
                  file_name(printer, log, "count", "$_%s_count", list_name(printer, log)));
    line(printer, "return %s.count;", path);
    close_function(printer);
    if (!is_stored_list(log))
        return;
    open_function(printer, "static inline const %s *%s(const $_state *game, int32_t row)", row_type(printer, log),
                  file_name(printer, log, "public", "$_%s", list_name(printer, log)));
    line(printer, "return ast_has_row(row, %s.count) ? &%s.rows[row] : NULL;", path, path);
    close_function(printer);
}

void print_export_declarations(Printer *printer)
{
    EACH (Function *, function, printer->program->functions) {
        Strings names = {0};
        if (function->is_extern)
            declare_extern(printer, function);
        if (function->is_export) {
            print_documentation(printer, function);
            line(printer, "AST_API %s;", export_head(printer, function, &names));
        }
        printer->frame = (Frame){0};
        blank_line(printer);
    }
    EACH (List *, list, printer->program->lists)
        if (list->kind == LIST_LOG && list->is_export)
            declare_event(printer, list);
}

void print_export_definitions(Printer *printer)
{
    EACH (Function *, function, printer->program->functions)
        if (function->is_export)
            print_export(printer, function);
}
