/* What crosses between the game and its host: `export reaction`, `export event` and `extern fn`.
 * Whatever the host gives is checked, since the game's code trusts every enum, text and entity that it holds. */
#include "print/printer.h"

static const char *public_name(Printer *printer, const Function *function)
{
    return file_name(printer, function, "public", "$_%s", function->name);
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

/* Checks a value from the host, and returns it as the game holds it. */
static const char *take_value(Printer *printer, const Type *type, const char *name, bool is_address)
{
    if (type->kind == TYPE_TEXT) {
        line(printer, "is_valid = is_valid && %s && ast_view_of(%s).size <= %d;", name, name,
             printer->program->text_capacity);
        return text_of(printer, "text_of_view(ast_view_of(%s))", name);
    }
    static const TypeKind checked[] = {TYPE_ENUM, TYPE_TEXT, TYPE_ENTITY};
    for (size_t at = 0; at < COUNT_OF(checked); at++)
        if (type_holds(type, checked[at])) {
            visit_leaves(printer, type, is_address ? text_of(printer, "(*%s)", name) : name, TYPE_VOID, check_leaf);
            break;
        }
    return name;
}

static void print_refusal(Printer *printer, const Function *function)
{
    open_brace(printer, "if (!is_valid)");
    line(printer, "ast_fail(&game->fault, %s, AST_BAD_VALUE);", c_string(printer, function->title));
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

/* A result may name entities, so it is renumbered with the state. */
static void print_export(Printer *printer, const Function *function)
{
    Strings names = {0};
    open_function(printer, "%s", export_head(printer, function, &names));
    print_context_use(printer);
    line(printer, "if (game->fault.size != 0) { return false; }");
    line(printer, "bool is_valid = true;");
    EACH (Member, member, function->signature)
        names.items[member_index] =
            take_value(printer, member.type, names.items[member_index], member.type->kind >= TYPE_STRUCT);
    print_refusal(printer, function);
    reopen_brace(printer, "else");
    const char *call =
        text_of(printer, "%s%s", returns_in_place(printer, function) ? "*" : "", c_call(printer, function, names));
    const Field *held = function->held_result;
    if (function->result == &type_void)
        line(printer, "%s;", call);
    else
        line(printer, "%s = %s;", held != NULL ? column_path(printer, held->columns[0]) : "*result", call);
    close_brace(printer, "");
    print_fault_exit(printer, "game->ticks", function->title);
    line(printer, "settle(game);");
    if (held != NULL)
        line(printer, "*result = %s;", column_path(printer, held->columns[0]));
    line(printer, "return true;");
    close_function(printer);
    printer->frame = (Frame){0};
}

static void declare_extern(Printer *printer, const Function *function)
{
    Strings parameters = {0};
    reserve_locals(printer);
    EACH (Member, member, function->signature)
        PUSH(printer->arena, parameters,
             text_of(printer, ", %s", host_parameter(printer, member.type, local_name(printer, member.name))));
    const char *name = public_name(printer, function);
    comment(printer, function->doc != NULL ? function->doc : "The host defines this.");
    line(printer, "%s(void *context%s);",
         function->result->kind == TYPE_TEXT ? host_parameter(printer, function->result, name)
                                             : text_of(printer, "%s %s", c_type(printer, function->result), name),
         string_join(printer->arena, parameters, ""));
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
    Block zero = {0};
    Expression *nothing = make_zero(program, type);
    add_statement(program, &zero, STATEMENT_RETURN, expressions_of(&nothing, type != &type_void));
    open_brace(printer, "if (game->fault.size != 0)");
    print_block(printer, zero, (Tail){0});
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
    line(printer, "bool is_valid = true;");
    const char *value = take_value(printer, type, given, false);
    print_refusal(printer, function);
    print_block(printer, zero, (Tail){0});
    close_brace(printer, "");
    line(printer, "return %s%s;", in_place != NULL ? "&" : "", value);
}

static void declare_event(Printer *printer, const List *log)
{
    const char *path = list_path(printer, log);
    comment(printer, log->doc);
    open_function(printer, "static inline int32_t %s(const $_state *game)",
                  file_name(printer, log, "count", "$_%s_count", log->name));
    line(printer, "return %s.count;", path);
    close_function(printer);
    if (!is_stored_list(log))
        return;
    open_function(printer, "static inline const %s *%s(const $_state *game, int32_t row)", row_type(printer, log),
                  file_name(printer, log, "public", "$_%s", log->name));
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
            comment(printer, function->doc);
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
