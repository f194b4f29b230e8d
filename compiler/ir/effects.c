#include "ir/effects.h"

#include "ir/build.h"
#include "ir/walk.h"

enum { LONG_LIST = 256 };

typedef struct Gathering {
    Program *program;
    const Local *own;
    bool meets_entity_again; /* `own` can be several parts of one entity, which share its life */
    Numbers reads, writes, declared;
    VECTOR(Effects) summaries; /* the long ones that have been added */
    bool can_fault, can_tick;
} Gathering;

static void gather_block(Gathering *gathering, Block block);
static void gather_expression(Gathering *gathering, const Expression *expression);

/* A long list is mostly repeats, so they are dropped before it is allowed to grow. */
static void make_room(Arena *arena, Numbers *ids)
{
    ids->count = set_from(*ids).count;
    if (ids->count > ids->capacity / 2)
        ids->items = vector_enlarge(arena, ids->items, ids->count, &ids->capacity, sizeof *ids->items);
}

static void note(Gathering *gathering, Numbers *ids, uint32_t id)
{
    if (ids->count > 0 && LAST(*ids) == id)
        return;
    if (ids->count == ids->capacity && ids->count >= LONG_LIST)
        make_room(gathering->program->arena, ids);
    PUSH(gathering->program->arena, *ids, id);
}

static void note_both(Gathering *gathering, uint32_t id)
{
    note(gathering, &gathering->reads, id);
    note(gathering, &gathering->writes, id);
}

static bool is_own(const Gathering *gathering, const Expression *expression)
{
    if (is_operation(expression, OP_LIVE) || is_operation(expression, OP_ROW))
        return is_own(gathering, expression->operands.items[0]);
    if (is_operation(expression, OP_ENTITY))
        return is_own(gathering, expression->operands.items[1]);
    return gathering->own != NULL && is_local(expression, gathering->own);
}

static void note_life(Gathering *gathering, Numbers *ids, const Expression *entity)
{
    if (!is_own(gathering, entity) || gathering->meets_entity_again)
        EACH (uint32_t, role, entity->roles)
            note(gathering, ids, role_table(gathering->program, role)->life_id);
}

static Effects outside_effects(Program *program, Function *function, const Local *own)
{
    Effects effects = effects_beyond(program, function->body, own);
    effects.reads = set_below(effects.reads, ID_FIRST_LOCAL);
    effects.writes = state_writes(effects);
    if (function->is_extern)
        effects.reads = effects.writes = set_of(program->arena, ID_HOST);
    return effects;
}

static Effects call_effects(Gathering *gathering, Function *function, Expressions arguments)
{
    Program *program = gathering->program;
    EACH (Expression *, argument, arguments) {
        if (argument->type->kind != TYPE_ENTITY || !is_own(gathering, argument))
            continue;
        if (function->summaries_beyond == NULL)
            function->summaries_beyond = NEW_ARRAY(program->arena, Effects *, arguments.count);
        Effects **summary = &function->summaries_beyond[argument_index];
        if (*summary == NULL) {
            Effects effects = outside_effects(program, function, function->parameters.items[argument_index]);
            *summary = arena_copy(program->arena, &effects, sizeof effects);
        }
        return **summary;
    }
    return function_effects(program, function);
}

static bool is_same_set(Set left, Set right)
{
    return left.items == right.items && left.count == right.count;
}

/* Each kind's copy of a loop calls the same routines, whose summaries name the columns of every kind. */
static bool is_gathered_again(Gathering *gathering, Effects summary)
{
    EACH (Effects, earlier, gathering->summaries)
        if (is_same_set(earlier.reads, summary.reads) && is_same_set(earlier.writes, summary.writes))
            return true;
    PUSH(gathering->program->arena, gathering->summaries, summary);
    return false;
}

static void gather_call(Gathering *gathering, Function *function, Expressions arguments)
{
    Effects effects = call_effects(gathering, function, arguments);
    gathering->can_fault |= effects.can_fault;
    if (effects.reads.count + effects.writes.count >= LONG_LIST / 4 && is_gathered_again(gathering, effects))
        return;
    EACH (uint32_t, id, effects.reads)
        note(gathering, &gathering->reads, id);
    EACH (uint32_t, id, effects.writes)
        note(gathering, &gathering->writes, id);
}

static void gather_field(Gathering *gathering, Numbers *ids, const Expression *expression)
{
    const Expression *entity = expression->operands.items[0];
    EACH (uint32_t, role, entity->roles) {
        const Field *field = access_field(expression->access, role);
        /* A kind's computed field can read its parts. */
        if (field->computed != NULL && ids == &gathering->reads)
            gather_call(gathering, field->computed->components[expression->number],
                        gathering->meets_entity_again ? NO_OPERANDS : expression->operands);
        else if (field->computed == NULL && !is_own(gathering, entity))
            note(gathering, ids, field->columns[expression->number]->id);
    }
}

static void gather_operation(Gathering *gathering, const Expression *expression)
{
    switch (expression->operation) {
    case OP_RANDOM:
        note_both(gathering, ID_RANDOM);
        break;
    case OP_RESTART:
    case OP_CHECKPOINT:
    case OP_REWIND:
        note_both(gathering, ID_FLOW);
        break;
    case OP_TICK:
        gathering->can_tick = gathering->can_fault = true;
        break;
    case OP_ALIVE:
    case OP_LIVE:
        note_life(gathering, &gathering->reads, expression->operands.items[0]);
        break;
    default:
        break;
    }
}

/* Notes the place itself in `ids`, and what finds it as reads. */
static void gather_use(Gathering *gathering, Numbers *ids, const Expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_LOCAL:
        note(gathering, ids, expression->local->id);
        break;
    case EXPRESSION_COLUMN:
        if (expression->operands.count == 0 || !is_own(gathering, expression->operands.items[0]))
            note(gathering, ids, expression->column->id);
        break;
    case EXPRESSION_FIELD:
        gather_field(gathering, ids, expression);
        break;
    case EXPRESSION_CALL:
        gather_call(gathering, expression->function, expression->operands);
        break;
    case EXPRESSION_OPERATION:
        gather_operation(gathering, expression);
        break;
    case EXPRESSION_ITEM:
    case EXPRESSION_COUNT:
        /* An emit leaves an event's earlier rows as they are. */
        if (expression->kind == EXPRESSION_COUNT || expression->list->kind == LIST_SCRATCH)
            note(gathering, ids, expression->list->id);
        break;
    case EXPRESSION_LIVING:
    case EXPRESSION_ROOM:
        note(gathering, ids, expression->table->life_id);
        note(gathering, ids, expression->table->rows_id);
        break;
    case EXPRESSION_ROWS:
        note(gathering, ids, expression->table->rows_id);
        break;
    default:
        break;
    }
    gathering->can_fault |= expression->site != NULL;
    bool is_path = expression->kind == EXPRESSION_MEMBER || expression->kind == EXPRESSION_ELEMENT;
    EACH (Expression *, operand, expression->operands)
        gather_use(gathering, is_path && operand_index == 0 ? ids : &gathering->reads, operand);
}

static void gather_expression(Gathering *gathering, const Expression *expression)
{
    gather_use(gathering, &gathering->reads, expression);
}

static void gather_action(Gathering *gathering, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ENTITIES:
        EACH (uint32_t, role, statement->roles)
            note(gathering, &gathering->reads, role_table(gathering->program, role)->rows_id);
        break;
    case STATEMENT_SPAWN:
        note_both(gathering, statement->table->rows_id);
        note(gathering, &gathering->reads, statement->table->life_id);
        break;
    case STATEMENT_DESPAWN:
        note_life(gathering, &gathering->writes, statement->operands.items[0]);
        break;
    case STATEMENT_CLEAR:
        note(gathering, &gathering->declared, statement->list->id);
        break;
    case STATEMENT_EMIT:
    case STATEMENT_SORT:
        note(gathering, &gathering->writes, statement->list->id);
        if (statement->list->kind == LIST_CHANNEL && statement->list->is_export)
            note(gathering, &gathering->writes, ID_DRAWING);
        break;
    case STATEMENT_BUILD:
        EACH (Column *, column, statement->index->keys->columns)
            note(gathering, &gathering->writes, column->id);
        break;
    case STATEMENT_HOLD:
        note(gathering, &gathering->writes, ID_HOST);
        break;
    default:
        break;
    }
    if (statement->skips_gaps)
        note(gathering, &gathering->reads, statement->table->life_id);
}

static void gather_block(Gathering *gathering, Block block)
{
    EACH (Statement *, statement, block) {
        gather_action(gathering, statement);
        gathering->can_fault |= statement->site != NULL;
        EACH (Local *, local, statement->locals)
            note(gathering, &gathering->declared, local->id);
        EACH (Expression *, operand, statement->operands) {
            bool is_place = statement->kind == STATEMENT_ASSIGN && operand_index == 0;
            gather_use(gathering, is_place ? &gathering->writes : &gathering->reads, operand);
        }
        gather_block(gathering, statement->body);
        gather_block(gathering, statement->otherwise);
    }
}

static Effects gathered(const Gathering *gathering)
{
    Arena *arena = gathering->program->arena;
    Set declared = set_from(gathering->declared);
    return (Effects){.reads = set_difference(arena, set_from(gathering->reads), declared),
                     .writes = set_difference(arena, set_from(gathering->writes), declared),
                     .can_fault = gathering->can_fault,
                     .can_tick = gathering->can_tick};
}

static bool covers_several_parts(Program *program, const Local *own)
{
    Set roles = own != NULL && own->type->kind == TYPE_ENTITY ? type_roles(program->arena, own->type) : (Set){0};
    for (size_t at = 1; at < roles.count; at++)
        if (role_table(program, roles.items[at - 1]) == role_table(program, roles.items[at]))
            return true;
    return false;
}

Effects effects_beyond(Program *program, Block block, const Local *own)
{
    Gathering gathering = {.program = program, .own = own, .meets_entity_again = covers_several_parts(program, own)};
    gather_block(&gathering, block);
    return gathered(&gathering);
}

Effects block_effects(Program *program, Block block)
{
    return effects_beyond(program, block, NULL);
}

Effects statement_effects(Program *program, Statement *statement)
{
    return block_effects(program, (Block){&statement, 1, 1});
}

Effects expression_effects(Program *program, Expression *expression)
{
    Gathering gathering = {.program = program};
    gather_expression(&gathering, expression);
    return gathered(&gathering);
}

Effects function_effects(Program *program, Function *function)
{
    if (function->summary == NULL) {
        Effects effects = outside_effects(program, function, NULL);
        function->summary = arena_copy(program->arena, &effects, sizeof effects);
    }
    return *function->summary;
}

Numbers *writers_among(Program *program, Turns turns)
{
    Numbers *writers = NEW_ARRAY(program->arena, Numbers, program->id_count);
    EACH (Turn *, turn, turns) {
        Set writes = function_effects(program, turn->function).writes;
        EACH (uint32_t, id, writes)
            PUSH(program->arena, writers[id], (uint32_t)turn_index);
    }
    return writers;
}

Set writes_between_ticks(Program *program)
{
    Gathering gathering = {.program = program};
    EACH (Function *, function, program->functions)
        if (function == program->set_up || function->kind == FUNCTION_TEST || function->is_export)
            gather_call(&gathering, function, NO_OPERANDS);
    return set_from(gathering.writes);
}

void forget_effects(Program *program)
{
    EACH (Function *, function, program->functions) {
        function->summary = NULL;
        function->summaries_beyond = NULL;
    }
}

bool is_droppable(Program *program, const Expression *expression)
{
    if (expression->site != NULL || (expression->kind == EXPRESSION_OPERATION && expression->operation >= OP_RESTART))
        return false;
    EACH (Expression *, operand, expression->operands)
        if (!is_droppable(program, operand))
            return false;
    if (expression->kind != EXPRESSION_CALL && (expression->kind != EXPRESSION_FIELD || is_cheap(expression)))
        return true;
    Gathering gathering = {.program = program};
    if (expression->kind == EXPRESSION_FIELD)
        gather_expression(&gathering, expression);
    Effects effects =
        expression->kind == EXPRESSION_CALL ? function_effects(program, expression->function) : gathered(&gathering);
    return !effects.can_fault && effects_are_pure(effects);
}

bool effects_disturb(Effects writer, Effects reader)
{
    return writer.can_tick || set_meets(writer.writes, reader.reads);
}

bool effects_commute(Effects first, Effects second)
{
    return !effects_disturb(first, second) && !effects_disturb(second, first) &&
           !set_meets(first.writes, second.writes);
}

bool effects_are_pure(Effects effects)
{
    return effects.writes.count == 0 && !effects.can_tick;
}

Set state_writes(Effects effects)
{
    return set_below(effects.writes, ID_FIRST_LOCAL);
}
