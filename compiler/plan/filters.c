/* Pushes what readers want of an event into its emitters: a row that every reader would pass over is not emitted. Once
 * loops are specialised, the test folds, and a kind that no reader accepts costs nothing. */
#include "plan/passes.h"

enum { MOST_TERMS = 12 };

static const Expression *argument_in(const Expression *expression, const Statement *loop)
{
    bool is_argument = expression->kind == EXPRESSION_MEMBER &&
                       expression->operands.items[0]->kind == EXPRESSION_ITEM &&
                       is_local(expression->operands.items[0]->operands.items[0], loop->locals.items[0]);
    return is_argument ? expression : NULL;
}

/* A test of one argument that must hold if the conjunct does, written over `arguments`; or NULL. */
static Expression *implied_test(Program *program, Expression *conjunct, const Statement *loop, Locals arguments)
{
    if (conjunct == NULL || (conjunct->kind != EXPRESSION_IS && !is_operation(conjunct, OP_EQUAL)))
        return NULL;
    const Expression *argument = argument_in(conjunct->operands.items[0], loop);
    if (argument == NULL || (size_t)argument->number >= arguments.count)
        return NULL;
    Expression *value = make_local(program, arguments.items[argument->number]);
    if (conjunct->kind == EXPRESSION_IS)
        return make_is(program, value, conjunct->wanted);
    Expression *other = conjunct->operands.items[1];
    if (type_is_scalar(other->type) && (is_constant(other) || is_fixed_entity(other)))
        return make_test(program, OP_EQUAL, value, other);
    return other->type->kind == TYPE_ENTITY && !other->type->is_optional ? make_is(program, value, other->roles) : NULL;
}

static Expression *wanted_by(Program *program, const Statement *loop, Locals arguments, size_t *terms)
{
    Expressions tests = {0};
    Chain chain = chain_of(program, loop->body);
    EACH (Expression *, conjunct, chain.conjuncts) {
        Expression *test = implied_test(program, expand_lets(program, conjunct, chain.lets), loop, arguments);
        if (test != NULL)
            PUSH(program->arena, tests, test);
    }
    *terms = tests.count;
    return conjunction_of(program, tests);
}

/* NULL if some reader wants every row, or the test would be long. */
static Expression *wanted_by_any(Program *program, Block loops, Locals arguments)
{
    Expressions alternatives = {0};
    Expression *any = make_bool(program, false);
    size_t total = 0;
    EACH (Statement *, loop, loops) {
        size_t terms = 0;
        Expression *wanted = wanted_by(program, loop, arguments, &terms);
        bool is_new = true;
        EACH (Expression *, earlier, alternatives)
            is_new &= !expression_equal(program, earlier, wanted);
        total += is_new ? terms : 0;
        if (terms == 0 || total > MOST_TERMS)
            return NULL;
        PUSH(program->arena, alternatives, wanted);
        any = is_new ? make_test(program, OP_OR, any, wanted) : any;
    }
    return any;
}

static void guard_emit(Program *program, Statement *emit, Expression *wanted, Locals arguments)
{
    Block block = {0};
    Statement *copy = arena_copy(program->arena, emit, sizeof *emit);
    Block test = {0};
    add_if(program, &test, clone_expression(program, wanted))->body = block_of(program, copy);
    EACH (Local *, argument, arguments) {
        if (!mentions(wanted, argument))
            continue;
        copy->operands.items[argument_index] =
            add_temporary(program, &block, argument->name, copy->operands.items[argument_index]);
        substitute(program, test, argument, copy->operands.items[argument_index]);
    }
    add_block(program, &block, test);
    replace_statement(emit, block);
}

void filter_emits(Program *program)
{
    Block *emits = NEW_ARRAY(program->arena, Block, program->id_count);
    Block *loops = NEW_ARRAY(program->arena, Block, program->id_count);
    EACH (Function *, function, program->functions) {
        Block statements = statements_in(program, function->body);
        EACH (Statement *, statement, statements)
            if (statement->list != NULL)
                PUSH(program->arena, (statement->kind == STATEMENT_EMIT ? emits : loops)[statement->list->id],
                     statement);
    }
    EACH (List *, list, program->lists) {
        Locals arguments = {0};
        EACH (Member, member, list->row->members)
            PUSH(program->arena, arguments, local_new(program, member.name, member.type));
        Expression *wanted =
            list->is_export || loops[list->id].count == 0 ? NULL : wanted_by_any(program, loops[list->id], arguments);
        if (wanted == NULL)
            continue;
        add_note(program, NULL, "`%s` of %s is emitted only for the kinds and values that its readers accept",
                 list->name, list->layer);
        EACH (Statement *, emit, emits[list->id])
            guard_emit(program, emit, wanted, arguments);
    }
}
