/* Typed statements become core ones. */
#include "compose/composer.h"

/* The components that a typed place stands for. One inside a struct or an array stays whole. */
static Parts translate_place(Composer *composer, Block *block, Expression *typed)
{
    Program *program = composer->program;
    Expression **operands = typed->operands.items;
    if (typed->kind == EXPRESSION_FIELD)
        return field_parts(composer, block, typed, translate_whole(composer, block, operands[0]));
    if (typed->kind != EXPRESSION_MEMBER && typed->kind != EXPRESSION_ELEMENT)
        return translate(composer, block, typed);
    Parts owner = translate_place(composer, block, operands[0]);
    if (typed->kind == EXPRESSION_ELEMENT)
        return one_part(make_element(program, owner.items[0], translate_whole(composer, block, operands[1])));
    return one_part(owner.count > 1 ? owner.items[typed->number] : make_member(program, owner.items[0], typed->number));
}

static void assign_to_axis(Composer *composer, Block *block, const Statement *typed, Expression *value)
{
    Program *program = composer->program;
    Expression **operands = typed->operands.items[0]->operands.items;
    value = add_temporary(program, block, "value", value);
    Parts places = translate_place(composer, block, operands[0]);
    places = places.count > 1 ? places : split_vector(program, places.items[0]);
    Expression *index = add_temporary(program, block, "axis", translate_whole(composer, block, operands[1]));
    EACH (Expression *, place, places) {
        Expression *is_chosen =
            make_test(program, OP_EQUAL, clone_expression(program, index), make_int(program, (int32_t)place_index));
        add_assign(program, &add_if(program, block, is_chosen)->body, place, clone_expression(program, value))->span =
            typed->span;
    }
}

/* In `v = (v.y, v.x)`, writing one component would change the next one's value. */
static bool has_hazard(Program *program, Parts places, Parts values)
{
    Block earlier = {0};
    for (size_t at = 1; at < places.count; at++) {
        add_assign(program, &earlier, places.items[at - 1], values.items[at - 1]);
        if (effects_disturb(block_effects(program, earlier), expression_effects(program, values.items[at])))
            return true;
    }
    return false;
}

static void translate_assignment(Composer *composer, Block *block, const Statement *typed)
{
    Program *program = composer->program;
    Expression *place = typed->operands.items[0];
    Parts values = translate(composer, block, typed->operands.items[1]);
    if (place->kind == EXPRESSION_ELEMENT && place->operands.items[0]->type->kind == TYPE_VECTOR) {
        assign_to_axis(composer, block, typed, values.items[0]);
        return;
    }
    Parts places = translate_place(composer, block, place);
    if (places.count != values.count)
        values = one_part(join_vector(program, place->type, values));
    if (has_hazard(program, places, values))
        EACH (Expression *, value, values)
            values.items[value_index] =
                add_temporary(program, block, place->type->members.items[value_index].name, value);
    EACH (Expression *, part, places)
        add_assign(program, block, part, values.items[part_index])->span = typed->span;
}

static Label *translated_label(const Statement *typed)
{
    return typed->label != NULL ? typed->label->copy : NULL;
}

/* With no `else`, each `and` that needs statements opens an IF of its own, which keeps the planner's view simple. */
static void translate_if(Composer *composer, Block *block, const Statement *typed)
{
    Program *program = composer->program;
    Expressions conjuncts =
        typed->otherwise.count == 0 ? conjuncts_of(program, typed->operands.items[0]) : typed->operands;
    Statement *branch = NULL;
    EACH (Expression *, conjunct, conjuncts) {
        Block *inner = branch != NULL ? &branch->body : block;
        Expression *condition = translate_whole(composer, inner, conjunct);
        if (branch != NULL && inner->count == 0)
            branch->operands.items[0] = make_test(program, OP_AND, branch->operands.items[0], condition);
        else
            branch = add_if(program, inner, condition);
    }
    if (branch == NULL)
        return;
    branch->label = translated_label(typed);
    translate_block(composer, &branch->body, typed->body);
    translate_block(composer, &branch->otherwise, typed->otherwise);
}

static Statement *add_like(Composer *composer, Block *block, const Statement *typed, Expressions operands)
{
    Program *program = composer->program;
    Statement *statement = add_statement(program, block, typed->kind, operands);
    operands = statement->operands;
    *statement = *typed;
    statement->operands = operands;
    statement->locals = (Locals){0};
    EACH (Local *, local, typed->locals) {
        Local *core = local_new(program, local->name, local->type);
        core->is_temporary = local->is_temporary;
        local->parts[0] = make_local(program, core);
        PUSH(program->arena, statement->locals, core);
    }
    if (typed->label != NULL && (typed->kind == STATEMENT_BLOCK || typed->kind == STATEMENT_QUERY))
        typed->label->copy = label_new(program, typed->label->name);
    statement->label = translated_label(typed);
    statement->body = statement->otherwise = (Block){0};
    translate_block(composer, &statement->otherwise, typed->otherwise);
    translate_block(composer, &statement->body, typed->body);
    return statement;
}

static void translate_emit(Composer *composer, Block *block, const Statement *typed)
{
    Program *program = composer->program;
    Expressions values = translate_wholes(composer, block, typed->operands);
    List *log = typed->list->log;
    if (log == NULL) {
        add_like(composer, block, typed, values);
        return;
    }
    Expressions again = {0};
    EACH (Expression *, value, values) {
        values.items[value_index] = repeatable(composer, block, log->row->members.items[value_index].name, value);
        PUSH(program->arena, again, clone_expression(program, values.items[value_index]));
    }
    add_like(composer, block, typed, values);
    add_like(composer, block, typed, again)->list = log;
}

static Expressions flatten(Composer *composer, Block *block, Expressions typed)
{
    Parts *values = translate_in_order(composer, block, typed);
    Expressions parts = {0};
    for (size_t at = 0; at < typed.count; at++)
        EACH (Expression *, part, values[at])
            PUSH(composer->program->arena, parts, part);
    return parts;
}

static Expressions translate_operands(Composer *composer, Block *block, const Statement *typed)
{
    Program *program = composer->program;
    if (typed->kind == STATEMENT_SPAWN)
        return flatten(composer, block, typed->operands);
    Expressions operands = translate_wholes(composer, block, typed->operands);
    if (typed->kind == STATEMENT_RANGE && operands.count == 0) {
        Window window = window_of(composer, typed->list);
        PUSH(program->arena, operands, clone_expression(program, window.first));
        PUSH(program->arena, operands, clone_expression(program, window.end));
    }
    /* The loop reads the text in place, so it needs one that nothing can change. */
    if (typed->kind == STATEMENT_CELLS)
        operands.items[0] = add_temporary(program, block, "text", operands.items[0]);
    if (typed->kind == STATEMENT_RETURN && operands.count > 0 && is_constant(operands.items[0]))
        composer->uncertain_roles =
            set_union(program->arena, composer->uncertain_roles, type_roles(program->arena, operands.items[0]->type));
    return operands;
}

static void translate_statement(Composer *composer, Block *block, const Statement *typed)
{
    Program *program = composer->program;
    switch (typed->kind) {
    case STATEMENT_LET:
        declare_parts(composer, block, typed->locals.items[0], translate(composer, block, typed->operands.items[0]));
        break;
    case STATEMENT_EVALUATE: {
        Parts values = translate(composer, block, typed->operands.items[0]);
        if (values.items[0]->type == &type_void)
            add_statement(program, block, STATEMENT_EVALUATE, OPERANDS(values.items[0]));
        break;
    }
    case STATEMENT_ASSIGN:
        translate_assignment(composer, block, typed);
        break;
    case STATEMENT_IF:
        translate_if(composer, block, typed);
        break;
    case STATEMENT_EMIT:
        translate_emit(composer, block, typed);
        break;
    default:
        add_like(composer, block, typed, translate_operands(composer, block, typed));
        break;
    }
}

void translate_block(Composer *composer, Block *block, Block typed)
{
    EACH (Statement *, statement, typed)
        translate_statement(composer, block, statement);
}
