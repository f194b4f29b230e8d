/* Loops whose turns are independent lose their branches, and their checks become flags that are tested afterwards. If
 * only the start of a body is like that, it gets a loop of its own. */
#include "plan/lanes.h"

#include "ir/bounds.h"

enum { FEWEST_TURNS = 8 };

/* A copy of the body without the test that the row lives, if it has one around it all. */
static Block living_body(Program *program, const Statement *loop, bool *skips_gaps)
{
    Block body = loop->body;
    const Statement *test = body.count == 1 ? body.items[0] : NULL;
    *skips_gaps = false;
    if (loop->table == NULL || test == NULL || test->kind != STATEMENT_IF || test->otherwise.count > 0)
        return body;
    Expressions conjuncts = conjuncts_of(program, test->operands.items[0]);
    if (!is_own_life_test(conjuncts.items[0], loop->locals.items[0]))
        return body;
    *skips_gaps = true;
    if (conjuncts.count == 1)
        return test->body;
    Block rest = {0};
    add_if(program, &rest, conjunction_of(program, expressions_of(conjuncts.items + 1, conjuncts.count - 1)))->body =
        test->body;
    return rest;
}

static bool is_inner(const Lanes *lanes, Expression *place)
{
    EACH (Local *, local, lanes->declared)
        if (is_local(place_root(place), local))
            return true;
    return false;
}

static bool have_one_root(Expression *left, Expression *right)
{
    left = place_root(left);
    right = place_root(right);
    if (left->kind != right->kind)
        return false;
    return left->kind == EXPRESSION_LOCAL ? left->local == right->local
                                          : left->kind == EXPRESSION_COLUMN && left->column == right->column;
}

/* A local or a var: one place, whichever the turn. */
static bool is_shared(const Expression *place)
{
    return place->kind == EXPRESSION_LOCAL || (place->kind == EXPRESSION_COLUMN && place->column->table == NULL);
}

/* The sums that the body assigns to a place. None, unless it does nothing else with it. */
static Expressions sums_into(Program *program, Block body, const Expression *place)
{
    size_t uses = 0;
    Expressions sums = {0};
    Expressions expressions = expressions_in(program, body);
    Block statements = statements_in(program, body);
    EACH (Expression *, expression, expressions)
        uses += is_shared(expression) && expression_equal(program, expression, place);
    EACH (Statement *, statement, statements) {
        if (statement->kind != STATEMENT_ASSIGN || !expression_equal(program, statement->operands.items[0], place))
            continue;
        Expression *value = statement->operands.items[1];
        if (!is_operation(value, OP_ADD) || !expression_equal(program, value->operands.items[0], place))
            return NO_OPERANDS;
        PUSH(program->arena, sums, value);
    }
    return uses == 2 * sums.count && place->type == &type_int ? sums : NO_OPERANDS;
}

/* Whether the lanes may add up their shares of a place apart. A local's sum must be known to fit. A var must only go
 * up, by a total that fits, so that one check after the loop fails if any inside it would have. */
static bool is_total(Program *program, const Statement *loop, Block body, const Expression *place)
{
    Expressions sums = sums_into(program, body, place);
    int64_t most = 0;
    EACH (Expression *, sum, sums) {
        const Expression *step = sum->operands.items[1];
        if (place->kind == EXPRESSION_LOCAL ? sum->site != NULL : !is_constant(step) || step->constant.integer < 0)
            return false;
        most += place->kind == EXPRESSION_LOCAL ? 0 : step->constant.integer;
    }
    if (place->kind != EXPRESSION_LOCAL &&
        (loop->table == NULL || bounded_product(most, loop->table->most_rows) > INT32_MAX))
        return false;
    return sums.count > 0;
}

/* Each turn must write only what no other turn touches. */
static bool is_independent(const Lanes *lanes, const Statement *loop, Block body)
{
    bool has_effect = lanes->despawned != NULL;
    if (has_effect && roles_table(lanes->program, lanes->victim->roles) != loop->table)
        return false;
    EACH (Held, held, lanes->held) {
        if (is_inner(lanes, held.place))
            continue;
        has_effect = true;
        if (is_shared(held.place) ? !is_total(lanes->program, loop, body, held.place)
                                  : !mentions(held.place, lanes->row))
            return false;
        EACH (Expression *, access, lanes->accesses)
            if (have_one_root(access, held.place) && !expression_equal(lanes->program, access, held.place))
                return false;
    }
    return has_effect;
}

/* A table's columns are padded, so its last vector runs past the end, and despawned rows are run like any other:
 * nothing reads what that writes. But checks, totals and references count only in the rows that live. */
static Expression *lanes_in_use(Lanes *lanes, const Statement *loop, bool skips_gaps)
{
    Program *program = lanes->program;
    Local *row = loop->locals.items[0];
    if (loop->table == NULL)
        return NULL;
    lanes->end = add_temporary(program, &lanes->before, "end", clone_expression(program, loop->operands.items[1]));
    Expression *in_use = make_test(program, OP_LESS, make_local(program, row), clone_expression(program, lanes->end));
    if (skips_gaps)
        in_use = make_test(
            program, OP_AND, in_use,
            make_operation(program, OP_ALIVE, &type_bool,
                           OPERANDS(make_entity(program, loop->table->first_role, make_local(program, row)))));
    return lanes_name(lanes, "in_use", in_use);
}

/* A total starts each turn at zero, and what the turn made of that is added to it. */
static void start_totals(Lanes *lanes, Block body)
{
    Program *program = lanes->program;
    Block statements = statements_in(program, body);
    EACH (Statement *, statement, statements) {
        Expression *place = statement->kind == STATEMENT_ASSIGN ? statement->operands.items[0] : NULL;
        bool is_new = place != NULL && is_shared(place) &&
                      (place->kind != EXPRESSION_LOCAL || set_has(lanes->effects.writes, place->local->id));
        EACH (Held, held, lanes->held)
            is_new = is_new && !expression_equal(program, held.place, place);
        if (is_new)
            PUSH(program->arena, lanes->held, (Held){place, make_zero(program, place->type)});
    }
}

static bool rewrite(Program *program, const Statement *loop, Block body, bool skips_gaps, Lanes *lanes)
{
    *lanes = (Lanes){.program = program, .row = loop->locals.items[0], .effects = block_effects(program, body)};
    lanes->predicate = lanes_in_use(lanes, loop, skips_gaps);
    start_totals(lanes, body);
    lanes_block(lanes, body);
    return !lanes->has_failed && is_independent(lanes, loop, body);
}

static bool is_candidate(Program *program, const Statement *loop)
{
    return loop->kind == STATEMENT_RANGE && loop->list == NULL && !loop->is_vector &&
           loop_turns(program, loop) >= FEWEST_TURNS;
}

bool can_vectorise(Program *program, const Statement *loop)
{
    Lanes lanes;
    bool skips_gaps = false;
    Block body = living_body(program, loop, &skips_gaps);
    return is_candidate(program, loop) && rewrite(program, loop, body, skips_gaps, &lanes);
}

/* A varying local that gathers a value from each turn. Returns what all its lanes come to. */
static Expression *gather_up(Lanes *lanes, const char *name, Operation operation, Expression *value)
{
    Program *program = lanes->program;
    Local *all = add_variable(program, &lanes->before, name, make_zero(program, value->type));
    all->is_varying = true;
    add_assign(program, &lanes->output, make_local(program, all),
               make_operation(program, operation, all->type, OPERANDS(make_local(program, all), value)));
    return make_operation(program, OP_ACROSS_LANES, all->type, OPERANDS(make_local(program, all)));
}

static void add_results(Lanes *lanes, Block body, Block *after)
{
    Program *program = lanes->program;
    EACH (Hazard, hazard, lanes->hazards) {
        Statement *report = add_if(program, after, gather_up(lanes, "failed", OP_OR, hazard.fails));
        add_statement(program, &report->body, STATEMENT_FAIL, OPERANDS(make_text(program, hazard.problem)))->site =
            hazard.site;
    }
    EACH (Held, held, lanes->held) {
        Expression *place = clone_expression(program, held.place);
        Expression *value = clone_expression(program, held.value);
        if (is_inner(lanes, place))
            continue;
        if (!is_shared(place)) {
            add_assign(program, &lanes->output, place, value);
            continue;
        }
        if (lanes->predicate != NULL)
            value = make_select(program, clone_expression(program, lanes->predicate), value, make_int(program, 0));
        Expression *sum =
            make_sum(program, clone_expression(program, place), gather_up(lanes, "totals", OP_ADD, value));
        Expressions sums = sums_into(program, body, place);
        EACH (Expression *, written, sums)
            sum->site = sum->site != NULL ? sum->site : written->site;
        add_assign(program, after, place, sum);
    }
    if (lanes->despawned != NULL)
        add_statement(program, &lanes->output, STATEMENT_DESPAWN,
                      OPERANDS(clone_expression(program, lanes->victim), lanes->despawned));
}

/* Arrays have no padding, so the loop as it was takes the turns that do not fill a vector. */
static void add_vector_loop(Lanes *lanes, Block *block, const Statement *loop, Block body)
{
    Program *program = lanes->program;
    Block after = {0};
    Expression *from = loop->operands.items[0];
    Expression *to = loop->table != NULL ? lanes->end : loop->operands.items[1];
    add_results(lanes, body, &after);
    if (loop->table == NULL) {
        from = add_temporary(program, block, "from", from);
        Expression *end = add_temporary(program, block, "to", to);
        to = add_temporary(program, block, "rest",
                           make_operation(program, OP_WHOLE_LANES, &type_int,
                                          OPERANDS(clone_expression(program, from), clone_expression(program, end))));
        add_range(program, &after, loop->locals.items[0], clone_expression(program, to), end)->body = loop->body;
    }
    Block vector = {0};
    Statement *turns = add_range(program, &vector, loop->locals.items[0], from, to);
    turns->body = lanes->output;
    turns->table = loop->table;
    turns->is_vector = true;
    add_block(program, block, lanes->before);
    add_block(program, block, clone_block(program, vector));
    add_block(program, block, after);
}

static bool can_split(Program *program, const Statement *loop, Block start, Block rest)
{
    EACH (Statement *, statement, start)
        EACH (Local *, local, statement->locals)
            if (block_mentions(rest, local))
                return false;
    const Local *row = loop->locals.items[0];
    /* The start would run for rows that the rest of an earlier turn despawns, and the rest would not for those that the
     * start despawns. */
    return loop->table != NULL && loop->table->index == NULL &&
           !set_has(block_effects(program, start).writes, loop->table->life_id) &&
           !set_has(effects_beyond(program, rest, row).writes, loop->table->life_id) &&
           rows_are_independent(program, start, row, rest, row);
}

/* The number of statements at the start that have a form with no branch. */
static size_t longest_start(Program *program, const Statement *loop, Block body)
{
    Lanes lanes = {.program = program, .row = loop->locals.items[0], .effects = block_effects(program, body)};
    size_t count = 0;
    lanes.predicate = lanes_in_use(&lanes, loop, false);
    start_totals(&lanes, body);
    for (; count < body.count; count++) {
        lanes_block(&lanes, block_from(body, count, count + 1));
        if (lanes.has_failed)
            break;
    }
    return count;
}

static void vectorise(Program *program, Function *function, Statement *loop)
{
    bool skips_gaps = false;
    Block body = living_body(program, loop, &skips_gaps);
    for (size_t count = longest_start(program, loop, body); count > 0; count--) {
        Block start = block_from(body, 0, count);
        Block rest = block_from(body, count, body.count);
        Lanes lanes;
        if ((rest.count > 0 && !can_split(program, loop, start, rest)) ||
            !rewrite(program, loop, start, skips_gaps, &lanes))
            continue;
        Block replacement = {0};
        add_vector_loop(&lanes, &replacement, loop, start);
        if (loop->table == NULL || loop->table->index == NULL)
            add_note(program, function, rest.count > 0 ? "%s runs in vectors, as far as it can" : "%s runs in vectors",
                     describe_loop(program, loop));
        if (rest.count > 0) {
            Statement *remainder = arena_copy(program->arena, loop, sizeof *loop);
            remainder->body = skips_gaps ? (Block){0} : rest;
            if (skips_gaps)
                add_if(program, &remainder->body,
                       conjuncts_of(program, loop->body.items[0]->operands.items[0]).items[0])
                    ->body = rest;
            PUSH(program->arena, replacement, remainder);
        }
        simplify_block(program, &replacement);
        replace_statement(loop, replacement);
        return;
    }
}

void vectorise_loops(Program *program)
{
    EACH (Function *, function, program->functions) {
        Block statements = is_cold(function) ? (Block){0} : statements_in(program, function->body);
        EACH (Statement *, statement, statements)
            if (is_candidate(program, statement))
                vectorise(program, function, statement);
    }
}
