/* Whether a body can notice the order of its rows. It cannot if all that it does is set places to constants, or move
 * them one way by constants, and it reads none of those places otherwise. Sums of mixed sign are left out, since
 * another order could overflow where the written one does not. */
#include "plan/keys.h"

typedef struct Update {
    uint32_t id;
    int direction;      /* of a sum; 0 for a constant */
    Expression *amount; /* or the constant */
} Update;

typedef struct Updates {
    Program *program;
    VECTOR(Update) all;
    Block reads;
} Updates;

static void note_reads(Updates *updates, Expressions expressions)
{
    EACH (Expression *, expression, expressions)
        add_statement(updates->program, &updates->reads, STATEMENT_EVALUATE, OPERANDS(expression));
}

static bool note_update(Updates *updates, Expression *place, Expression *value)
{
    Program *program = updates->program;
    if (place->kind != EXPRESSION_LOCAL && place->kind != EXPRESSION_COLUMN)
        return false;
    Update update = {place->kind == EXPRESSION_LOCAL ? place->local->id : place->column->id, 0, value};
    if ((is_operation(value, OP_ADD) || is_operation(value, OP_SUBTRACT)) && place->type == &type_int &&
        expression_equal(program, place, value->operands.items[0])) {
        update.amount = value->operands.items[1];
        update.direction =
            is_constant(update.amount) && (update.amount->constant.integer > 0) == (value->operation == OP_ADD) ? 1
                                                                                                                : -1;
    }
    if (!is_constant(update.amount))
        return false;
    EACH (Update, other, updates->all)
        if (other.id == update.id &&
            (other.direction != update.direction ||
             (update.direction == 0 && !expression_equal(program, other.amount, update.amount))))
            return false;
    PUSH(program->arena, updates->all, update);
    note_reads(updates, place->operands);
    return true;
}

bool ignores_order(Program *program, Block body)
{
    Updates updates = {.program = program};
    Block statements = statements_in(program, body);
    EACH (Statement *, statement, statements) {
        StatementKind kind = statement->kind;
        if (kind == STATEMENT_ASSIGN &&
            note_update(&updates, statement->operands.items[0], statement->operands.items[1]))
            continue;
        if (kind != STATEMENT_LET && kind != STATEMENT_IF && kind != STATEMENT_COMMENT &&
            !(kind == STATEMENT_EMIT && statement->list->only_counts))
            return false;
        note_reads(&updates, statement->operands);
    }
    Effects reading = block_effects(program, updates.reads);
    EACH (Update, update, updates.all)
        if (set_has(reading.reads, update.id))
            return false;
    return effects_are_pure(reading);
}
