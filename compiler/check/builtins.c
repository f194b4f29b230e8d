/* The functions that the language itself provides. */
#include "check/checker.h"

typedef struct Builtin Builtin;

typedef struct BuiltinCall {
    const Builtin *builtin;
    SyntaxExpressions syntax;
    const Site *site;
} BuiltinCall;

struct Builtin {
    const char *name;
    size_t arity;
    Expression *(*check)(Checker *checker, const BuiltinCall *call);
    int detail; /* an Operation, or a Latch */
    const char *usage;
};

static Operation operation_of(const BuiltinCall *call)
{
    return (Operation)call->builtin->detail;
}

static Expressions check_all(Checker *checker, const BuiltinCall *call)
{
    Expressions values = {0};
    EACH (SyntaxExpression *, argument, call->syntax)
        PUSH(checker->arena, values, check_expression(checker, argument, NULL));
    return values;
}

static const Type *unify(Checker *checker, const BuiltinCall *call, Expressions values, bool as_floats)
{
    return unify_numbers(checker, values, as_floats, call->builtin->name, call->site->span);
}

static Expression *by_component(Checker *checker, const BuiltinCall *call)
{
    Expressions values = check_all(checker, call);
    const Type *type = unify(checker, call, values, false);
    if (type == NULL)
        return error_value(checker);
    if (operation_of(call) == OP_DIV && type_component(type) == &type_float)
        return fail_hinting(checker, call->site->span, "for floats, write `floor(a / b)`", "`div` divides ints");
    return make_checked(checker->program, operation_of(call), type, values, call->site);
}

static Expression *clamp(Checker *checker, const BuiltinCall *call)
{
    Expressions values = check_all(checker, call);
    const Type *type = unify(checker, call, values, false);
    if (type == NULL)
        return error_value(checker);
    Expression *raised = make_operation(checker->program, OP_MAX, type, OPERANDS(values.items[0], values.items[1]));
    return make_operation(checker->program, OP_MIN, type, OPERANDS(raised, values.items[2]));
}

/* There is no ivec3, so a vec3 keeps its type. */
static Expression *round_vec3(Checker *checker, const BuiltinCall *call, Expression *value)
{
    Program *program = checker->program;
    Block block = {0};
    Expressions parts = {0};
    value = add_temporary(program, &block, "vector", value);
    for (size_t at = 0; at < MOST_COMPONENTS; at++) {
        Expression *part = make_member(program, clone_expression(program, value), at);
        part = make_checked(program, operation_of(call), &type_int, OPERANDS(part), call->site);
        PUSH(checker->arena, parts, convert(checker, part, &type_float));
    }
    return with_block(checker, block, make_aggregate(program, &type_vec3, parts));
}

static Expression *rounding(Checker *checker, const BuiltinCall *call)
{
    Expressions values = check_all(checker, call);
    const Type *type = unify(checker, call, values, false);
    if (type == NULL || type_component(type) == &type_int)
        return type == NULL ? error_value(checker) : values.items[0];
    if (type == &type_vec3)
        return round_vec3(checker, call, values.items[0]);
    return make_checked(checker->program, operation_of(call), type == &type_float ? &type_int : &type_ivec2, values,
                        call->site);
}

static Expression *on_floats(Checker *checker, const BuiltinCall *call)
{
    Expressions values = {0};
    EACH (SyntaxExpression *, argument, call->syntax) {
        PUSH(checker->arena, values, check_value(checker, argument, &type_float));
        if (is_error(LAST(values)))
            return error_value(checker);
    }
    return make_operation(checker->program, operation_of(call), &type_float, values);
}

static Expression *on_vectors(Checker *checker, const BuiltinCall *call)
{
    Operation operation = operation_of(call);
    Expressions values = check_all(checker, call);
    Expressions vectors = expressions_of(values.items, operation == OP_WITHIN ? 2 : values.count);
    const Type *type = unify(checker, call, vectors, operation != OP_DOT);
    if (type == NULL)
        return error_value(checker);
    if (type->kind != TYPE_VECTOR)
        return fail(checker, call->site->span, "`%s` works on vectors, but this has only numbers", call->builtin->name);
    if (operation == OP_WITHIN)
        LAST(values) = convert(checker, LAST(values), &type_float);
    if (is_error(LAST(values)))
        return LAST(values);
    if (operation != OP_NORMALIZE)
        type = operation == OP_WITHIN || operation == OP_OVERLAPS ? &type_bool : type->element;
    return make_checked(checker->program, operation, type, values, call->site);
}

static Expression *length_of(Checker *checker, const BuiltinCall *call)
{
    const Type *type = named_type(checker, call->syntax.items[0]);
    if (type != NULL && !is_asset_type(checker, type) && (type->kind == TYPE_ENUM || type->element != NULL))
        return make_int(checker->program, type->length);
    if (type != NULL && type->kind == TYPE_ENTITY)
        return fail_hinting(checker, call->site->span,
                            string_format(checker->arena, "write `count(x in %s)`", type->name),
                            "`len` does not count entities");
    size_t changes = checker->routine->changes;
    Expression *value = check_expression(checker, call->syntax.items[0], NULL);
    if (value->type->kind == TYPE_TEXT)
        return make_operation(checker->program, OP_TEXT_LENGTH, &type_int, OPERANDS(value));
    if (value->type == checker->asset_types[ASSET_SHEET])
        return asset_fact(checker, FACT_FRAME_COUNT, value);
    if (value->type->element == NULL)
        return is_error(value) ? value
                               : fail(checker, value->span, "`len` works on arrays, vectors and texts, but this is %s",
                                      a_type(checker, value->type));
    Block block = {0};
    if (changes != checker->routine->changes)
        add_temporary(checker->program, &block, "measured", value);
    return with_block(checker, block, make_int(checker->program, value->type->length));
}

static Expression *code_point(Checker *checker, const BuiltinCall *call)
{
    Expression *text = check_value(checker, call->syntax.items[0], &type_text);
    return is_error(text) ? text : make_operation(checker->program, OP_CODE_POINT, &type_int, OPERANDS(text));
}

static Expression *draw_random(Checker *checker, const BuiltinCall *call)
{
    return may_change(checker, call->site->span, "use `random`") ? by_component(checker, call) : error_value(checker);
}

static Expression *input(Checker *checker, const BuiltinCall *call)
{
    const Input *declared = &checker->program->input;
    Expression *seat = check_value(checker, call->syntax.items[0], declared->seat_type);
    Expression *action = check_value(checker, call->syntax.items[1], declared->action_type);
    if (is_error(seat) || is_error(action))
        return error_value(checker);
    return read_input(checker, (Latch)call->builtin->detail, seat, action);
}

static Expression *flow(Checker *checker, const BuiltinCall *call)
{
    Operation operation = operation_of(call);
    if (operation == OP_TICKS)
        return make_operation(checker->program, operation, &type_int, NO_OPERANDS);
    FunctionKind kind = checker->routine->kind;
    if (kind == FUNCTION_TEST || kind == FUNCTION_START)
        return fail_hinting(checker, call->site->span,
                            kind == FUNCTION_TEST ? "do that in a rule, and `tick` here; each test starts afresh anyway"
                                                  : "do that in a rule",
                            "`%s` is not part of a tick, so it cannot use `%s`",
                            kind == FUNCTION_TEST ? "test" : "start", call->builtin->name);
    if (!may_change(checker, call->site->span, string_format(checker->arena, "call `%s`", call->builtin->name)))
        return error_value(checker);
    return make_operation(checker->program, operation, operation == OP_REWIND ? &type_bool : &type_void, NO_OPERANDS);
}

static const Builtin builtins[] = {
    {"abs", 1, by_component, OP_ABS, NULL},
    {"sign", 1, by_component, OP_SIGN, NULL},
    {"min", 2, by_component, OP_MIN, "as in `min(a, b)`"},
    {"max", 2, by_component, OP_MAX, "as in `max(a, b)`"},
    {"div", 2, by_component, OP_DIV, "as in `div(7, 2)`"},
    {"clamp", 3, clamp, 0, "as in `clamp(x, 0, 10)`"},
    {"floor", 1, rounding, OP_FLOOR, NULL},
    {"ceil", 1, rounding, OP_CEIL, NULL},
    {"round", 1, rounding, OP_ROUND, NULL},
    {"sqrt", 1, on_floats, OP_SQRT, NULL},
    {"sin", 1, on_floats, OP_SIN, NULL},
    {"cos", 1, on_floats, OP_COS, NULL},
    {"atan2", 2, on_floats, OP_ATAN2, "as in `atan2(y, x)`"},
    {"length", 1, on_vectors, OP_LENGTH, NULL},
    {"normalize", 1, on_vectors, OP_NORMALIZE, NULL},
    {"dot", 2, on_vectors, OP_DOT, "as in `dot(a, b)`"},
    {"overlaps", 4, on_vectors, OP_OVERLAPS, "as in `overlaps(a.pos, a.size, b.pos, b.size)`"},
    {"within", 3, on_vectors, OP_WITHIN, "as in `within(a.pos, b.pos, radius)`"},
    {"len", 1, length_of, 0, NULL},
    {"code_point", 1, code_point, 0, NULL},
    {"random", 2, draw_random, OP_RANDOM, "as in `random(0, 6)`"},
    {"is_down", 2, input, LATCH_DOWN, "as in `is_down(.player, .jump)`"},
    {"was_down", 2, input, LATCH_WAS_DOWN, "as in `was_down(.player, .jump)`"},
    {"axis", 2, input, LATCH_AXIS, "as in `axis(.player, .steer)`"},
    {"pointer", 2, input, LATCH_POINTER, "as in `pointer(.player, .aim)`"},
    {"ticks", 0, flow, OP_TICKS, NULL},
    {"restart", 0, flow, OP_RESTART, NULL},
    {"checkpoint", 0, flow, OP_CHECKPOINT, NULL},
    {"rewind", 0, flow, OP_REWIND, NULL},
    {"any", 0, NULL, 0, NULL},
    {"count", 0, NULL, 0, NULL},
    {"sum", 0, NULL, 0, NULL},
};

Strings builtin_function_names(Checker *checker)
{
    Strings names = {0};
    for (size_t at = 0; at < COUNT_OF(builtins); at++)
        PUSH(checker->arena, names, builtins[at].name);
    return names;
}

Expression *check_builtin(Checker *checker, const char *name, const SyntaxExpression *call)
{
    const Builtin *builtin = builtins;
    while (!string_equal(builtin->name, name))
        if (++builtin == builtins + COUNT_OF(builtins))
            return NULL;
    bool is_extreme = string_equal(name, "min") || string_equal(name, "max");
    if (builtin->check == NULL || (is_extreme && call->as.call.arguments->element != NULL))
        return check_aggregate(checker, name, call);
    BuiltinCall checked = {builtin, {0}, site_of(checker, call)};
    if (!plain_items(checker, call->as.call.arguments, &checked.syntax))
        return error_value(checker);
    /* A call that is being typed lacks its last arguments, and an editor still wants to know of the first. */
    while (is_probing(checker->diagnostics) && checked.syntax.count < builtin->arity)
        PUSH(checker->arena, checked.syntax, NEW(checker->arena, SyntaxExpression));
    if (checked.syntax.count != builtin->arity)
        return fail_hinting(checker, call->span, builtin->usage, "`%s` takes %zu argument%s, but this gives %zu", name,
                            builtin->arity, builtin->arity == 1 ? "" : "s", checked.syntax.count);
    return builtin->check(checker, &checked);
}
