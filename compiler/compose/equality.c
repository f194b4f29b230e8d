/* `==` on values that are more than their bits: optional entities, structs and arrays. */
#include "compose/composer.h"

static Expression *is_alive(Program *program, Expression *entity)
{
    return make_operation(program, OP_ALIVE, &type_bool, OPERANDS(clone_expression(program, entity)));
}

/* A reference to an entity that is gone reads as `none`. */
static Expression *compare_entities(Composer *composer, Block *block, Expression *left, Expression *right)
{
    Program *program = composer->program;
    if (is_constant(left) || is_constant(right))
        return make_not(program, is_alive(program, is_constant(left) ? right : left));
    if (!left->type->is_optional && !right->type->is_optional)
        return make_test(program, OP_EQUAL, left, right);
    left = repeatable(composer, block, "left", left);
    right = repeatable(composer, block, "right", right);
    Expression *same = make_test(program, OP_EQUAL, left, right);
    if (!left->type->is_optional || !right->type->is_optional)
        return make_test(program, OP_AND, same, is_alive(program, left));
    return make_select(program, is_alive(program, left), same, make_not(program, is_alive(program, right)));
}

static void compare_items(Composer *composer, Block *block, Local *equal, Expression *left, Expression *right)
{
    Program *program = composer->program;
    Expression *same = translate_equality(composer, block, left, right);
    add_assign(program, block, make_local(program, equal),
               make_test(program, OP_AND, make_local(program, equal), same));
}

Expression *translate_equality(Composer *composer, Block *block, Expression *left, Expression *right)
{
    Program *program = composer->program;
    const Type *type = left->type;
    if (type->kind == TYPE_ENTITY)
        return compare_entities(composer, block, left, right);
    if (type->kind < TYPE_VECTOR)
        return make_test(program, OP_EQUAL, left, right);
    Local *equal = add_variable(program, block, "equal", make_bool(program, true));
    if (type->kind == TYPE_ARRAY) {
        Local *at = local_new(program, "at", &type_int);
        Statement *loop = add_range(program, block, at, make_int(program, 0), make_int(program, type->length));
        compare_items(composer, &loop->body, equal, make_element(program, left, make_local(program, at)),
                      make_element(program, right, make_local(program, at)));
    }
    for (size_t at = 0; at < type->members.count; at++)
        compare_items(composer, block, equal, make_member(program, clone_expression(program, left), at),
                      make_member(program, clone_expression(program, right), at));
    return make_local(program, equal);
}
