/* Typed expressions become pure scalar ones, with their effects as statements in the order written. */
#include "compose/composer.h"

Expression *repeatable(Composer *composer, Block *block, const char *name, Expression *value)
{
    return is_cheap(value) ? value : add_temporary(composer->program, block, name, value);
}

static Parts split(Composer *composer, Block *block, const char *name, Expression *value)
{
    bool is_costly = value->type->kind == TYPE_VECTOR && value->kind != EXPRESSION_MAKE;
    return split_vector(composer->program, is_costly ? repeatable(composer, block, name, value) : value);
}

Parts *translate_in_order(Composer *composer, Block *block, Expressions typed)
{
    Program *program = composer->program;
    Parts *values = NEW_ARRAY(program->arena, Parts, typed.count);
    Block *preludes = NEW_ARRAY(program->arena, Block, typed.count);
    EACH (Expression *, operand, typed)
        values[operand_index] = translate(composer, &preludes[operand_index], operand);
    Effects later = {0};
    for (size_t at = typed.count; at-- > 0;) {
        Set writes = at > 0 ? block_effects(program, preludes[at]).writes : (Set){0};
        for (size_t part = 0; later.writes.count > 0 && part < values[at].count; part++)
            if (effects_disturb(later, expression_effects(program, values[at].items[part])))
                values[at].items[part] = add_temporary(program, &preludes[at], "operand", values[at].items[part]);
        later.writes = set_union(program->arena, later.writes, writes);
    }
    for (size_t at = 0; at < typed.count; at++)
        add_block(program, block, preludes[at]);
    return values;
}

Expressions translate_wholes(Composer *composer, Block *block, Expressions typed)
{
    Parts *values = translate_in_order(composer, block, typed);
    Expressions wholes = {0};
    EACH (Expression *, operand, typed)
        PUSH(composer->program->arena, wholes, join_vector(composer->program, operand->type, values[operand_index]));
    return wholes;
}

Expression *translate_whole(Composer *composer, Block *block, Expression *typed)
{
    return join_vector(composer->program, typed->type, translate(composer, block, typed));
}

typedef struct Branch {
    Block block;
    Parts value;
} Branch;

static Parts choose(Composer *composer, Block *block, const Type *type, Expression *condition, Branch branches[2])
{
    Program *program = composer->program;
    Parts result = branches[0].value;
    if (branches[0].block.count == 0 && branches[1].block.count == 0) {
        condition = result.count > 1 ? repeatable(composer, block, "condition", condition) : condition;
        EACH (Expression *, part, result)
            result.items[part_index] =
                make_select(program, clone_expression(program, condition), part, branches[1].value.items[part_index]);
        return result;
    }
    for (size_t at = 0; at < result.count; at++) {
        Local *chosen = local_new(program, "chosen", type_component(type));
        chosen->is_mutable = chosen->is_temporary = true;
        add_let(program, block, chosen, NULL);
        for (size_t side = 0; side < 2; side++)
            add_assign(program, &branches[side].block, make_local(program, chosen), branches[side].value.items[at]);
        result.items[at] = make_local(program, chosen);
    }
    Statement *branch = add_if(program, block, condition);
    branch->body = branches[0].block;
    branch->otherwise = branches[1].block;
    return result;
}

static Parts translate_lazily(Composer *composer, Block *block, const Expression *typed)
{
    Program *program = composer->program;
    Expression *condition = translate_whole(composer, block, typed->operands.items[0]);
    Branch branches[2] = {0};
    Branch *rest = &branches[typed->operation == OP_OR];
    rest->value = translate(composer, &rest->block, typed->operands.items[1]);
    if (typed->operation == OP_SELECT)
        branches[1].value = translate(composer, &branches[1].block, typed->operands.items[2]);
    else if (rest->block.count == 0)
        return one_part(make_test(program, typed->operation, condition, rest->value.items[0]));
    else
        branches[typed->operation == OP_AND].value = one_part(make_bool(program, typed->operation == OP_OR));
    return choose(composer, block, typed->type, condition, branches);
}

static Parts translate_operation(Composer *composer, Block *block, const Expression *typed)
{
    Program *program = composer->program;
    Operation operation = typed->operation;
    if (operation == OP_AND || operation == OP_OR || operation == OP_SELECT)
        return translate_lazily(composer, block, typed);
    Parts *operands = translate_in_order(composer, block, typed->operands);
    if (operation == OP_EQUAL && operands[0].count == 1)
        return one_part(translate_equality(composer, block, operands[0].items[0], operands[1].items[0]));
    Parts result = expand_operation(program, block, typed, operands);
    if (typed->type->kind == TYPE_ENTITY && !is_fixed_entity(result.items[0]))
        result.items[0]->roles = operation == OP_LIVE ? operands[0].items[0]->roles : typed->roles;
    if (operation == OP_RANDOM || operation == OP_REWIND)
        EACH (Expression *, part, result)
            result.items[part_index] =
                add_temporary(program, block, operation == OP_RANDOM ? "drawn" : "rewinds", part);
    return result;
}

static Parts translate_call(Composer *composer, Block *block, const Expression *typed)
{
    Program *program = composer->program;
    Function *function = typed->function;
    compose_function(composer, function, typed->span);
    Parts *values = translate_in_order(composer, block, typed->operands);
    if (function->composing != FINISHED)
        return split_vector(program, make_zero(program, typed->type));
    Effects effects = function_effects(program, function);
    Expressions arguments = {0};
    EACH (Member, member, function->signature) {
        Parts parts = values[member_index];
        if (function->is_export || function->is_extern)
            parts = one_part(join_vector(program, member.type, parts));
        /* Structs and arrays are passed by address, so the callee must not be able to change them. */
        if (member.type->kind >= TYPE_STRUCT && effects_disturb(effects, expression_effects(program, parts.items[0])))
            parts.items[0] = add_temporary(program, block, member.name, parts.items[0]);
        EACH (Expression *, part, parts)
            PUSH(program->arena, arguments, part);
    }
    Expression *call = make_call(program, function, arguments);
    call->span = typed->span;
    if (typed->type != &type_void && (!effects_are_pure(effects) || !type_is_scalar(typed->type)))
        call = add_temporary(program, block, function->name, call);
    return split_vector(program, call);
}

Parts field_parts(Composer *composer, Block *block, const Expression *typed, Expression *entity)
{
    Program *program = composer->program;
    Parts parts = {.count = type_component_count(typed->type)};
    entity = parts.count > 1 ? repeatable(composer, block, "owner", entity) : entity;
    for (size_t at = 0; at < parts.count; at++) {
        parts.items[at] = make_expression(program, EXPRESSION_FIELD, type_component(typed->type),
                                          OPERANDS(clone_expression(program, entity)));
        parts.items[at]->access = typed->access;
        parts.items[at]->number = at;
    }
    return parts;
}

static Parts call_computed(Composer *composer, Block *block, Function *function, Expression *entity, Span use)
{
    Program *program = composer->program;
    compose_computed(composer, function, use);
    Parts parts = split_vector(program, make_zero(program, function->result));
    for (size_t at = 0; function->composing == FINISHED && at < parts.count; at++) {
        parts.items[at] = make_call(program, function->components[at], OPERANDS(clone_expression(program, entity)));
        if (!type_is_scalar(parts.items[at]->type))
            parts.items[at] = add_temporary(program, block, "computed", parts.items[at]);
    }
    return parts;
}

static Expression *named_entity(Composer *composer, const NamedEntity *entity)
{
    Program *program = composer->program;
    if (composer->translation->function == program->set_up)
        return make_entity(program, entity->table->first_role, make_int(program, entity->row));
    Expression *read = make_column(program, entity->variable->columns[0], NULL);
    read->roles = set_of(program->arena, entity->table->first_role);
    return read;
}

/* Reads the field as most entities have it. Text and arrays end up in a local unless they lie in one place. */
static Parts read_common(Composer *composer, Block *block, const Expression *typed, Expression *entity)
{
    bool is_computed = false;
    EACH (uint32_t, role, entity->roles) {
        Function *computed = access_field(typed->access, role)->computed;
        if (computed == NULL)
            continue;
        is_computed = true;
        compose_computed(composer, computed, typed->span);
        if (computed->composing != FINISHED)
            return split_vector(composer->program, make_zero(composer->program, typed->type));
    }
    Parts parts = field_parts(composer, block, typed, entity);
    TypeKind kind = typed->type->kind;
    if ((kind == TYPE_TEXT && (is_computed || entity->roles.count != 1)) || (kind >= TYPE_STRUCT && is_computed))
        parts.items[0] = add_temporary(composer->program, block, typed->access->name, parts.items[0]);
    return parts;
}

static Parts translate_field(Composer *composer, Block *block, const Expression *typed)
{
    Program *program = composer->program;
    Expression *written = typed->operands.items[0];
    Expression *entity = translate_whole(composer, block, written);
    written = is_operation(written, OP_LIVE) ? written->operands.items[0] : written;
    const NamedEntity *named = written->kind == EXPRESSION_VARIABLE ? written->variable->entity : NULL;
    VECTOR(OwnLet) own_lets = {0};
    EACH (uint32_t, role, entity->roles)
        EACH (OwnLet, own, access_field(typed->access, role)->own_lets) {
            if (own.entity == named)
                return call_computed(composer, block, own.function, entity, typed->span);
            if (named == NULL)
                PUSH(program->arena, own_lets, own);
        }
    if (own_lets.count == 0)
        return read_common(composer, block, typed, entity);
    entity = add_temporary(program, block, "owner", entity);
    Branch rest = {0};
    rest.value = read_common(composer, &rest.block, typed, clone_expression(program, entity));
    EACH (OwnLet, own, own_lets) {
        Branch branches[2] = {[1] = rest};
        Expression *owner = named_entity(composer, own.entity);
        branches[0].value = call_computed(composer, &branches[0].block, own.function, owner, typed->span);
        rest.block = (Block){0};
        rest.value = choose(composer, &rest.block, typed->type,
                            make_test(program, OP_EQUAL, clone_expression(program, entity), owner), branches);
    }
    add_block(program, block, rest.block);
    return rest.value;
}

static Parts translate_make(Composer *composer, Block *block, const Expression *typed)
{
    Program *program = composer->program;
    Expressions items = translate_wholes(composer, block, typed->operands);
    Expression *made = make_aggregate(program, typed->type, items);
    if (typed->type->kind == TYPE_VECTOR || is_constant(made))
        return split_vector(program, made);
    Local *local = local_new(program, "made", typed->type);
    local->is_mutable = local->is_temporary = true;
    add_let(program, block, local, NULL);
    EACH (Expression *, item, items) {
        Expression *whole = make_local(program, local);
        add_assign(program, block,
                   typed->type->kind == TYPE_STRUCT
                       ? make_member(program, whole, item_index)
                       : make_element(program, whole, make_int(program, (int32_t)item_index)),
                   item);
    }
    return one_part(make_local(program, local));
}

static Parts translate_element(Composer *composer, Block *block, const Expression *typed)
{
    Program *program = composer->program;
    Parts *operands = translate_in_order(composer, block, typed->operands);
    if (typed->operands.items[0]->type->kind == TYPE_ARRAY)
        return split(composer, block, "element", make_element(program, operands[0].items[0], operands[1].items[0]));
    Expression *index = add_temporary(program, block, "axis", operands[1].items[0]);
    Expression *chosen = LAST(operands[0]);
    for (size_t at = operands[0].count - 1; at-- > 0;)
        chosen = make_select(
            program, make_test(program, OP_EQUAL, clone_expression(program, index), make_int(program, (int32_t)at)),
            operands[0].items[at], chosen);
    return one_part(chosen);
}

static Parts translate_member(Composer *composer, Block *block, const Expression *typed)
{
    Parts owner = translate(composer, block, typed->operands.items[0]);
    if (typed->operands.items[0]->type->kind == TYPE_VECTOR)
        return one_part(owner.items[typed->number]);
    return split(composer, block, "member", make_member(composer->program, owner.items[0], typed->number));
}

static Parts translate_name(Composer *composer, const Expression *typed)
{
    Program *program = composer->program;
    if (typed->kind == EXPRESSION_VARIABLE && typed->variable->entity != NULL)
        return one_part(named_entity(composer, typed->variable->entity));
    Parts parts = {.count = type_component_count(typed->type)};
    for (size_t at = 0; at < parts.count; at++) {
        parts.items[at] = typed->kind == EXPRESSION_LOCAL ? clone_expression(program, typed->local->parts[at])
                                                          : make_column(program, typed->variable->columns[at], NULL);
        if (typed->type->kind == TYPE_ENTITY)
            parts.items[at]->roles = typed->roles;
    }
    return parts;
}

Parts translate(Composer *composer, Block *block, Expression *typed)
{
    Program *program = composer->program;
    switch (typed->kind) {
    case EXPRESSION_CONSTANT:
        return split_vector(program, typed);
    case EXPRESSION_LOCAL:
    case EXPRESSION_VARIABLE:
        return translate_name(composer, typed);
    case EXPRESSION_OPERATION:
        return translate_operation(composer, block, typed);
    case EXPRESSION_CALL:
        return translate_call(composer, block, typed);
    case EXPRESSION_MAKE:
        return translate_make(composer, block, typed);
    case EXPRESSION_MEMBER:
        return translate_member(composer, block, typed);
    case EXPRESSION_ELEMENT:
        return translate_element(composer, block, typed);
    case EXPRESSION_FIELD:
        return translate_field(composer, block, typed);
    case EXPRESSION_BLOCK:
        translate_block(composer, block, typed->block);
        return translate(composer, block, typed->operands.items[0]);
    default: {
        Expression *copy = arena_copy(program->arena, typed, sizeof *typed);
        copy->operands = translate_wholes(composer, block, typed->operands);
        return one_part(copy);
    }
    }
}
