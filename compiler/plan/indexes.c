/* Gives each join a scan or an index, by its sizes.
 *
 * An index is filled before the outermost loop that leaves its keys alone, and kept until something changes them. If
 * the loop just around the search goes through a table, all its rows search at once; and if the body cannot notice
 * order, it runs on the pairs as they are found. */
#include "plan/indexes.h"

#include "ir/bounds.h"

enum {
    FEWEST_BOUNDED = 12,
    FEWEST_KEYS = 32,
    FEWEST_SEARCHES = 8,
    /* A scan in vectors is quick, and the spatial index is a lot of code. */
    LARGEST_SPATIAL_SCAN = 100000,
    /* A capacity that the author chose is likely to be used, as the default one is not. */
    LARGEST_DECLARED_SCAN = 12000,
    FEWEST_DECLARED = 100,
    LARGEST_EQUAL_SCAN = 4000,
    LARGEST_STILL_SCAN = 256,
    LARGE_JOIN = 1000000,
};

/* Puts statements before one, which moves. Returns where it now is. */
static Statement *put_before(Program *program, Statement *statement, Block before)
{
    Statement *moved = arena_copy(program->arena, statement, sizeof *statement);
    PUSH(program->arena, before, moved);
    replace_statement(statement, before);
    return moved;
}

static Statement *innermost_loop(Block path)
{
    for (size_t at = path.count; at-- > 0;)
        if (is_loop(path.items[at]))
            return path.items[at];
    return NULL;
}

static int64_t largest_scan(const Statement *loop, const Search *search)
{
    if (search->kind != INDEX_SPACE)
        return LARGEST_EQUAL_SCAN;
    bool is_declared = loop->table != NULL && loop->table->declared_capacity >= FEWEST_DECLARED;
    return is_declared ? LARGEST_DECLARED_SCAN : LARGEST_SPATIAL_SCAN;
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
    return bounded_product(searches, rows) > largest_scan(loop, search) ? NULL : "the join is small";
}

static void note_large_scan(const Planner *planner, const Statement *loop, const char *reason)
{
    int64_t tests = likely_turns(planner->program, loop);
    EACH (Statement *, around, planner->path)
        tests = is_loop(around) ? bounded_product(tests, likely_turns(planner->program, around)) : tests;
    bool is_large = tests >= LARGE_JOIN && innermost_loop(planner->path) != NULL;
    if (is_large || (reason != NULL && is_the_games(planner->program, planner->function)))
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
    if (reason != NULL && string_equal(search.by, "overlaps") && loop->table != NULL &&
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
    Index *index = index_for_loop(planner, loop, &search);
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

void choose_indexes(Program *program)
{
    Effects of_ticks = {0};
    EACH (Turn *, turn, program->tick)
        of_ticks.writes = set_union(program->arena, of_ticks.writes, function_effects(program, turn->function).writes);
    note_call_sites(program);
    EACH (Function *, function, program->functions) {
        size_t indexes = program->indexes.count;
        while (plan_block(&(Planner){.program = program, .function = function, .of_ticks = of_ticks}, function->body))
            continue;
        if (program->indexes.count > indexes)
            tidy_function(program, function);
    }
}
