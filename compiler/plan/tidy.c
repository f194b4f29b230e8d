/* Clears up after the other passes: locals that nobody reads, temporaries used once, and rules that do nothing. */
#include "plan/passes.h"

enum { MOST_ROUNDS = 8 };

static void count_reads(const Expression *expression)
{
    if (expression->kind == EXPRESSION_LOCAL)
        expression->local->reads++;
    EACH (Expression *, operand, expression->operands)
        count_reads(operand);
}

static Local *assigned_local(const Statement *statement)
{
    const Expression *root = statement->kind == STATEMENT_ASSIGN ? place_root(statement->operands.items[0]) : NULL;
    return root != NULL && root->kind == EXPRESSION_LOCAL ? root->local : NULL;
}

/* Returns whether a `var` turned out never to be assigned. */
static bool count_uses(Program *program, const Function *function)
{
    Block statements = statements_in(program, function->body);
    EACH (Statement *, statement, statements)
        EACH (Local *, local, statement->locals)
            local->reads = local->writes = 0;
    EACH (Statement *, statement, statements) {
        EACH (Expression *, operand, statement->operands)
            count_reads(operand);
        Local *assigned = assigned_local(statement);
        if (assigned != NULL) {
            assigned->reads--;
            assigned->writes++;
        }
    }
    bool has_changed = false;
    EACH (Statement *, statement, statements) {
        Local *local =
            statement->kind == STATEMENT_LET && statement->operands.count > 0 ? statement->locals.items[0] : NULL;
        if (local != NULL && local->is_mutable && local->writes == 0) {
            local->is_mutable = false;
            has_changed = true;
        }
    }
    return has_changed;
}

static bool is_dead(const Statement *statement)
{
    const Local *local = statement->kind == STATEMENT_LET ? statement->locals.items[0] : assigned_local(statement);
    return local != NULL && local->reads == 0;
}

static void keep_only_checks(Program *program, Statement *statement)
{
    Expressions values = {0};
    EACH (Expression *, operand, statement->operands) {
        if (operand_index + 1 == statement->operands.count)
            PUSH(program->arena, values, operand);
        for (const Expression *path = operand;
             operand_index + 1 < statement->operands.count && path->operands.count > 0; path = path->operands.items[0])
            if (path->kind == EXPRESSION_ELEMENT)
                PUSH(program->arena, values, path->operands.items[1]);
    }
    Block checks = {0};
    EACH (Expression *, value, values)
        add_statement(program, &checks, STATEMENT_EVALUATE, OPERANDS(value));
    replace_statement(statement, checks);
}

static bool is_evaluated_once(const Statement *statement)
{
    return statement->kind != STATEMENT_SIFT && statement->kind != STATEMENT_SPAWN &&
           statement->kind != STATEMENT_FORMAT && statement->kind != STATEMENT_FAIL &&
           !(statement->kind == STATEMENT_EMIT && statement->list->kind == LIST_SCRATCH);
}

/* Moves a temporary's value into the next statement, if that is its only use and no fault could change places. */
static bool forward(Program *program, const Statement *let, Statement *next)
{
    const Local *local = let->kind == STATEMENT_LET ? let->locals.items[0] : NULL;
    if (local == NULL || !local->is_temporary || local->is_mutable || local->reads != 1 || !type_is_scalar(local->type))
        return false;
    Statement user = {.kind = STATEMENT_EVALUATE, .operands = next->operands};
    Statement *alone = &user;
    Block uses = {&alone, 1, 1};
    if (!is_evaluated_once(next) || !block_mentions(uses, local))
        return false;
    Expression *value = let->operands.items[0];
    Effects effects = expression_effects(program, value);
    if (!effects_are_pure(effects) || (effects.can_fault && block_effects(program, uses).can_fault))
        return false;
    substitute(program, uses, local, value);
    return true;
}

static bool prune_block(Program *program, Block *block)
{
    bool has_changed = false;
    Statement *next = NULL;
    for (size_t at = block->count; at-- > 0;) {
        Statement *statement = block->items[at];
        has_changed |= prune_block(program, &statement->body);
        has_changed |= prune_block(program, &statement->otherwise);
        if (is_dead(statement)) {
            keep_only_checks(program, statement);
            has_changed = true;
        } else if (next != NULL && forward(program, statement, next)) {
            replace_statement(statement, (Block){0});
            has_changed = true;
            continue;
        }
        next = statement;
    }
    return has_changed;
}

void tidy_function(Program *program, Function *function)
{
    bool has_changed = true;
    for (int round = 0; has_changed; round++) {
        simplify_block(program, &function->body);
        has_changed = round < MOST_ROUNDS && count_uses(program, function);
        has_changed |= round < MOST_ROUNDS && prune_block(program, &function->body);
    }
    function->summary = NULL;
    function->summaries_beyond = NULL;
}

static void drop_idle_turns(Program *program, Turns *turns)
{
    size_t kept = 0;
    EACH (Turn *, turn, *turns) {
        const Function *function = turn->function;
        if (function->body.count > 0)
            turns->items[kept++] = turn;
        else if (!function->is_fused)
            add_note(program, NULL, "%s of %s is left out: nothing that it does can happen or be seen", function->title,
                     function->layer);
    }
    turns->count = kept;
}

void tidy_program(Program *program)
{
    EACH (Function *, function, program->functions)
        tidy_function(program, function);
    drop_idle_turns(program, &program->tick);
    drop_idle_turns(program, &program->frame);
    EACH (List *, list, program->lists) {
        size_t kept = 0;
        EACH (Reader, reader, list->readers)
            if (reader.rule->body.count > 0)
                list->readers.items[kept++] = reader;
        list->readers.count = kept;
    }
    keep_reachable_functions(program);
}
