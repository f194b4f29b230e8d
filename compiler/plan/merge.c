/* Aggregates over the same rows share one loop, and so one search: a count of neighbours, and sums over them. */
#include "plan/passes.h"

/* The one IF that a table loop holds, or NULL. */
static Statement *only_test(const Statement *loop)
{
    Statement *test = is_table_loop(loop) && loop->body.count == 1 ? loop->body.items[0] : NULL;
    return test != NULL && test->kind == STATEMENT_IF && test->otherwise.count == 0 ? test : NULL;
}

static bool only_sets_locals(Program *program, Statement *loop)
{
    Effects effects = statement_effects(program, loop);
    return state_writes(effects).count == 0 && !effects.can_tick && !block_escapes(program, loop->body);
}

/* A point within a radius is within any larger one. */
static bool implies(Program *program, const Expression *narrow, const Expression *wide)
{
    if (!is_operation(narrow, OP_WITHIN) || !is_operation(wide, OP_WITHIN) ||
        narrow->operands.count != wide->operands.count)
        return expression_equal(program, narrow, wide);
    for (size_t at = 0; at + 1 < narrow->operands.count; at++)
        if (!expression_equal(program, narrow->operands.items[at], wide->operands.items[at]))
            return false;
    const Expression *radii[2] = {LAST(narrow->operands), LAST(wide->operands)};
    return expression_equal(program, radii[0], radii[1]) ||
           (is_constant(radii[0]) && is_constant(radii[1]) && radii[0]->constant.real <= radii[1]->constant.real);
}

/* What is left to test of `narrow` once `wide` holds; NULL unless it implies `wide`. */
static Expression *remainder_of(Program *program, Expression *narrow, Expression *wide)
{
    Expressions own = conjuncts_of(program, narrow);
    Expressions known = conjuncts_of(program, wide);
    EACH (Expression *, needed, known) {
        bool is_implied = false;
        EACH (Expression *, conjunct, own)
            is_implied |= implies(program, conjunct, needed);
        if (!is_implied)
            return NULL;
    }
    Expressions rest = {0};
    EACH (Expression *, conjunct, own) {
        bool is_known = false;
        EACH (Expression *, needed, known)
            is_known |= expression_equal(program, conjunct, needed);
        if (!is_known)
            PUSH(program->arena, rest, conjunct);
    }
    return conjunction_of(program, rest);
}

typedef struct Merging {
    Program *program;
    Statement *first;
    Block before;  /* the totals of the later loops, which now start before the first */
    Block between; /* what runs from the first loop to the one being looked at */
} Merging;

/* Whether the loop would compute the same at the first one's place. Gathers the LETs that must move with it. */
static bool can_move_up(const Merging *merging, Statement *loop, Block *totals)
{
    Program *program = merging->program;
    Effects moved = statement_effects(program, loop);
    Block crossed = statements_in(program, merging->between);
    EACH (Statement *, statement, crossed)
        EACH (Local *, local, statement->locals) {
            if (!set_has(moved.reads, local->id) && !set_has(moved.writes, local->id))
                continue;
            if (statement->kind != STATEMENT_LET || statement->operands.count == 0 ||
                !is_constant(statement->operands.items[0]) || block_mentions(merging->between, local))
                return false;
            PUSH(program->arena, *totals, statement);
        }
    return effects_commute(block_effects(program, merging->between), moved);
}

static bool merge_loop(Merging *merging, Statement *loop, bool is_conditional)
{
    Program *program = merging->program;
    Block totals = {0};
    if (only_test(loop) == NULL || loop->table != merging->first->table || !only_sets_locals(program, loop) ||
        (is_conditional && statement_effects(program, loop).can_fault) || !can_move_up(merging, loop, &totals))
        return false;
    /* A loop that might not have run may only set totals of its own. */
    if (is_conditional && totals.count != statement_effects(program, loop).writes.count)
        return false;
    Block body = clone_block(program, loop->body);
    substitute(program, body, loop->locals.items[0], make_local(program, merging->first->locals.items[0]));
    Statement *host = only_test(merging->first);
    Expression *rest = remainder_of(program, body.items[0]->operands.items[0], host->operands.items[0]);
    if (rest == NULL)
        return false;
    add_if(program, &host->body, rest)->body = body.items[0]->body;
    EACH (Statement *, total, totals) {
        PUSH(program->arena, merging->before, arena_copy(program->arena, total, sizeof *total));
        replace_statement(total, (Block){0});
    }
    replace_statement(loop, (Block){0});
    return true;
}

static void merge_from(Merging *merging, Block block, bool is_conditional)
{
    Program *program = merging->program;
    EACH (Statement *, statement, block) {
        if (merge_loop(merging, statement, is_conditional))
            continue;
        /* A branch may rely on its test to keep a row in range, and then nothing can leave it. */
        if (statement->kind == STATEMENT_IF && !guards_access(statement->operands.items[0], NULL)) {
            size_t count = merging->between.count;
            add_statement(program, &merging->between, STATEMENT_EVALUATE, statement->operands);
            merge_from(merging, statement->body, true);
            merging->between.count = count;
        }
        PUSH(program->arena, merging->between, statement);
        if (block_escapes(program, block_of(program, statement)))
            return;
    }
}

static void merge_in(Program *program, Function *function, Block block)
{
    EACH (Statement *, statement, block) {
        merge_in(program, function, statement->body);
        merge_in(program, function, statement->otherwise);
        if (only_test(statement) == NULL || !only_sets_locals(program, statement))
            continue;
        Merging merging = {.program = program, .first = statement, .between = block_of(program, statement)};
        size_t size = only_test(statement)->body.count;
        merge_from(&merging, block_from(block, statement_index + 1, block.count), false);
        if (only_test(statement)->body.count == size)
            continue;
        add_note(program, function, "%s serves %zu aggregates at once", describe_loop(program, statement),
                 only_test(statement)->body.count - size + 1);
        PUSH(program->arena, merging.before, arena_copy(program->arena, statement, sizeof *statement));
        replace_statement(statement, merging.before);
    }
}

void merge_aggregates(Program *program)
{
    EACH (Function *, function, program->functions) {
        size_t notes = function->notes.count;
        merge_in(program, function, function->body);
        if (function->notes.count > notes)
            simplify_block(program, &function->body);
    }
}
