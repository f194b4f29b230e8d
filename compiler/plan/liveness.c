/* Drops each test that an entity lives where it must: its kind is never despawned, nothing has been despawned yet in
 * this tick, or it was just tested. A check that passed proves nothing, since code runs on after one that fails. */
#include "plan/passes.h"

/* Older facts are forgotten, or a level of thousands of spawns would take time and memory by their square. */
enum { MOST_FACTS = 64 };

typedef struct Facts {
    Set dirty;         /* the life ids of tables that may have gaps */
    Expressions alive; /* simple entities */
} Facts;

/* What holds whenever a routine is called. */
typedef struct Entry {
    Set dirty;
    bool *may_be_gone; /* for each parameter */
} Entry;

typedef struct Liveness {
    Program *program;
    Set lives;        /* the life ids of all tables that are despawned from */
    bool may_despawn; /* the routine being visited */
} Liveness;

static Set lives_of(const Liveness *liveness, const Expression *entity)
{
    Numbers ids = {0};
    EACH (uint32_t, role, entity->roles)
        PUSH(liveness->program->arena, ids, role_table(liveness->program, role)->life_id);
    return set_from(ids);
}

static bool can_vanish(const Program *program, const Expression *entity)
{
    EACH (uint32_t, role, entity->roles)
        if (role_table(program, role)->can_vanish)
            return true;
    return false;
}

static bool is_same_row(Program *program, const Expression *left, const Expression *right)
{
    if (!is_operation(left, OP_ENTITY) || !is_operation(right, OP_ENTITY))
        return expression_equal(program, left, right);
    return roles_table(program, left->roles) == roles_table(program, right->roles) &&
           expression_equal(program, left->operands.items[1], right->operands.items[1]);
}

static bool is_alive(const Liveness *liveness, const Facts *facts, const Expression *entity)
{
    if (!entity->type->is_optional && !can_vanish(liveness->program, entity))
        return true;
    if (is_operation(entity, OP_ENTITY) && !set_meets(facts->dirty, lives_of(liveness, entity)))
        return true;
    if (is_operation(entity, OP_PART))
        return is_alive(liveness, facts, entity->operands.items[0]);
    EACH (Expression *, known, facts->alive)
        if (is_same_row(liveness->program, known, entity))
            return true;
    return false;
}

static void learn(const Liveness *liveness, Facts *facts, Expression *entity)
{
    if (facts->alive.count == MOST_FACTS) {
        facts->alive.items++;
        facts->alive.count--;
    }
    facts->alive.capacity = facts->alive.count;
    if (is_simple(entity))
        PUSH(liveness->program->arena, facts->alive, clone_expression(liveness->program, entity));
}

static void forget(const Liveness *liveness, Facts *facts, Effects effects)
{
    Arena *arena = liveness->program->arena;
    Set despawned = effects.can_tick ? liveness->lives : set_intersection(arena, effects.writes, liveness->lives);
    Expressions kept = {0};
    EACH (Expression *, entity, facts->alive)
        if (!effects.can_tick && (despawned.count == 0 || !set_meets(despawned, lives_of(liveness, entity))))
            PUSH(arena, kept, entity);
    *facts = (Facts){set_union(arena, facts->dirty, despawned), kept};
}

static Entry *entry_of(const Liveness *liveness, Function *function)
{
    if (function->pass_notes == NULL) {
        Entry *entry = NEW(liveness->program->arena, Entry);
        entry->may_be_gone = NEW_ARRAY(liveness->program->arena, bool, function->parameters.count);
        function->pass_notes = entry;
    }
    return function->pass_notes;
}

static void note_call(const Liveness *liveness, const Facts *facts, const Expression *call)
{
    Entry *entry = entry_of(liveness, call->function);
    entry->dirty = set_union(liveness->program->arena, entry->dirty, facts->dirty);
    EACH (Expression *, argument, call->operands)
        entry->may_be_gone[argument_index] |=
            argument->type->kind != TYPE_ENTITY || !is_alive(liveness, facts, argument);
}

static void settle_test(const Liveness *liveness, const Facts *facts, Expression *test)
{
    Program *program = liveness->program;
    Expression *entity = test->operands.items[0];
    if (is_alive(liveness, facts, entity)) {
        if (test->operation == OP_LIVE)
            replace_read(program, test, entity);
        else
            *test = *make_bool(program, true);
    } else if (test->operation == OP_ALIVE && roles_table(program, entity->roles) != NULL &&
               !set_meets(facts->dirty, lives_of(liveness, entity))) {
        test->operation = OP_IN_TABLE;
    }
}

/* Returns the facts that hold if it is true. */
static Facts visit(const Liveness *liveness, Facts facts, Expression *expression)
{
    if (is_operation(expression, OP_AND))
        return visit(liveness, visit(liveness, facts, expression->operands.items[0]), expression->operands.items[1]);
    EACH (Expression *, operand, expression->operands)
        visit(liveness, facts, operand);
    if (expression->kind == EXPRESSION_CALL)
        note_call(liveness, &facts, expression);
    if (!is_operation(expression, OP_ALIVE) && !is_operation(expression, OP_LIVE))
        return facts;
    Expression *entity = expression->operation == OP_ALIVE ? expression->operands.items[0] : NULL;
    settle_test(liveness, &facts, expression);
    if (entity != NULL)
        learn(liveness, &facts, entity);
    return facts;
}

static void visit_block(const Liveness *liveness, Facts facts, Block block);

static void visit_loop(const Liveness *liveness, Facts facts, const Statement *loop, Effects effects)
{
    Program *program = liveness->program;
    Local *own = loop->locals.count > 0 ? loop->locals.items[0] : NULL;
    Expression *entity = is_table_loop(loop) ? make_entity(program, loop->table->first_role, make_local(program, own))
                         : loop->kind == STATEMENT_ENTITIES ? make_local(program, own)
                                                            : NULL;
    /* A body that despawns only its own row leaves the later ones alive, unless they are parts of that same row. */
    Effects ahead = is_table_loop(loop) && liveness->may_despawn ? effects_beyond(program, loop->body, own) : effects;
    bool starts_alive = entity != NULL && !ahead.can_tick &&
                        !set_meets(lives_of(liveness, entity), set_union(program->arena, facts.dirty, ahead.writes));
    forget(liveness, &facts, effects);
    if (starts_alive)
        learn(liveness, &facts, entity);
    visit_block(liveness, facts, loop->body);
}

static void visit_statement(const Liveness *liveness, Facts *facts, Statement *statement)
{
    Program *program = liveness->program;
    Effects effects = liveness->may_despawn ? statement_effects(program, statement) : (Effects){0};
    Facts if_true = *facts;
    EACH (Expression *, operand, statement->operands)
        if_true = visit(liveness, *facts, operand);
    if (is_loop(statement))
        visit_loop(liveness, *facts, statement, effects);
    else
        visit_block(liveness, if_true, statement->body);
    visit_block(liveness, *facts, statement->otherwise);
    forget(liveness, facts, effects);
    if (statement->locals.count == 0)
        return;
    Local *local = statement->locals.items[0];
    if (statement->kind == STATEMENT_SPAWN)
        learn(liveness, facts, make_entity(program, statement->table->first_role, make_local(program, local)));
    if (statement->kind == STATEMENT_LET && local->type->kind == TYPE_ENTITY && statement->operands.count > 0 &&
        is_alive(liveness, facts, statement->operands.items[0]))
        learn(liveness, facts, make_local(program, local));
}

static void visit_block(const Liveness *liveness, Facts facts, Block block)
{
    EACH (Statement *, statement, block)
        visit_statement(liveness, &facts, statement);
}

/* Gaps close when a tick, `start` or an exported reaction ends, so only a test can leave any between ticks. */
static void note_entries(const Liveness *liveness)
{
    Program *program = liveness->program;
    Facts facts = {0};
    EACH (Function *, test, program->tests)
        forget(liveness, &facts, (Effects){.writes = function_effects(program, test).writes});
    EACH (Function *, function, program->functions) {
        function->pass_notes = NULL;
        bool is_called = function->kind == FUNCTION_FN || function->kind == FUNCTION_REACTION;
        if (function->kind == FUNCTION_FIELD)
            entry_of(liveness, function)->dirty = liveness->lives;
        else if (!is_called && function != program->set_up)
            entry_of(liveness, function)->dirty = facts.dirty;
        EACH (Local *, parameter, function->parameters)
            entry_of(liveness, function)->may_be_gone[parameter_index] =
                parameter->type->kind != TYPE_ENTITY || parameter->type->is_optional;
    }
    EACH (Turn *, turn, program->tick) {
        entry_of(liveness, turn->function)->dirty = facts.dirty;
        forget(liveness, &facts, function_effects(program, turn->function));
    }
}

void drop_liveness_checks(Program *program)
{
    Numbers lives = {0};
    EACH (Table *, table, program->tables)
        if (table->is_despawned)
            PUSH(program->arena, lives, table->life_id);
    Liveness liveness = {.program = program, .lives = set_from(lives)};
    note_entries(&liveness);
    for (size_t at = program->functions.count; at-- > 0;) {
        Function *function = program->functions.items[at];
        const Entry *entry = entry_of(&liveness, function);
        Facts facts = {.dirty = entry->dirty};
        Effects effects = function_effects(program, function);
        liveness.may_despawn = effects.can_tick || set_meets(effects.writes, liveness.lives);
        EACH (Local *, parameter, function->parameters)
            if (!entry->may_be_gone[parameter_index])
                learn(&liveness, &facts, make_local(program, parameter));
        visit_block(&liveness, facts, function->body);
    }
    EACH (Function *, function, program->functions)
        simplify_block(program, &function->body);
}
