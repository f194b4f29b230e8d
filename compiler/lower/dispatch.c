#include "lower/dispatch.h"

#include "ir/build.h"
#include "ir/fields.h"
#include "ir/walk.h"

enum { MOST_ROLES_IN_A_NAME = 3 };

static Expression *has_role(Program *program, Expression *entity, uint32_t role)
{
    Expression *own = make_operation(program, OP_ROLE, program->role_type, OPERANDS(clone_expression(program, entity)));
    return make_test(program, OP_EQUAL, own, make_whole(program, program->role_type, (int32_t)role));
}

static Expression *lower_is(Program *program, const Expression *is)
{
    Expression *entity = is->operands.items[0];
    Set wanted = set_intersection(program->arena, entity->roles, is->wanted);
    Set others = set_difference(program->arena, entity->roles, wanted);
    bool is_negated = others.count < wanted.count && !entity->type->is_optional;
    Expression *any = make_bool(program, false);
    EACH (uint32_t, role, is_negated ? others : wanted)
        any = make_test(program, OP_OR, any, has_role(program, entity, role));
    return is_negated ? make_not(program, any) : any;
}

/* The block for one role in a chain of IFs. The last role needs no test. */
static Block *branch_for(Program *program, Block **rest, Expression *entity, Set roles, size_t at)
{
    if (at + 1 == roles.count)
        return *rest;
    Statement *branch = add_if(program, *rest, has_role(program, entity, roles.items[at]));
    *rest = &branch->otherwise;
    return &branch->body;
}

static void add_writes(Program *program, Block *block, Expression *place, Expression *value)
{
    Expression *entity = place_root(place)->operands.items[0];
    EACH (uint32_t, role, entity->roles)
        write_role_field(program, branch_for(program, &block, entity, entity->roles, role_index), place, role, value);
}

static const char *dispatcher_name(Program *program, const Expression *field, const char *verb)
{
    Set roles = field->operands.items[0]->roles;
    const Field *first = access_field(field->access, roles.items[0]);
    Strings owners = {0};
    EACH (uint32_t, role, roles)
        PUSH(program->arena, owners, program->role_type->values.items[role]);
    const char *owner =
        roles.count <= MOST_ROLES_IN_A_NAME ? string_join(program->arena, owners, " or ") : field->access->owner;
    return string_format(program->arena, "%s %s%s%s of %s", verb, field->access->name,
                         first->type->kind == TYPE_VECTOR ? " " : "",
                         first->type->kind == TYPE_VECTOR ? first->type->members.items[field->number].name : "", owner);
}

static Function *dispatcher(Dispatch *dispatch, const Expression *field, bool writes)
{
    Program *program = dispatch->program;
    const Expression *owner = field->operands.items[0];
    Buffer key = {.arena = program->arena};
    buffer_format(&key, "%d %zu", writes, field->number);
    EACH (uint32_t, role, owner->roles)
        buffer_format(&key, " %p", (const void *)access_field(field->access, role));
    Function *function = map_get(&dispatch->functions, buffer_text(&key));
    if (function != NULL)
        return function;
    function = function_new(program, FUNCTION_HELPER, dispatcher_name(program, field, writes ? "set" : "get"), NULL,
                            writes ? &type_void : field->type);
    function->is_inline = true;
    map_put(program->arena, &dispatch->functions, buffer_text(&key), function);
    PUSH(program->arena, function->parameters, local_new(program, "entity", owner->type));
    Expression *entity = make_local(program, function->parameters.items[0]);
    entity->roles = owner->roles;
    Expression *own = make_expression(program, EXPRESSION_FIELD, field->type, OPERANDS(entity));
    own->access = field->access;
    own->number = field->number;
    Block *rest = &function->body;
    if (writes) {
        PUSH(program->arena, function->parameters, local_new(program, "value", field->type));
        add_writes(program, rest, own, make_local(program, function->parameters.items[1]));
        return function;
    }
    EACH (uint32_t, role, entity->roles)
        add_statement(program, branch_for(program, &rest, entity, entity->roles, role_index), STATEMENT_RETURN,
                      OPERANDS(read_role_field(program, own, role, entity)));
    return function;
}

static Expression *lower_read(Dispatch *dispatch, Expression *field)
{
    Program *program = dispatch->program;
    Expression *entity = field->operands.items[0];
    Set roles = entity->roles;
    if (roles.count == 0)
        return make_zero(program, field->type);
    Expression *chosen = read_role_field(program, field, LAST(roles), entity);
    if (roles.count == 1)
        return chosen;
    bool is_in_place = field->type->kind >= TYPE_STRUCT;
    EACH (uint32_t, role, roles)
        is_in_place &= access_field(field->access, role)->computed == NULL;
    if (!is_in_place) {
        Expression *call = make_call(program, dispatcher(dispatch, field, false), OPERANDS(entity));
        call->roles = field->roles;
        return call;
    }
    /* A function would copy the whole array to give one element. */
    for (size_t at = roles.count - 1; at-- > 0;)
        chosen = make_select(program, has_role(program, entity, roles.items[at]),
                             read_role_field(program, field, roles.items[at], entity), chosen);
    return chosen;
}

static void lower_write(Dispatch *dispatch, Statement *assignment)
{
    Program *program = dispatch->program;
    Expression *place = assignment->operands.items[0];
    Expression *value = assignment->operands.items[1];
    Expression *entity = place_root(place)->operands.items[0];
    Block block = {0};
    if (place->kind == EXPRESSION_FIELD && entity->roles.count > 1)
        add_statement(program, &block, STATEMENT_EVALUATE,
                      OPERANDS(make_call(program, dispatcher(dispatch, place, true), OPERANDS(entity, value))));
    else
        add_writes(program, &block, place,
                   entity->roles.count > 1 ? add_temporary(program, &block, "value", value) : value);
    replace_statement(assignment, block);
}

void dispatch_fields(Dispatch *dispatch, Block block)
{
    Program *program = dispatch->program;
    Block statements = statements_in(program, block);
    EACH (Statement *, statement, statements)
        if (statement->kind == STATEMENT_ASSIGN && place_root(statement->operands.items[0])->kind == EXPRESSION_FIELD)
            lower_write(dispatch, statement);
    Expressions expressions = expressions_in(program, block);
    EACH (Expression *, expression, expressions) {
        if (expression->kind == EXPRESSION_FIELD)
            *expression = *lower_read(dispatch, expression);
        else if (expression->kind == EXPRESSION_IS)
            *expression = *lower_is(program, expression);
    }
}
