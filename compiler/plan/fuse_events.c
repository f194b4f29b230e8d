/* Runs a rule that only reacts to an event where the event is emitted, if nothing could tell the difference. */
#include "plan/passes.h"

enum { LARGEST_FUSED = 400 };

static Effects effects_but(Program *program, Function *function, const List *list)
{
    Effects effects = function_effects(program, function);
    Set own = set_of(program->arena, list->id);
    effects.reads = set_difference(program->arena, effects.reads, own);
    effects.writes = set_difference(program->arena, effects.writes, own);
    return effects;
}

/* The position of the one rule that emits the event, if it does so itself and not through a call; else the count. */
static size_t find_emitter(Program *program, const Numbers *writers, const List *list, Block *emits)
{
    size_t found = program->tick.count;
    EACH (uint32_t, position, writers[list->id]) {
        const Turn *turn = program->tick.items[position];
        if (position == found || !set_has(function_effects(program, turn->function).writes, list->id))
            continue;
        if (found != program->tick.count)
            return program->tick.count;
        found = position;
        Functions callees = callees_of(program, turn->function->body);
        EACH (Function *, callee, callees)
            if (set_has(function_effects(program, callee).writes, list->id))
                return program->tick.count;
        Block statements = statements_in(program, turn->function->body);
        EACH (Statement *, statement, statements)
            if (statement->kind == STATEMENT_EMIT && statement->list == list)
                PUSH(program->arena, *emits, statement);
    }
    return found;
}

static bool is_one_loop(Program *program, const Function *reader, const List *list)
{
    const Statement *loop = reader->body.count == 1 ? reader->body.items[0] : NULL;
    if (loop == NULL || loop->kind != STATEMENT_RANGE || loop->list != list || block_escapes(program, loop->body))
        return false;
    return !set_has(block_effects(program, loop->body).reads, list->id);
}

/* The reader's body, on the arguments of one emit, which must be simple. */
static Block reaction_to(Program *program, const Statement *emit, const Function *reader)
{
    Block body = clone_block(program, reader->body.items[0]->body);
    Expressions expressions = expressions_in(program, body);
    EACH (Expression *, read, expressions) {
        const Expression *item = read->kind == EXPRESSION_MEMBER ? read->operands.items[0] : read;
        if (item != read && item->kind == EXPRESSION_ITEM && item->list == emit->list && emit->operands.count > 0)
            replace_read(program, read, emit->operands.items[read->number]);
    }
    return body;
}

/* Whether the emitter is one loop that ends each turn with the emit, and the two share only that turn's own row. */
static bool shares_only_own_row(Program *program, const Function *emitter, Block emits, const Function *reader)
{
    const Statement *loop = emitter->body.count == 1 ? emitter->body.items[0] : NULL;
    if (loop == NULL || loop->kind != STATEMENT_ENTITIES || emits.count != 1)
        return false;
    Block turn = chain_of(program, loop->body).rest;
    if (turn.count == 0 || LAST(turn) != emits.items[0])
        return false;
    Statement emit = *emits.items[0];
    emit.operands = (Expressions){0};
    EACH (Expression *, value, emits.items[0]->operands)
        PUSH(program->arena, emit.operands,
             is_simple(value) ? value : make_local(program, local_new(program, "argument", value->type)));
    Block reaction = reaction_to(program, &emit, reader);
    simplify_block(program, &reaction);
    Statement header = {.kind = STATEMENT_ENTITIES, .roles = loop->roles};
    return effects_commute(statement_effects(program, &header), block_effects(program, reaction)) &&
           rows_are_independent(program, loop->body, loop->locals.items[0], reaction, loop->locals.items[0]);
}

static bool can_move_back(Program *program, const List *list, Block emits, size_t emitter, size_t reader)
{
    Turn **turns = program->tick.items;
    if (turns[reader]->during.count > 0 && !same_conditions(turns[emitter], turns[reader]))
        return false;
    Effects moved = effects_but(program, turns[reader]->function, list);
    for (size_t at = emitter; at < reader; at++)
        if (!effects_commute(effects_but(program, turns[at]->function, list), moved) &&
            !(at == emitter && shares_only_own_row(program, turns[at]->function, emits, turns[reader]->function)))
            return false;
    return true;
}

static void react_at(Program *program, Statement *emit, const Function *reader)
{
    Block block = {0};
    Statement *copy = arena_copy(program->arena, emit, sizeof *emit);
    EACH (Expression *, value, copy->operands)
        copy->operands.items[value_index] =
            add_temporary(program, &block, emit->list->row->members.items[value_index].name, value);
    add_statement(program, &block, STATEMENT_COMMENT, NO_OPERANDS)->text = reader->header;
    add_block(program, &block, reaction_to(program, copy, reader));
    PUSH(program->arena, block, copy);
    replace_statement(emit, block);
}

static bool fuse_reader(Program *program, Numbers *writers, List *list, Function *reader)
{
    Block emits = {0};
    size_t emitter = find_emitter(program, writers, list, &emits);
    size_t position = tick_position(program, reader);
    if (emitter >= position || !is_one_loop(program, reader, list) ||
        block_size(reader->body) * emits.count > LARGEST_FUSED ||
        !can_move_back(program, list, emits, emitter, position))
        return false;
    Turn *host = program->tick.items[emitter];
    /* The host now writes what the reader did. `writers` may list a turn twice, or one that no longer writes. */
    Set moved = function_effects(program, reader).writes;
    EACH (uint32_t, id, moved)
        PUSH(program->arena, writers[id], (uint32_t)emitter);
    EACH (Statement *, emit, emits)
        react_at(program, emit, reader);
    add_note(program, NULL, "%s runs inside %s, where `%s` is emitted", reader->title, host->function->title,
             list->name);
    host->blames |= program->tick.items[position]->blames;
    reader->body = (Block){0};
    reader->is_fused = list->is_fused = true;
    host->function->summary = reader->summary = NULL;
    return true;
}

/* A capacity that the author chose is still enforced, by counting. */
static void keep_only_count(Program *program, const Numbers *writers, List *list)
{
    Block emits = {0};
    find_emitter(program, writers, list, &emits);
    list->only_counts = list->has_declared_capacity;
    EACH (Statement *, emit, emits) {
        emit->operands = NO_OPERANDS;
        if (!list->only_counts)
            replace_statement(emit, (Block){0});
    }
}

void fuse_events(Program *program)
{
    Numbers *writers = writers_among(program, program->tick);
    EACH (List *, list, program->lists) {
        if (list->kind != LIST_EVENT || list->carries || list->readers.count == 0)
            continue;
        bool is_all_fused = true;
        EACH (Reader, reader, list->readers)
            is_all_fused &= fuse_reader(program, writers, list, reader.rule);
        if (is_all_fused)
            keep_only_count(program, writers, list);
    }
}
