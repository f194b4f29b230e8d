/* The shapes of loops that several passes look for. */
#include "plan/passes.h"

enum { LARGEST_EXPANSION = 800 };

Block block_from(Block block, size_t start, size_t end)
{
    return start < end ? (Block){block.items + start, end - start, end - start} : (Block){0};
}

bool holds_loops(Block block)
{
    EACH (Statement *, statement, block)
        if (is_loop(statement) || holds_loops(statement->body) || holds_loops(statement->otherwise))
            return true;
    return false;
}

static bool is_pure_let(Program *program, Statement *statement)
{
    return statement->kind == STATEMENT_LET && !statement->locals.items[0]->is_mutable &&
           effects_are_pure(statement_effects(program, statement));
}

Chain chain_of(Program *program, Block block)
{
    Chain chain = {0};
    for (;;) {
        size_t at = 0;
        for (;
             at < block.count && (block.items[at]->kind == STATEMENT_COMMENT || is_pure_let(program, block.items[at]));
             at++)
            if (block.items[at]->kind == STATEMENT_LET)
                PUSH(program->arena, chain.lets, block.items[at]);
        const Statement *test = at + 1 == block.count ? block.items[at] : NULL;

        if (test == NULL || test->kind != STATEMENT_IF || test->otherwise.count > 0) {
            chain.rest = block_from(block, at, block.count);
            return chain;
        }
        Expressions conjuncts = conjuncts_of(program, test->operands.items[0]);
        EACH (Expression *, conjunct, conjuncts) {
            PUSH(program->arena, chain.conjuncts, conjunct);
            PUSH(program->arena, chain.lets_before, chain.lets.count);
        }
        chain.tightening = test->is_tightening ? test->operands.items[0] : chain.tightening;
        block = test->body;
    }
}

Expression *expand_lets(Program *program, Expression *expression, Block lets)
{
    Block holder = {0};
    Expression **expanded =
        add_statement(program, &holder, STATEMENT_EVALUATE, OPERANDS(clone_expression(program, expression)))
            ->operands.items;
    for (size_t at = lets.count; at-- > 0;) {
        const Statement *let = lets.items[at];
        if (!mentions(*expanded, let->locals.items[0]))
            continue;
        substitute(program, holder, let->locals.items[0], let->operands.items[0]);
        if (expression_size(*expanded) > LARGEST_EXPANSION)
            return NULL;
    }
    return *expanded;
}

bool is_table_loop(const Statement *statement)
{
    return statement->kind == STATEMENT_RANGE && statement->table != NULL;
}

static bool is_own_entity(const Expression *entity, const Local *own)
{
    return is_local(is_operation(entity, OP_ENTITY) ? entity->operands.items[1] : entity, own);
}

bool is_own_life_test(const Expression *expression, const Local *row)
{
    return is_operation(expression, OP_ALIVE) && is_own_entity(expression->operands.items[0], row);
}

bool guards_access(const Expression *condition, const Local *own)
{
    Expression **operands = condition->operands.items;
    if (is_operation(condition, OP_ALIVE) || is_operation(condition, OP_IN_TABLE))
        return !is_own_entity(operands[0], own);
    if (condition->kind == EXPRESSION_IS || (is_operation(condition, OP_EQUAL) && operands[0]->type->is_optional))
        return !is_own_entity(operands[0], own);
    EACH (Expression *, operand, condition->operands)
        if (guards_access(operand, own))
            return true;
    return false;
}

bool rows_are_independent(Program *program, Block first, const Local *first_row, Block second, const Local *second_row)
{
    return effects_commute(effects_beyond(program, first, first_row), block_effects(program, second)) &&
           effects_commute(block_effects(program, first), effects_beyond(program, second, second_row)) &&
           !block_escapes(program, first) && !block_escapes(program, second);
}

bool is_cold(const Function *function)
{
    return function->kind == FUNCTION_START || function->kind == FUNCTION_TEST || function->kind == FUNCTION_HELPER;
}

static bool same_functions(Functions first, Functions second)
{
    EACH (Function *, function, first)
        if (function_index >= second.count || second.items[function_index] != function)
            return false;
    return first.count == second.count;
}

bool same_conditions(const Turn *first, const Turn *second)
{
    return same_functions(first->during, second->during) && same_functions(first->pauses, second->pauses);
}
