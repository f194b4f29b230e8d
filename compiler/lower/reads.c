#include "lower/reads.h"

#include "ir/build.h"
#include "ir/effects.h"
#include "ir/walk.h"

typedef struct Reading {
    Program *program;
    bool only_kept; /* a restart sets everything else before it reads it */
    bool *has_grown;
} Reading;

static void read_function(const Reading *reading, Function *function);

static void read_expression(const Reading *reading, const Expression *expression)
{
    Program *program = reading->program;
    if (expression->kind == EXPRESSION_COLUMN && (!reading->only_kept || expression->column->field->is_keep)) {
        *reading->has_grown |= !expression->column->is_read;
        expression->column->is_read = true;
    }
    if (expression->kind == EXPRESSION_CALL)
        read_function(reading, expression->function);
    program->reads_ticks |= is_operation(expression, OP_TICKS);
    program->reads_random |= is_operation(expression, OP_RANDOM);
    EACH (Expression *, operand, expression->operands)
        read_expression(reading, operand);
}

/* What finds a place is read, and the place itself is not. */
static void read_place(const Reading *reading, const Expression *place)
{
    bool is_path = place->kind == EXPRESSION_MEMBER || place->kind == EXPRESSION_ELEMENT;
    EACH (Expression *, operand, place->operands)
        (is_path && operand_index == 0 ? read_place : read_expression)(reading, operand);
}

/* `moves += 1` tells the game nothing. If that counted, a score that is only shown would make every state new. */
static bool only_counts(Program *program, Expression *place, const Expression *value)
{
    return (is_operation(value, OP_ADD) || is_operation(value, OP_SUBTRACT)) && is_constant(value->operands.items[1]) &&
           expression_equal(program, place, value->operands.items[0]);
}

/* Nor does `moved_at = ticks()`, until something is found to read `moved_at`. */
static bool is_only_shown(const Reading *reading, Expression *place, const Expression *value)
{
    const Expression *root = place_root(place);
    if (reading->only_kept || root->kind != EXPRESSION_COLUMN || root->column->is_read)
        return false;
    const Column *column = root->column;
    return column->field != NULL && !column->field->is_hidden &&
           (column->table == NULL || column->table->index == NULL) && is_droppable(reading->program, value);
}

static void read_block(const Reading *reading, Block block)
{
    EACH (Statement *, statement, block) {
        Expression **operands = statement->operands.items;
        bool assigns = statement->kind == STATEMENT_ASSIGN;
        if (assigns)
            read_place(reading, operands[0]);
        if (assigns && (only_counts(reading->program, operands[0], operands[1]) ||
                        is_only_shown(reading, operands[0], operands[1])))
            continue;
        for (size_t at = assigns ? 1 : 0; at < statement->operands.count; at++)
            read_expression(reading, operands[at]);
        read_block(reading, statement->body);
        read_block(reading, statement->otherwise);
    }
}

static void read_function(const Reading *reading, Function *function)
{
    if (function->is_marked)
        return;
    function->is_marked = true;
    read_block(reading, function->body);
}

static void read_each(const Reading *reading, Functions functions)
{
    EACH (Function *, function, functions)
        read_function(reading, function);
}

static void forget_visits(const Program *program)
{
    EACH (Function *, function, program->functions)
        function->is_marked = false;
}

static bool is_latch_read(const Input *input, Latch latch)
{
    return input->latches[latch] != NULL && input->latches[latch]->columns[0]->is_read;
}

/* Returns whether it found a column that was not known to be read. */
static bool read_tick(Program *program)
{
    bool has_grown = false;
    Reading reading = {program, false, &has_grown};
    EACH (Turn *, turn, program->tick) {
        read_function(&reading, turn->function);
        read_each(&reading, turn->during);
        read_each(&reading, turn->pauses);
    }
    forget_visits(program);
    reading.only_kept = true;
    if (program->can_restart)
        read_function(&reading, program->set_up);
    forget_visits(program);
    return has_grown;
}

void mark_lasting_reads(Program *program)
{
    const Input *input = &program->input;
    bool has_grown = true;
    Reading reading = {program, false, &has_grown};
    read_each(&reading, program->goals);
    read_each(&reading, program->always);
    bool is_judged[LATCH_COUNT];
    for (Latch latch = LATCH_DOWN; latch < LATCH_COUNT; latch++)
        is_judged[latch] = is_latch_read(input, latch);
    while (has_grown)
        has_grown = read_tick(program);

    /* A tick latches its own input. All that it takes from the tick before is which buttons were down. */
    is_judged[LATCH_DOWN] |= is_latch_read(input, LATCH_WAS_DOWN);
    for (Latch latch = LATCH_DOWN; latch < LATCH_COUNT; latch++)
        if (input->latches[latch] != NULL)
            input->latches[latch]->columns[0]->is_read = is_judged[latch];
}
