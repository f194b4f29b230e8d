/* The statements that only tests have, and `expect`, which `always` shares. */
#include "check/checker.h"

static const char *const WORDS[] = {[SYNTAX_TICK] = "tick",
                                    [SYNTAX_HOLD] = "hold",
                                    [SYNTAX_TAP] = "tap",
                                    [SYNTAX_RELEASE] = "release",
                                    [SYNTAX_EXPECT] = "expect"};

/* Holds each side of a comparison in a local, and adds what it came to to the message. */
static void describe_sides(Checker *checker, Block *block, const SyntaxExpression *syntax, Expression *condition,
                           Expressions *message)
{
    Expression *test = is_operation(condition, OP_NOT) ? condition->operands.items[0] : condition;
    if (syntax->kind != SYNTAX_BINARY || test->kind != EXPRESSION_OPERATION || test->operation < OP_EQUAL ||
        test->operation > OP_GREATER_EQUAL || syntax->as.binary.operation < SYNTAX_EQUAL ||
        !is_printable(test->operands.items[0]->type))
        return;
    const SyntaxExpression *sides[2] = {syntax->as.binary.left, syntax->as.binary.right};
    EACH (Expression *, side, test->operands) {
        if (is_constant(side))
            continue;
        test->operands.items[side_index] = add_temporary(checker->program, block, "side", side);
        const char *label = string_format(checker->arena, "%s %s is ", message->count == 1 ? ":" : ", and",
                                          source_text(checker, sides[side_index]));
        PUSH(checker->arena, *message, make_text(checker->program, label));
        PUSH(checker->arena, *message, clone_expression(checker->program, test->operands.items[side_index]));
    }
}

void check_expectation(Checker *checker, Block *block, const SyntaxExpression *syntax)
{
    Program *program = checker->program;
    if (syntax->kind == SYNTAX_BINARY && syntax->as.binary.operation == SYNTAX_AND) {
        check_expectation(checker, block, syntax->as.binary.left);
        check_expectation(checker, block, syntax->as.binary.right);
        return;
    }
    Expression *condition = check_value(checker, syntax, &type_bool);
    if (is_error(condition))
        return;
    Expressions message = {0};
    PUSH(checker->arena, message, make_text(program, "this does not hold"));
    describe_sides(checker, block, syntax, condition, &message);
    Statement *failed = add_if(program, block, make_not(program, condition));
    add_statement(program, &failed->body, STATEMENT_FAIL, message)->site = site_of(checker, syntax);
    add_statement(program, &failed->body, STATEMENT_RETURN, NO_OPERANDS);
}

static void add_ticks(Program *program, Block *block, Expression *count)
{
    add_statement(program, block, STATEMENT_EVALUATE,
                  OPERANDS(make_operation(program, OP_TICK, &type_void, OPERANDS(count))));
}

static void check_tick(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    Program *program = checker->program;
    if (checker->routine->entity_loops > 0)
        fail_hinting(checker, syntax->span, "loop over a range, or use `for first`",
                     "`%s` cannot be inside a `for` over entities or events, whose rows it would move",
                     WORDS[syntax->kind]);
    bool has_count = syntax->kind == SYNTAX_TICK && syntax->as.value != NULL;
    add_ticks(program, block, has_count ? check_value(checker, syntax->as.value, &type_int) : make_int(program, 1));
}

static void check_hold(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    static const Type *const types[] = {
        [ACTION_BUTTON] = &type_bool, [ACTION_AXIS] = &type_float, [ACTION_POINTER] = &type_vec2};
    Program *program = checker->program;
    const Action *action = require_action(checker, syntax->as.hold.seat, syntax->as.hold.action);
    if (action == NULL)
        return;
    Expression *value = make_zero(program, types[action->kind]);
    if (syntax->kind == SYNTAX_TAP && action->kind == ACTION_POINTER)
        fail_hinting(checker, syntax->span, "`hold` it where it should be, and tap a button",
                     "`%s` is a pointer, which cannot be tapped", syntax->as.hold.action.text);
    else if (syntax->as.hold.value != NULL)
        value = check_value(checker, syntax->as.hold.value, types[action->kind]);
    else if (syntax->kind == SYNTAX_HOLD && action->kind == ACTION_POINTER)
        fail(checker, syntax->span, "`%s` is a pointer, so say where it is, as in `= (8, 8)`",
             syntax->as.hold.action.text);
    else if (syntax->kind != SYNTAX_RELEASE)
        value = action->kind == ACTION_AXIS ? make_float(program, 1) : make_bool(program, true);
    add_statement(program, block, STATEMENT_HOLD, OPERANDS(value))->action = action;
    if (syntax->kind != SYNTAX_TAP)
        return;
    check_tick(checker, block, syntax);
    add_statement(program, block, STATEMENT_HOLD, OPERANDS(make_zero(program, types[action->kind])))->action = action;
    /* Without a tick in which it is up, a second tap would be no new press. */
    add_ticks(program, block, make_int(program, 1));
}

void check_test_statement(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    if (checker->routine->kind != FUNCTION_TEST)
        fail(checker, syntax->span, "`%s` only works inside a `test`", WORDS[syntax->kind]);
    else if (syntax->kind == SYNTAX_EXPECT)
        check_expectation(checker, block, syntax->as.value);
    else if (syntax->kind == SYNTAX_TICK)
        check_tick(checker, block, syntax);
    else
        check_hold(checker, block, syntax);
}
