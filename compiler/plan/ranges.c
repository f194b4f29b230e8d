/* Drops the overflow and index checks that the ranges of loop variables and constants rule out.
 *
 * No range rests on a condition, or on a check having passed. So an operation left unchecked is safe wherever its
 * locals are in scope, also when a vector loop runs it for lanes that a branch would have skipped. */
#include "plan/passes.h"

#include "ir/bounds.h"

static const Interval ANY = {INT32_MIN, INT32_MAX};

static int64_t least(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

static int64_t most(int64_t left, int64_t right)
{
    return left > right ? left : right;
}

static Interval hull(Interval left, Interval right)
{
    return (Interval){least(left.low, right.low), most(left.high, right.high)};
}

static bool fits(Interval range)
{
    return range.low >= INT32_MIN && range.high <= INT32_MAX;
}

static Interval product(Interval left, Interval right)
{
    int64_t corners[] = {left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high};
    return (Interval){least(least(corners[0], corners[1]), least(corners[2], corners[3])),
                      most(most(corners[0], corners[1]), most(corners[2], corners[3]))};
}

/* The exact result's range, which may not fit an int; false if the operation can fail otherwise. */
static bool exact_range(Operation operation, const Interval *of, Interval *range)
{
    switch (operation) {
    case OP_ADD:
        *range = (Interval){of[0].low + of[1].low, of[0].high + of[1].high};
        return true;
    case OP_SUBTRACT:
        *range = (Interval){of[0].low - of[1].high, of[0].high - of[1].low};
        return true;
    case OP_MULTIPLY:
        *range = product(of[0], of[1]);
        return true;
    case OP_ABS:
        *range = (Interval){0, most(-of[0].low, of[0].high)};
        return true;
    case OP_SIGN:
        *range = (Interval){-1, 1};
        return true;
    case OP_MIN:
        *range = (Interval){least(of[0].low, of[1].low), least(of[0].high, of[1].high)};
        return true;
    case OP_MAX:
        *range = (Interval){most(of[0].low, of[1].low), most(of[0].high, of[1].high)};
        return true;
    case OP_SELECT:
        *range = hull(of[1], of[2]);
        return true;
    case OP_CAST:
        *range = of[0];
        return true;
    case OP_COLOR_LEVEL:
        *range = (Interval){0, 255};
        return true;
    case OP_TEXT_LENGTH:
        *range = (Interval){0, INT32_MAX};
        return true;
    case OP_DIV:
        if (of[1].low > 0)
            *range = (Interval){least(of[0].low / of[1].low - (of[0].low < 0), 0), most(of[0].high / of[1].low, 0)};
        return of[1].low > 0;
    case OP_MODULO:
        if (of[1].low > 0)
            *range = (Interval){0, of[1].high - 1};
        return of[1].low > 0;
    case OP_INDEX:
        *range = (Interval){0, most(of[1].high - 1, 0)};
        return of[0].low >= 0 && of[0].high < of[1].low;
    default:
        return false;
    }
}

/* With `edits`, it also drops the checks inside that cannot fail. */
static Interval range_of(Expression *expression, bool edits)
{
    Interval operands[3] = {ANY, ANY, ANY};
    EACH (Expression *, operand, expression->operands) {
        Interval range = range_of(operand, edits);
        if (operand_index < COUNT_OF(operands))
            operands[operand_index] = range;
    }
    const Type *type = expression->type;
    if (is_constant(expression) && type->kind != TYPE_FLOAT)
        return (Interval){expression->constant.integer, expression->constant.integer};
    if (type->kind != TYPE_INT)
        return type->kind == TYPE_BOOL   ? (Interval){0, 1}
               : type->kind == TYPE_ENUM ? (Interval){0, most(type->length - 1, 0)}
                                         : ANY;
    if (expression->kind == EXPRESSION_LOCAL)
        return expression->local->range;
    if (expression->kind == EXPRESSION_ROWS || expression->kind == EXPRESSION_LIVING)
        return (Interval){-expression->table->most_rows, expression->table->most_rows};
    Interval range = ANY;
    bool is_safe =
        expression->kind == EXPRESSION_OPERATION && exact_range(expression->operation, operands, &range) && fits(range);
    if (is_safe && edits) {
        expression->site = NULL;
        if ((expression->operation == OP_DIV || expression->operation == OP_MODULO) && operands[0].low >= 0)
            expression->form = FORM_NONNEGATIVE;
        if (expression->operation == OP_INDEX && !has_checks(expression))
            *expression = *expression->operands.items[0];
        if (operands[0].low >= range.low && operands[0].high <= range.high && is_operation(expression, OP_INDEX))
            return operands[0];
    }
    return fits(range) ? range : ANY;
}

/* What a block's assignments can do to a local: set it to something in `set`, and move it by a total in `drift`. */
typedef struct Changes {
    Interval set, drift;
} Changes;

static void gather_changes(Program *program, Block block, const Local *local, int64_t runs, Changes *changes)
{
    EACH (Statement *, statement, block) {
        gather_changes(program, statement->body, local,
                       is_loop(statement) ? bounded_product(runs, loop_turns(program, statement)) : runs, changes);
        gather_changes(program, statement->otherwise, local, runs, changes);
        if (statement->kind != STATEMENT_ASSIGN || !is_local(statement->operands.items[0], local))
            continue;
        Expression *value = statement->operands.items[1];
        if (!is_operation(value, OP_ADD) || !is_local(value->operands.items[0], local)) {
            changes->set = hull(changes->set, range_of(value, false));
            continue;
        }
        Interval step = range_of(value->operands.items[1], false);
        changes->drift.low = most(changes->drift.low - bounded_product(runs, most(-step.low, 0)), -UNBOUNDED);
        changes->drift.high = least(changes->drift.high + bounded_product(runs, most(step.high, 0)), UNBOUNDED);
    }
}

/* A sum that is known to stay in range needs no check, though its range plus one more step would not show that. */
static void uncheck_sums(Program *program, Block block, const Local *local)
{
    Block statements = statements_in(program, block);
    EACH (Statement *, statement, statements) {
        Expression *value = statement->kind == STATEMENT_ASSIGN && is_local(statement->operands.items[0], local)
                                ? statement->operands.items[1]
                                : NULL;
        if (value != NULL && is_operation(value, OP_ADD) && is_local(value->operands.items[0], local))
            value->site = NULL;
    }
}

static Interval variable_range(Program *program, Block scope, const Local *local, Interval first)
{
    Changes changes = {first, {0, 0}};
    gather_changes(program, scope, local, 1, &changes);
    Interval range = {changes.set.low + changes.drift.low, changes.set.high + changes.drift.high};
    if (!fits(range))
        return ANY;
    uncheck_sums(program, scope, local);
    return range;
}

static void visit_block(Program *program, Block block)
{
    EACH (Statement *, statement, block) {
        Interval operands[2] = {ANY, ANY};
        EACH (Expression *, operand, statement->operands)
            operands[operand_index > 0] = range_of(operand, true);
        Local *local = statement->locals.count > 0 ? statement->locals.items[0] : NULL;
        if (local != NULL && statement->kind == STATEMENT_RANGE)
            local->range = (Interval){operands[0].low, most(operands[0].low, operands[1].high - 1)};
        if (local != NULL && statement->kind == STATEMENT_LET && local->type == &type_int)
            local->range =
                local->is_mutable
                    ? variable_range(program, block_from(block, statement_index + 1, block.count), local, operands[0])
                    : operands[0];
        visit_block(program, statement->body);
        visit_block(program, statement->otherwise);
    }
}

void drop_range_checks(Program *program)
{
    EACH (Function *, function, program->functions)
        visit_block(program, function->body);
}
