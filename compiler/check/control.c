/* Branches, loops and jumps. */
#include "check/checker.h"

#include "ir/evaluate.h"

#include "asterism_fault.h"

static void check_if_let(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    Program *program = checker->program;
    Name name = syntax->as.branch.binding;
    Expression *value = check_expression(checker, syntax->as.branch.condition, NULL);
    if (!is_error(value) && (value->type->kind != TYPE_ENTITY || value->type == &type_none))
        value = fail(checker, value->span, "`if let` opens an entity that may be gone, but `%s` is %s",
                     source_text(checker, syntax->as.branch.condition), a_type(checker, value->type));
    value = add_temporary(program, block, name.text, value);
    Statement *branch = add_if(program, block, make_operation(program, OP_ALIVE, &type_bool, OPERANDS(value)));
    Scope scope = open_scope(checker);
    define_variable(checker, &branch->body, name,
                    is_error(value) ? value->type : optional_type(checker->arena, value->type, false),
                    clone_expression(program, value), false);
    check_block(checker, &branch->body, syntax->as.branch.then);
    close_scope(checker, scope);
}

void check_if(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    if (syntax->as.branch.binding.text != NULL) {
        check_if_let(checker, block, syntax);
    } else {
        Expression *condition = check_value(checker, syntax->as.branch.condition, &type_bool);
        check_block(checker, &add_if(checker->program, block, condition)->body, syntax->as.branch.then);
    }
    check_block(checker, &LAST(*block)->otherwise, syntax->as.branch.otherwise);
}

typedef struct Match {
    Expression *subject;
    Expressions covered;
    bool has_default;
} Match;

static bool is_covered(Checker *checker, const Match *match, const Expression *value)
{
    EACH (Expression *, earlier, match->covered)
        if (same_constant(checker->program, earlier, value))
            return true;
    return false;
}

static Expression *check_arm_values(Checker *checker, Match *match, const SyntaxArm *arm)
{
    Program *program = checker->program;
    Expression *any = make_bool(program, false);
    if (match->has_default)
        fail(checker, arm->span, "this arm is never reached, since `_` comes before it");
    EACH (SyntaxExpression *, syntax, arm->values) {
        if (syntax->kind == SYNTAX_NAME && string_equal(syntax->as.name.text, "_")) {
            match->has_default = true;
            continue;
        }
        Expression *value = match->covered.count < LIMIT_MATCH_VALUES
                                ? check_constant(checker, syntax, match->subject->type)
                                : give_up(checker, syntax->span, "look the value up in an array",
                                          "a `match` may list at most %d values", LIMIT_MATCH_VALUES);
        if (is_error(value)) {
            match->subject = value;
            continue;
        }
        if (is_covered(checker, match, value))
            fail(checker, syntax->span, "`%s` is matched twice", source_text(checker, syntax));
        PUSH(checker->arena, match->covered, value);
        any = make_test(program, OP_OR, any,
                        make_test(program, OP_EQUAL, clone_expression(program, match->subject), value));
    }
    return any;
}

static void check_coverage(Checker *checker, const Match *match, Span span)
{
    const Type *type = match->subject->type;
    if (match->has_default || type->kind == TYPE_ERROR)
        return;
    if ((type->kind != TYPE_ENUM && type->kind != TYPE_BOOL) || is_asset_type(checker, type)) {
        fail(checker, span, "a `match` on %s needs a `_` arm", a_type(checker, type));
        return;
    }
    for (int32_t at = 0; at < (type->kind == TYPE_BOOL ? 2 : (int32_t)type->values.count); at++) {
        const Expression *value = make_whole(checker->program, type, at);
        if (!is_covered(checker, match, value)) {
            fail_hinting(checker, span, "add an arm for it, or a `_` arm", "this `match` does not cover `%s`",
                         constant_text(checker->program, value));
            return;
        }
    }
}

void check_match(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    Program *program = checker->program;
    Expression *subject = check_expression(checker, syntax->as.match.subject, NULL);
    if (syntax->as.match.arms.count > LIMIT_STATEMENT_DEPTH)
        fail(checker, subject->span, "a `match` may have at most %d arms", LIMIT_STATEMENT_DEPTH);
    Match match = {.subject = add_temporary(program, block, "subject", subject)};
    EACH (SyntaxArm *, arm, syntax->as.match.arms) {
        Expression *condition = check_arm_values(checker, &match, arm);
        /* The arms cover every value, so the last needs no test. */
        Statement *branch = arm_index + 1 < syntax->as.match.arms.count ? add_if(program, block, condition)
                                                                        : add_labelled(program, block, NULL);
        check_block(checker, &branch->body, arm->body);
        block = arm_index < LIMIT_STATEMENT_DEPTH ? &branch->otherwise : block;
    }
    check_coverage(checker, &match, syntax->as.match.subject->span);
}

static void check_loop_body(Checker *checker, Block *block, SyntaxBlock syntax, Label *end)
{
    Routine *routine = checker->routine;
    Label *outer_end = routine->loop_end;
    Label *outer_turn = routine->turn_end;
    routine->loop_end = end;
    routine->turn_end = label_new(checker->program, "next");
    check_block(checker, &add_labelled(checker->program, block, routine->turn_end)->body, syntax);
    routine->loop_end = outer_end;
    routine->turn_end = outer_turn;
}

/* The one row of a test's `for first` may outlast a tick, so its names move to where references are renumbered. */
static void store_bindings(Checker *checker, const Query *query)
{
    open_scope(checker);
    EACH (Variable *, binding, query->bindings)
        define_variable(checker, &query->row->body, (Name){.text = binding->name}, binding->local->type,
                        read_variable(checker, binding), false);
}

void check_for(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    Program *program = checker->program;
    Routine *routine = checker->routine;
    bool is_first = syntax->as.loop.is_first;
    if (syntax->as.loop.has_otherwise && !is_first)
        fail_hinting(checker, syntax->as.loop.query->span, "write `for first`, or test with `any`",
                     "only `for first` has an `else`");
    Statement *whole = add_labelled(program, block, label_new(program, "done"));
    Scope scope = open_scope(checker);
    Query query = check_query(checker, &whole->body, syntax->as.loop.query, is_first);
    if (is_first && routine->kind == FUNCTION_TEST)
        store_bindings(checker, &query);
    size_t holds_rows = query.holds_entities && !is_first;
    routine->entity_loops += holds_rows;
    check_loop_body(checker, &query.row->body, syntax->as.loop.body, whole->label);
    routine->entity_loops -= holds_rows;
    close_scope(checker, scope);
    if (is_first && !block_ends(query.row->body))
        add_leave(program, &query.row->body, whole->label);
    Block otherwise = {0};
    check_block(checker, &otherwise, syntax->as.loop.otherwise);
    add_block(program, &whole->body, otherwise);
}

static void add_return_on_fault(Checker *checker, Block *block)
{
    Program *program = checker->program;
    const Type *result = checker->routine->result;
    Expression *value = make_zero(program, result);
    Statement *faulted = add_if(program, block, make_operation(program, OP_FAULTED, &type_bool, NO_OPERANDS));
    add_statement(program, &faulted->body, STATEMENT_RETURN, expressions_of(&value, result != &type_void));
}

void check_while(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    Program *program = checker->program;
    const SyntaxExpression *written = syntax->as.branch.condition;
    Local *turns = add_variable(program, block, "turns", make_int(program, 0));
    Statement *whole = add_labelled(program, block, label_new(program, "done"));
    Block *body = &add_statement(program, &whole->body, STATEMENT_FOREVER, NO_OPERANDS)->body;
    Expression *condition = check_value(checker, written, &type_bool);
    if (!is_whole(condition, true) && !is_error(condition))
        add_leave(program, &add_if(program, body, make_not(program, condition))->body, whole->label);
    Statement *endless = add_if(
        program, body, make_test(program, OP_EQUAL, make_local(program, turns), make_int(program, AST_MOST_TURNS)));
    add_statement(program, &endless->body, STATEMENT_FAIL, OPERANDS(make_text(program, AST_ENDLESS)))->site =
        site_named(checker, written->span, string_format(checker->arena, "while %s", source_text(checker, written)));
    add_return_on_fault(checker, body);
    add_assign(program, body, make_local(program, turns),
               make_sum(program, make_local(program, turns), make_int(program, 1)));
    check_loop_body(checker, body, syntax->as.branch.then, whole->label);
}

static void check_return(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    const Routine *routine = checker->routine;
    Expression *value = NULL;
    if (routine->result == &type_void && syntax->as.value != NULL)
        fail_hinting(checker, syntax->as.value->span,
                     routine->kind == FUNCTION_FN || routine->kind == FUNCTION_REACTION
                         ? "to give one, put its type after the parameters: `(...): int`"
                         : "write `return` alone",
                     "`%s` gives no value, so its `return` takes none", routine->title);
    else if (syntax->as.value != NULL)
        value = check_value(checker, syntax->as.value, routine->result);
    else if (routine->result != &type_void && routine->result != &type_error)
        fail(checker, syntax->span, "`%s` must `return` %s", routine->title, a_type(checker, routine->result));
    if (routine->row_end != NULL)
        add_leave(checker->program, block, routine->row_end);
    else
        add_statement(checker->program, block, STATEMENT_RETURN, expressions_of(&value, value != NULL));
}

void check_jump(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    const Routine *routine = checker->routine;
    bool is_break = syntax->kind == SYNTAX_BREAK;
    if (syntax->kind == SYNTAX_RETURN)
        check_return(checker, block, syntax);
    else if (routine->loop_end == NULL)
        fail_hinting(checker, syntax->span, routine->row_end != NULL ? "`return` ends one row of a rule" : NULL,
                     "`%s` is not inside a `for` or a `while`", is_break ? "break" : "continue");
    else
        add_leave(checker->program, block, is_break ? routine->loop_end : routine->turn_end);
}
