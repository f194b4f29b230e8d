/* Lets all the rows of a table search a spatial index at once. */
#include "plan/indexes.h"

#include <math.h>

enum { FEWEST_BULK_PROBES = 64 };

Expressions bulk_probes(const Planner *planner, Statement *outer, const Search *search)
{
    Program *program = planner->program;
    Expressions probes = {0};
    if (outer == NULL || !is_table_loop(outer) || outer->table->capacity < FEWEST_BULK_PROBES ||
        search->kind != INDEX_SPACE)
        return probes;
    Block inside = {0};
    Block statements = statements_in(program, outer->body);
    EACH (Statement *, let, planner->lets)
        EACH (Statement *, statement, statements)
            if (let == statement)
                PUSH(program->arena, inside, let);
    EACH (Expression *, edge, search->probe) {
        Expression *expanded = expand_lets(program, edge, inside);
        Expression *probe = expanded != NULL && !has_checks(expanded)
                                ? speculative(program, expanded, outer->locals.items[0], false)
                                : NULL;
        if (probe == NULL)
            return NO_OPERANDS;
        PUSH(program->arena, probes, probe);
    }
    return effects_disturb(statement_effects(program, outer), effects_of_all(program, probes)) ? NO_OPERANDS : probes;
}

/* A row that the outer loop will pass over gets an empty probe, so that a few active rows search quickly. */
static void drop_idle_probes(Program *program, Statement *outer, Expressions probes)
{
    Chain chain = chain_of(program, outer->body);
    Effects effects = statement_effects(program, outer);
    EACH (Expression *, conjunct, chain.conjuncts) {
        Expression *test = expand_lets(program, conjunct, chain.lets);
        test = test != NULL && !has_checks(test) ? speculative(program, test, outer->locals.items[0], false) : NULL;
        if (test != NULL && !effects_disturb(effects, expression_effects(program, test)))
            probes.items[0] = make_select(program, test, probes.items[0], make_float(program, INFINITY));
    }
}

static bool is_self_join(Program *program, const Statement *outer, const Statement *loop, Expressions probes,
                         Expressions keys)
{
    Block renamed = {0};
    EACH (Expression *, key, keys)
        add_statement(program, &renamed, STATEMENT_EVALUATE, OPERANDS(clone_expression(program, key)));
    substitute(program, renamed, loop->locals.items[0], make_local(program, outer->locals.items[0]));
    EACH (Statement *, key, renamed)
        if (!expression_equal(program, probes.items[key_index], key->operands.items[0]))
            return false;
    return outer->table == loop->table;
}

/* The conjunct `a < b` on the two rows, or NULL. */
static Expression *find_half(Program *program, const Statement *outer, const Statement *loop)
{
    Chain chain = chain_of(program, loop->body);
    EACH (Expression *, test, chain.conjuncts) {
        size_t lower = is_operation(test, OP_GREATER);
        if ((lower == 1 || is_operation(test, OP_LESS)) &&
            is_local(test->operands.items[lower], outer->locals.items[0]) &&
            is_local(test->operands.items[1 - lower], loop->locals.items[0]))
            return test;
    }
    return NULL;
}

static bool can_run_on_pairs(Program *program, const Statement *outer, Statement *loop)
{
    Block rest = chain_of(program, outer->body).rest;
    if (loop->table == NULL || rest.count != 1 || rest.items[0] != loop)
        return false;
    Statement whole = *loop;
    replace_statement(loop, whole.body);
    Block flat = clone_block(program, outer->body);
    *loop = whole;
    simplify_block(program, &flat);
    return ignores_order(program, flat);
}

const char *search_in_bulk(Program *program, Statement *outer, Statement *loop, Index *index, const Search *search,
                           Expressions probes)
{
    bool on_pairs = can_run_on_pairs(program, outer, loop);
    if (!on_pairs)
        drop_idle_probes(program, outer, probes);
    Expression *half = on_pairs ? find_half(program, outer, loop) : NULL;
    bool is_among = is_self_join(program, outer, loop, probes, search->key) && (!on_pairs || half != NULL);
    Block block = {0};
    Expression *count = make_int(program, 0);
    if (!is_among) {
        index->probes = key_table(program, index, "probes", outer->table->most_rows);
        count = add_fill(program, &block, outer, index->probes, probes);
    }
    index->is_joined = !on_pairs || !is_among;
    Statement *joined =
        add_indexed(program, &block, on_pairs ? STATEMENT_PAIRS : STATEMENT_APPROACH, index, OPERANDS(count));
    if (on_pairs) {
        if (is_among)
            *half = *make_bool(program, true);
        PUSH(program->arena, joined->locals, outer->locals.items[0]);
        PUSH(program->arena, joined->locals, loop->locals.items[0]);
        replace_statement(loop, loop->body);
        joined->body = outer->body;
    } else {
        turn_into_search(program, loop, STATEMENT_NEAR, index, OPERANDS(make_local(program, outer->locals.items[0])));
        joined->body = block_of(program, arena_copy(program->arena, outer, sizeof *outer));
    }
    replace_statement(outer, block);
    return on_pairs ? "the body cannot notice order, so it runs on pairs as they are found"
                    : "all rows search at once, and get their matches in order";
}
