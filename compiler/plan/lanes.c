#include "plan/lanes.h"

#include "ir/fold.h"

#include "asterism_fault.h"

enum { LONGEST_TABLE = 8 }; /* of constants, that is chosen from by selects */

static Expression *give_up(Lanes *lanes, Expression *expression)
{
    lanes->has_failed = true;
    return expression;
}

Expression *lanes_logic(Program *program, Operation operation, Expression *left, Expression *right)
{
    if (left == NULL || right == NULL)
        return left != NULL ? left : right;
    return make_test(program, operation, left, right);
}

static Expression *copy_of(const Lanes *lanes, Expression *expression)
{
    return expression != NULL ? clone_expression(lanes->program, expression) : NULL;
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

/* The loop's variable, plus or minus what does not change, and known not to overflow. */
static bool is_consecutive(const Lanes *lanes, Expression *index)
{
    if ((!is_operation(index, OP_ADD) && !is_operation(index, OP_SUBTRACT)) || index->form != FORM_PLAIN)
        return is_local(index, lanes->row);
    Expression **sides = index->operands.items;
    return (is_consecutive(lanes, sides[0]) && is_invariant(lanes, sides[1])) ||
           (index->operation == OP_ADD && is_invariant(lanes, sides[0]) && is_consecutive(lanes, sides[1]));
}

Expression *lanes_name(Lanes *lanes, const char *name, Expression *value)
{
    Expression *read =
        is_consecutive(lanes, value) ? value : add_temporary(lanes->program, &lanes->output, name, value);
    if (read != value) {
        read->local->is_varying = true;
        PUSH(lanes->program->arena, lanes->declared, read->local);
    }
    return read;
}

static bool follows_reference(const Expression *expression)
{
    EACH (Expression *, operand, expression->operands)
        if (follows_reference(operand))
            return true;
    return is_operation(expression, OP_ROW) || expression->kind == EXPRESSION_CALL ||
           expression->kind == EXPRESSION_FIELD;
}

/* A branch may be all that keeps a reference's row in range. */
static bool can_run_before(const Lanes *lanes, Expression *expression)
{
    Effects effects = expression_effects(lanes->program, expression);
    return is_invariant(lanes, expression) && !effects.can_fault && effects_are_pure(effects) &&
           (lanes->branch_depth == 0 || !follows_reference(expression));
}

static const char *name_of(Expression *value)
{
    const Expression *root = place_root(value);
    return root->kind == EXPRESSION_LOCAL    ? root->local->name
           : root->kind == EXPRESSION_COLUMN ? root->column->name
                                             : "value";
}

static Expression *hoisted(Lanes *lanes, Expression *expression)
{
    if (expression->kind == EXPRESSION_LOCAL || is_simple(expression))
        return copy_of(lanes, expression);
    EACH (Statement *, let, lanes->before)
        if (expression_equal(lanes->program, let->operands.items[0], expression))
            return make_local(lanes->program, let->locals.items[0]);
    return add_temporary(lanes->program, &lanes->before, name_of(expression), copy_of(lanes, expression));
}

/* Rewrites one side of a branch, under that side's condition. */
static Expression *under(Lanes *lanes, Expression *condition, Expression *expression, Block block)
{
    Expression *outer = lanes->predicate;
    lanes->predicate = lanes_logic(lanes->program, OP_AND, outer, condition);
    lanes->branch_depth++;
    Expression *value = expression != NULL ? lanes_expression(lanes, expression) : NULL;
    lanes_block(lanes, block);
    lanes->branch_depth--;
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
    return make_select(program, condition, then, under(lanes, make_not(program, condition), operands[2], (Block){0}));
}

static Expression *in_form(Program *program, const Expression *model, const Type *type, Expressions operands, Form form)
{
    Expression *expression = make_expression(program, EXPRESSION_OPERATION, type, operands);
    expression->operation = model->operation;
    expression->form = form;
    return fold(program, expression);
}

/* With one side constant, a comparison or two tell whether the result fits. */
static Expression *failure_test(Program *program, const Expression *model, Expressions operands)
{
    Operation operation = model->operation;
    bool is_swapped = is_constant(operands.items[0]) && operation != OP_SUBTRACT;
    Expression *value = is_swapped ? LAST(operands) : operands.items[0];
    const Expression *other = is_swapped ? operands.items[0] : LAST(operands);
    int64_t step = is_constant(other) && operands.count == 2 ? other->constant.integer : 0;
    step = operation == OP_SUBTRACT ? -step : step;
    if (step > 0 && operation == OP_MULTIPLY)
        return make_test(program, OP_OR,
                         make_test(program, OP_GREATER, value, make_int(program, (int32_t)(INT32_MAX / step))),
                         make_test(program, OP_LESS, value, make_int(program, (int32_t)(INT32_MIN / step))));
    if (step != 0 && (operation == OP_ADD || operation == OP_SUBTRACT))
        return step > 0 ? make_test(program, OP_GREATER, value, make_int(program, (int32_t)(INT32_MAX - step)))
                        : make_test(program, OP_LESS, value, make_int(program, (int32_t)(INT32_MIN - step)));
    return in_form(program, model, &type_bool, operands, FORM_FAILS);
}

static Expression *checked_operation(Lanes *lanes, const Expression *expression, Expressions operands)
{
    Program *program = lanes->program;
    EACH (Expression *, operand, operands)
        operands.items[operand_index] = lanes_name(lanes, name_of(operand), operand);
    const char *problem = expression->operation == OP_INDEX                    ? AST_OUT_OF_RANGE
                          : expression->operands.items[0]->type == &type_float ? AST_NOT_AN_INT
                                                                               : AST_OVERFLOWS;
    Expression *fails = lanes_logic(program, OP_AND, lanes->predicate, failure_test(program, expression, operands));
    if (!is_whole(fails, false))
        PUSH(program->arena, lanes->hazards, (Hazard){expression->site, problem, copy_of(lanes, fails)});
    return in_form(program, expression, expression->type, operands, FORM_WRAPPED);
}

static bool has_lanes_form(const Lanes *lanes, const Expression *expression)
{
    switch (expression->operation) {
    case OP_DIV:
    case OP_MODULO:
        return expression->site == NULL && is_constant(expression->operands.items[1]) && expression->type == &type_int;
    case OP_ALIVE:
        return is_own_life_test(expression, lanes->row);
    case OP_ENTITY:
        return is_constant(expression->operands.items[0]);
    case OP_IN_TABLE:
        return roles_table(lanes->program, expression->operands.items[0]->roles) != NULL;
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_ABS:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND:
    case OP_INDEX:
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
    case OP_SLOT:
    case OP_MARKED:
    case OP_ROW:
        return true;
    default:
        return false;
    }
}

static Expression *operation_of(Lanes *lanes, Expression *expression)
{
    Operation operation = expression->operation;
    if (operation == OP_AND || operation == OP_OR || operation == OP_SELECT)
        return lazy_operation(lanes, expression);
    if (!has_lanes_form(lanes, expression))
        return give_up(lanes, expression);
    Expression *copy = arena_copy(lanes->program->arena, expression, sizeof *expression);
    copy->operands = (Expressions){0};
    EACH (Expression *, operand, expression->operands)
        PUSH(lanes->program->arena, copy->operands, lanes_expression(lanes, operand));
    if (operation == OP_ALIVE && lanes->despawned != NULL)
        return make_test(lanes->program, OP_AND, copy, make_not(lanes->program, copy_of(lanes, lanes->despawned)));
    bool is_checked = expression->site != NULL && copy->operands.count > 0 && !lanes->has_failed;
    return is_checked ? checked_operation(lanes, expression, copy->operands) : copy;
}

/* A short array of constants becomes a chain of selects, which is quicker than gathering. */
static Expression *choose_constant(Lanes *lanes, Expression *read, const Expression *element)
{
    Program *program = lanes->program;
    const Expression *array = element->operands.items[0];
    Expression *index = lanes_name(lanes, "index", lanes_expression(lanes, element->operands.items[1]));
    Expression *chosen = NULL;
    for (int32_t at = array->type->length; at-- > 0;) {
        Expression *item = constant_item(program, array, (size_t)at);
        item = read != element ? constant_item(program, item, read->number) : item;
        Expression *is_this = make_test(program, OP_EQUAL, copy_of(lanes, index), make_whole(program, index->type, at));
        chosen = chosen == NULL || expression_equal(program, item, chosen)
                     ? item
                     : make_select(program, is_this, item, chosen);
    }
    return chosen != NULL ? chosen : give_up(lanes, read);
}

/* A row that a reference gives is in range only in the lanes that count, so the others read row 0. A lookup's slot
 * is always in range. */
static Expression *gathered_row(Lanes *lanes, Expression *row, bool is_written)
{
    if (is_operation(row, OP_SLOT))
        return row;
    lanes->has_failed |= is_written || lanes->has_unmasked_rows;
    if (lanes->predicate == NULL)
        return row;
    return make_select(lanes->program, copy_of(lanes, lanes->predicate), row, make_int(lanes->program, 0));
}

/* A local, a column or consecutive elements of one array, as the lanes find it. */
static Expression *address_of(Lanes *lanes, Expression *place, bool is_written)
{
    Program *program = lanes->program;
    Expression **operands = place->operands.items;
    if (place->kind == EXPRESSION_LOCAL || (place->operands.count == 0 && find_held(lanes, lanes->held, place) != NULL))
        return copy_of(lanes, place);
    if ((place->kind != EXPRESSION_COLUMN && place->kind != EXPRESSION_ELEMENT) || place->operands.count == 0)
        return give_up(lanes, place);
    Expression *index = lanes_expression(lanes, LAST(place->operands));
    Expression *address = NULL;
    if (place->kind == EXPRESSION_COLUMN) {
        address = make_column(program, place->column,
                              is_local(index, lanes->row) ? index : gathered_row(lanes, index, is_written));
    } else {
        Lanes unchanging = *lanes;
        unchanging.effects = (Effects){0};
        lanes->has_failed |= !is_consecutive(lanes, index) || !can_run_before(&unchanging, operands[0]);
        EACH (Expression *, part, place_root(operands[0])->operands)
            lanes->has_failed |= !is_invariant(lanes, part);
        lanes->has_failed |=
            operands[0]->kind == EXPRESSION_ELEMENT && !is_invariant(lanes, operands[0]->operands.items[1]);
        address = make_element(program, copy_of(lanes, operands[0]), index);
    }
    address->roles = place->roles;
    PUSH(program->arena, lanes->accesses, address);
    return address;
}

static Expression *read_place(Lanes *lanes, Expression *read)
{
    const Expression *element = read->kind == EXPRESSION_MEMBER ? read->operands.items[0] : read;
    if (element->kind == EXPRESSION_ELEMENT && is_constant(element->operands.items[0]) &&
        element->operands.items[0]->type->length <= LONGEST_TABLE)
        return choose_constant(lanes, read, element);
    Expression *address = address_of(lanes, read, false);
    const Held *held = find_held(lanes, lanes->held, address);
    Expression *value = copy_of(lanes, held != NULL ? held->value : address);
    if (!is_constant(value))
        value->roles = read->roles;
    return value;
}

Expression *lanes_expression(Lanes *lanes, Expression *expression)
{
    if (lanes->has_failed || !type_is_scalar(expression->type) || expression->type == &type_color)
        return give_up(lanes, expression);
    if (can_run_before(lanes, expression))
        return hoisted(lanes, expression);
    switch (expression->kind) {
    case EXPRESSION_OPERATION:
        return operation_of(lanes, expression);
    case EXPRESSION_LOCAL:
    case EXPRESSION_COLUMN:
    case EXPRESSION_MEMBER:
    case EXPRESSION_ELEMENT:
        return read_place(lanes, expression);
    default:
        return give_up(lanes, expression);
    }
}

static void hold(Lanes *lanes, Expression *place, Expression *value)
{
    value = lanes_name(lanes, name_of(place), value);
    Held *held = find_held(lanes, lanes->held, place);
    if (held != NULL)
        held->value = value;
    else
        PUSH(lanes->program->arena, lanes->held, (Held){place, value});
}

static Holdings copy_holdings(const Lanes *lanes, Holdings holdings)
{
    Holdings copy = {0};
    EACH (Held, held, holdings)
        PUSH(lanes->program->arena, copy, held);
    return copy;
}

/* `if c { n += k }` needs only a mask. */
static Expression *either(const Lanes *lanes, Expression *condition, Expression *then, Expression *otherwise)
{
    Program *program = lanes->program;
    const Expression *sum = NULL;
    EACH (Statement *, let, lanes->output)
        if (let->kind == STATEMENT_LET && is_local(then, let->locals.items[0]))
            sum = let->operands.items[0];
    if (sum == NULL || !is_operation(sum, OP_ADD) || sum->type != &type_int ||
        !expression_equal(program, sum->operands.items[0], otherwise))
        return make_select(program, condition, then, otherwise);
    Expression *step =
        is_whole(sum->operands.items[1], 1)
            ? make_operation(program, OP_CAST, &type_int, OPERANDS(condition))
            : make_select(program, condition, copy_of(lanes, sum->operands.items[1]), make_int(program, 0));
    return in_form(program, sum, &type_int, OPERANDS(otherwise, step), FORM_WRAPPED);
}

/* Each place that either side assigned ends as a select between what the two left in it. */
static void join_sides(Lanes *lanes, Expression *condition, const Holdings sides[2])
{
    for (size_t side = 0; side < 2; side++)
        EACH (Held, held, sides[side]) {
            const Held *other = find_held(lanes, sides[1 - side], held.place);
            if (other != NULL ? side == 1 || other->value == held.value : held.place->kind == EXPRESSION_LOCAL)
                continue;
            Expression *values[2];
            values[side] = copy_of(lanes, held.value);
            values[1 - side] = copy_of(lanes, other != NULL ? other->value : held.place);
            hold(lanes, held.place, either(lanes, copy_of(lanes, condition), values[0], values[1]));
        }
}

static void branch_of(Lanes *lanes, const Statement *branch)
{
    Expression *condition = lanes_name(lanes, "holds", lanes_expression(lanes, branch->operands.items[0]));
    Holdings before = lanes->held;
    Holdings sides[2];
    for (size_t side = 0; side < 2; side++) {
        Expression *reaches = copy_of(lanes, condition);
        lanes->held = copy_holdings(lanes, before);
        under(lanes, side == 0 ? reaches : make_not(lanes->program, reaches), NULL,
              side == 0 ? branch->body : branch->otherwise);
        sides[side] = lanes->held;
    }
    lanes->held = before;
    if (!lanes->has_failed)
        join_sides(lanes, condition, sides);
}

/* The gaps are marked when the turn ends. Until then, a test that the row lives asks here too. */
static void despawn_own(Lanes *lanes, Expression *entity)
{
    if (!is_operation(entity, OP_ENTITY) || !is_constant(entity->operands.items[0]) ||
        !is_local(entity->operands.items[1], lanes->row) || lanes->predicate == NULL) {
        lanes->has_failed = true;
        return;
    }
    lanes->victim = entity;
    lanes->despawned = lanes_name(
        lanes, "despawned",
        lanes_logic(lanes->program, OP_OR, copy_of(lanes, lanes->despawned), copy_of(lanes, lanes->predicate)));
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
        Expression *value = lanes_expression(lanes, operands[1]);
        hold(lanes, address_of(lanes, operands[0], true), value);
    } else if (statement->kind == STATEMENT_IF) {
        branch_of(lanes, statement);
    } else if (statement->kind == STATEMENT_DESPAWN) {
        despawn_own(lanes, operands[0]);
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
