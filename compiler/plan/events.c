/* Leaves out each event and channel that nobody reads or nobody emits, and all that then has nothing to do. */
#include "plan/passes.h"

typedef struct Uses {
    bool is_emitted, is_read;
} Uses;

/* A rule's cursor needs the count, but is not itself a reason to keep the event. */
static void forget_idle_readers(Program *program, List *list)
{
    size_t kept = 0;
    EACH (Reader, reader, list->readers) {
        bool is_reading = false;
        Block statements = statements_in(program, reader.rule->body);
        EACH (Statement *, statement, statements)
            is_reading |= statement->list == list && statement->kind != STATEMENT_EMIT;
        if (is_reading)
            list->readers.items[kept++] = reader;
        else
            reader.cursor->constant = make_int(program, 0);
    }
    list->readers.count = kept;
    list->carries &= kept > 0;
}

static Uses *find_uses(Program *program)
{
    Uses *by_id = NEW_ARRAY(program->arena, Uses, program->id_count);
    EACH (Function *, function, program->functions) {
        Block statements = statements_in(program, function->body);
        EACH (Statement *, statement, statements)
            if (statement->list != NULL)
                *(statement->kind == STATEMENT_EMIT ? &by_id[statement->list->id].is_emitted
                                                    : &by_id[statement->list->id].is_read) = true;
    }
    return by_id;
}

static void remove_uses(Program *program, Set pruned)
{
    if (pruned.count == 0)
        return;
    EACH (Function *, function, program->functions) {
        Block statements = statements_in(program, function->body);
        EACH (Statement *, statement, statements)
            if (statement->list != NULL && set_has(pruned, statement->list->id))
                replace_statement(statement, (Block){0});
        Expressions expressions = expressions_in(program, function->body);
        EACH (Expression *, expression, expressions)
            if (expression->kind == EXPRESSION_COUNT && set_has(pruned, expression->list->id))
                *expression = *make_int(program, 0);
    }
}

static bool prune_once(Program *program)
{
    const Uses *by_id = find_uses(program);
    Numbers pruned = {0};
    Lists kept = {0};
    EACH (List *, list, program->lists) {
        Uses uses = by_id[list->id];
        forget_idle_readers(program, list);
        if (list->is_export || (uses.is_emitted && (uses.is_read || list->only_counts))) {
            PUSH(program->arena, kept, list);
            continue;
        }
        EACH (Reader, reader, list->readers)
            reader.cursor->constant = make_int(program, 0);
        list->carries = false;
        if (!list->is_fused && (list->kind != LIST_EVENT || list->log == NULL))
            add_note(program, NULL, "`%s` of %s is left out: nothing %s it", list->name, list->layer,
                     uses.is_emitted ? "reads" : "emits");
        PUSH(program->arena, pruned, list->id);
    }
    program->lists = kept;
    remove_uses(program, set_from(pruned));
    return pruned.count > 0;
}

void prune_events(Program *program)
{
    while (prune_once(program))
        tidy_program(program);
}
