/* Copying nodes, which pairs the locals and labels of a tree with those of its copy. */
#include "ir/build.h"
#include "ir/walk.h"

typedef struct Pairing {
    Program *program;
    Locals locals;
    VECTOR(Label *) labels;
} Pairing;

static void pair_local(Pairing *pairing, Local *local, Local *other)
{
    local->copy = other;
    PUSH(pairing->program->arena, pairing->locals, local);
}

static void pair_label(Pairing *pairing, Label *label, Label *other)
{
    label->copy = other;
    PUSH(pairing->program->arena, pairing->labels, label);
}

static void unpair(const Pairing *pairing)
{
    EACH (Local *, local, pairing->locals)
        local->copy = NULL;
    EACH (Label *, label, pairing->labels)
        label->copy = NULL;
}

static Local *paired_local(Local *local)
{
    return local->copy != NULL ? local->copy : local;
}

static Label *paired_label(Label *label)
{
    return label != NULL && label->copy != NULL ? label->copy : label;
}

static bool declares_label(const Statement *statement)
{
    return statement->label != NULL && (statement->kind == STATEMENT_BLOCK || statement->kind == STATEMENT_QUERY);
}

static Block copy_block(Pairing *pairing, Block block);
static Expression *copy_expression(Pairing *pairing, Expression *expression);

static Expressions copy_operands(Pairing *pairing, Expressions operands)
{
    Expressions copies = {0};
    EACH (Expression *, operand, operands)
        PUSH(pairing->program->arena, copies, copy_expression(pairing, operand));
    return copies;
}

static Expression *copy_expression(Pairing *pairing, Expression *expression)
{
    if (is_constant(expression))
        return expression;
    Expression *copy = arena_copy(pairing->program->arena, expression, sizeof *expression);
    if (expression->kind == EXPRESSION_LOCAL)
        copy->local = paired_local(expression->local);
    if (expression->kind == EXPRESSION_BLOCK)
        copy->block = copy_block(pairing, expression->block);
    copy->operands = copy_operands(pairing, expression->operands);
    return copy;
}

static Statement *copy_statement(Pairing *pairing, const Statement *statement)
{
    Program *program = pairing->program;
    Statement *copy = arena_copy(program->arena, statement, sizeof *statement);
    copy->locals = (Locals){0};
    EACH (Local *, local, statement->locals) {
        Local *twin = local_new(program, local->name, local->type);
        twin->is_mutable = local->is_mutable;
        twin->is_temporary = local->is_temporary;
        twin->is_varying = local->is_varying;
        pair_local(pairing, local, twin);
        PUSH(program->arena, copy->locals, twin);
    }
    if (declares_label(statement))
        pair_label(pairing, statement->label, label_new(program, statement->label->name));
    copy->label = paired_label(statement->label);
    copy->otherwise = copy_block(pairing, statement->otherwise);
    copy->operands = copy_operands(pairing, statement->operands);
    copy->body = copy_block(pairing, statement->body);
    return copy;
}

static Block copy_block(Pairing *pairing, Block block)
{
    Block copies = {0};
    EACH (Statement *, statement, block)
        PUSH(pairing->program->arena, copies, copy_statement(pairing, statement));
    return copies;
}

Block clone_block(Program *program, Block block)
{
    Pairing pairing = {.program = program};
    Block copies = copy_block(&pairing, block);
    unpair(&pairing);
    return copies;
}

Expression *clone_expression(Program *program, Expression *expression)
{
    Pairing pairing = {.program = program};
    Expression *copy = copy_expression(&pairing, expression);
    unpair(&pairing);
    return copy;
}
