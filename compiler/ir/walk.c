#include "ir/walk.h"

#include "ir/build.h"
#include "ir/evaluate.h"

static void list_statements(Arena *arena, Block block, Block *found)
{
    EACH (Statement *, statement, block) {
        PUSH(arena, *found, statement);
        list_statements(arena, statement->body, found);
        list_statements(arena, statement->otherwise, found);
    }
}

Block statements_in(Program *program, Block block)
{
    Block found = {0};
    list_statements(program->arena, block, &found);
    return found;
}

static void list_block(Arena *arena, Block block, Expressions *found);

static void list_expression(Arena *arena, Expression *expression, Expressions *found)
{
    if (expression->kind == EXPRESSION_BLOCK)
        list_block(arena, expression->block, found);
    EACH (Expression *, operand, expression->operands)
        list_expression(arena, operand, found);
    PUSH(arena, *found, expression);
}

static void list_block(Arena *arena, Block block, Expressions *found)
{
    EACH (Statement *, statement, block) {
        EACH (Expression *, operand, statement->operands)
            list_expression(arena, operand, found);
        list_block(arena, statement->body, found);
        list_block(arena, statement->otherwise, found);
    }
}

Expressions expressions_in(Program *program, Block block)
{
    Expressions found = {0};
    list_block(program->arena, block, &found);
    return found;
}

Expressions expressions_under(Program *program, Expression *expression)
{
    Expressions found = {0};
    list_expression(program->arena, expression, &found);
    return found;
}

Block block_of(Program *program, Statement *statement)
{
    Block block = {0};
    PUSH(program->arena, block, statement);
    return block;
}

static void list_conjuncts(Arena *arena, Expression *condition, Expressions *found)
{
    if (!is_operation(condition, OP_AND)) {
        PUSH(arena, *found, condition);
        return;
    }
    EACH (Expression *, operand, condition->operands)
        list_conjuncts(arena, operand, found);
}

Expressions conjuncts_of(Program *program, Expression *condition)
{
    Expressions found = {0};
    list_conjuncts(program->arena, condition, &found);
    return found;
}

Expression *conjunction_of(Program *program, Expressions conjuncts)
{
    Expression *all = make_bool(program, true);
    EACH (Expression *, conjunct, conjuncts)
        all = make_test(program, OP_AND, all, conjunct);
    return all;
}

void replace_read(Program *program, Expression *read, Expression *value)
{
    Expression before = *read;
    *read = *clone_expression(program, value);
    if (read->type->kind != TYPE_ENTITY || is_constant(read))
        return;
    if (!is_operation(read, OP_ENTITY))
        read->roles = set_intersection(program->arena, read->roles, before.roles);
    read->type = read->type->is_optional ? before.type : read->type;
}

static void substitute_in(Program *program, Expression *expression, const Local *local, Expression *value)
{
    EACH (Expression *, operand, expression->operands)
        substitute_in(program, operand, local, value);
    if (is_local(expression, local))
        replace_read(program, expression, value);
}

void substitute(Program *program, Block block, const Local *local, Expression *value)
{
    EACH (Statement *, statement, block) {
        EACH (Expression *, operand, statement->operands)
            substitute_in(program, operand, local, value);
        substitute(program, statement->body, local, value);
        substitute(program, statement->otherwise, local, value);
    }
}

size_t expression_size(const Expression *expression)
{
    size_t size = 1;
    EACH (Expression *, operand, expression->operands)
        size += expression_size(operand);
    return size;
}

size_t block_size(Block block)
{
    size_t size = 0;
    EACH (Statement *, statement, block) {
        size += 1 + block_size(statement->body) + block_size(statement->otherwise);
        EACH (Expression *, operand, statement->operands)
            size += expression_size(operand);
    }
    return size;
}

static bool reads_computed(const Expression *field)
{
    EACH (uint32_t, role, field->operands.items[0]->roles)
        if (access_field(field->access, role)->computed != NULL)
            return true;
    return false;
}

bool is_cheap(const Expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
    case EXPRESSION_LOCAL:
        return true;
    case EXPRESSION_FIELD:
        return !reads_computed(expression) && is_cheap(expression->operands.items[0]);
    case EXPRESSION_ELEMENT:
        return is_cheap(expression->operands.items[0]) && is_cheap(expression->operands.items[1]);
    case EXPRESSION_COLUMN:
    case EXPRESSION_MEMBER:
    case EXPRESSION_ITEM:
        return expression->operands.count == 0 || is_cheap(expression->operands.items[0]);
    case EXPRESSION_OPERATION:
        return (expression->operation == OP_LIVE || expression->operation == OP_ROW ||
                expression->operation == OP_TO_FLOAT)
                   ? is_cheap(expression->operands.items[0])
                   : is_simple(expression);
    default:
        return false;
    }
}

bool has_checks(const Expression *expression)
{
    EACH (Expression *, operand, expression->operands)
        if (has_checks(operand))
            return true;
    return expression->site != NULL;
}

bool mentions(const Expression *expression, const Local *local)
{
    EACH (Expression *, operand, expression->operands)
        if (mentions(operand, local))
            return true;
    return is_local(expression, local);
}

bool block_mentions(Block block, const Local *local)
{
    EACH (Statement *, statement, block) {
        EACH (Expression *, operand, statement->operands)
            if (mentions(operand, local))
                return true;
        if (block_mentions(statement->body, local) || block_mentions(statement->otherwise, local))
            return true;
    }
    return false;
}

bool is_loop(const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_FOREVER:
    case STATEMENT_RANGE:
    case STATEMENT_ENTITIES:
    case STATEMENT_CELLS:
    case STATEMENT_SIFT:
    case STATEMENT_FIND:
    case STATEMENT_PAIRS:
    case STATEMENT_NEAR:
        return true;
    default:
        return false;
    }
}

bool block_leaves(Block block, const Label *label)
{
    EACH (Statement *, statement, block)
        if ((statement->kind == STATEMENT_LEAVE && statement->label == label) || block_leaves(statement->body, label) ||
            block_leaves(statement->otherwise, label))
            return true;
    return false;
}

static bool statement_ends(const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_LEAVE:
    case STATEMENT_RETURN:
    case STATEMENT_FOREVER:
        return true;
    case STATEMENT_IF:
        return block_ends(statement->body) && block_ends(statement->otherwise);
    case STATEMENT_BLOCK:
        return block_ends(statement->body) &&
               (statement->label == NULL || !block_leaves(statement->body, statement->label));
    default:
        return false;
    }
}

bool block_ends(Block block)
{
    EACH (Statement *, statement, block)
        if (statement_ends(statement))
            return true;
    return false;
}

bool block_escapes(Program *program, Block block)
{
    Block statements = statements_in(program, block);
    EACH (Statement *, statement, statements)
        if (statement->kind == STATEMENT_LEAVE)
            statement->label->uses = 1;
    EACH (Statement *, statement, statements) {
        if (statement->kind == STATEMENT_RETURN || (statement->kind == STATEMENT_LEAVE && statement->label->uses > 0))
            return true;
        if (statement->kind != STATEMENT_LEAVE && statement->label != NULL)
            statement->label->uses = 0;
    }
    return false;
}

Expression *place_root(Expression *place)
{
    while (place->kind == EXPRESSION_MEMBER || place->kind == EXPRESSION_ELEMENT)
        place = place->operands.items[0];
    return place;
}

static Statement *find_row(Block block, const Label *label)
{
    EACH (Statement *, statement, block) {
        Statement *row = statement->kind == STATEMENT_ROW && statement->label == label
                             ? statement
                             : find_row(statement->body, label);
        if (row != NULL)
            return row;
    }
    return NULL;
}

Statement *query_row(const Statement *query)
{
    return find_row(query->body, query->label);
}

static void list_calls(Arena *arena, const Expression *expression, Functions *callees)
{
    EACH (Expression *, operand, expression->operands)
        list_calls(arena, operand, callees);
    if (expression->kind == EXPRESSION_CALL)
        PUSH(arena, *callees, expression->function);
    if (expression->kind != EXPRESSION_FIELD)
        return;
    EACH (uint32_t, role, expression->operands.items[0]->roles) {
        const Function *computed = access_field(expression->access, role)->computed;
        if (computed != NULL)
            PUSH(arena, *callees, computed->components[expression->number]);
    }
}

static void list_callees(Arena *arena, Block block, Functions *callees)
{
    EACH (Statement *, statement, block) {
        EACH (Expression *, operand, statement->operands)
            list_calls(arena, operand, callees);
        list_callees(arena, statement->body, callees);
        list_callees(arena, statement->otherwise, callees);
    }
}

Functions callees_of(Program *program, Block block)
{
    Functions callees = {0};
    list_callees(program->arena, block, &callees);
    return callees;
}

static void reach(Program *program, Function *function)
{
    if (function == NULL || function->is_marked)
        return;
    function->is_marked = true;
    Functions callees = callees_of(program, function->body);
    EACH (Function *, callee, callees)
        reach(program, callee);
    PUSH(program->arena, program->functions, function);
}

static void reach_each(Program *program, Functions functions)
{
    EACH (Function *, function, functions)
        reach(program, function);
}

static void reach_turns(Program *program, Turns turns)
{
    EACH (Turn *, turn, turns) {
        reach_each(program, turn->during);
        reach_each(program, turn->pauses);
        reach(program, turn->function);
    }
}

void keep_reachable_functions(Program *program)
{
    Functions before = program->functions;
    program->functions = (Functions){0};
    reach(program, program->set_up);
    reach_turns(program, program->tick);
    reach_turns(program, program->frame);
    EACH (Function *, function, before)
        if (function->is_export || function->is_extern)
            reach(program, function);
    EACH (Table *, table, program->tables)
        EACH (Field *, field, table->fields)
            reach(program, field->getter);
    reach_each(program, program->goals);
    reach_each(program, program->always);
    reach_each(program, program->tests);
    EACH (Function *, function, program->functions)
        function->is_marked = false;
}
