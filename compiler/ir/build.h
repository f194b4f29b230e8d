/* Making nodes. Each constructor folds what it can, so a constant expression comes out as a constant. */
#ifndef IR_BUILD_H
#define IR_BUILD_H

#include "ir/program.h"

/* A list of operands, written in place. */
#define OPERANDS(...) expressions_of((Expression *[]){__VA_ARGS__}, COUNT_OF(((Expression *[]){__VA_ARGS__})))
#define NO_OPERANDS ((Expressions){0})

/* Borrows the array: constructors copy their operands. */
Expressions expressions_of(Expression **items, size_t count);

Expression *make_expression(Program *program, ExpressionKind kind, const Type *type, Expressions operands);
Expression *make_zero(Program *program, const Type *type);
/* An int, a bool, an enum's value or a color. */
Expression *make_whole(Program *program, const Type *type, int32_t value);
Expression *make_int(Program *program, int32_t value);
Expression *make_bool(Program *program, bool value);
Expression *make_float(Program *program, float value);
Expression *make_text(Program *program, const char *text);
Expression *make_local(Program *program, Local *local);
/* `row` is NULL for a var. */
Expression *make_column(Program *program, Column *column, Expression *row);
Expression *make_of_table(Program *program, ExpressionKind kind, Table *table);
Expression *make_count(Program *program, List *list);
Expression *make_item(Program *program, List *list, Expression *position);
Expression *make_call(Program *program, Function *function, Expressions arguments);
Expression *make_aggregate(Program *program, const Type *type, Expressions items);
Expression *make_member(Program *program, Expression *owner, size_t number);
Expression *make_element(Program *program, Expression *array, Expression *index);
Expression *make_is(Program *program, Expression *entity, Set wanted);
Expression *make_entity(Program *program, uint32_t role, Expression *row);

/* The site is kept only if the operation can fault on such operands. */
Expression *make_checked(Program *program, Operation operation, const Type *type, Expressions operands,
                         const Site *site);
Expression *make_operation(Program *program, Operation operation, const Type *type, Expressions operands);
/* An operation that gives a bool. */
Expression *make_test(Program *program, Operation operation, Expression *left, Expression *right);
Expression *make_not(Program *program, Expression *condition);
Expression *make_select(Program *program, Expression *condition, Expression *then, Expression *otherwise);
/* Int arithmetic that wraps. */
Expression *make_wrapped(Program *program, Operation operation, Expression *left, Expression *right);
/* Int addition that is known not to overflow. */
Expression *make_sum(Program *program, Expression *left, Expression *right);

static inline bool is_constant(const Expression *expression)
{
    return expression->kind == EXPRESSION_CONSTANT;
}

static inline bool is_operation(const Expression *expression, Operation operation)
{
    return expression->kind == EXPRESSION_OPERATION && expression->operation == operation;
}

static inline bool is_local(const Expression *expression, const Local *local)
{
    return expression->kind == EXPRESSION_LOCAL && expression->local == local;
}

bool is_whole(const Expression *expression, int32_t value);
/* An entity whose role and row are both constants. */
bool is_fixed_entity(const Expression *expression);
/* A constant, or a local that never changes: free to repeat, and to move. */
bool is_simple(const Expression *expression);
const char *operation_spelling(Operation operation);

Local *local_new(Program *program, const char *name, const Type *type);
Label *label_new(Program *program, const char *name);

/* Each of these appends to a block, and returns what it appended. */
Statement *add_statement(Program *program, Block *block, StatementKind kind, Expressions operands);
/* `value` may be NULL. */
Statement *add_let(Program *program, Block *block, Local *local, Expression *value);
Statement *add_assign(Program *program, Block *block, Expression *place, Expression *value);
Statement *add_if(Program *program, Block *block, Expression *condition);
Statement *add_labelled(Program *program, Block *block, Label *label);
Statement *add_leave(Program *program, Block *block, Label *label);
Statement *add_range(Program *program, Block *block, Local *local, Expression *from, Expression *to);
Statement *add_on_list(Program *program, Block *block, StatementKind kind, List *list, Expressions operands);
void add_block(Program *program, Block *block, Block more);
/* A mutable local, declared with its first value. */
Local *add_variable(Program *program, Block *block, const char *name, Expression *value);
/* The value itself if it is simple, or else a new local that holds it. */
Expression *add_temporary(Program *program, Block *block, const char *name, Expression *value);
/* Turns a statement, in place, into a plain block of others. */
void replace_statement(Statement *statement, Block replacement);

#endif
