/* A loop that acts only on some rows tests a block of them at once, and goes through the bits of those that passed. */
#include "plan/lanes.h"

enum { FEWEST_ROWS = 12, FEW_ROWS = 64, SMALL_BLOCK = 16, BLOCK = 32, BATCHED_BLOCK = 64, MANY_ROWS = 256 };

typedef struct Sieve {
    Lanes lanes;
    Expression *passes;
    Expression *might_fail; /* such a row passes too, and then meets the check itself */
    Expressions settled;    /* the conjuncts that need no second look */
    size_t lets_skipped;    /* how many of the lets come before its last test */
    bool skips_gaps;
} Sieve;

/* Returns whether it is right to go on to the conjuncts after it. */
static bool add_conjunct(Sieve *sieve, const Statement *loop, const Chain *chain, Expression *conjunct, Effects beyond)
{
    Program *program = sieve->lanes.program;
    if (is_own_life_test(conjunct, sieve->lanes.row)) {
        sieve->skips_gaps = loop->table->is_despawned;
        if (!set_has(beyond.writes, loop->table->life_id))
            PUSH(program->arena, sieve->settled, conjunct);
        return true;
    }
    Expression *expanded = expand_lets(program, conjunct, chain->lets);
    if (expanded == NULL || guards_access(expanded, sieve->lanes.row))
        return false;
    Effects effects = expression_effects(program, expanded);
    Block alone = {0};
    add_statement(program, &alone, STATEMENT_EVALUATE, OPERANDS(expanded));
    bool is_disturbed =
        effects_disturb(beyond, effects) ||
        effects_disturb(block_effects(program, loop->body), effects_beyond(program, alone, sieve->lanes.row));
    bool only_tightens = conjunct == chain->tightening;
    Lanes trial = sieve->lanes;
    Expression *test = lanes_expression(&trial, expanded);
    if (trial.has_failed || (is_disturbed && !only_tightens) || !mentions(expanded, sieve->lanes.row))
        return !effects.can_fault;
    for (size_t at = sieve->lanes.hazards.count; at < trial.hazards.count; at++)
        sieve->might_fail = lanes_logic(program, OP_OR, sieve->might_fail, trial.hazards.items[at].fails);
    sieve->lanes = trial;
    sieve->passes = lanes_logic(program, OP_AND, sieve->passes, test);
    if (!is_disturbed)
        PUSH(program->arena, sieve->settled, conjunct);
    return true;
}

/* A LET that can fault must run for every row that would reach it, or have its check in the sieve. */
static bool loses_checks(Program *program, const Chain *chain, const Sieve *sieve)
{
    return block_effects(program, block_from(chain->lets, 0, sieve->lets_skipped)).can_fault &&
           sieve->might_fail == NULL;
}

static void sift(Program *program, Function *function, Statement *loop)
{
    Local *row = loop->locals.items[0];
    Chain chain = chain_of(program, loop->body);
    Effects beyond = effects_beyond(program, loop->body, row);
    Sieve sieve = {.lanes = {.program = program, .row = row, .has_unmasked_rows = true}};
    EACH (Expression *, conjunct, chain.conjuncts) {
        const Expression *before = sieve.passes;
        if (!add_conjunct(&sieve, loop, &chain, conjunct, beyond))
            break;
        if (sieve.passes != before || is_own_life_test(conjunct, row))
            sieve.lets_skipped = chain.lets_before.items[conjunct_index];
    }
    if (sieve.passes == NULL || loses_checks(program, &chain, &sieve))
        return;
    add_note(program, function, "%s tests its rows in vectors", describe_loop(program, loop));
    Local *lane = local_new(program, row->name, &type_int);
    Block test = sieve.lanes.output;
    add_statement(program, &test, STATEMENT_EVALUATE,
                  OPERANDS(lanes_logic(program, OP_OR, sieve.passes, sieve.might_fail)));
    substitute(program, test, row, make_local(program, lane));
    EACH (Expression *, conjunct, sieve.settled)
        if (sieve.might_fail == NULL || is_own_life_test(conjunct, row))
            *conjunct = *make_bool(program, true);
    loop->kind = STATEMENT_SIFT;
    loop->operands.items[0] = loop->operands.items[1];
    loop->operands.items[1] = LAST(test)->operands.items[0];
    loop->otherwise = block_from(test, 0, test.count - 1);
    loop->locals = (Locals){0};
    PUSH(program->arena, loop->locals, lane);
    PUSH(program->arena, loop->locals, row);
    loop->skips_gaps = sieve.skips_gaps;

    loop->is_batched =
        loop->table->capacity > MANY_ROWS && chain.tightening == NULL && !block_escapes(program, loop->body);
    loop->room = loop->is_batched ? BATCHED_BLOCK : loop->table->capacity <= FEW_ROWS ? SMALL_BLOCK : BLOCK;
    PUSH(program->arena, sieve.lanes.before, arena_copy(program->arena, loop, sizeof *loop));
    replace_statement(loop, sieve.lanes.before);
}

void sift_loops(Program *program)
{
    EACH (Function *, function, program->functions) {
        Block statements = is_cold(function) ? (Block){0} : statements_in(program, function->body);
        EACH (Statement *, statement, statements)
            if (is_table_loop(statement) && !statement->is_vector && statement->table->capacity >= FEWEST_ROWS)
                sift(program, function, statement);
    }
}
