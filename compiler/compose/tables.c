/* How many rows each table needs, from what the reachable code does to it. */
#include "compose/composer.h"

enum { DEFAULT_CAPACITY = 256, USUAL_ROW_BITS = 24 };

static void note_uses(Program *program, const Function *function)
{
    Block statements = statements_in(program, function->body);
    EACH (Statement *, statement, statements) {
        if (statement->kind == STATEMENT_SPAWN && statement->site != NULL)
            statement->table->is_spawned = true;
        if (statement->kind == STATEMENT_DESPAWN)
            EACH (uint32_t, role, statement->operands.items[0]->roles)
                role_table(program, role)->is_despawned = true;
        Expression *value = statement->operands.count == 1 ? statement->operands.items[0] : NULL;
        program->can_restart |= value != NULL && is_operation(value, OP_RESTART);
        program->can_checkpoint |=
            value != NULL && (is_operation(value, OP_CHECKPOINT) || is_operation(value, OP_REWIND));
    }
}

static void size_table(Composer *composer, Table *table)
{
    int32_t named = (int32_t)table->named.count;
    if (table->declared_capacity >= 0 && table->declared_capacity < named)
        report_error(composer->diagnostics, table->capacity_span,
                     "the capacity of `%s` is %d, but it has %d named entities", table->name, table->declared_capacity,
                     named);
    if (!table->is_spawned)
        table->capacity = named;
    else if (table->declared_capacity >= 0)
        table->capacity = table->declared_capacity;
    else
        table->capacity = named > DEFAULT_CAPACITY ? named + DEFAULT_CAPACITY : DEFAULT_CAPACITY;
    /* A full table can be cleared and filled again before its gaps close. */
    table->most_rows = table->capacity * (table->is_spawned && table->is_despawned ? 2 : 1);
    const Program *program = composer->program;
    bool outlasts_flow = composer->with_tests && (program->can_restart || program->can_checkpoint);
    bool is_uncertain = false;
    for (size_t part = 0; part < table->parts.count; part++)
        is_uncertain |= set_has(composer->uncertain_roles, table->first_role + (uint32_t)part);
    table->can_vanish = table->is_despawned || outlasts_flow || is_uncertain;
}

static Span capacity_span(const Table *table)
{
    return table->capacity_span.start != 0 ? table->capacity_span : table->span;
}

/* The rows at the very top of a role's range stand for entities that are gone. */
static void check_sizes(Composer *composer)
{
    Program *program = composer->program;
    EACH (Table *, table, program->tables) {
        int64_t numbers = (INT64_C(1) << program->row_bits) - 1 - (int64_t)table->named.count;
        if (table->most_rows > numbers)
            report_error(composer->diagnostics, capacity_span(table),
                         "with %zu kinds and parts, the capacity of `%s` may be at most %lld", program->roles.count,
                         table->name, (long long)(numbers / (table->most_rows / table->capacity)));
    }
}

void size_tables(Composer *composer)
{
    Program *program = composer->program;
    EACH (Function *, function, program->functions)
        note_uses(program, function);
    EACH (Table *, table, program->tables)
        size_table(composer, table);
    program->row_bits = USUAL_ROW_BITS;
    while (program->roles.count > (size_t)1 << (31 - program->row_bits))
        program->row_bits--;
    check_sizes(composer);
}

/* In a double, since the product of several limits does not fit an integer. */
typedef struct Tally {
    double total, largest;
    const char *name; /* of the largest share */
    Span span;
} Tally;

static void add_share(Tally *tally, double bytes, const char *name, Span span)
{
    tally->total += bytes;
    if (bytes > tally->largest && span.start != 0)
        *tally = (Tally){tally->total, bytes, name, span};
}

void check_state_size(Composer *composer)
{
    const Program *program = composer->program;
    int32_t text = program->text_capacity;
    double copies = program->can_checkpoint ? program->checkpoint_capacity + 2 : 1;
    Tally tally = {0};
    EACH (const Table *, table, program->tables) {
        double row = 0;
        EACH (const Column *, column, table->columns)
            row += (double)type_bytes(column->type, text);
        add_share(&tally, row * table->most_rows * copies, table->name, capacity_span(table));
    }
    EACH (const Field *, variable, program->variables)
        add_share(&tally,
                  (double)type_bytes(variable->columns[0]->type, text) * (double)type_component_count(variable->type) *
                      (variable->is_keep ? 1 : copies),
                  variable->name, variable->span);
    EACH (const List *, list, program->lists)
        add_share(&tally, (double)type_bytes(list->row, text) * list->capacity, list->name, list->span);
    if (tally.total <= LIMIT_STATE_MEGABYTES * 1048576.0)
        return;
    report_error(composer->diagnostics, tally.span,
                 "the game's state passes the limit of %d GiB, and `%s` takes the most", LIMIT_STATE_MEGABYTES / 1024,
                 tally.name);
    report_hint(composer->diagnostics, "lower a `capacity`, or the size of an array");
}
