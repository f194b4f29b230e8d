#include "ir/vectors.h"

#include "ir/build.h"
#include "ir/walk.h"

Parts one_part(Expression *value)
{
    return (Parts){{value}, 1};
}

Parts split_vector(Program *program, Expression *value)
{
    if (value->type->kind != TYPE_VECTOR)
        return one_part(value);
    Parts parts = {.count = (size_t)value->type->length};
    for (size_t at = 0; at < parts.count; at++)
        parts.items[at] = value->kind == EXPRESSION_MAKE ? value->operands.items[at]
                                                         : make_member(program, clone_expression(program, value), at);
    return parts;
}

Expression *join_vector(Program *program, const Type *type, Parts parts)
{
    return type->kind == TYPE_VECTOR ? make_aggregate(program, type, expressions_of(parts.items, parts.count))
                                     : parts.items[0];
}

static Expression *repeatable(Program *program, Block *block, const char *name, Expression *value)
{
    return is_cheap(value) ? value : add_temporary(program, block, name, value);
}

static Expression *dot(Program *program, Parts left, Parts right, const Site *site)
{
    const Type *type = left.items[0]->type;
    Expression *total = NULL;
    EACH (Expression *, part, left) {
        Expression *other = clone_expression(program, right.items[part_index]);
        Expression *product = make_checked(program, OP_MULTIPLY, type, OPERANDS(part, other), site);
        total = total == NULL ? product : make_checked(program, OP_ADD, type, OPERANDS(total, product), site);
    }
    return total;
}

static Expression *length(Program *program, Block *block, Parts *vector)
{
    EACH (Expression *, part, *vector)
        vector->items[part_index] = repeatable(program, block, "side", part);
    return make_operation(program, OP_SQRT, &type_float, OPERANDS(dot(program, *vector, *vector, NULL)));
}

/* A vector of no length has no direction, and stays zero. */
static Parts normalize(Program *program, Block *block, Parts vector)
{
    Expression *size = add_temporary(program, block, "length", length(program, block, &vector));
    EACH (Expression *, part, vector) {
        Expression *has_length =
            make_test(program, OP_GREATER, clone_expression(program, size), make_float(program, 0));
        Expression *scaled = make_operation(program, OP_DIVIDE, &type_float,
                                            OPERANDS(clone_expression(program, part), clone_expression(program, size)));
        vector.items[part_index] = make_select(program, has_length, scaled, make_float(program, 0));
    }
    return vector;
}

static Expression *on_component(Program *program, const Expression *model, Operation operation, const Parts *operands,
                                size_t component)
{
    Expression *scalars[MOST_VECTOR_OPERANDS];
    for (size_t at = 0; at < model->operands.count; at++)
        scalars[at] = operands[at].items[component];
    return make_checked(program, operation, type_component(model->type), expressions_of(scalars, model->operands.count),
                        model->site);
}

static Expression *on_every_axis(Program *program, const Expression *model, Operation operation, const Parts *operands)
{
    Expression *all = make_bool(program, true);
    for (size_t axis = 0; axis < operands[0].count; axis++)
        all = make_test(program, OP_AND, all, on_component(program, model, operation, operands, axis));
    return all;
}

static Expression *within(Program *program, const Parts *operands)
{
    Expressions scalars = {0};
    for (size_t at = 0; at < 3; at++)
        EACH (Expression *, part, operands[at])
            PUSH(program->arena, scalars, part);
    return make_operation(program, OP_WITHIN, &type_bool, scalars);
}

Parts expand_operation(Program *program, Block *block, const Expression *model, Parts *operands)
{
    Parts result = {.count = type_component_count(model->type)};
    switch (model->operation) {
    case OP_DOT:
        return one_part(dot(program, operands[0], operands[1], model->site));
    case OP_LENGTH:
        return one_part(length(program, block, &operands[0]));
    case OP_NORMALIZE:
        return normalize(program, block, operands[0]);
    case OP_OVERLAPS:
        return one_part(on_every_axis(program, model, OP_OVERLAP, operands));
    case OP_EQUAL:
        return one_part(on_every_axis(program, model, OP_EQUAL, operands));
    case OP_WITHIN:
        return one_part(within(program, operands));
    case OP_REPEAT: {
        Expression *value = repeatable(program, block, "scale", operands[0].items[0]);
        for (size_t at = 0; at < result.count; at++)
            result.items[at] = clone_expression(program, value);
        return result;
    }
    default:
        for (size_t at = 0; at < result.count; at++)
            result.items[at] = on_component(program, model, model->operation, operands, at);
        return result;
    }
}
