/* Whether two expressions are written alike. */
#include "ir/evaluate.h"
#include "ir/walk.h"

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
        return left->local == right->local;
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
