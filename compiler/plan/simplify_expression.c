/* Folding that needs more than `fold` knows: the values of locals, the roles of entities and the plan of tables. */
#include "plan/passes.h"

#include "ir/fields.h"
#include "ir/fold.h"

static Expression *compare_entities(Program *program, Expression *test)
{
    Expression *left = test->operands.items[0];
    Expression *right = test->operands.items[1];
    if (left->type->is_optional || right->type->is_optional || left->roles.count == 0 || right->roles.count == 0)
        return test;
    if (test->operation == OP_EQUAL && !set_meets(left->roles, right->roles))
        return make_bool(program, false);
    if (LAST(left->roles) < right->roles.items[0] || LAST(right->roles) < left->roles.items[0])
        return make_test(program, test->operation, make_int(program, (int32_t)left->roles.items[0]),
                         make_int(program, (int32_t)right->roles.items[0]));
    if (is_operation(left, OP_ENTITY) && is_operation(right, OP_ENTITY) && left->roles.count == 1 &&
        right->roles.count == 1)
        return make_test(program, test->operation, left->operands.items[1], right->operands.items[1]);
    return test;
}

static Expression *simplify_operation(Program *program, Expression *expression)
{
    Expression **operands = expression->operands.items;
    Operation operation = expression->operation;
    if (operation >= OP_EQUAL && operation <= OP_GREATER_EQUAL && operands[0]->type->kind == TYPE_ENTITY)
        return compare_entities(program, expression);
    if ((operation == OP_AND || operation == OP_OR) && is_whole(operands[1], operation == OP_OR) &&
        is_droppable(program, operands[0]))
        return operands[1];
    if (operation == OP_AND && is_operation(operands[1], OP_AND))
        return conjunction_of(program, conjuncts_of(program, expression));
    if (operation == OP_AFTER && !has_checks(operands[0]))
        return operands[1];
    if (operation == OP_LIVE)
        expression->roles = set_intersection(program->arena, expression->roles, operands[0]->roles);
    return expression;
}

static Expression *simplify_is(Program *program, Expression *is)
{
    const Expression *entity = is->operands.items[0];
    if (!set_meets(entity->roles, is->wanted))
        return make_bool(program, false);
    return set_covers(is->wanted, entity->roles) && !entity->type->is_optional ? make_bool(program, true) : is;
}

/* As in `let fixed = true`. */
static Expression *constant_field(Expression *call)
{
    Block body = call->function->body;
    bool is_one_value =
        call->function->kind == FUNCTION_FIELD && body.count == 1 && body.items[0]->kind == STATEMENT_RETURN;
    return is_one_value && is_constant(body.items[0]->operands.items[0]) && !has_checks(call)
               ? body.items[0]->operands.items[0]
               : call;
}

/* A field that is folded to the same constant in every kind that the entity can be. */
static Expression *shared_constant(Program *program, Expression *field)
{
    Expression *shared = NULL;
    EACH (uint32_t, role, field->operands.items[0]->roles) {
        const Field *own = access_field(field->access, role);
        Expression *constant = own->computed == NULL ? own->columns[field->number]->constant : NULL;
        if (constant == NULL || constant->type != field->type ||
            (shared != NULL && !expression_equal(program, shared, constant)))
            return field;
        shared = constant;
    }
    return shared != NULL && is_droppable(program, field) ? clone_expression(program, shared) : field;
}

static Expression *simplify_node(Program *program, Expression *expression)
{
    Expression **operands = expression->operands.items;
    const Table *table = expression->table;
    Expression *folded = NULL;
    switch (expression->kind) {
    case EXPRESSION_LOCAL:
        if (expression->local->value != NULL)
            replace_read(program, expression, expression->local->value);
        return expression;
    case EXPRESSION_FIELD:
        return operands[0]->roles.count == 1
                   ? simplify_node(program,
                                   read_role_field(program, expression, operands[0]->roles.items[0], operands[0]))
                   : shared_constant(program, expression);
    case EXPRESSION_COLUMN:
        folded = folded_value(program, expression->column, expression->operands.count > 0 ? operands[0] : NULL);
        return folded != NULL ? folded : expression;
    case EXPRESSION_CALL:
        return constant_field(expression);
    case EXPRESSION_IS:
        return simplify_is(program, expression);
    case EXPRESSION_MEMBER:
        return operands[0]->kind == EXPRESSION_MAKE ? operands[0]->operands.items[expression->number] : expression;
    case EXPRESSION_ROWS:
    case EXPRESSION_LIVING:
        return table->is_spawned || table->is_despawned ? expression : make_int(program, table->capacity);
    case EXPRESSION_OPERATION:
        return simplify_operation(program, expression);
    default:
        return expression;
    }
}

Expression *simplify_expression(Program *program, Expression *expression)
{
    EACH (Expression *, operand, expression->operands) {
        expression->operands.items[operand_index] = simplify_expression(program, operand);
        /* An operand that cannot run may assume roles that its entity does not have, so it must go unvisited. */
        bool is_lazy =
            is_operation(expression, OP_AND) || is_operation(expression, OP_OR) || is_operation(expression, OP_SELECT);
        if (operand_index == 0 && is_lazy && is_constant(expression->operands.items[0]))
            return simplify_expression(program, fold(program, expression));
    }
    Expression *folded = fold(program, expression);
    return folded != expression ? folded : simplify_node(program, expression);
}
