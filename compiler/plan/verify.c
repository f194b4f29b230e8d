/* Checks what every pass must keep true of the core IR. */
#include "plan/passes.h"

#include <stdlib.h>

typedef struct Verifier {
    Program *program;
    Locals locals;
    VECTOR(const Label *) labels;
    Lists lists;
    const char *problem;
} Verifier;

static void require(Verifier *verifier, bool holds, const char *problem)
{
    if (!holds && verifier->problem == NULL)
        verifier->problem = problem;
}

static bool are_compatible(const Type *left, const Type *right)
{
    return left->kind == TYPE_ENTITY ? right->kind == TYPE_ENTITY : type_equal(left, right);
}

static void verify_list(Verifier *verifier, const List *list)
{
    bool is_known = false;
    EACH (List *, known, list->kind == LIST_SCRATCH ? verifier->lists : verifier->program->lists)
        is_known |= known == list;
    require(verifier, is_known, "a list is used where it does not exist");
}

static void verify_expression(Verifier *verifier, Expression *expression, bool may_change)
{
    bool is_in_scope = expression->kind != EXPRESSION_LOCAL;
    for (size_t at = verifier->locals.count; !is_in_scope && at-- > 0;)
        is_in_scope = verifier->locals.items[at] == expression->local;
    require(verifier, is_in_scope, "a local is used outside its scope");
    require(verifier, expression->kind != EXPRESSION_BLOCK && expression->kind != EXPRESSION_VARIABLE,
            "a typed node remains");
    if (expression->kind == EXPRESSION_ITEM || expression->kind == EXPRESSION_COUNT)
        verify_list(verifier, expression->list);
    if (expression->kind == EXPRESSION_FIELD)
        require(verifier, set_covers(expression->access->roles, expression->operands.items[0]->roles),
                "an entity lacks a field");
    if (expression->kind == EXPRESSION_CALL) {
        Locals parameters = expression->function->parameters;
        require(verifier, parameters.count == expression->operands.count, "a call has the wrong number of arguments");
        for (size_t at = 0; verifier->problem == NULL && at < parameters.count; at++)
            require(verifier, are_compatible(parameters.items[at]->type, expression->operands.items[at]->type),
                    "an argument has the wrong type");
    }
    require(verifier, may_change || !is_operation(expression, OP_RANDOM), "`random` is inside an expression");
    EACH (Expression *, operand, expression->operands)
        verify_expression(verifier, operand, false);
}

static void verify_block(Verifier *verifier, Block block);

static void verify_action(Verifier *verifier, const Statement *statement)
{
    Expression **operands = statement->operands.items;
    if (statement->kind == STATEMENT_ASSIGN) {
        const Expression *root = place_root(operands[0]);
        bool is_place = root->kind == EXPRESSION_COLUMN || root->kind == EXPRESSION_FIELD ||
                        root->kind == EXPRESSION_COUNT || (root->kind == EXPRESSION_LOCAL && root->local->is_mutable);
        require(verifier, is_place, "something fixed is assigned");
        require(verifier, are_compatible(operands[0]->type, operands[1]->type), "an assignment mixes types");
    }
    if (statement->kind == STATEMENT_LET && statement->operands.count > 0)
        require(verifier, are_compatible(statement->locals.items[0]->type, operands[0]->type),
                "a local gets the wrong type");
    if (statement->kind == STATEMENT_IF)
        require(verifier, operands[0]->type == &type_bool, "a condition is not a bool");
    if (statement->kind == STATEMENT_CLEAR)
        PUSH(verifier->program->arena, verifier->lists, statement->list);
    if (statement->kind == STATEMENT_EMIT)
        verify_list(verifier, statement->list);
    bool is_enclosed = statement->kind != STATEMENT_LEAVE;
    EACH (const Label *, label, verifier->labels)
        is_enclosed |= label == statement->label;
    require(verifier, is_enclosed, "a jump has no block around it");
}

static void declare(Verifier *verifier, const Statement *statement)
{
    EACH (Local *, local, statement->locals)
        PUSH(verifier->program->arena, verifier->locals, local);
}

static void verify_statement(Verifier *verifier, const Statement *statement)
{
    size_t locals = verifier->locals.count;
    size_t labels = verifier->labels.count;
    if (statement->kind == STATEMENT_SIFT) {
        declare(verifier, statement);
        EACH (Statement *, inner, statement->otherwise)
            verify_statement(verifier, inner);
    }
    EACH (Expression *, operand, statement->operands)
        verify_expression(verifier, operand, statement->kind == STATEMENT_LET || statement->kind == STATEMENT_EVALUATE);
    verify_action(verifier, statement);
    verifier->locals.count = locals;
    declare(verifier, statement);
    if (statement->kind == STATEMENT_BLOCK || statement->kind == STATEMENT_QUERY)
        PUSH(verifier->program->arena, verifier->labels, statement->label);
    verify_block(verifier, statement->body);
    verify_block(verifier, statement->kind != STATEMENT_SIFT ? statement->otherwise : (Block){0});
    verifier->labels.count = labels;
    if (is_loop(statement))
        verifier->locals.count = locals;
}

static void verify_block(Verifier *verifier, Block block)
{
    size_t locals = verifier->locals.count;
    EACH (Statement *, statement, block)
        verify_statement(verifier, statement);
    verifier->locals.count = locals;
}

static int compare_addresses(const void *left, const void *right)
{
    uintptr_t first = (uintptr_t) * (Expression *const *)left;
    uintptr_t second = (uintptr_t) * (Expression *const *)right;
    return (first > second) - (first < second);
}

static void verify_unshared(Verifier *verifier, Block block)
{
    Expressions nodes = expressions_in(verifier->program, block);
    if (nodes.count > 1)
        qsort(nodes.items, nodes.count, sizeof(Expression *), compare_addresses);
    for (size_t at = 1; at < nodes.count; at++)
        require(verifier, nodes.items[at] != nodes.items[at - 1] || is_constant(nodes.items[at]),
                "a node has two parents");
}

const char *verify_program(Program *program)
{
    EACH (Function *, function, program->functions) {
        Verifier verifier = {.program = program};
        EACH (Local *, parameter, function->parameters)
            PUSH(program->arena, verifier.locals, parameter);
        verify_block(&verifier, function->body);
        verify_unshared(&verifier, function->body);
        if (verifier.problem != NULL)
            return string_format(program->arena, "%s in %s", verifier.problem, function->title);
    }
    return NULL;
}
