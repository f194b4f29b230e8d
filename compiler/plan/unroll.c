/* Writes out the turns of a short loop, so that its variable is a constant in each. */
#include "plan/passes.h"

#include "ir/bounds.h"

enum { MOST_TURNS = 4, LARGEST_UNROLLED = 480 };

static bool reads_known_rows(Program *program, const Statement *loop)
{
    Expressions expressions = expressions_in(program, loop->body);
    EACH (Expression *, read, expressions)
        if (read->kind == EXPRESSION_COLUMN && read->column->row_constants.count > 0 &&
            is_local(read->operands.items[0], loop->locals.items[0]))
            return true;
    return false;
}

static bool is_worth_unrolling(Program *program, const Statement *loop, bool is_repeated)
{
    if (loop->kind != STATEMENT_RANGE || loop->list != NULL || !is_constant(loop->operands.items[0]) ||
        !is_constant(loop->operands.items[1]))
        return false;
    int64_t turns = loop_turns(program, loop);
    if (turns == 1)
        return true;
    if (turns > MOST_TURNS || (int64_t)block_size(loop->body) * turns > LARGEST_UNROLLED || holds_loops(loop->body))
        return false;
    return loop->table == NULL || (!is_repeated && reads_known_rows(program, loop));
}

static void unroll_in(Program *program, Block block, bool is_repeated)
{
    EACH (Statement *, statement, block) {
        unroll_in(program, statement->body, is_repeated || (is_loop(statement) && loop_turns(program, statement) > 1));
        unroll_in(program, statement->otherwise, is_repeated);
        if (!is_worth_unrolling(program, statement, is_repeated))
            continue;
        Block turns = {0};
        for (int32_t at = statement->operands.items[0]->constant.integer;
             at < statement->operands.items[1]->constant.integer; at++) {
            Block turn = {0};
            add_let(program, &turn, statement->locals.items[0], make_int(program, at));
            add_block(program, &turn, statement->body);
            add_block(program, &turns, clone_block(program, turn));
        }
        simplify_block(program, &turns);
        replace_statement(statement, turns);
    }
}

void unroll_loops(Program *program)
{
    EACH (Function *, function, program->functions)
        if (!is_cold(function))
            unroll_in(program, function->body, false);
}
