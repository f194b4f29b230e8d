#include "plan/lanes.h"

#include "ir/fold.h"

#include "asterism_fault.h"

enum { LONGEST_TABLE = 8 }; /* of constants, that is chosen from by selects */

static Expression *give_up(Lanes *lanes, Expression *expression)
{
    lanes->has_failed = true;
    return expression;
}

static Expression *branchless(Program *program, Operation operation, const Type *type, Expressions operands)
{
    Expression *expression = make_expression(program, EXPRESSION_OPERATION, type, operands);
    expression->operation = operation;
    expression->form = FORM_BRANCHLESS;
    return fold(program, expression);
}

Expression *lanes_logic(Program *program, Operation operation, Expression *left, Expression *right)
{
    if (left == NULL || right == NULL)
        return left != NULL ? left : right;
    return branchless(program, operation, &type_bool, OPERANDS(left, right));
}

static Expression *copy_of(const Lanes *lanes, Expression *expression)
{
    return expression != NULL ? clone_expression(lanes->program, expression) : NULL;
}

static Expression *named(Lanes *lanes, const char *name, Expression *value)
{
    Expression *read = add_temporary(lanes->program, &lanes->output, name, value);
    if (read != value)
        PUSH(lanes->program->arena, lanes->declared, read->local);
    return read;
}

static Held *find_held(const Lanes *lanes, Holdings held, const Expression *place)
{
    for (size_t at = 0; at < held.count; at++)
        if (expression_equal(lanes->program, held.items[at].place, place))
            return &held.items[at];
    return NULL;
}

static bool is_invariant(const Lanes *lanes, Expression *expression)
{
    EACH (Local *, local, lanes->declared)
        if (mentions(expression, local))
            return false;
    return !mentions(expression, lanes->row) &&
           !effects_disturb(lanes->effects, expression_effects(lanes->program, expression));
}

/* The loop's variable, plus or minus what does not change. */
static bool is_consecutive(const Lanes *lanes, Expression *index)
{
    if (!is_operation(index, OP_ADD) && !is_operation(index, OP_SUBTRACT))
        return is_local(index, lanes->row);
    Expression **sides = index->operands.items;
    return !has_checks(index) &&
           ((is_consecutive(lanes, sides[0]) && is_invariant(lanes, sides[1])) ||
            (index->operation == OP_ADD && is_invariant(lanes, sides[0]) && is_consecutive(lanes, sides[1])));
}

/* Rewrites one side of a branch, under that side's condition. */
static Expression *under(Lanes *lanes, Expression *condition, Expression *expression, Block block)
{
    Expression *outer = lanes->predicate;
    lanes->predicate = lanes_logic(lanes->program, OP_AND, outer, condition);
    Expression *value = expression != NULL ? lanes_expression(lanes, expression) : NULL;
    lanes_block(lanes, block);
    lanes->predicate = outer;
    return value;
}

static Expression *lazy_operation(Lanes *lanes, const Expression *expression)
{
    Program *program = lanes->program;
    Expression **operands = expression->operands.items;
    Expression *condition = lanes_expression(lanes, operands[0]);
    if (expression->operation != OP_SELECT) {
        Expression *reaches = expression->operation == OP_AND ? condition : make_not(program, condition);
        return lanes_logic(program, expression->operation, condition, under(lanes, reaches, operands[1], (Block){0}));
    }
    Expression *then = under(lanes, condition, operands[1], (Block){0});
    Expression *otherwise = under(lanes, make_not(program, condition), operands[2], (Block){0});
    return branchless(program, OP_SELECT, expression->type, OPERANDS(condition, then, otherwise));
}

/* With one side constant, a comparison or two tell whether the result fits. */
static Expression *overflow_test(Program *program, Operation operation, Expressions operands)
{
    Expression *value = operands.items[0];
    Expression *other = LAST(operands);
    if (is_constant(value) && operation != OP_SUBTRACT) {
        other = value;
        value = LAST(operands);
    }
    int64_t step = is_constant(other) && operands.count == 2 ? other->constant.integer : 0;
    step = operation == OP_SUBTRACT ? -step : step;
    if (step > 0 && operation == OP_MULTIPLY)
        return lanes_logic(program, OP_OR,
                           make_test(program, OP_GREATER, value, make_int(program, (int32_t)(INT32_MAX / step))),
                           make_test(program, OP_LESS, value, make_int(program, (int32_t)(INT32_MIN / step))));
    if (step != 0 && (operation == OP_ADD || operation == OP_SUBTRACT))
        return step > 0 ? make_test(program, OP_GREATER, value, make_int(program, (int32_t)(INT32_MAX - step)))
                        : make_test(program, OP_LESS, value, make_int(program, (int32_t)(INT32_MIN - step)));
    Expression *test = make_expression(program, EXPRESSION_OPERATION, &type_bool, operands);
    test->operation = operation;
    test->form = FORM_FAILS;
    return test;
}

static Expression *fallible_operation(Lanes *lanes, const Expression *expression, Expressions operands)
{
    Program *program = lanes->program;
    Operation operation = expression->operation;
    if (expression->site != NULL) {
        EACH (Expression *, operand, operands)
            operands.items[operand_index] = named(lanes, "operand", operand);
        const char *problem = operation == OP_INDEX                    ? AST_OUT_OF_RANGE
                              : operands.items[0]->type == &type_float ? AST_NOT_AN_INT
                                                                       : AST_OVERFLOWS;
        Expression *fails = lanes_logic(program, OP_AND, lanes->predicate, overflow_test(program, operation, operands));
        PUSH(program->arena, lanes->hazards, (Hazard){expression->site, problem, copy_of(lanes, fails)});
    }
    /* Ranges hold for rows in use, and so can be relied on only there. */
    Expression *value = branchless(program, operation, expression->type, operands);
    if (is_operation(value, operation) && value->form == FORM_BRANCHLESS && expression->site == NULL &&
        !lanes->reads_unused_rows)
        value->form = expression->form;
    return value;
}

static Expression *operation_of(Lanes *lanes, Expression *expression)
{
    Operation operation = expression->operation;
    if (operation == OP_AND || operation == OP_OR || operation == OP_SELECT)
        return lazy_operation(lanes, expression);
    Expressions operands = {0};
    EACH (Expression *, operand, expression->operands)
        PUSH(lanes->program->arena, operands, lanes_expression(lanes, operand));
    Expression *copy = arena_copy(lanes->program->arena, expression, sizeof *expression);
    copy->operands = operands;
    switch (operation) {
    case OP_DIV:
    case OP_MODULO:
        if (expression->site != NULL || !is_constant(operands.items[1]) || expression->type == &type_float)
            return give_up(lanes, expression);
        copy->form = expression->form == FORM_PLAIN ? FORM_BRANCHLESS : expression->form;
        return copy;
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_ABS:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND:
    case OP_INDEX:
        return expression->type == &type_float ? copy : fallible_operation(lanes, expression, operands);
    case OP_DIVIDE:
    case OP_NEGATE:
    case OP_SIGN:
    case OP_MIN:
    case OP_MAX:
    case OP_TO_FLOAT:
    case OP_OVERLAP:
    case OP_WITHIN:
    case OP_SQRT:
    case OP_EQUAL:
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_GREATER:
    case OP_GREATER_EQUAL:
    case OP_NOT:
    case OP_CAST:
    case OP_RANK:
    case OP_COMPLEMENT:
    case OP_MIX:
    case OP_REACH_LOW:
    case OP_REACH_HIGH:
    case OP_ENTITY:
    case OP_ROLE:
    case OP_ROW:
    case OP_IN_TABLE:
    case OP_TICKS:
        return copy;
    default:
        return give_up(lanes, expression);
    }
}

/* A short array of constants becomes a chain of selects, which is quicker than gathering. */
static Expression *choose_constant(Lanes *lanes, Expression *read, const Expression *element)
{
    Program *program = lanes->program;
    const Expression *array = element->operands.items[0];
    Expression *index = named(lanes, "index", lanes_expression(lanes, element->operands.items[1]));
    Expression *chosen = NULL;
    for (int32_t at = array->type->length; at-- > 0;) {
        Expression *item = constant_item(program, array, (size_t)at);
        item = read != element ? constant_item(program, item, read->number) : item;
        Expression *is_this = make_test(program, OP_EQUAL, copy_of(lanes, index), make_whole(program, index->type, at));
        chosen = chosen == NULL ? item : branchless(program, OP_SELECT, read->type, OPERANDS(is_this, item, chosen));
    }
    return chosen != NULL ? chosen : give_up(lanes, read);
}

/* A row that a reference gives is in range only where the branch runs, so other lanes read row 0. */
static Expression *gathered_row(Lanes *lanes, Expression *row)
{
    if (lanes->predicate == NULL)
        return row;
    Expression *zero = make_zero(lanes->program, row->type);
    return branchless(lanes->program, OP_SELECT, row->type, OPERANDS(copy_of(lanes, lanes->predicate), row, zero));
}

/* A copy of a column, element or member whose every index is safe to use in each lane. */
static Expression *address_of(Lanes *lanes, Expression *place, bool is_written)
{
    Expression *copy = arena_copy(lanes->program->arena, place, sizeof *place);
    copy->operands = (Expressions){0};
    bool is_path = place->kind == EXPRESSION_MEMBER || place->kind == EXPRESSION_ELEMENT;
    if (!is_path && place->kind != EXPRESSION_COLUMN && place->kind != EXPRESSION_ITEM &&
        place->kind != EXPRESSION_LOCAL && !is_constant(place))
        return give_up(lanes, place);
    EACH (Expression *, operand, place->operands) {
        if (is_path && operand_index == 0) {
            PUSH(lanes->program->arena, copy->operands, address_of(lanes, operand, is_written));
            continue;
        }
        bool is_safe = place->kind == EXPRESSION_ELEMENT || lanes->predicate == NULL || is_simple(operand);
        if (is_consecutive(lanes, operand) || (is_invariant(lanes, operand) && !has_checks(operand) && is_safe)) {
            PUSH(lanes->program->arena, copy->operands, copy_of(lanes, operand));
            continue;
        }
        lanes->has_failed |= is_written || lanes->reads_unused_rows || place->kind != EXPRESSION_COLUMN;
        PUSH(lanes->program->arena, copy->operands, gathered_row(lanes, lanes_expression(lanes, operand)));
    }
    return copy;
}

static Expression *read_place(Lanes *lanes, Expression *read)
{
    const Held *held = find_held(lanes, lanes->held, read);
    if (held != NULL)
        return copy_of(lanes, held->value);
    const Expression *element = read->kind == EXPRESSION_MEMBER ? read->operands.items[0] : read;
    if (element->kind == EXPRESSION_ELEMENT && is_constant(element->operands.items[0]) &&
        element->operands.items[0]->type->length <= LONGEST_TABLE)
        return choose_constant(lanes, read, element);
    PUSH(lanes->program->arena, lanes->accesses, read);
    return address_of(lanes, read, false);
}

Expression *lanes_expression(Lanes *lanes, Expression *expression)
{
    if (lanes->has_failed || !type_is_scalar(expression->type))
        return give_up(lanes, expression);
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        return expression;
    case EXPRESSION_OPERATION:
        return operation_of(lanes, expression);
    case EXPRESSION_LOCAL:
    case EXPRESSION_COLUMN:
    case EXPRESSION_MEMBER:
    case EXPRESSION_ELEMENT:
        return read_place(lanes, expression);
    default:
        return is_invariant(lanes, expression) && expression->operands.count == 0 && expression->kind != EXPRESSION_CALL
                   ? copy_of(lanes, expression)
                   : give_up(lanes, expression);
    }
}

static const char *name_of(Expression *place)
{
    const Expression *root = place_root(place);
    return root->kind == EXPRESSION_LOCAL    ? root->local->name
           : root->kind == EXPRESSION_COLUMN ? root->column->name
                                             : "value";
}

static void hold(Lanes *lanes, Expression *place, Expression *value)
{
    value = named(lanes, name_of(place), value);
    Held *held = find_held(lanes, lanes->held, place);
    if (held != NULL)
        held->value = value;
    else
        PUSH(lanes->program->arena, lanes->held, (Held){place, value});
}

static Holdings copy_holdings(const Lanes *lanes)
{
    Holdings copy = {0};
    EACH (Held, held, lanes->held)
        PUSH(lanes->program->arena, copy, held);
    return copy;
}

static bool is_declared_since(const Lanes *lanes, size_t first, const Expression *place)
{
    for (size_t at = first; at < lanes->declared.count; at++)
        if (is_local(place, lanes->declared.items[at]))
            return true;
    return false;
}

/* Each place that either side assigned ends as a select between what the two left in it. */
static void join_sides(Lanes *lanes, Expression *condition, const Holdings sides[2], size_t first_declared)
{
    for (size_t side = 0; side < 2; side++)
        EACH (Held, held, sides[side]) {
            const Held *other = find_held(lanes, sides[1 - side], held.place);
            if (is_declared_since(lanes, first_declared, held.place) ||
                (other != NULL && (side == 1 || other->value == held.value)))
                continue;
            Expression *values[2];
            values[side] = copy_of(lanes, held.value);
            values[1 - side] = other != NULL ? copy_of(lanes, other->value) : address_of(lanes, held.place, true);
            hold(lanes, held.place,
                 branchless(lanes->program, OP_SELECT, held.place->type,
                            OPERANDS(copy_of(lanes, condition), values[0], values[1])));
        }
}

static void branch_of(Lanes *lanes, const Statement *branch)
{
    Expression *condition = named(lanes, "is", lanes_expression(lanes, branch->operands.items[0]));
    size_t first_declared = lanes->declared.count;
    Holdings before = copy_holdings(lanes);
    Holdings sides[2];
    for (size_t side = 0; side < 2; side++) {
        Expression *reaches = copy_of(lanes, condition);
        under(lanes, side == 0 ? reaches : make_not(lanes->program, reaches), NULL,
              side == 0 ? branch->body : branch->otherwise);
        sides[side] = lanes->held;
        lanes->held = before;
        lanes->held = copy_holdings(lanes);
    }
    join_sides(lanes, condition, sides, first_declared);
}

static void statement_of(Lanes *lanes, const Statement *statement)
{
    Program *program = lanes->program;
    Expression **operands = statement->operands.items;
    Local *local = statement->kind == STATEMENT_LET ? statement->locals.items[0] : NULL;
    if (local != NULL) {
        PUSH(program->arena, lanes->declared, local);
        hold(lanes, make_local(program, local),
             lanes_expression(lanes, statement->operands.count > 0 ? operands[0] : make_zero(program, local->type)));
    } else if (statement->kind == STATEMENT_ASSIGN) {
        address_of(lanes, operands[0], true);
        PUSH(program->arena, lanes->accesses, operands[0]);
        hold(lanes, operands[0], lanes_expression(lanes, operands[1]));
    } else if (statement->kind == STATEMENT_IF) {
        branch_of(lanes, statement);
    } else if (statement->kind == STATEMENT_EVALUATE) {
        lanes_expression(lanes, operands[0]);
    } else if (statement->kind == STATEMENT_COMMENT) {
        add_statement(program, &lanes->output, STATEMENT_COMMENT, NO_OPERANDS)->text = statement->text;
    } else {
        lanes->has_failed = true;
    }
}

void lanes_block(Lanes *lanes, Block block)
{
    for (size_t at = 0; at < block.count && !lanes->has_failed; at++)
        statement_of(lanes, block.items[at]);
}
