#include "ir/roles.h"

#include "ir/build.h"
#include "ir/evaluate.h"
#include "ir/walk.h"

enum { FEW_OPERANDS = 4 };

typedef struct Narrowing {
    Local *local;
    Set before;
} Narrowing;

/* A function is followed again only if something that it reads has grown. */
typedef struct Staleness {
    bool is_stale;
    bool reads_shared;  /* the roles of a function's result or of an event's argument */
    size_t shared_seen; /* `shared_growth` when it was last followed */
} Staleness;

typedef struct Flow {
    Program *program;
    Function *function;
    Set inhabited; /* the roles whose tables can have rows */
    VECTOR(Narrowing) narrowings;
    size_t shared_growth;
    bool is_final, annotates;
    FieldWrites writes;
} Flow;

static Set meet(const Flow *flow, Set left, Set right)
{
    return set_intersection(flow->program->arena, left, right);
}

static Staleness *staleness_of(const Function *function)
{
    return function->pass_notes;
}

static bool grow(const Flow *flow, Set *set, Set more)
{
    if (set_covers(*set, more))
        return false;
    *set = set_union(flow->program->arena, *set, more);
    return true;
}

static void grow_local(const Flow *flow, const Function *owner, Local *local, Set more)
{
    staleness_of(owner)->is_stale |= grow(flow, &local->roles, more);
}

static void assume(Flow *flow, Local *local, Set roles)
{
    PUSH(flow->program->arena, flow->narrowings, (Narrowing){local, local->roles});
    local->roles = roles;
}

static void retract(Flow *flow, size_t count)
{
    while (flow->narrowings.count > count) {
        Narrowing narrowing = flow->narrowings.items[--flow->narrowings.count];
        narrowing.local->roles = narrowing.before;
    }
}

static Set quick_roles(const Flow *flow, const Expression *entity)
{
    if (is_operation(entity, OP_LIVE))
        return meet(flow, entity->roles, quick_roles(flow, entity->operands.items[0]));
    return meet(flow, entity->roles, entity->kind == EXPRESSION_LOCAL ? entity->local->roles : flow->inhabited);
}

static Expression *known_value(Flow *flow, Expression *expression);

/* The constant that a function of one entity gives for these roles. */
static Expression *known_result(Flow *flow, const Function *function, Set roles)
{
    if (function->parameters.count != 1 || function->body.count != 1 ||
        function->body.items[0]->kind != STATEMENT_RETURN || function->body.items[0]->operands.count == 0)
        return NULL;
    size_t mark = flow->narrowings.count;
    assume(flow, function->parameters.items[0], roles);
    Expression *value = known_value(flow, function->body.items[0]->operands.items[0]);
    retract(flow, mark);
    return value;
}

static Expression *known_field(Flow *flow, const Expression *expression)
{
    Expression *shared = NULL;
    Set roles = quick_roles(flow, expression->operands.items[0]);
    EACH (uint32_t, role, roles) {
        const Field *field = access_field(expression->access, role);
        Expression *value = field->computed == NULL
                                ? field->columns[expression->number]->constant
                                : known_result(flow, field->computed->components[expression->number],
                                               set_of(flow->program->arena, role));
        if (value == NULL || !is_constant(value) || value->type == &type_literal ||
            (shared != NULL && !same_constant(flow->program, shared, value)))
            return NULL;
        shared = value;
    }
    return shared;
}

static Expression *known_operation(Flow *flow, Expression *expression)
{
    Expression **operands = expression->operands.items;
    Operation operation = expression->operation;
    if (operation == OP_EQUAL && operands[0]->type->kind == TYPE_ENTITY) {
        bool can_be_none = operands[0]->type->is_optional && operands[1]->type->is_optional;
        bool can_meet = set_meets(quick_roles(flow, operands[0]), quick_roles(flow, operands[1]));
        return can_be_none || can_meet ? NULL : make_bool(flow->program, false);
    }
    Expressions values = {0};
    EACH (Expression *, operand, expression->operands) {
        Expression *value = known_value(flow, operand);
        if ((operation == OP_AND || operation == OP_OR) && value != NULL && is_whole(value, operation == OP_OR))
            return value;
        if (value == NULL && operation != OP_AND && operation != OP_OR)
            return NULL;
        if (value != NULL)
            PUSH(flow->program->arena, values, value);
    }
    if (values.count == 0 || values.count < expression->operands.count)
        return NULL;
    Expression *value = make_operation(flow->program, operation, expression->type, values);
    return is_constant(value) ? value : NULL;
}

/* The constant that an expression comes to under the present assumptions, or NULL. */
static Expression *known_value(Flow *flow, Expression *expression)
{
    Expression **operands = expression->operands.items;
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        return expression;
    case EXPRESSION_FIELD:
        return known_field(flow, expression);
    case EXPRESSION_CALL:
        return expression->operands.count == 1 && operands[0]->type->kind == TYPE_ENTITY
                   ? known_result(flow, expression->function, quick_roles(flow, operands[0]))
                   : NULL;
    case EXPRESSION_IS: {
        Set roles = quick_roles(flow, operands[0]);
        if (!set_meets(roles, expression->wanted))
            return make_bool(flow->program, false);
        return set_covers(expression->wanted, roles) && !operands[0]->type->is_optional ? make_bool(flow->program, true)
                                                                                        : NULL;
    }
    case EXPRESSION_OPERATION:
        return known_operation(flow, expression);
    default:
        return NULL;
    }
}

static bool rules_out(Flow *flow, Expression *condition, bool truth)
{
    const Expression *value = known_value(flow, condition);
    return value != NULL && is_whole(value, !truth);
}

/* Past this many, the planner goes by tests of kind alone. A check of the author's writes still tries every role. */
enum { MOST_TRIED_ROLES = 64 };

static Set possible_roles(Flow *flow, Local *local, Expression *condition, bool truth);

static Set plainly_possible_roles(Flow *flow, Local *local, Expression *condition, bool truth)
{
    Expression **operands = condition->operands.items;
    if (is_operation(condition, OP_NOT))
        return possible_roles(flow, local, operands[0], !truth);
    if (!is_operation(condition, truth ? OP_AND : OP_OR))
        return local->roles;
    return meet(flow, possible_roles(flow, local, operands[0], truth), possible_roles(flow, local, operands[1], truth));
}

/* The roles of one local under which the condition could have this truth. */
static Set possible_roles(Flow *flow, Local *local, Expression *condition, bool truth)
{
    Arena *arena = flow->program->arena;
    /* Most patterns make this test, and trying every kind for each of them would grow with rules times kinds. */
    if (condition->kind == EXPRESSION_IS && is_local(condition->operands.items[0], local)) {
        Set passing = set_intersection(arena, quick_roles(flow, condition->operands.items[0]), condition->wanted);
        return truth ? passing : set_difference(arena, local->roles, passing);
    }
    if (flow->annotates && local->roles.count > MOST_TRIED_ROLES)
        return plainly_possible_roles(flow, local, condition, truth);
    Set all = local->roles;
    Numbers possible = {0};
    for (size_t at = 0; at < all.count; at++) {
        local->roles = (Set){&all.items[at], 1};
        if (!rules_out(flow, condition, truth))
            PUSH(arena, possible, all.items[at]);
    }
    local->roles = all;
    return set_from(possible);
}

/* Drops the other roles. Returns whether any is left. */
static bool narrow_local(Flow *flow, Local *local, Expression *condition, bool truth)
{
    Set possible = possible_roles(flow, local, condition, truth);
    if (possible.count < local->roles.count)
        assume(flow, local, possible);
    return possible.count > 0;
}

/* The locals whose roles could decide the condition. What `known_value` gives up on is passed over. */
static void find_deciders(const Flow *flow, const Expression *part, Locals *found)
{
    if (is_operation(part, OP_OVERLAP) || is_operation(part, OP_WITHIN) || part->kind == EXPRESSION_COLUMN ||
        part->kind == EXPRESSION_ELEMENT)
        return;
    EACH (Expression *, operand, part->operands)
        find_deciders(flow, operand, found);
    if (part->kind != EXPRESSION_LOCAL || part->local->is_mutable || part->type->is_optional ||
        part->local->roles.count < 2)
        return;
    EACH (Local *, local, *found)
        if (local == part->local)
            return;
    PUSH(flow->program->arena, *found, part->local);
}

/* Narrows the locals to what the condition's having this truth allows. Returns whether it can have it at all. */
static bool suppose(Flow *flow, Expression *condition, bool truth)
{
    if (rules_out(flow, condition, truth))
        return false;
    Locals deciders = {0};
    find_deciders(flow, condition, &deciders);
    EACH (Local *, local, deciders)
        if (!narrow_local(flow, local, condition, truth))
            return false;
    return true;
}

static Set *member_roles(const Flow *flow, List *list)
{
    if (list->member_roles == NULL)
        list->member_roles = NEW_ARRAY(flow->program->arena, Set, list->row->members.count);
    return list->member_roles;
}

static Set enter(Flow *flow, Function *function, const Set *arguments, size_t count)
{
    staleness_of(function)->is_stale |= !function->is_marked;
    staleness_of(flow->function)->reads_shared |= function->result != NULL && function->result->kind == TYPE_ENTITY;
    function->is_marked = true;
    for (size_t at = 0; at < count; at++)
        grow_local(flow, function, function->parameters.items[at], arguments[at]);
    return function->is_extern ? flow->inhabited : function->result_roles;
}

static Set flow_field(Flow *flow, const Expression *expression, Set owners)
{
    Set roles = {0};
    EACH (uint32_t, role, owners) {
        const Field *field = access_field(expression->access, role);
        Set self = {&owners.items[role_index], 1};
        Set more = field->computed != NULL ? enter(flow, field->computed->components[expression->number], &self, 1)
                                           : flow->inhabited;
        if (expression->type->kind == TYPE_ENTITY)
            roles = set_union(flow->program->arena, roles, more);
    }
    return roles;
}

static Set flow_argument(const Flow *flow, const Expression *member)
{
    staleness_of(flow->function)->reads_shared = true;
    return member_roles(flow, member->operands.items[0]->list)[member->number];
}

static Set flow_operation(const Flow *flow, const Expression *expression, const Set *operands)
{
    Numbers shifted = {0};
    switch (expression->operation) {
    case OP_LIVE:
        return operands[0];
    case OP_SELECT:
        return set_union(flow->program->arena, operands[1], operands[2]);
    case OP_PART:
        EACH (uint32_t, role, operands[0])
            PUSH(flow->program->arena, shifted, role + (uint32_t)expression->operands.items[1]->constant.integer);
        return set_from(shifted);
    default:
        return flow->inhabited;
    }
}

static Set flow_expression(Flow *flow, Expression *expression)
{
    if (expression->operands.count == 0 && expression->roles.count == 0 && expression->kind != EXPRESSION_CALL)
        return (Set){0};
    Set few[FEW_OPERANDS] = {0};
    Set *operands = expression->operands.count <= FEW_OPERANDS
                        ? few
                        : NEW_ARRAY(flow->program->arena, Set, expression->operands.count);
    size_t mark = flow->narrowings.count;
    EACH (Expression *, operand, expression->operands) {
        operands[operand_index] = flow_expression(flow, operand);
        bool is_lazy = operand_index == 0 && (is_operation(expression, OP_AND) || is_operation(expression, OP_OR));
        if (is_lazy && !suppose(flow, operand, expression->operation == OP_AND))
            break;
    }
    retract(flow, mark);
    Set roles = flow->inhabited;
    if (expression->kind == EXPRESSION_LOCAL)
        roles = expression->local->roles;
    else if (expression->kind == EXPRESSION_CALL)
        roles = enter(flow, expression->function, operands, expression->operands.count);
    else if (expression->kind == EXPRESSION_FIELD)
        roles = flow_field(flow, expression, operands[0]);
    else if (expression->kind == EXPRESSION_OPERATION)
        roles = flow_operation(flow, expression, operands);
    else if (expression->kind == EXPRESSION_MEMBER && expression->operands.items[0]->kind == EXPRESSION_ITEM)
        roles = flow_argument(flow, expression);
    if (expression->roles.count == 0)
        return expression->roles;
    roles = meet(flow, expression->roles, roles);
    if (flow->is_final && flow->annotates)
        expression->roles = roles;
    return roles;
}

static bool flow_block(Flow *flow, Block block);

static bool flow_branch(Flow *flow, Statement *statement, Block block, bool truth, bool *is_possible)
{
    size_t mark = flow->narrowings.count;
    *is_possible = suppose(flow, statement->operands.items[0], truth);
    bool goes_on = *is_possible && flow_block(flow, block);
    retract(flow, mark);
    return goes_on;
}

static bool flow_if(Flow *flow, Statement *statement)
{
    bool can_hold = false;
    bool can_fail = false;
    bool then_goes_on = flow_branch(flow, statement, statement->body, true, &can_hold);
    bool otherwise_goes_on = flow_branch(flow, statement, statement->otherwise, false, &can_fail);
    if (then_goes_on != otherwise_goes_on)
        suppose(flow, statement->operands.items[0], then_goes_on);
    if (flow->is_final && flow->annotates && (!can_hold || !can_fail))
        statement->operands.items[0] = make_bool(flow->program, can_hold);
    return then_goes_on || otherwise_goes_on;
}

static void flow_assignment(Flow *flow, const Statement *statement, Set value)
{
    Expression *root = place_root(statement->operands.items[0]);
    if (root->kind == EXPRESSION_LOCAL)
        grow_local(flow, flow->function, root->local, value);
    if (root->kind == EXPRESSION_FIELD && flow->is_final && !flow->annotates)
        PUSH(flow->program->arena, flow->writes,
             (FieldWrite){statement, flow_expression(flow, root->operands.items[0])});
}

/* Returns whether control can go on after it. */
static bool flow_statement(Flow *flow, Statement *statement)
{
    Set few[FEW_OPERANDS] = {0};
    Set *operands = statement->operands.count <= FEW_OPERANDS
                        ? few
                        : NEW_ARRAY(flow->program->arena, Set, statement->operands.count);
    EACH (Expression *, operand, statement->operands)
        operands[operand_index] = flow_expression(flow, operand);
    switch (statement->kind) {
    case STATEMENT_LET:
        if (statement->locals.items[0]->is_mutable)
            grow_local(flow, flow->function, statement->locals.items[0], operands[0]);
        else
            statement->locals.items[0]->roles = operands[0];
        return true;
    case STATEMENT_ASSIGN:
        flow_assignment(flow, statement, operands[1]);
        return true;
    case STATEMENT_EMIT:
        for (size_t at = 0; at < statement->operands.count; at++)
            flow->shared_growth += grow(flow, &member_roles(flow, statement->list)[at], operands[at]);
        return true;
    case STATEMENT_RETURN:
        flow->shared_growth += grow(flow, &flow->function->result_roles, operands[0]);
        return false;
    case STATEMENT_LEAVE:
        return false;
    case STATEMENT_IF:
        return flow_if(flow, statement);
    case STATEMENT_ENTITIES:
        statement->locals.items[0]->roles = meet(flow, statement->roles, flow->inhabited);
        if (flow->is_final && flow->annotates)
            statement->roles = statement->locals.items[0]->roles;
        if (statement->locals.items[0]->roles.count == 0)
            return true;
        break;
    default:
        break;
    }
    flow_block(flow, statement->otherwise);
    flow_block(flow, statement->body);
    return true;
}

static bool flow_block(Flow *flow, Block block)
{
    size_t mark = flow->narrowings.count;
    bool goes_on = true;
    EACH (Statement *, statement, block)
        goes_on = goes_on && flow_statement(flow, statement);
    retract(flow, mark);
    return goes_on;
}

static void reset(Flow *flow, Function *function)
{
    function->is_marked = !is_routine(function) || function->is_export;
    function->result_roles = (Set){0};
    function->pass_notes = arena_copy(flow->program->arena, &(Staleness){.is_stale = true}, sizeof(Staleness));
    EACH (Local *, parameter, function->parameters)
        parameter->roles = function->is_marked ? type_roles(flow->program->arena, parameter->type) : (Set){0};
    Block statements = statements_in(flow->program, function->body);
    EACH (Statement *, statement, statements) {
        EACH (Local *, local, statement->locals)
            local->roles = (Set){0};
        if (statement->list != NULL)
            statement->list->member_roles = NULL;
    }
}

/* Returns whether any function needed it. */
static bool follow_functions(Flow *flow)
{
    bool has_followed = false;
    for (size_t at = flow->program->functions.count; at-- > 0;) {
        flow->function = flow->program->functions.items[at];
        Staleness *staleness = staleness_of(flow->function);
        bool is_stale =
            staleness->is_stale || (staleness->reads_shared && staleness->shared_seen != flow->shared_growth);
        if (!flow->function->is_marked || (!is_stale && !flow->is_final))
            continue;
        *staleness = (Staleness){.shared_seen = flow->shared_growth};
        flow_block(flow, flow->function->body);
        has_followed = true;
    }
    return has_followed;
}

static FieldWrites follow(Program *program, bool annotates)
{
    Flow flow = {.program = program, .annotates = annotates};
    Numbers inhabited = {0};
    EACH (Role, role, program->roles)
        if (role.table->most_rows > 0)
            PUSH(program->arena, inhabited, (uint32_t)role_index);
    flow.inhabited = set_from(inhabited);
    EACH (Function *, function, program->functions)
        reset(&flow, function);
    while (follow_functions(&flow))
        continue;
    flow.is_final = true;
    follow_functions(&flow);
    EACH (Function *, function, program->functions)
        function->is_marked = false;
    return flow.writes;
}

FieldWrites reachable_writes(Program *program)
{
    return follow(program, false);
}

void narrow_roles(Program *program)
{
    follow(program, true);
}
