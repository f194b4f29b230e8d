/* Runs a query's body as its rows are found, with no second check, wherever the body cannot change the answer. */
#include "plan/passes.h"

#include "ir/rows.h"

#include <string.h>

enum { MOST_KEPT_IN_ORDER = 64 };

/* The loops around the row, outermost first. */
static bool find_sources(Program *program, Block block, const Statement *row, Block *sources)
{
    EACH (Statement *, statement, block) {
        size_t count = sources->count;
        if (is_loop(statement))
            PUSH(program->arena, *sources, statement);
        if (statement == row || find_sources(program, statement->body, row, sources))
            return true;
        sources->count = count;
    }
    return false;
}

/* A copy of what chooses the rows, without what streaming makes up for: the tests that a named entity lives, which it
 * repeats, and the length of the first table, which it reads only once. */
static Block choosing_part(Program *program, Statement *query, Block *sources)
{
    Statement *row = query_row(query);
    Statement whole = *row;
    row->body = row->otherwise = (Block){0};
    Block copy = clone_block(program, query->body);
    *row = whole;
    Block statements = statements_in(program, copy);
    EACH (Statement *, statement, statements) {
        if (statement->kind == STATEMENT_IF && statement->label == query->label && query->operands.count == 0)
            statement->operands.items[0] = make_bool(program, true);
        if (statement->kind == STATEMENT_ROW && statement->label == query->label)
            find_sources(program, copy, statement, sources);
    }
    if (sources->count > 0 && sources->items[0]->roles.count == 1)
        sources->items[0]->roles = (Set){0};
    return copy;
}

static const char *name_of(const Program *program, Set ids)
{
    EACH (Table *, table, program->tables) {
        EACH (Column *, column, table->columns)
            if (set_has(ids, column->id))
                return string_format(program->arena, "%s.%s", table->name, column->field->name);
        if (set_has(ids, table->rows_id) || set_has(ids, table->life_id))
            return string_format(program->arena, "which %s entities there are", table->name);
    }
    EACH (Field *, variable, program->variables)
        for (size_t at = 0; at < type_component_count(variable->type); at++)
            if (set_has(ids, variable->columns[at]->id))
                return variable->name;
    return "something";
}

/* Why the rows must be stored, or NULL. */
static const char *reason_to_store(Program *program, Statement *query)
{
    const Statement *row = query_row(query);
    if (!query->is_stored)
        return NULL;
    Block sources = {0};
    Block choosing = choosing_part(program, query, &sources);
    Effects choice = block_effects(program, choosing);
    Effects action = block_effects(program, row->body);
    if (!effects_are_pure(choice))
        return "choosing them has effects";
    if (query->operands.count > 0 && is_whole(query->operands.items[0], 1))
        return NULL;
    if (action.can_tick)
        return "the body runs ticks";
    Set changed = set_intersection(program->arena, action.writes, choice.reads);
    if (changed.count > 0 && sources.count == 1 && sources.items[0]->kind == STATEMENT_ENTITIES) {
        /* Each row is met once, so what the body does to its own row cannot matter to any other. */
        Block originals = {0};
        find_sources(program, query->body, row, &originals);
        Set read_beyond = effects_beyond(program, choosing, sources.items[0]->locals.items[0]).reads;
        Set written_beyond = effects_beyond(program, row->body, originals.items[0]->locals.items[0]).writes;
        changed = set_intersection(program->arena, changed, set_union(program->arena, read_beyond, written_beyond));
    }
    return changed.count > 0
               ? string_format(program->arena, "the body can change %s, which chooses them", name_of(program, changed))
               : NULL;
}

/* `explain` prints a rule's header just above its notes. */
static const char *name_of_query(Program *program, const Function *function, const Statement *query)
{
    const char *own = string_format(program->arena, " when %s", query->text);
    bool is_own = function->header != NULL && strstr(function->header, own) != NULL;
    return is_own ? "its query" : string_format(program->arena, "`%s`", query->text);
}

static void plan_query(Program *program, Function *function, Statement *query)
{
    const char *name = name_of_query(program, function, query);
    const Expression *limit = query->operands.count > 0 ? query->operands.items[0] : NULL;
    if (query_row(query)->operands.count > 0) {
        bool keeps_few = limit != NULL && is_constant(limit) && limit->constant.integer > 0 &&
                         limit->constant.integer <= MOST_KEPT_IN_ORDER;
        add_note(program, function,
                 keeps_few ? "%s keeps only the best rows so far, in order" : "%s stores and sorts its rows", name);
        int32_t rows = query->room;
        Block around = {0};
        store_query(program, query, keeps_few ? limit->constant.integer : 0);
        if (keeps_few && function->kind == FUNCTION_RULE && find_sources(program, function->body, query, &around) &&
            around.count == 0)
            guess_bar(program, function, query, rows);
        return;
    }
    const char *reason = reason_to_store(program, query);
    if (reason == NULL) {
        if (is_the_games(program, function))
            add_note(program, function, "%s stores no rows: nothing changes its answer as it runs", name);
        stream_query(program, query);
        return;
    }
    add_note(program, function, "%s stores up to %d rows and checks each again: %s", name, query->room, reason);
    store_query(program, query, 0);
}

void plan_rows(Program *program)
{
    EACH (Function *, function, program->functions)
        expand_queries(program, function, plan_query);
}
