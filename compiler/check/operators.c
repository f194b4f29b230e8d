/* Arithmetic, comparison and logic, with the widening that they apply. */
#include "check/checker.h"

const Type *unify_numbers(Checker *checker, Expressions values, bool as_floats, const char *user, Span span)
{
    const Type *vector = NULL;
    EACH (Expression *, value, values) {
        const Type *type = value->type;
        if (is_error(value))
            return NULL;
        if (!type_is_number(type_component(type))) {
            fail_hinting(checker, value->span,
                         type->kind == TYPE_TEXT ? "join texts as in \"{a}{b}\""
                                                 : entity_cure(checker, value, &type_float),
                         "`%s` works on numbers and vectors, but this is %s", user, a_type(checker, type));
            return NULL;
        }
        if (type->kind == TYPE_VECTOR && vector != NULL && vector->length != type->length) {
            fail(checker, span, "`%s` cannot mix %s with %s", user, a_type(checker, vector), a_type(checker, type));
            return NULL;
        }
        vector = type->kind == TYPE_VECTOR ? type : vector;
        as_floats |= type_component(type) == &type_float;
    }
    const Type *scalar = as_floats ? &type_float : &type_int;
    const Type *result = vector == NULL ? scalar : vector == &type_vec3 ? vector : as_floats ? &type_vec2 : &type_ivec2;
    EACH (Expression *, value, values)
        values.items[value_index] =
            value->type->kind == TYPE_VECTOR || vector == NULL
                ? convert(checker, value, result)
                : make_operation(checker->program, OP_REPEAT, result, OPERANDS(convert(checker, value, scalar)));
    return result;
}

static Expression *apply_arithmetic(Checker *checker, SyntaxOperator operation, Expressions sides, const Site *site)
{
    static const Operation operations[] = {[SYNTAX_ADD] = OP_ADD,
                                           [SYNTAX_SUBTRACT] = OP_SUBTRACT,
                                           [SYNTAX_MULTIPLY] = OP_MULTIPLY,
                                           [SYNTAX_DIVIDE] = OP_DIVIDE,
                                           [SYNTAX_MODULO] = OP_MODULO};
    const Type *type =
        unify_numbers(checker, sides, operation == SYNTAX_DIVIDE, syntax_operator_text(operation), site->span);
    return type == NULL ? error_value(checker)
                        : make_checked(checker->program, operations[operation], type, sides, site);
}

/* Two kinds that neither extends the other have no entity in common. An ident could be played by anything. */
static bool may_be_same(const Type *left, const Type *right)
{
    EACH (Shape *, one, left->shapes)
        EACH (Shape *, other, right->shapes)
            if (one->composition->is_ident || other->composition->is_ident || shape_plays(one, other) ||
                shape_plays(other, one))
                return true;
    return left == &type_none || right == &type_none;
}

static bool is_ordered(const Type *type)
{
    return type_is_number(type) || type->kind == TYPE_ENUM || (type->kind == TYPE_ENTITY && !type->is_optional);
}

static Expression *apply_comparison(Checker *checker, SyntaxOperator operation, Expression *left, Expression *right,
                                    Span span)
{
    static const Operation operations[] = {
        [SYNTAX_EQUAL] = OP_EQUAL,           [SYNTAX_NOT_EQUAL] = OP_EQUAL, [SYNTAX_LESS] = OP_LESS,
        [SYNTAX_LESS_EQUAL] = OP_LESS_EQUAL, [SYNTAX_GREATER] = OP_GREATER, [SYNTAX_GREATER_EQUAL] = OP_GREATER_EQUAL};
    const Type *type = common_type(checker, left->type, right->type);
    bool is_equality = operations[operation] == OP_EQUAL;
    if (type == &type_error)
        return error_value(checker);
    if (type == NULL)
        return fail_hinting(checker, span,
                            left->type->kind == TYPE_ENTITY ? entity_cure(checker, left, right->type)
                                                            : conversion_cure(checker, right, left->type),
                            "%s cannot be compared with %s", a_type(checker, left->type), a_type(checker, right->type));
    if (is_equality && type->kind == TYPE_ENTITY && !may_be_same(left->type, right->type))
        return fail(checker, span, "%s is never %s", a_type(checker, left->type), a_type(checker, right->type));
    if (!is_equality && !is_ordered(type))
        return fail_hinting(checker, span, type->kind == TYPE_VECTOR ? "compare one component, or the `length`" : NULL,
                            "`%s` has no order, so `%s` does not apply", type->name, syntax_operator_text(operation));
    Expression *test =
        make_test(checker->program, operations[operation], convert(checker, left, type), convert(checker, right, type));
    return operation == SYNTAX_NOT_EQUAL ? make_not(checker->program, test) : test;
}

Expression *apply_operator(Checker *checker, SyntaxOperator operation, Expression *left, Expression *right,
                           const Site *site)
{
    if (operation >= SYNTAX_EQUAL && operation <= SYNTAX_GREATER_EQUAL)
        return apply_comparison(checker, operation, left, right, site->span);
    return apply_arithmetic(checker, operation, OPERANDS(left, right), site);
}

Expression *check_unary(Checker *checker, const SyntaxExpression *syntax)
{
    Program *program = checker->program;
    if (syntax->as.unary.operation == SYNTAX_NOT) {
        Expression *condition = check_value(checker, syntax->as.unary.operand, &type_bool);
        return is_error(condition) ? condition : make_not(program, condition);
    }
    Expression *value = check_expression(checker, syntax->as.unary.operand, NULL);
    const Type *type = unify_numbers(checker, expressions_of(&value, 1), false, "-", syntax->span);
    if (type == NULL)
        return error_value(checker);
    if (type_component(type) == &type_float)
        return make_operation(program, OP_NEGATE, type, OPERANDS(value));
    return make_checked(program, OP_SUBTRACT, type, OPERANDS(make_zero(program, type), value),
                        site_of(checker, syntax));
}

/* Checks first the side that can tell the other its type. */
static void check_pair(Checker *checker, const SyntaxExpression *const syntax[2], const Type *hint,
                       Expression *values[2])
{
    size_t first = needs_hint(syntax[0]) && !needs_hint(syntax[1]) && hint == NULL;
    values[first] = check_expression(checker, syntax[first], hint);
    values[1 - first] = check_expression(checker, syntax[1 - first], hint != NULL ? hint : values[first]->type);
}

static const Type *kind_named(Checker *checker, const SyntaxExpression *syntax)
{
    const Type *type =
        syntax->kind == SYNTAX_NAME && checker->routine->self == NULL ? named_type(checker, syntax) : NULL;
    return type != NULL && type->kind == TYPE_ENTITY ? type : NULL;
}

Expression *check_binary(Checker *checker, const SyntaxExpression *syntax)
{
    SyntaxOperator operation = syntax->as.binary.operation;
    const SyntaxExpression *sides[2] = {syntax->as.binary.left, syntax->as.binary.right};
    Expression *values[2];
    if (operation == SYNTAX_RANGE)
        return fail_hinting(
            checker, syntax->span,
            sides[0]->kind == SYNTAX_TEXT || sides[1]->kind == SYNTAX_TEXT ? "join texts as in \"{a}{b}\"" : NULL,
            "a range can only be the source of a query, as in `i in 0..8`");
    const Type *kind =
        operation == SYNTAX_EQUAL || operation == SYNTAX_NOT_EQUAL ? kind_named(checker, sides[1]) : NULL;
    if (kind != NULL)
        return fail_hinting(checker, sides[1]->span,
                            string_format(checker->arena, "to test for it, write `any(it in %s where it == %s)`",
                                          kind->name, source_text(checker, sides[0])),
                            "`%s` is a kind of entity, not one entity", kind->name);
    if (operation == SYNTAX_UNION)
        return fail_hinting(checker, syntax->span, "for conditions, write `or`", "`|` only joins kinds, in a type");
    if (operation != SYNTAX_AND && operation != SYNTAX_OR) {
        check_pair(checker, sides, NULL, values);
        return apply_operator(checker, operation, values[0], values[1], site_of(checker, syntax));
    }
    values[0] = check_value(checker, sides[0], &type_bool);
    values[1] = check_value(checker, sides[1], &type_bool);
    if (is_error(values[0]) || is_error(values[1]))
        return error_value(checker);
    return make_test(checker->program, operation == SYNTAX_AND ? OP_AND : OP_OR, values[0], values[1]);
}

Expression *check_choice(Checker *checker, const SyntaxExpression *syntax, const Type *hint)
{
    Expression *condition = check_value(checker, syntax->as.choice.condition, &type_bool);
    const SyntaxExpression *sides[2] = {syntax->as.choice.then, syntax->as.choice.otherwise};
    Expression *values[2];
    check_pair(checker, sides, hint, values);
    const Type *type = common_type(checker, values[0]->type, values[1]->type);
    if (type == &type_error || is_error(condition))
        return error_value(checker);
    if (type == NULL)
        return fail(checker, syntax->span, "the two sides of `?` must agree, but one is %s and the other %s",
                    a_type(checker, values[0]->type), a_type(checker, values[1]->type));
    return make_operation(checker->program, OP_SELECT, type,
                          OPERANDS(condition, convert(checker, values[0], type), convert(checker, values[1], type)));
}
