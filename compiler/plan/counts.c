/* A loop that only counts a table's rows or an event's, or stops at the first, needs no more than their number. */
#include "plan/passes.h"

/* The number of rows for which the body runs, if that takes no loop to find; or NULL. */
static Expression *number_of_rows(Program *program, const Statement *loop, Block *body)
{
    Expression **bounds = loop->operands.items;
    const Statement *test = body->count == 1 ? body->items[0] : NULL;
    if (loop->table != NULL && test != NULL && test->kind == STATEMENT_IF && test->otherwise.count == 0 &&
        is_own_life_test(test->operands.items[0], loop->locals.items[0])) {
        *body = test->body;
        return make_of_table(program, EXPRESSION_LIVING, loop->table);
    }
    if (loop->table == NULL && (loop->list == NULL || loop->list->kind == LIST_SCRATCH))
        return NULL;
    return make_operation(program, OP_SUBTRACT, &type_int, OPERANDS(bounds[1], bounds[0]));
}

static bool adds_one(Program *program, Block body)
{
    if (body.count != 1 || body.items[0]->kind != STATEMENT_ASSIGN)
        return false;
    const Expression *place = body.items[0]->operands.items[0];
    const Expression *value = body.items[0]->operands.items[1];
    return place->kind == EXPRESSION_LOCAL && is_operation(value, OP_ADD) && is_whole(value->operands.items[1], 1) &&
           expression_equal(program, place, value->operands.items[0]);
}

static void replace_loop(Program *program, Statement *loop)
{
    Block body = loop->body;
    Expression *number = number_of_rows(program, loop, &body);
    if (number == NULL || block_mentions(body, loop->locals.items[0]))
        return;
    if (adds_one(program, body))
        body.items[0]->operands.items[1]->operands.items[1] = number;
    else if (!block_ends(body))
        return;
    Block replacement = {0};
    Statement *test = add_if(program, &replacement,
                             make_test(program, OP_GREATER, clone_expression(program, number), make_int(program, 0)));
    test->body = body;

    replace_statement(loop, block_ends(body) ? replacement : body);
}

void replace_counting_loops(Program *program)
{
    EACH (Function *, function, program->functions) {
        Block statements = statements_in(program, function->body);
        EACH (Statement *, statement, statements)
            if (statement->kind == STATEMENT_RANGE)
                replace_loop(program, statement);
    }
}
