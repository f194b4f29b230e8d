/* An index gives candidates, of which an unpredictable share pass. So a body that only adds to locals loses its
 * branches: a row that fails adds what changes nothing. */
#include "plan/passes.h"

static bool is_safe_anywhere(Program *program, Expression *expression, const Local *own)
{
    Expressions parts = expressions_under(program, expression);
    EACH (Expression *, part, parts)
        if (part->kind == EXPRESSION_CALL || part->kind == EXPRESSION_FIELD || !type_is_scalar(part->type))
            return false;
    return is_droppable(program, expression) && !guards_access(expression, own);
}

static bool only_sums(Program *program, Block block, const Local *own)
{
    EACH (Statement *, statement, block) {
        if (statement->kind != STATEMENT_IF && statement->kind != STATEMENT_ASSIGN)
            return false;
        Expression *value = LAST(statement->operands);
        const Expression *place = statement->operands.items[0];
        bool is_sum = place->kind == EXPRESSION_LOCAL && is_operation(value, OP_ADD) &&
                      is_local(value->operands.items[0], place->local);
        if ((statement->kind == STATEMENT_ASSIGN && !is_sum) || statement->otherwise.count > 0 ||
            !is_safe_anywhere(program, value, own) || !only_sums(program, statement->body, own))
            return false;
    }
    return true;
}

/* `counts` is an int, 0 or 1; or NULL for always. */
static void add_without_branches(Program *program, Block *output, Block block, Expression *counts)
{
    EACH (Statement *, statement, block) {
        Expression *value = LAST(statement->operands);
        if (statement->kind == STATEMENT_ASSIGN) {
            if (counts != NULL)
                value->operands.items[1] =
                    make_operation(program, OP_WHEN, value->type,
                                   OPERANDS(clone_expression(program, counts), value->operands.items[1]));
            PUSH(program->arena, *output, statement);
            continue;
        }
        Expression *all = counts != NULL ? clone_expression(program, counts) : make_int(program, 1);
        Expressions conjuncts = conjuncts_of(program, value);
        EACH (Expression *, conjunct, conjuncts)
            all = make_operation(program, OP_MULTIPLY, &type_int,
                                 OPERANDS(all, make_operation(program, OP_CAST, &type_int, OPERANDS(conjunct))));
        add_without_branches(program, output, statement->body, add_temporary(program, output, "counts", all));
    }
}

void select_sums(Program *program)
{
    EACH (Function *, function, program->functions) {
        Block statements = program->indexes.count > 0 ? statements_in(program, function->body) : (Block){0};
        EACH (Statement *, loop, statements) {
            if ((loop->kind != STATEMENT_NEAR && loop->kind != STATEMENT_FIND) || loop->index->kind != INDEX_SPACE ||
                !only_sums(program, loop->body, loop->locals.items[0]))
                continue;
            Block body = {0};
            add_without_branches(program, &body, loop->body, NULL);
            loop->body = body;
            add_note(program, function, "%s adds up its sums with no branch", describe_loop(program, loop));
        }
    }
}
