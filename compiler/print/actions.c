/* The statements that hold no others. */
#include "print/printer.h"

#include "asterism_fault.h"

#include <string.h>

static void mention_if_unread(Printer *printer, const Local *local)
{
    if (local->reads == 0)
        line(printer, "(void)%s;", local->c_name);
}

void declare_local(Printer *printer, Local *local, const char *value)
{
    local->c_name = scratch_path(printer, printer->frame.function, local);
    if (local->c_name != NULL) {
        if (value != NULL)
            line(printer, "%s = %s;", local->c_name, value);
        return;
    }
    local->c_name = local_name(printer, local->name);
    const char *type = local->is_varying ? lanes_family(local->type) : c_type(printer, local->type);
    if (value == NULL)
        line(printer, "%s %s;", type, local->c_name);
    else
        line(printer, "%s%s %s = %s;", local->is_mutable ? "" : "const ", type, local->c_name, value);
    mention_if_unread(printer, local);
}

/* Filling in place spares the binary a constant as large as the array. */
static void print_store(Printer *printer, const char *place, const Expression *value)
{
    if (filling_byte(value) >= 0)
        line(printer, "ast_memset(&%s, %d, sizeof %s);", place, filling_byte(value), place);
    else
        line(printer, "%s = %s;", place, c_expression(printer, value));
}

static void print_let(Printer *printer, const Statement *statement)
{
    Local *local = statement->locals.items[0];
    const Expression *value = statement->operands.count > 0 ? statement->operands.items[0] : NULL;
    bool is_filled = value != NULL && filling_byte(value) >= 0;
    declare_local(printer, local,
                  value == NULL || is_filled ? NULL : (local->is_varying ? c_lanes : c_expression)(printer, value));
    if (is_filled)
        print_store(printer, local->c_name, value);
}

static const char *compound_symbol(const Expression *value)
{
    static const char *const symbols[] = {[OP_ADD] = "+", [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*", [OP_DIVIDE] = "/"};
    if (value->kind != EXPRESSION_OPERATION || value->site != NULL)
        return NULL;

    return value->operation <= OP_DIVIDE && (value->form == FORM_PLAIN || value->type == &type_float)
               ? symbols[value->operation]
               : NULL;
}

static void print_assignment(Printer *printer, const Expression *place, const Expression *value)
{
    const char *symbol = compound_symbol(value);
    if (printer->frame.first_lane != NULL)
        print_lanes_store(printer, place, value);
    else if (symbol != NULL && expression_equal(printer->program, place, value->operands.items[0]))
        line(printer, "%s %s= %s;", c_expression(printer, place), symbol,
             c_expression(printer, value->operands.items[1]));
    else
        print_store(printer, c_expression(printer, place), value);
}

static void print_written_leaf(Printer *printer, const char *writer, const Type *type, const char *value)
{
    if (type->kind != TYPE_ENUM) {
        line(printer, "ast_write_%s(&%s, %s);", type->name, writer, value);
        return;
    }
    const char *names = file_name(printer, type, "names", "%s_names", c_type(printer, type));
    if (!has_fact(printer, type, "has names")) {
        add_fact(printer, type, "has names");
        Strings quoted = {0};
        EACH (const char *, name, type->values)
            PUSH(printer->arena, quoted, c_string(printer, name));
        const char *list = quoted.count > 0 ? string_join(printer->arena, quoted, ", ") : "\"\"";
        PUSH(printer->arena, printer->constants.lines,
             (Line){0, text_of(printer, "static const char *const %s[] = {%s};", names, list)});
    }
    line(printer, "ast_write_chars(&%s, %s[%s]);", writer, names, value);
}

static void print_written(Printer *printer, const char *writer, Expressions parts)
{
    EACH (Expression *, part, parts) {
        const Type *type = part->type;
        if (type->kind == TYPE_TEXT && is_constant(part))
            line(printer, "ast_write_chars(&%s, %s);", writer, c_string(printer, part->constant.text));
        else if (type->kind == TYPE_TEXT)
            line(printer, "ast_write_view(&%s, %s);", writer, c_view(printer, part));
        else if (type->kind != TYPE_VECTOR)
            print_written_leaf(printer, writer, type, c_expression(printer, part));
        for (size_t at = 0; at < type->members.count; at++) {
            line(printer, "ast_write_chars(&%s, \"%s\");", writer, at == 0 ? "(" : ", ");
            Expression *component =
                part->kind == EXPRESSION_MAKE ? part->operands.items[at] : make_member(printer->program, part, at);
            print_written_leaf(printer, writer, type->element, c_expression(printer, component));
        }
        if (type->kind == TYPE_VECTOR)
            line(printer, "ast_write_chars(&%s, \")\");", writer);
    }
}

static void print_format(Printer *printer, const Statement *statement)
{
    Local *text = statement->locals.items[0];
    declare_local(printer, text, NULL);
    const char *writer = local_name(printer, "writer");
    line(printer, "ast_writer %s = ast_write_to(%s.bytes, %d);", writer, text->c_name, printer->program->text_capacity);
    print_written(printer, writer, statement->operands);
    line(printer, "text_finish(game, &%s, &%s, %s);", text->c_name, writer, c_site(printer, statement->site));
}

/* The runtime's own messages go by their names. */
static const char *problem_text(Printer *printer, const char *problem)
{
#define NAMED(name)                                                                                                    \
    {                                                                                                                  \
        name, #name                                                                                                    \
    }
    static const char *const known[][2] = {NAMED(AST_OVERFLOWS), NAMED(AST_NOT_AN_INT), NAMED(AST_OUT_OF_RANGE),
                                           NAMED(AST_ENDLESS)};
#undef NAMED
    for (size_t at = 0; at < COUNT_OF(known); at++)
        if (string_equal(known[at][0], problem))
            return known[at][1];
    return c_string(printer, problem);
}

static void print_fail(Printer *printer, const Statement *statement)
{
    const Expression *first = statement->operands.items[0];
    if (statement->operands.count == 1) {
        line(printer, "ast_fail(&game->fault, %s, %s);", c_site(printer, statement->site),
             problem_text(printer, first->constant.text));
        return;
    }
    const char *writer = local_name(printer, "writer");
    line(printer, "ast_writer %s = ast_fault_begin(&game->fault, %s);", writer, c_site(printer, statement->site));
    print_written(printer, writer, statement->operands);
    line(printer, "ast_fault_end(&game->fault, &%s);", writer);
}

static void print_spawn(Printer *printer, const Statement *statement)
{
    Strings arguments = {0};
    PUSH(printer->arena, arguments,
         statement->site != NULL ? c_site(printer, statement->site) : c_string(printer, statement->text));
    EACH (Expression *, value, statement->operands)
        if (statement->table->columns.items[value_index]->constant == NULL)
            PUSH(printer->arena, arguments, c_argument(printer, value));
    const char *call = text_of(printer, "%s(game, %s)", table_helper(printer, statement->table, "spawn"),
                               string_join(printer->arena, arguments, ", "));
    if (statement->locals.items[0]->reads > 0)
        declare_local(printer, statement->locals.items[0], call);
    else
        line(printer, "%s;", call);
}

static void print_despawn(Printer *printer, Expressions operands)
{
    Expression *entity = operands.items[0];
    const Table *table = roles_table(printer->program, entity->roles);
    if (operands.count > 1)
        line(printer, "ast_lanes_mark_gaps(game->%s.gaps, %s, %s);", table_member(printer, table),
             printer->frame.first_lane->c_name, c_lanes(printer, operands.items[1]));
    else if (table != NULL)
        line(printer, "%s(game, %s);", table_helper(printer, table, "despawn"),
             c_expression(printer, make_operation(printer->program, OP_ROW, &type_int, OPERANDS(entity))));
    else
        line(printer, "despawn(game, %s);", c_expression(printer, entity));
}

static void print_row(Printer *printer, const Statement *statement, const char *position)
{
    EACH (Expression *, value, statement->operands)
        print_store(printer,
                    text_of(printer, "%s.rows[%s].%s", list_path(printer, statement->list), position,
                            member_name(printer, statement->list->row, value_index)),
                    value);
}

static void print_scratch_emit(Printer *printer, const Statement *statement)
{
    const List *list = statement->list;
    const char *path = list_path(printer, list);
    if (list->keep_best > 0) {
        line(printer, "%s.count = ast_min_int(%s.count + 1, %d);", path, path, list->keep_best);
        const char *place = local_name(printer, "place");
        line(printer, "const int32_t %s = ast_open_among_best(%s.rows, %s.count - 1, %d, %s, sizeof %s.rows[0]);",
             place, path, path, list->keep_best, c_expression(printer, statement->operands.items[0]), path);
        print_row(printer, statement, place);
        return;
    }
    open_brace(printer, "if (%s.count < %d)", path, list->capacity);
    print_row(printer, statement, text_of(printer, "%s.count", path));
    line(printer, "%s.count++;", path);
    reopen_brace(printer, "else");
    const char *routine = strchr(statement->site->routine, ' ');
    line(printer, "ast_fail(&game->fault, %s, %s);", c_site(printer, statement->site),
         c_string(printer,
                  text_of(printer, "the query has more than %d rows to store; raise it with `capacity rule%s = N`",
                          list->capacity, routine != NULL ? routine : " NAME")));
    close_brace(printer, "");
}

static void print_emit(Printer *printer, const Statement *statement)
{
    const List *list = statement->list;
    if (list->kind == LIST_SCRATCH) {
        print_scratch_emit(printer, statement);
        return;
    }
    Strings arguments = {0};
    if (list->kind == LIST_CHANNEL)
        PUSH(printer->arena, arguments, "frame");
    if (!list->cannot_fill) {
        PUSH(printer->arena, arguments, "game");
        PUSH(printer->arena, arguments, c_site(printer, statement->site));
    } else if (list->kind != LIST_CHANNEL) {
        PUSH(printer->arena, arguments, "game");
    }
    EACH (Expression *, value, statement->operands)
        PUSH(printer->arena, arguments, c_argument(printer, value));
    line(printer, "%s(%s);", emitter_name(printer, list), string_join(printer->arena, arguments, ", "));
}

static void print_clear(Printer *printer, const List *list)
{
    const char *path = scratch_path(printer, printer->frame.function, list);
    if (path == NULL) {
        path = local_name(printer, list->name);
        open_brace(printer, "struct");
        print_list_members(printer, printer->frame.function, list);
        close_brace(printer, text_of(printer, " %s;", path));
        line(printer, "(void)%s;", path);
    }
    map_put(printer->arena, &printer->frame.lists, string_format(printer->arena, "%u", list->id),
            arena_copy(printer->arena, path, strlen(path) + 1));
    line(printer, "%s.count = 0;", path);
}

static void print_return(Printer *printer, const Statement *statement)
{
    const Function *function = printer->frame.function;
    const char *result = scratch_path(printer, function, function);
    if (statement->operands.count == 0) {
        line(printer, "return;");
    } else if (result == NULL) {
        line(printer, "return %s;", c_expression(printer, statement->operands.items[0]));
    } else {
        print_store(printer, result, statement->operands.items[0]);
        line(printer, "return &%s;", result);
    }
}

static void print_evaluation(Printer *printer, const Expression *value)
{
    if (value->type == &type_void || (value->kind == EXPRESSION_CALL && !returns_in_place(printer, value->function)))
        line(printer, "%s;", c_expression(printer, value));
    else
        line(printer, "(void)(%s);", c_expression(printer, value));
}

void print_simple_statement(Printer *printer, const Statement *statement)
{
    Expression **operands = statement->operands.items;
    switch (statement->kind) {
    case STATEMENT_LET:
        print_let(printer, statement);
        break;
    case STATEMENT_ASSIGN:
        print_assignment(printer, operands[0], operands[1]);
        break;
    case STATEMENT_EVALUATE:
        print_evaluation(printer, operands[0]);
        break;
    case STATEMENT_FORMAT:
        print_format(printer, statement);
        break;
    case STATEMENT_RETURN:
        print_return(printer, statement);
        break;
    case STATEMENT_FAIL:
        print_fail(printer, statement);
        break;
    case STATEMENT_SPAWN:
        print_spawn(printer, statement);
        break;
    case STATEMENT_DESPAWN:
        print_despawn(printer, statement->operands);
        break;
    case STATEMENT_EMIT:
        print_emit(printer, statement);
        break;
    case STATEMENT_COMMENT:
        comment(printer, statement->text);
        break;
    case STATEMENT_CLEAR:
        print_clear(printer, statement->list);
        break;
    case STATEMENT_HOLD:
        print_store(printer, text_of(printer, "game->test_input.%s", action_member(printer, statement->action)),
                    operands[0]);
        break;
    default: {
        const char *path = list_path(printer, statement->list);
        line(printer, "ast_sort_ranked(%s.rows, %s.spare, %s.count, sizeof %s.rows[0]);", path, path, path, path);
    }
    }
}
