/* Writes out the turns of a short loop, so that its variable is a constant in each. */
#include "plan/passes.h"

#include "ir/bounds.h"

enum {
    MOST_TURNS = 4,
    /* In nodes, once the turns have been folded. Known rows gain more, since whole tests fold. */
    MOST_GROWTH = 450,
    MOST_GROWTH_FOR_ROWS = 900,
};

static bool reads_known_rows(Program *program, const Statement *loop)
{
    Expressions expressions = expressions_in(program, loop->body);
    EACH (Expression *, read, expressions)
        if (read->kind == EXPRESSION_COLUMN && read->column->row_constants.count > 0 &&
            is_local(read->operands.items[0], loop->locals.items[0]))
            return true;
    return false;
}

static bool is_short(Program *program, const Statement *loop, bool is_repeated)
{
    if (loop->kind != STATEMENT_RANGE || loop->list != NULL || !is_constant(loop->operands.items[0]) ||
        !is_constant(loop->operands.items[1]))
        return false;
    int64_t turns = loop_turns(program, loop);
    if (turns == 1)
        return true;
    return turns <= MOST_TURNS && !holds_loops(loop->body) &&
           (loop->table == NULL || (!is_repeated && reads_known_rows(program, loop)));
}

static Block turns_of(Program *program, const Statement *loop)
{
    Block turns = {0};
    for (int32_t at = loop->operands.items[0]->constant.integer; at < loop->operands.items[1]->constant.integer; at++) {
        Block turn = {0};
        add_let(program, &turn, loop->locals.items[0], make_int(program, at));
        add_block(program, &turn, loop->body);
        add_block(program, &turns, clone_block(program, turn));
    }
    simplify_block(program, &turns);
    return turns;
}

static void unroll_in(Program *program, Block block, bool is_repeated)
{
    EACH (Statement *, statement, block) {
        unroll_in(program, statement->body, is_repeated || (is_loop(statement) && loop_turns(program, statement) > 1));
        unroll_in(program, statement->otherwise, is_repeated);
        if (!is_short(program, statement, is_repeated))
            continue;
        Block turns = turns_of(program, statement);
        if (block_size(turns) <=
            block_size(statement->body) + (statement->table != NULL ? MOST_GROWTH_FOR_ROWS : MOST_GROWTH))
            replace_statement(statement, turns);
    }
}

void unroll_loops(Program *program)
{
    EACH (Function *, function, program->functions)
        if (!is_cold(function))
            unroll_in(program, function->body, false);
}
