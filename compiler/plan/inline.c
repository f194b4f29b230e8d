/* Puts small routines into the loops that call them, so that the later passes can see through the call. Elsewhere a
 * call stays, under the author's name, and the C compiler decides. */
#include "plan/passes.h"

enum {
    LARGEST_ANYWHERE = 10, /* for a computed field */
    LARGEST_IN_LOOP = 90,
    LARGEST_GEOMETRY = 700, /* hiding an `overlaps` from the planner costs far more than its size */
    LARGEST_REACTION = 40,
    SMALL_ROUTINE = 70,
};

/* The value that a block returns, as one expression; NULL if it does anything but name values and choose. */
static Expression *returned_value(Program *program, Block block)
{
    size_t at = 0;
    while (at < block.count && block.items[at]->kind == STATEMENT_LET &&
           !block.items[at]->locals.items[0]->is_mutable && type_is_scalar(block.items[at]->locals.items[0]->type))
        at++;
    const Statement *last = at < block.count ? block.items[at] : NULL;
    Expression *value = last != NULL && last->kind == STATEMENT_RETURN ? last->operands.items[0] : NULL;
    if (last != NULL && last->kind == STATEMENT_IF && block_ends(last->body)) {
        Block rest = {0};
        add_block(program, &rest, last->otherwise);
        add_block(program, &rest, block_from(block, at + 1, block.count));
        Expression *then = returned_value(program, last->body);
        Expression *otherwise = then != NULL && type_is_scalar(then->type) ? returned_value(program, rest) : NULL;
        value = otherwise != NULL ? make_select(program, last->operands.items[0], then, otherwise) : NULL;
    }
    return value != NULL ? expand_lets(program, value, block_from(block, 0, at)) : NULL;
}

static bool has_geometry(Program *program, Expression *value)
{
    Expressions parts = expressions_under(program, value);
    EACH (Expression *, part, parts)
        if (is_operation(part, OP_OVERLAP) || is_operation(part, OP_WITHIN))
            return true;
    return false;
}

static Block bound_parameters(Program *program, const Expression *call)
{
    Block lets = {0};
    EACH (Local *, parameter, call->function->parameters)
        add_let(program, &lets, parameter, call->operands.items[parameter_index]);
    return lets;
}

static void inline_value(Program *program, Expression *call, bool is_in_loop)
{
    Function *callee = call->function;
    bool gives_value = type_is_scalar(callee->result) || callee->result->kind == TYPE_VECTOR;
    if (!gives_value || (!is_in_loop && callee->kind != FUNCTION_FIELD) ||
        block_size(callee->body) > LARGEST_GEOMETRY || !effects_are_pure(function_effects(program, callee)))
        return;
    Expression *value = returned_value(program, callee->body);
    if (value == NULL)
        return;
    EACH (Local *, parameter, callee->parameters)
        if (has_checks(call->operands.items[parameter_index]) && !mentions(value, parameter))
            return;
    value = expand_lets(program, value, bound_parameters(program, call));
    size_t largest = !is_in_loop                                     ? LARGEST_ANYWHERE
                     : value != NULL && has_geometry(program, value) ? LARGEST_GEOMETRY
                                                                     : LARGEST_IN_LOOP;
    if (value == NULL || expression_size(value) > largest)
        return;
    replace_read(program, call, value);
}

static void inline_reaction(Program *program, Statement *statement)
{
    const Expression *call = statement->operands.items[0];
    const Function *callee = call->function;
    if (callee->result != &type_void || callee->is_extern || block_size(callee->body) > LARGEST_REACTION)
        return;
    Block block = bound_parameters(program, call);
    add_block(program, &block, callee->body);
    Block copy = {0};
    Statement *whole = add_labelled(program, &copy, label_new(program, callee->name));
    whole->body = clone_block(program, block);
    Block statements = statements_in(program, whole->body);
    EACH (Statement *, inner, statements)
        if (inner->kind == STATEMENT_RETURN)
            *inner = (Statement){.kind = STATEMENT_LEAVE, .label = whole->label};
    replace_statement(statement, copy);
}

static void inline_in(Program *program, Block block, bool is_in_loop)
{
    EACH (Statement *, statement, block) {
        inline_in(program, statement->body, is_in_loop || is_loop(statement));
        inline_in(program, statement->otherwise, is_in_loop);
        EACH (Expression *, operand, statement->operands) {
            Expressions parts = expressions_under(program, operand);
            EACH (Expression *, part, parts)
                if (part->kind == EXPRESSION_CALL)
                    inline_value(program, part, is_in_loop);
        }
        if (is_in_loop && statement->kind == STATEMENT_EVALUATE &&
            statement->operands.items[0]->kind == EXPRESSION_CALL)
            inline_reaction(program, statement);
    }
}

void inline_calls(Program *program)
{
    /* A routine that a loop calls is itself inside that loop. Callers come later in the list. */
    for (size_t at = program->functions.count; at-- > 0;) {
        const Function *function = program->functions.items[at];
        Block statements = statements_in(program, function->body);
        EACH (Statement *, statement, statements) {
            bool is_source = statement->kind == STATEMENT_ENTITIES || is_table_loop(statement);
            Functions callees = is_source ? callees_of(program, block_of(program, statement)) : (Functions){0};
            EACH (Function *, callee, callees)
                callee->is_marked |= callee->kind != FUNCTION_REACTION;
        }
    }
    EACH (Function *, function, program->functions) {
        inline_in(program, function->body, function->is_marked);
        simplify_block(program, &function->body);
        function->is_marked = false;
    }
}

/* With its callees that are inlined too. */
static size_t inlined_size(Program *program, const Function *function)
{
    size_t size = block_size(function->body);
    Functions callees = size <= SMALL_ROUTINE ? callees_of(program, function->body) : (Functions){0};
    EACH (Function *, callee, callees)
        size += callee->is_inline && size <= SMALL_ROUTINE ? inlined_size(program, callee) : 0;
    return size;
}

/* C compilers count the cold path of each check as size, and so would leave these out of line. Callees come first. */
void mark_small_routines(Program *program)
{
    EACH (Function *, function, program->functions)
        function->is_inline =
            is_routine(function) && !holds_loops(function->body) && inlined_size(program, function) <= SMALL_ROUTINE;
}
