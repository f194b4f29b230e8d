/* Gives each join a scan or an index, by its sizes.
 *
 * An index is filled before the outermost loop that leaves its keys alone, and kept until something changes them. If
 * the loop just around the search goes through a table, all its rows search at once; and if the body cannot notice
 * order, it runs on the pairs as they are found. */
#include "plan/keys.h"

#include "ir/bounds.h"

#include <math.h>

enum {
    FEWEST_BOUNDED = 12,
    FEWEST_KEYS = 32,
    FEWEST_SEARCHES = 8,
    /* A scan in vectors is quick, and the spatial index is a lot of code. */
    LARGEST_SPATIAL_SCAN = 100000,
    LARGEST_EQUAL_SCAN = 4000,
    LARGEST_STILL_SCAN = 256,
    FEWEST_BULK_PROBES = 64,
    GUESSED_TURNS = 64,
    LARGE_JOIN = 1000000,
};

enum { LOOKUP_HASH, LOOKUP_FIRST, LOOKUP_SHIFT };

typedef struct CallSite {
    Function *caller;
    Block loops;
} CallSite;
typedef VECTOR(CallSite) CallSites;

typedef struct Planner {
    Program *program;
    Function *function;
    Block path; /* the statements around the one being looked at */
    Block lets; /* in scope there */
    Effects of_ticks;
} Planner;

static int64_t likely_turns(Program *program, const Statement *loop)
{
    int64_t turns = loop_turns(program, loop);
    return loop->kind == STATEMENT_FOREVER ? 1 : turns == UNBOUNDED ? GUESSED_TURNS : turns;
}

static Effects effects_of_all(Program *program, Expressions expressions)
{
    Block block = {0};
    EACH (Expression *, expression, expressions)
        add_statement(program, &block, STATEMENT_EVALUATE, OPERANDS(expression));
    return block_effects(program, block);
}

/* How often the search can run between changes to its keys. Sets `outermost` to the last loop that makes none. */
static int64_t searches_within(Program *program, Function *function, Block path, Effects keys, Statement **outermost,
                               size_t depth)
{
    int64_t searches = 1;
    for (size_t at = path.count; at-- > 0;) {
        if (!is_loop(path.items[at]))
            continue;
        if (effects_disturb(statement_effects(program, path.items[at]), keys))
            return searches;
        searches = bounded_product(searches, likely_turns(program, path.items[at]));
        *outermost = path.items[at];
    }
    int64_t calls = 1;
    const CallSites *sites = function->pass_notes;
    bool is_steady = !effects_disturb(function_effects(program, function), keys);
    for (size_t at = 0; is_steady && depth < 3 && sites != NULL && at < sites->count; at++) {
        Statement *unused = NULL;
        int64_t here =
            searches_within(program, sites->items[at].caller, sites->items[at].loops, keys, &unused, depth + 1);
        calls = here > calls ? here : calls;
    }
    return bounded_product(searches, calls);
}

static Table *key_table(Program *program, Index *index, const char *name, int32_t rows)
{
    static const char *const edges[] = {"low_x", "low_y", "high_x", "high_y"};
    static const char *const parts[] = {[LOOKUP_HASH] = "hash", [LOOKUP_FIRST] = "first", [LOOKUP_SHIFT] = "shift"};
    Table *table = NEW(program->arena, Table);
    *table = (Table){.name = name, .index = index, .capacity = rows, .most_rows = rows};
    for (size_t at = 0; index->kind == INDEX_SPACE && at < COUNT_OF(edges); at++)
        column_new(program, table, edges[at], &type_float);
    for (size_t at = 0; index->kind == INDEX_LOOKUP && at < COUNT_OF(parts); at++)
        column_new(program, table, parts[at], &type_int);
    return table;
}

static int32_t most_rows(Program *program, const Statement *loop)
{
    int64_t rows = loop->table != NULL ? loop->table->most_rows : loop->list != NULL ? loop_turns(program, loop) : 0;
    EACH (uint32_t, role, loop->roles)
        rows += role_table(program, role)->most_rows;
    return (int32_t)rows;
}

/* A copy of the loop that stores the values for each of its rows. Returns their number. */
static Expression *add_fill(Program *program, Block *block, const Statement *loop, Table *table, Expressions values)
{
    Statement fill = {.kind = loop->kind, .locals = loop->locals, .roles = loop->roles, .table = table};
    Expression *place = make_local(program, loop->locals.items[0]);
    Expression *count = loop->list != NULL    ? make_count(program, loop->list)
                        : loop->table != NULL ? loop->operands.items[1]
                                              : NULL;
    if (count == NULL) {
        Expression *entity = place;
        count = place = make_local(program, add_variable(program, block, "place", make_int(program, 0)));
        add_assign(program, &fill.body, make_column(program, column_new(program, table, "entity", entity->type), place),
                   entity);
        fill.table = NULL;
    } else {
        PUSH(program->arena, fill.operands, make_int(program, 0));
        PUSH(program->arena, fill.operands, count);
    }
    EACH (Expression *, value, values)
        add_assign(program, &fill.body, make_column(program, table->columns.items[value_index], place), value);
    if (loop->kind == STATEMENT_ENTITIES)
        add_assign(program, &fill.body, place, make_sum(program, place, make_int(program, 1)));
    add_block(program, block, clone_block(program, block_of(program, &fill)));
    return clone_expression(program, count);
}

static Statement *add_indexed(Program *program, Block *block, StatementKind kind, Index *index, Expressions operands)
{
    Statement *statement = add_statement(program, block, kind, operands);
    statement->index = index;
    return statement;
}

/* Runs `fill` only when something that it reads has changed since the last time. */
static void add_when_stale(Program *program, Block *block, Index *index, Block fill)
{
    index->depends =
        set_difference(program->arena, block_effects(program, fill).reads, block_effects(program, fill).writes);
    /* A stored reference changes when the table that it refers to closes its gaps. */
    Expressions reads = expressions_in(program, fill);
    EACH (Expression *, read, reads)
        if (read->kind == EXPRESSION_COLUMN || read->kind == EXPRESSION_FIELD)
            EACH (uint32_t, role, read->roles)
                index->depends = set_union(program->arena, index->depends,
                                           set_of(program->arena, role_table(program, role)->rows_id));
    Field *fresh = hidden_variable(program, string_format(program->arena, "%s_is_fresh", index->name), &type_bool);
    fresh->is_keep = true;
    index->fresh = fresh->columns[0];
    add_assign(program, &fill, make_column(program, index->fresh, NULL), make_bool(program, true));
    add_if(program, block, make_not(program, make_column(program, index->fresh, NULL)))->body = fill;
}

static void add_refresh(Program *program, Block *block, Index *index, const Statement *loop, const Search *search)
{
    Block fill = {0};
    add_indexed(program, &fill, STATEMENT_BUILD, index,
                OPERANDS(add_fill(program, &fill, loop, index->keys, search->key)));
    if (loop->list != NULL)
        add_block(program, block, fill);
    else
        add_when_stale(program, block, index, fill);
}

/* Puts statements before one, which moves. Returns where it now is. */
static Statement *put_before(Program *program, Statement *statement, Block before)
{
    Statement *moved = arena_copy(program->arena, statement, sizeof *statement);
    PUSH(program->arena, before, moved);
    replace_statement(statement, before);
    return moved;
}

static void turn_into_search(Program *program, Statement *loop, StatementKind kind, Index *index, Expressions operands)
{
    Block search = {0};
    Statement *found = add_indexed(program, &search, kind, index, operands);
    Local *own = loop->locals.items[0];
    Local *place = loop->kind == STATEMENT_ENTITIES ? local_new(program, "place", &type_int) : own;
    PUSH(program->arena, found->locals, place);
    Block *body = &found->body;
    if (place != own)
        add_let(program, body, own, make_column(program, LAST(index->keys->columns), make_local(program, place)));
    /* The index holds all of an event's rows, and a rule sees only some. */
    if (loop->list != NULL && loop->list->carries)
        body = &add_if(program, body,
                       make_test(program, OP_GREATER_EQUAL, make_local(program, own), loop->operands.items[0]))
                    ->body;
    if (loop->list != NULL)
        body = &add_if(program, body, make_test(program, OP_LESS, make_local(program, own), loop->operands.items[1]))
                    ->body;
    add_block(program, body, loop->body);
    found->room = (int32_t)likely_turns(program, loop);
    *loop = *found;
}

/* The test for an empty chain stands apart, so that the loop around can make it for many rows at once. */
static void look_up(Program *program, Statement *loop, Index *index, Expression *hash)
{
    Column **columns = index->keys->columns.items;
    Expression *slot =
        make_operation(program, OP_SLOT, &type_int, OPERANDS(hash, make_column(program, columns[LOOKUP_SHIFT], NULL)));
    Block block = {0};
    Expression *first = add_temporary(program, &block, "first", make_column(program, columns[LOOKUP_FIRST], slot));
    turn_into_search(program, loop, STATEMENT_FIND, index, OPERANDS(first));
    add_if(program, &block,
           make_test(program, OP_GREATER_EQUAL, clone_expression(program, first), make_int(program, 0)))
        ->body = block_of(program, arena_copy(program->arena, loop, sizeof *loop));
    replace_statement(loop, block);
}

/* The probes as a function of the outer loop's row alone, if nothing in that loop changes them; else none. */
static Expressions bulk_probes(const Planner *planner, Statement *outer, const Search *search)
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
    EACH (Expression *, probe, probes)
        if (!expression_equal(program, probe, renamed.items[probe_index]->operands.items[0]))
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

static const char *search_in_bulk(Program *program, Statement *outer, Statement *loop, Index *index,
                                  const Search *search, Expressions probes)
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

static Index *new_index(const Planner *planner, const Statement *loop, const Search *search)
{
    Program *program = planner->program;
    Index *index = NEW(program->arena, Index);
    const char *rows = loop->table != NULL  ? loop->table->name
                       : loop->list != NULL ? loop->list->name
                                            : loop->locals.items[0]->name;
    *index = (Index){.kind = search->kind,
                     .name = string_format(program->arena, "index_of_%s_for_%s", rows, planner->function->name)};
    index->keys = key_table(program, index, "keys", most_rows(program, loop));
    PUSH(program->arena, program->indexes, index);
    return index;
}

/* Skips the scan of a table whose boxes never move when the probe misses the box around them all. */
static void add_bounds(const Planner *planner, Statement *loop, const Search *search)
{
    static const char *const edges[] = {"low_x", "low_y", "high_x", "high_y"};
    Program *program = planner->program;
    Index *index = NEW(program->arena, Index);
    *index = (Index){
        .kind = INDEX_BOUNDS,
        .name = string_format(program->arena, "bounds_of_%s_for_%s", loop->table->name, planner->function->name)};
    PUSH(program->arena, program->indexes, index);
    Block fill = {0};
    Block stores = {0};
    Statement widening = {.kind = STATEMENT_RANGE, .locals = loop->locals, .operands = loop->operands};
    Expressions tests = {0};
    for (size_t at = 0; at < COUNT_OF(edges); at++) {
        bool is_low = at < 2;
        Field *bound =
            hidden_variable(program, string_format(program->arena, "%s_%s", index->name, edges[at]), &type_float);
        bound->is_keep = true;
        Local *edge = add_variable(program, &fill, edges[at], make_float(program, is_low ? INFINITY : -INFINITY));
        add_assign(program, &widening.body, make_local(program, edge),
                   make_operation(program, is_low ? OP_MIN : OP_MAX, &type_float,
                                  OPERANDS(search->key.items[at], make_local(program, edge))));
        add_assign(program, &stores, make_column(program, bound->columns[0], NULL), make_local(program, edge));
        Expression *facing = clone_expression(program, search->probe.items[(at + 2) % 4]);
        PUSH(program->arena, tests,
             make_test(program, is_low ? OP_GREATER : OP_LESS, facing, make_column(program, bound->columns[0], NULL)));
    }
    add_block(program, &fill, clone_block(program, block_of(program, &widening)));
    add_block(program, &fill, stores);
    Block replacement = {0};
    add_when_stale(program, &replacement, index, fill);
    add_if(program, &replacement, conjunction_of(program, tests))->body =
        block_of(program, arena_copy(program->arena, loop, sizeof *loop));
    add_note(program, planner->function, "%s scans only if it meets the box around all the rows, which never move",
             describe_loop(program, loop));
    replace_statement(loop, replacement);
}

static Statement *innermost_loop(Block path)
{
    for (size_t at = path.count; at-- > 0;)
        if (is_loop(path.items[at]))
            return path.items[at];
    return NULL;
}

/* Why a scan is the better plan, or NULL. */
static const char *reason_to_scan(const Planner *planner, Statement *loop, const Search *search, int64_t searches,
                                  bool is_still)
{
    Program *program = planner->program;
    int64_t rows = likely_turns(program, loop);
    Effects action = block_effects(program, loop->body);
    if (rows < FEWEST_KEYS)
        return "there are few rows";
    if (effects_disturb(action, effects_of_all(program, search->key)) ||
        effects_disturb(action, effects_of_all(program, search->probe)))
        return "its body changes what it searches by";
    if (is_still && rows > (search->kind == INDEX_SPACE ? LARGEST_STILL_SCAN : 0))
        return NULL;
    if (searches < FEWEST_SEARCHES)
        return "what it searches by changes after too few searches";
    return bounded_product(searches, rows) > (search->kind == INDEX_SPACE ? LARGEST_SPATIAL_SCAN : LARGEST_EQUAL_SCAN)
               ? NULL
               : "the join is small";
}

static void note_large_scan(const Planner *planner, const Statement *loop, const char *reason)
{
    int64_t tests = likely_turns(planner->program, loop);
    EACH (Statement *, around, planner->path)
        tests = is_loop(around) ? bounded_product(tests, likely_turns(planner->program, around)) : tests;
    bool is_large = tests >= LARGE_JOIN && innermost_loop(planner->path) != NULL;
    if (is_large || reason != NULL)
        add_note(
            planner->program, planner->function, "%s scans%s: %s", describe_loop(planner->program, loop),
            is_large
                ? string_format(planner->program->arena, ", and is a LARGE JOIN of up to %lld tests", (long long)tests)
                : "",
            reason != NULL ? reason
                           : "no `==`, `overlaps` or `within` has its own row on one side and the rest on the other");
}

static bool is_searchable(const Statement *loop)
{
    if (loop->kind == STATEMENT_RANGE && loop->list != NULL)
        return loop->list->kind != LIST_SCRATCH;
    return loop->kind == STATEMENT_ENTITIES || (is_table_loop(loop) && loop->table->index == NULL);
}

/* Returns whether it gave the loop an index, which moves the statements around it. */
static bool plan_loop(const Planner *planner, Statement *loop)
{
    Program *program = planner->program;
    Search search;
    if (!find_search(program, loop, &search)) {
        note_large_scan(planner, loop, NULL);
        return false;
    }
    Statement header = {.kind = loop->kind, .roles = loop->roles, .operands = loop->operands};
    Effects keys = effects_of_all(program, search.key);
    keys.reads =
        set_below(set_union(program->arena, keys.reads, statement_effects(program, &header).reads), ID_FIRST_LOCAL);
    if (loop->list != NULL)
        keys.reads = set_union(program->arena, keys.reads, set_of(program->arena, loop->list->id));
    Statement *outermost = loop;
    int64_t searches =
        searches_within(program, planner->function, planner->path, keys, &outermost, loop->list != NULL ? 3 : 0);
    bool is_still = loop->list == NULL && !is_cold(planner->function) && !effects_disturb(planner->of_ticks, keys) &&
                    (loop->table == NULL || !loop->table->is_despawned);
    const char *reason = reason_to_scan(planner, loop, &search, searches, is_still);
    if (reason != NULL && search.kind == INDEX_SPACE && loop->table != NULL &&
        loop->table->capacity >= FEWEST_BOUNDED && !is_cold(planner->function) &&
        !effects_disturb(planner->of_ticks, effects_of_all(program, search.key)) &&
        !effects_disturb(block_effects(program, loop->body), effects_of_all(program, search.probe))) {
        add_bounds(planner, loop, &search);
        return true;
    }
    if (reason != NULL) {
        note_large_scan(planner, loop, reason);
        return false;
    }
    const char *described = describe_loop(program, loop);
    Index *index = new_index(planner, loop, &search);
    Block refresh = {0};
    add_refresh(program, &refresh, index, loop, &search);
    EACH (Expression *, conjunct, search.settled)
        *conjunct = *make_bool(program, true);
    Statement *outer = outermost != loop ? innermost_loop(planner->path) : NULL;
    Expressions probes = bulk_probes(planner, outer, &search);
    const char *how = "each search gets its matches in order";
    if (probes.count > 0)
        how = search_in_bulk(program, outer, loop, index, &search, probes);
    else if (search.kind == INDEX_LOOKUP)
        look_up(program, loop, index, search.probe.items[0]);
    else
        turn_into_search(program, loop, STATEMENT_FIND, index, search.probe);
    put_before(program, outermost, refresh);
    add_note(program, planner->function, "%s uses a %s index for `%s`, %s; %s", described,
             search.kind == INDEX_SPACE ? "spatial" : "hash", search.by,
             is_still ? "built once, since its rows never move" : "rebuilt when its rows have changed", how);
    return true;
}

static bool plan_block(Planner *planner, Block block)
{
    Arena *arena = planner->program->arena;
    size_t lets = planner->lets.count;
    EACH (Statement *, statement, block) {
        if (is_searchable(statement) && !statement->is_planned) {
            statement->is_planned = true;
            if (plan_loop(planner, statement))
                return true;
        }
        PUSH(arena, planner->path, statement);
        if (plan_block(planner, statement->body) || plan_block(planner, statement->otherwise))
            return true;
        planner->path.count--;
        if (statement->kind == STATEMENT_LET && !statement->locals.items[0]->is_mutable)
            PUSH(arena, planner->lets, statement);
    }
    planner->lets.count = lets;
    return false;
}

static void note_calls(Program *program, Function *caller, Block block, Block loops)
{
    EACH (Statement *, statement, block) {
        Statement alone = {.kind = STATEMENT_EVALUATE, .operands = statement->operands};
        Functions callees = callees_of(program, block_of(program, &alone));
        EACH (Function *, callee, callees) {
            if (callee->pass_notes == NULL)
                callee->pass_notes = NEW(program->arena, CallSites);
            PUSH(program->arena, *(CallSites *)callee->pass_notes, (CallSite){caller, loops});
        }
        Block inner = block_from(loops, 0, loops.count);
        if (is_loop(statement))
            PUSH(program->arena, inner, statement);
        note_calls(program, caller, statement->body, inner);
        note_calls(program, caller, statement->otherwise, loops);
    }
}

void choose_indexes(Program *program)
{
    Effects of_ticks = {0};
    EACH (Turn *, turn, program->tick)
        of_ticks.writes = set_union(program->arena, of_ticks.writes, function_effects(program, turn->function).writes);
    EACH (Function *, function, program->functions)
        function->pass_notes = NULL;
    EACH (Function *, function, program->functions)
        note_calls(program, function, function->body, (Block){0});
    EACH (Function *, function, program->functions) {
        size_t indexes = program->indexes.count;
        while (plan_block(&(Planner){.program = program, .function = function, .of_ticks = of_ticks}, function->body))
            continue;
        if (program->indexes.count > indexes)
            tidy_function(program, function);
    }
}

static void invalidate_in(Program *program, Block *block)
{
    Block result = {0};
    EACH (Statement *, statement, *block) {
        /* Calls see to their own writes. A vector loop has no room for a store, so it gets one before it. */
        bool is_write =
            statement->is_vector || statement->kind == STATEMENT_ASSIGN || statement->kind == STATEMENT_SPAWN;
        Set writes = is_write ? statement_effects(program, statement).writes : (Set){0};
        EACH (Index *, index, program->indexes)
            if (index->fresh != NULL && set_meets(writes, index->depends))
                add_assign(program, &result, make_column(program, index->fresh, NULL), make_bool(program, false));
        if (!statement->is_vector) {
            invalidate_in(program, &statement->body);
            invalidate_in(program, &statement->otherwise);
        }
        PUSH(program->arena, result, statement);
    }
    *block = result;
}

void invalidate_indexes(Program *program)
{
    for (size_t at = 0; program->indexes.count > 0 && at < program->functions.count; at++)
        invalidate_in(program, &program->functions.items[at]->body);
}
