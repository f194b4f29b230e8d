#include "ir/build.h"

#include "ir/fold.h"

static const struct {
    const char *spelling;
    bool can_fault;
} operations[] = {
#define OPERATION(name, spelling, can_fault) {spelling, can_fault},
#include "ir/operations.def"
#undef OPERATION
};

const char *operation_spelling(Operation operation)
{
    return operations[operation].spelling;
}

Expressions expressions_of(Expression **items, size_t count)
{
    return (Expressions){items, count, count};
}

static Expressions copy_operands(Program *program, Expressions operands)
{
    if (operands.count == 0)
        return NO_OPERANDS;
    return expressions_of(arena_copy(program->arena, operands.items, operands.count * sizeof(Expression *)),
                          operands.count);
}

Expression *make_expression(Program *program, ExpressionKind kind, const Type *type, Expressions operands)
{
    Expression *expression = NEW(program->arena, Expression);
    expression->kind = kind;
    expression->type = type;
    expression->operands = copy_operands(program, operands);
    if (type->kind == TYPE_ENTITY && kind != EXPRESSION_CONSTANT)
        expression->roles = type_roles(program->arena, type);
    return expression;
}

Expression *make_zero(Program *program, const Type *type)
{
    Expression *zero = make_expression(program, EXPRESSION_CONSTANT, type, NO_OPERANDS);
    zero->constant.integer = type->kind == TYPE_ENTITY ? -1 : 0;
    zero->constant.text = "";
    return zero;
}

Expression *make_whole(Program *program, const Type *type, int32_t value)
{
    Expression *constant = make_zero(program, type);
    constant->constant.integer = value;
    return constant;
}

Expression *make_int(Program *program, int32_t value)
{
    return make_whole(program, &type_int, value);
}

Expression *make_bool(Program *program, bool value)
{
    return make_whole(program, &type_bool, value);
}

Expression *make_float(Program *program, float value)
{
    Expression *constant = make_zero(program, &type_float);
    constant->constant.real = value;
    return constant;
}

Expression *make_text(Program *program, const char *text)
{
    Expression *constant = make_zero(program, &type_text);
    constant->constant.text = text;
    return constant;
}

Expression *make_local(Program *program, Local *local)
{
    Expression *expression = make_expression(program, EXPRESSION_LOCAL, local->type, NO_OPERANDS);
    expression->local = local;
    return expression;
}

Expression *make_column(Program *program, Column *column, Expression *row)
{
    Expression *expression =
        make_expression(program, EXPRESSION_COLUMN, column->type, expressions_of(&row, row != NULL));
    expression->column = column;
    return expression;
}

Expression *make_of_table(Program *program, ExpressionKind kind, Table *table)
{
    Expression *expression =
        make_expression(program, kind, kind == EXPRESSION_ROOM ? &type_bool : &type_int, NO_OPERANDS);
    expression->table = table;
    return expression;
}

Expression *make_count(Program *program, List *list)
{
    Expression *expression = make_expression(program, EXPRESSION_COUNT, &type_int, NO_OPERANDS);
    expression->list = list;
    return expression;
}

Expression *make_item(Program *program, List *list, Expression *position)
{
    Expression *expression = make_expression(program, EXPRESSION_ITEM, list->row, OPERANDS(position));
    expression->list = list;
    return expression;
}

Expression *make_call(Program *program, Function *function, Expressions arguments)
{
    Expression *expression = make_expression(program, EXPRESSION_CALL, function->result, arguments);
    expression->function = function;
    return expression;
}

Expression *make_aggregate(Program *program, const Type *type, Expressions items)
{
    return fold(program, make_expression(program, EXPRESSION_MAKE, type, items));
}

Expression *make_member(Program *program, Expression *owner, size_t number)
{
    const Type *type = owner->type->members.items[number].type;
    Expression *expression = make_expression(program, EXPRESSION_MEMBER, type, OPERANDS(owner));
    expression->number = number;
    return fold(program, expression);
}

Expression *make_element(Program *program, Expression *array, Expression *index)
{
    return fold(program, make_expression(program, EXPRESSION_ELEMENT, array->type->element, OPERANDS(array, index)));
}

Expression *make_is(Program *program, Expression *entity, Set wanted)
{
    Expression *expression = make_expression(program, EXPRESSION_IS, &type_bool, OPERANDS(entity));
    expression->wanted = wanted;
    return expression;
}

Expression *make_entity(Program *program, uint32_t role, Expression *row)
{
    Expression *entity = make_operation(program, OP_ENTITY, role_table(program, role)->type,
                                        OPERANDS(make_whole(program, program->role_type, (int32_t)role), row));
    entity->roles = set_of(program->arena, role);
    return entity;
}

Expression *make_checked(Program *program, Operation operation, const Type *type, Expressions operands,
                         const Site *site)
{
    Expression *expression = make_expression(program, EXPRESSION_OPERATION, type, operands);
    expression->operation = operation;
    if (operations[operation].can_fault && (type_component(type)->kind != TYPE_FLOAT || operation == OP_RANDOM))
        expression->site = site;
    return fold(program, expression);
}

Expression *make_operation(Program *program, Operation operation, const Type *type, Expressions operands)
{
    return make_checked(program, operation, type, operands, NULL);
}

Expression *make_test(Program *program, Operation operation, Expression *left, Expression *right)
{
    return make_operation(program, operation, &type_bool, OPERANDS(left, right));
}

Expression *make_not(Program *program, Expression *condition)
{
    return make_operation(program, OP_NOT, &type_bool, OPERANDS(condition));
}

Expression *make_select(Program *program, Expression *condition, Expression *then, Expression *otherwise)
{
    const Type *type = then->type;
    if (type->kind == TYPE_ENTITY)
        type = union_type(program->arena, type, otherwise->type);
    Expression *select = make_operation(program, OP_SELECT, type, OPERANDS(condition, then, otherwise));
    if (is_operation(select, OP_SELECT) && !is_constant(condition))
        select->roles = set_union(program->arena, then->roles, otherwise->roles);
    return select;
}

Expression *make_wrapped(Program *program, Operation operation, Expression *left, Expression *right)
{
    Expression *result = make_expression(program, EXPRESSION_OPERATION, &type_int, OPERANDS(left, right));
    result->operation = operation;
    result->form = FORM_WRAPPED;
    return result;
}

Expression *make_sum(Program *program, Expression *left, Expression *right)
{
    return make_operation(program, OP_ADD, &type_int, OPERANDS(left, right));
}

bool is_whole(const Expression *expression, int32_t value)
{
    return is_constant(expression) && expression->type->kind >= TYPE_BOOL && expression->type->kind <= TYPE_ENTITY &&
           expression->type->kind != TYPE_FLOAT && expression->constant.integer == value;
}

bool is_fixed_entity(const Expression *expression)
{
    return is_operation(expression, OP_ENTITY) && is_constant(expression->operands.items[0]) &&
           is_constant(expression->operands.items[1]);
}

bool is_simple(const Expression *expression)
{
    if (is_operation(expression, OP_ENTITY))
        return is_constant(expression->operands.items[0]) && is_simple(expression->operands.items[1]);
    if (is_operation(expression, OP_FROM_LITERAL))
        return is_simple(expression->operands.items[0]);
    return is_constant(expression) || (expression->kind == EXPRESSION_LOCAL && !expression->local->is_mutable);
}

Local *local_new(Program *program, const char *name, const Type *type)
{
    Local *local = NEW(program->arena, Local);
    *local = (Local){.id = ID_FIRST_LOCAL + program->local_count++, .name = name, .type = type};
    local->range = (Interval){INT32_MIN, INT32_MAX};
    return local;
}

Label *label_new(Program *program, const char *name)
{
    Label *label = NEW(program->arena, Label);
    label->name = name;
    return label;
}

Statement *add_statement(Program *program, Block *block, StatementKind kind, Expressions operands)
{
    Statement *statement = NEW(program->arena, Statement);
    statement->kind = kind;
    statement->operands = copy_operands(program, operands);
    PUSH(program->arena, *block, statement);
    return statement;
}

Statement *add_let(Program *program, Block *block, Local *local, Expression *value)
{
    Statement *statement = add_statement(program, block, STATEMENT_LET, expressions_of(&value, value != NULL));
    PUSH(program->arena, statement->locals, local);
    return statement;
}

Statement *add_assign(Program *program, Block *block, Expression *place, Expression *value)
{
    return add_statement(program, block, STATEMENT_ASSIGN, OPERANDS(place, value));
}

Statement *add_if(Program *program, Block *block, Expression *condition)
{
    return add_statement(program, block, STATEMENT_IF, OPERANDS(condition));
}

Statement *add_labelled(Program *program, Block *block, Label *label)
{
    Statement *statement = add_statement(program, block, STATEMENT_BLOCK, NO_OPERANDS);
    statement->label = label;
    return statement;
}

Statement *add_leave(Program *program, Block *block, Label *label)
{
    Statement *statement = add_statement(program, block, STATEMENT_LEAVE, NO_OPERANDS);
    statement->label = label;
    return statement;
}

Statement *add_range(Program *program, Block *block, Local *local, Expression *from, Expression *to)
{
    Statement *statement = add_statement(program, block, STATEMENT_RANGE, OPERANDS(from, to));
    PUSH(program->arena, statement->locals, local);
    return statement;
}

Statement *add_on_list(Program *program, Block *block, StatementKind kind, List *list, Expressions operands)
{
    Statement *statement = add_statement(program, block, kind, operands);
    statement->list = list;
    return statement;
}

void add_block(Program *program, Block *block, Block more)
{
    EACH (Statement *, statement, more)
        PUSH(program->arena, *block, statement);
}

Local *add_variable(Program *program, Block *block, const char *name, Expression *value)
{
    Local *local = local_new(program, name, value->type);
    local->is_mutable = local->is_temporary = true;
    add_let(program, block, local, value);
    return local;
}

Expression *add_temporary(Program *program, Block *block, const char *name, Expression *value)
{
    if (is_simple(value))
        return value;
    Local *local = add_variable(program, block, name, value);
    local->is_mutable = false;
    Expression *read = make_local(program, local);
    read->roles = value->roles;
    return read;
}

void replace_statement(Statement *statement, Block replacement)
{
    *statement = (Statement){.kind = STATEMENT_BLOCK, .body = replacement};
}
