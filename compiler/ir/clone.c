/* Copying and comparing nodes, which both pair the locals and labels of one tree with those of another. */
#include "ir/build.h"
#include "ir/evaluate.h"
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

static bool operands_equal(Program *program, Expressions left, Expressions right)
{
    if (left.count != right.count)
        return false;
    EACH (Expression *, operand, left)
        if (!expression_equal(program, operand, right.items[operand_index]))
            return false;
    return true;
}

static bool same_set(Set left, Set right)
{
    return left.count == right.count && set_covers(left, right);
}

static bool same_subject(Program *program, const Expression *left, const Expression *right)
{
    switch (left->kind) {
    case EXPRESSION_CONSTANT:
        return same_constant(program, left, right);
    case EXPRESSION_LOCAL:
        return paired_local(left->local) == right->local;
    case EXPRESSION_OPERATION:
        return left->operation == right->operation && left->form == right->form &&
               left->type->kind == right->type->kind;
    case EXPRESSION_CALL:
        return left->function == right->function;
    case EXPRESSION_FIELD:
        return left->access == right->access;
    case EXPRESSION_IS:
        return same_set(left->wanted, right->wanted);
    case EXPRESSION_ITEM:
    case EXPRESSION_COUNT:
        return left->list == right->list;
    case EXPRESSION_VARIABLE:
        return left->variable == right->variable;
    case EXPRESSION_BLOCK:
        return false;
    case EXPRESSION_COLUMN:
        return left->column == right->column;
    case EXPRESSION_ROWS:
    case EXPRESSION_LIVING:
    case EXPRESSION_ROOM:
        return left->table == right->table;
    default:
        return true;
    }
}

bool expression_equal(Program *program, const Expression *left, const Expression *right)
{
    return left->kind == right->kind && left->number == right->number && same_subject(program, left, right) &&
           operands_equal(program, left->operands, right->operands);
}

static bool blocks_match(Pairing *pairing, Block left, Block right);

static bool statements_match(Pairing *pairing, const Statement *left, const Statement *right)
{
    if (left->kind != right->kind || left->table != right->table || left->list != right->list ||
        left->index != right->index || left->action != right->action || left->locals.count != right->locals.count ||
        !same_set(left->roles, right->roles) || (left->label == NULL) != (right->label == NULL))
        return false;
    EACH (Local *, local, left->locals)
        pair_local(pairing, local, right->locals.items[local_index]);
    if (declares_label(left))
        pair_label(pairing, left->label, right->label);
    return paired_label(left->label) == right->label &&
           operands_equal(pairing->program, left->operands, right->operands) &&
           blocks_match(pairing, left->otherwise, right->otherwise) && blocks_match(pairing, left->body, right->body);
}

static bool blocks_match(Pairing *pairing, Block left, Block right)
{
    if (left.count != right.count)
        return false;
    EACH (Statement *, statement, left)
        if (!statements_match(pairing, statement, right.items[statement_index]))
            return false;
    return true;
}

bool block_equal(Program *program, Block left, Block right)
{
    Pairing pairing = {.program = program};
    bool equal = blocks_match(&pairing, left, right);
    unpair(&pairing);
    return equal;
}
