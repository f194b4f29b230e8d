#include "ir/fold.h"

#include "ir/build.h"
#include "ir/evaluate.h"
#include "ir/vectors.h"

Expression *constant_item(Program *program, const Expression *constant, size_t number)
{
    if (constant->constant.items.count > 0)
        return constant->constant.items.items[number];
    const Type *type = constant->type;
    return make_zero(program, type->kind == TYPE_STRUCT ? type->members.items[number].type : type->element);
}

static bool all_constant(Expressions operands)
{
    EACH (Expression *, operand, operands)
        if (!is_constant(operand))
            return false;
    return operands.count > 0;
}

static bool involves_vectors(const Expression *expression)
{
    return expression->type->kind == TYPE_VECTOR || expression->operands.items[0]->type->kind == TYPE_VECTOR;
}

static Expression *fold_vectors(Program *program, Expression *expression)
{
    Parts operands[MOST_VECTOR_OPERANDS];
    Block unused = {0};
    EACH (Expression *, operand, expression->operands)
        operands[operand_index] = split_vector(program, operand);
    Parts result = expand_operation(program, &unused, expression, operands);
    Expression *joined = join_vector(program, expression->type, result);
    return is_constant(joined) ? joined : expression;
}

static Expression *fold_logic(Program *program, Expression *expression)
{
    Expression **operands = expression->operands.items;
    Expression *left = operands[0];
    switch (expression->operation) {
    case OP_NOT:
        return is_operation(left, OP_NOT) ? left->operands.items[0] : expression;
    case OP_AND:
    case OP_OR: {
        bool neutral = expression->operation == OP_AND;
        if (is_constant(left))
            return is_whole(left, neutral) ? operands[1] : left;
        return is_whole(operands[1], neutral) ? left : expression;
    }
    case OP_SELECT:
        if (is_constant(left))
            return operands[left->constant.integer != 0 ? 1 : 2];
        if (expression->type->kind == TYPE_BOOL && is_constant(operands[1]) && is_constant(operands[2]) &&
            operands[1]->constant.integer != operands[2]->constant.integer)
            return is_whole(operands[1], 1) ? left : make_not(program, left);
        return expression;
    default:
        return expression;
    }
}

/* x - 0 is x even for a negative zero, which x + 0 is not. */
static bool is_float(const Expression *expression, float value)
{
    return is_constant(expression) && expression->type->kind == TYPE_FLOAT &&
           same_bits(expression->constant.real, value);
}

static Expression *fold_arithmetic(Expression *expression)
{
    Expression *left = expression->operands.items[0];
    Expression *right = expression->operands.items[1];
    if (expression->form == FORM_FAILS)
        return expression;
    switch (expression->operation) {
    case OP_ADD:
        return is_whole(right, 0) ? left : is_whole(left, 0) ? right : expression;
    case OP_SUBTRACT:
        return is_whole(right, 0) || is_float(right, 0.0F) ? left : expression;
    case OP_MULTIPLY:
        if (is_whole(left, 1) || is_float(left, 1.0F))
            return right;
        return is_whole(right, 1) || is_float(right, 1.0F) ? left : expression;
    default:
        return is_whole(right, 1) ? left : expression;
    }
}

static Expression *fold_equality(Program *program, Expression *expression)
{
    Expression *sides[2] = {expression->operands.items[0], expression->operands.items[1]};
    if (!is_operation(sides[0], OP_FROM_LITERAL) && !is_operation(sides[1], OP_FROM_LITERAL))
        return expression;
    for (size_t side = 0; side < 2; side++) {
        if (!is_constant(sides[side]) && !is_operation(sides[side], OP_FROM_LITERAL))
            return expression;
        sides[side] = make_operation(program, OP_TO_LITERAL, &type_literal, OPERANDS(sides[side]));
    }
    return make_test(program, OP_EQUAL, sides[0], sides[1]);
}

static Expression *fold_identity(Program *program, Expression *expression)
{
    Expression *first = expression->operands.items[0];
    switch (expression->operation) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIV:
        return fold_arithmetic(expression);
    case OP_EQUAL:
        return fold_equality(program, expression);
    case OP_ROLE:
    case OP_ROW:
        return is_operation(first, OP_ENTITY) ? first->operands.items[expression->operation == OP_ROW] : expression;
    case OP_PART:
        if (!is_operation(first, OP_ENTITY) || !is_constant(first->operands.items[0]))
            return expression;
        return make_entity(
            program,
            (uint32_t)(first->operands.items[0]->constant.integer + expression->operands.items[1]->constant.integer),
            first->operands.items[1]);
    case OP_TO_LITERAL:
        if (is_operation(first, OP_SELECT)) {
            Expression **choice = first->operands.items;
            return make_select(program, choice[0],
                               make_operation(program, OP_TO_LITERAL, &type_literal, OPERANDS(choice[1])),
                               make_operation(program, OP_TO_LITERAL, &type_literal, OPERANDS(choice[2])));
        }
        return is_operation(first, OP_FROM_LITERAL) ? first->operands.items[0] : expression;
    default:
        return fold_logic(program, expression);
    }
}

static Expression *fold_operation(Program *program, Expression *expression)
{
    if (expression->operands.count == 0)
        return expression;
    if (expression->operation != OP_SELECT && expression->operation != OP_RANDOM &&
        all_constant(expression->operands)) {
        if (involves_vectors(expression))
            return fold_vectors(program, expression);
        const char *problem = NULL;
        Expression *value = evaluate(program, expression, &problem);
        if (value != NULL)
            return value;
    }
    return fold_identity(program, expression);
}

Expression *fold(Program *program, Expression *expression)
{
    Expression **operands = expression->operands.items;
    switch (expression->kind) {
    case EXPRESSION_OPERATION:
        return fold_operation(program, expression);
    case EXPRESSION_MAKE: {
        if (expression->operands.count > 0 && !all_constant(expression->operands))
            return expression;
        Expression *constant = make_zero(program, expression->type);
        constant->constant.items = expression->operands;
        return constant;
    }
    case EXPRESSION_MEMBER:
        return is_constant(operands[0]) ? constant_item(program, operands[0], expression->number) : expression;
    case EXPRESSION_ELEMENT:
        if (!all_constant(expression->operands) ||
            (uint32_t)operands[1]->constant.integer >= (uint32_t)operands[0]->type->length)
            return expression;
        return constant_item(program, operands[0], (size_t)operands[1]->constant.integer);
    default:
        return expression;
    }
}

const char *fold_problem(Program *program, const Expression *expression)
{
    const char *problem = NULL;
    if (expression->kind == EXPRESSION_OPERATION && all_constant(expression->operands) && !involves_vectors(expression))
        evaluate(program, expression, &problem);
    return problem;
}
