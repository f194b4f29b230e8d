/* Finds the text fields that only ever hold literals. These store a number, and so can hold text of any length. */
#include "compose/composer.h"

#include "ir/fields.h"

#include <string.h>

/* Everything is taken to hold only literals until a built text is seen to flow into it. Locals are marked in
 * `writes`, functions in `is_marked`, and columns and lists here, by id. */
typedef struct Tracing {
    Program *program;
    bool *is_built;
    bool has_changed;
} Tracing;

static bool field_is_built(const Tracing *tracing, const Expression *read)
{
    EACH (uint32_t, role, read->operands.items[0]->roles) {
        const Field *field = access_field(read->access, role);
        if (field->computed != NULL ? field->computed->components[0]->is_marked
                                    : tracing->is_built[field->columns[0]->id])
            return true;
    }
    return false;
}

static bool is_built(const Tracing *tracing, const Expression *value)
{
    if (!type_holds(value->type, TYPE_TEXT))
        return false;
    switch (value->kind) {
    case EXPRESSION_LOCAL:
        return value->local->writes != 0;
    case EXPRESSION_CALL:
        return value->function->is_marked;
    case EXPRESSION_COLUMN:
        return tracing->is_built[value->column->id];
    case EXPRESSION_ITEM:
        return tracing->is_built[value->list->id];
    case EXPRESSION_FIELD:
        return field_is_built(tracing, value);
    default:
        EACH (Expression *, operand, value->operands)
            if (is_built(tracing, operand))
                return true;
        return is_operation(value, OP_TEXT_AT);
    }
}

static void mark(Tracing *tracing, bool *flag)
{
    tracing->has_changed |= !*flag;
    *flag = true;
}

static void mark_local(Tracing *tracing, Local *local)
{
    tracing->has_changed |= local->writes == 0;
    local->writes = 1;
}

static void mark_place(Tracing *tracing, const Expression *root)
{
    if (root->kind == EXPRESSION_LOCAL)
        mark_local(tracing, root->local);
    if (root->kind == EXPRESSION_COLUMN)
        mark(tracing, &tracing->is_built[root->column->id]);
    if (root->kind == EXPRESSION_FIELD)
        EACH (uint32_t, role, root->operands.items[0]->roles)
            if (access_field(root->access, role)->computed == NULL)
                mark(tracing, &tracing->is_built[access_field(root->access, role)->columns[0]->id]);
}

static void trace_statement(Tracing *tracing, Function *function, const Statement *statement)
{
    if (statement->kind == STATEMENT_FORMAT || statement->kind == STATEMENT_CELLS)
        mark_local(tracing, LAST(statement->locals));
    EACH (Expression *, operand, statement->operands) {
        if (!is_built(tracing, operand))
            continue;
        if (statement->kind == STATEMENT_LET)
            mark_local(tracing, statement->locals.items[0]);
        else if (statement->kind == STATEMENT_ASSIGN && operand_index == 1)
            mark_place(tracing, place_root(statement->operands.items[0]));
        else if (statement->kind == STATEMENT_SPAWN)
            mark(tracing, &tracing->is_built[statement->table->columns.items[operand_index]->id]);
        else if (statement->kind == STATEMENT_EMIT)
            mark(tracing, &tracing->is_built[statement->list->id]);
        else if (statement->kind == STATEMENT_RETURN)
            mark(tracing, &function->is_marked);
    }
}

static void trace_function(Tracing *tracing, Function *function, Block statements, Expressions expressions)
{
    if (function->is_extern)
        mark(tracing, &function->is_marked);
    if (function->is_export)
        EACH (Local *, parameter, function->parameters)
            mark_local(tracing, parameter);
    EACH (Statement *, statement, statements)
        trace_statement(tracing, function, statement);
    EACH (Expression *, call, expressions)
        if (call->kind == EXPRESSION_CALL)
            EACH (Expression *, argument, call->operands)
                if (is_built(tracing, argument))
                    mark_local(tracing, call->function->parameters.items[argument_index]);
}

static bool is_long(const Program *program, const Expression *constant)
{
    if (constant->type->kind == TYPE_TEXT)
        return strlen(constant->constant.text) > (size_t)program->text_capacity;
    EACH (Expression *, item, constant->constant.items)
        if (is_long(program, item))
            return true;
    return false;
}

/* A built text always fits its field, but a literal may not. */
static Expression *fitted(Program *program, const Function *function, const Statement *statement, const char *name,
                          Expression *value)
{
    Site *site = NEW(program->arena, Site);
    *site = (Site){statement->span, function->title, name};
    return make_checked(program, OP_TEXT_FITS, &type_text, OPERANDS(value), site);
}

static void store(const Tracing *tracing, const Function *function, Statement *statement, bool has_long_literal)
{
    Program *program = tracing->program;
    Expression **operands = statement->operands.items;
    for (size_t at = 0; statement->kind == STATEMENT_SPAWN && at < statement->operands.count; at++) {
        const Column *column = statement->table->columns.items[at];
        if (column->type == &type_text && has_long_literal)
            operands[at] = fitted(program, function, statement, column->name, operands[at]);
        operands[at] = stored_form(program, column, operands[at]);
    }
    if (statement->kind != STATEMENT_ASSIGN || operands[1]->type != &type_text)
        return;
    if (is_operation(operands[0], OP_FROM_LITERAL)) {
        operands[0] = operands[0]->operands.items[0];
        operands[1] = stored_form(program, operands[0]->column, operands[1]);
    } else if (has_long_literal && operands[0]->kind == EXPRESSION_COLUMN) {
        operands[1] = fitted(program, function, statement, operands[0]->column->name, operands[1]);
    } else if (has_long_literal && operands[0]->kind == EXPRESSION_FIELD && is_built(tracing, operands[0])) {
        operands[1] = fitted(program, function, statement, operands[0]->access->name, operands[1]);
    }
}

static void choose_columns(const Tracing *tracing, Fields fields)
{
    EACH (Field *, field, fields) {
        Column *column = field->columns[0];
        if (field->computed != NULL || !type_holds(field->type, TYPE_TEXT) || tracing->is_built[column->id])
            continue;
        column->has_only_literals = true;
        column->type = field->type == &type_text ? &type_literal : column->type;
    }
}

void store_literals_as_numbers(Program *program)
{
    Tracing tracing = {program, NEW_ARRAY(program->arena, bool, program->id_count), true};
    Block *statements = NEW_ARRAY(program->arena, Block, program->functions.count);
    Expressions *expressions = NEW_ARRAY(program->arena, Expressions, program->functions.count);
    bool has_long_literal = false;
    EACH (Function *, function, program->functions) {
        statements[function_index] = statements_in(program, function->body);
        expressions[function_index] = expressions_in(program, function->body);
        EACH (Expression *, expression, expressions[function_index])
            has_long_literal |= is_constant(expression) && is_long(program, expression);
    }
    while (tracing.has_changed) {
        tracing.has_changed = false;
        EACH (Function *, function, program->functions)
            trace_function(&tracing, function, statements[function_index], expressions[function_index]);
    }
    EACH (List *, list, program->lists)
        list->has_only_literals = type_holds(list->row, TYPE_TEXT) && !tracing.is_built[list->id];
    choose_columns(&tracing, program->variables);
    EACH (Table *, table, program->tables)
        choose_columns(&tracing, table->fields);
    EACH (Function *, function, program->functions) {
        EACH (Expression *, read, expressions[function_index])
            if (read->kind == EXPRESSION_COLUMN && read->column->type == &type_literal)
                *read = *read_column(program, read->column, read->operands.count > 0 ? read->operands.items[0] : NULL);
        EACH (Statement *, statement, statements[function_index])
            store(&tracing, function, statement, has_long_literal);
    }
    EACH (Function *, function, program->functions)
        function->is_marked = false;
}
