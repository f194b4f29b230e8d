#include "lower/reads.h"

#include "ir/build.h"
#include "ir/walk.h"

typedef struct Reading {
    Program *program;
    bool only_kept; /* a restart sets everything else before it reads it */
} Reading;

static void read_function(const Reading *reading, Function *function);

static void read_expression(const Reading *reading, const Expression *expression)
{
    Program *program = reading->program;
    if (expression->kind == EXPRESSION_COLUMN && (!reading->only_kept || expression->column->field->is_keep))
        expression->column->is_read = true;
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

static void read_block(const Reading *reading, Block block)
{
    EACH (Statement *, statement, block) {
        Expression **operands = statement->operands.items;
        bool assigns = statement->kind == STATEMENT_ASSIGN;
        if (assigns)
            read_place(reading, operands[0]);
        if (assigns && only_counts(reading->program, operands[0], operands[1]))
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

/* A tick latches its own input. All that it takes from the tick before is which buttons were down. */
static void mark_latches(const Input *input)
{
    const Field *was_down = input->latches[LATCH_WAS_DOWN];
    bool looks_back = was_down != NULL && was_down->columns[0]->is_read;
    for (Latch latch = LATCH_DOWN; latch < LATCH_COUNT; latch++)
        if (input->latches[latch] != NULL)
            input->latches[latch]->columns[0]->is_read = latch == LATCH_DOWN && looks_back;
}

void mark_lasting_reads(Program *program)
{
    Reading reading = {program, false};
    EACH (Turn *, turn, program->tick) {
        read_function(&reading, turn->function);
        read_each(&reading, turn->during);
        read_each(&reading, turn->pauses);
    }
    read_each(&reading, program->goals);
    read_each(&reading, program->always);
    reading.only_kept = true;
    if (program->can_restart)
        read_function(&reading, program->set_up);
    mark_latches(&program->input);
    EACH (Function *, function, program->functions)
        function->is_marked = false;
}
