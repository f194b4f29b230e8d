/* The routine being checked: its locals, and what it may do. */
#include "check/checker.h"

Routine *enter_routine(Checker *checker, Layer *layer, FunctionKind kind, const char *title)
{
    static const char *const forbidders[] = {
        [FUNCTION_FN] = "a `fn`",          [FUNCTION_FIELD] = "a computed field",
        [FUNCTION_SHOW] = "a `show`",      [FUNCTION_CONDITION] = "a condition",
        [FUNCTION_ALWAYS] = "an `always`", [FUNCTION_GOAL] = "a `goal`",
        [FUNCTION_HELPER] = NULL,
    };
    Routine *outer = checker->routine;
    checker->routine = NEW(checker->arena, Routine);
    *checker->routine =
        (Routine){.layer = layer, .kind = kind, .title = title, .forbidder = forbidders[kind], .result = &type_void};
    return outer;
}

Variable *find_variable(Checker *checker, const char *name)
{
    const Routine *routine = checker->routine;
    for (size_t at = routine->variables.count; at-- > 0;)
        if (string_equal(routine->variables.items[at]->name, name))
            return routine->variables.items[at];
    return NULL;
}

Variable *declare_variable(Checker *checker, Name name, const Type *type, bool is_mutable)
{
    Routine *routine = checker->routine;
    Variable *variable = NEW(checker->arena, Variable);
    *variable = (Variable){.name = name.text,
                           .span = name.span,
                           .local = local_new(checker->program, name.text, type),
                           .is_mutable = is_mutable};
    variable->local->is_mutable = is_mutable;
    if (string_equal(name.text, "_"))
        return variable;
    record_name(checker->diagnostics, FOUND_LOCAL, name.span, name.text);
    record_name(checker->diagnostics, FOUND_TYPE, name.span, type->name);
    for (size_t at = routine->block_start; at < routine->variables.count; at++)
        if (string_equal(routine->variables.items[at]->name, name.text))
            fail_hinting(checker, name.span, "choose another name", "`%s` is declared twice", name.text);
    PUSH(checker->arena, routine->variables, variable);
    return variable;
}

void define_variable(Checker *checker, Block *block, Name name, const Type *type, Expression *value, bool is_mutable)
{
    Variable *variable = declare_variable(checker, name, type, is_mutable);
    if (checker->routine->kind != FUNCTION_TEST || !type_holds(type, TYPE_ENTITY)) {
        add_let(checker->program, block, variable->local, value);
        return;
    }
    variable->stored = hidden_variable(checker->program, name.text, type);
    variable->stored->is_for_tests = true;
    add_assign(checker->program, block, read_variable(checker, variable), value);
}

Expression *read_state(Checker *checker, Field *variable)
{
    Expression *read = make_expression(checker->program, EXPRESSION_VARIABLE, variable->type, NO_OPERANDS);
    read->variable = variable;
    return read;
}

Expression *read_variable(Checker *checker, const Variable *variable)
{
    return variable->stored != NULL ? read_state(checker, variable->stored)
                                    : make_local(checker->program, variable->local);
}

Scope open_scope(Checker *checker)
{
    Routine *routine = checker->routine;
    Scope scope = {routine->variables.count, routine->block_start};
    routine->block_start = routine->variables.count;
    return scope;
}

void close_scope(Checker *checker, Scope scope)
{
    checker->routine->variables.count = scope.variable_count;
    checker->routine->block_start = scope.block_start;
}

bool may_change(Checker *checker, Span span, const char *deed)
{
    Routine *routine = checker->routine;
    routine->changes++;
    if (routine->forbidder == NULL)
        return true;
    bool is_fn = routine->kind == FUNCTION_FN;
    fail_hinting(checker, span, is_fn ? "make it a `reaction`" : "do that in the body of a rule",
                 "%s changes nothing, so it cannot %s", routine->forbidder, deed);
    return false;
}

Expression *with_block(Checker *checker, Block block, Expression *value)
{
    if (block.count == 0 || is_error(value))
        return value;
    Expression *expression = make_expression(checker->program, EXPRESSION_BLOCK, value->type, OPERANDS(value));
    expression->block = block;
    return expression;
}
