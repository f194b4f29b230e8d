/* The routine that starts a game: named entities and vars, each after what its value reads, and then `start`. */
#include "compose/composer.h"

/* A value that is not a constant: of a var, or of one field of a named entity. */
typedef struct Initialiser {
    Field *field;
    const NamedEntity *entity;
    Span span;
    Block block;
    Progress progress;
} Initialiser;

typedef struct SetUp {
    Composer *composer;
    Block *body, *first_time;
    VECTOR(Initialiser *) initialisers;
} SetUp;

static bool is_settled(Block block, Parts parts)
{
    EACH (Expression *, part, parts)
        if (!is_constant(part) && !is_fixed_entity(part))
            return false;
    return block.count == 0;
}

static void report_frozen_text(const SetUp *set_up, const Field *field, Block block, Span span)
{
    Program *program = set_up->composer->program;
    Set state = set_below(block_effects(program, block).reads, ID_FIRST_LOCAL);
    Block statements = statements_in(program, block);
    EACH (Statement *, statement, statements) {
        if (statement->kind != STATEMENT_FORMAT || state.count == 0 || LAST(state) < ID_FIRST_FREE)
            continue;
        Diagnostics *diagnostics = set_up->composer->diagnostics;
        report_error(diagnostics, span,
                     "`%s` would keep this text as it is at the start, though what it shows can change", field->name);
        if (field->table != NULL)
            report_hint(diagnostics, "write `let %s = ...` to keep it up to date", field->name);
        else
            report_hint(diagnostics, "make it a `fn`, or assign it in `start`");
    }
}

/* Returns the constants to start with, and leaves any other value to an initialiser. */
static Parts initial_parts(SetUp *set_up, Field *field, const NamedEntity *entity, Expression *typed, bool is_written)
{
    Program *program = set_up->composer->program;
    Block block = {0};
    Parts parts = translate(set_up->composer, &block, typed);
    if (is_settled(block, parts))
        return parts;
    if (is_written)
        report_frozen_text(set_up, field, block, typed->span);
    EACH (Expression *, part, parts) {
        Expression *row = entity != NULL ? make_int(program, entity->row) : NULL;
        add_assign(program, &block, make_column(program, field->columns[part_index], row), part)->span = typed->span;
    }
    Initialiser *initialiser = NEW(program->arena, Initialiser);
    *initialiser = (Initialiser){field, entity, typed->span, block, NOT_STARTED};
    PUSH(program->arena, set_up->initialisers, initialiser);
    return entity != NULL ? split_vector(program, make_zero(program, field->type)) : (Parts){0};
}

static void spawn_named(SetUp *set_up, const NamedEntity *entity)
{
    Program *program = set_up->composer->program;
    Table *table = entity->table;
    Parts *values = NEW_ARRAY(program->arena, Parts, table->fields.count);
    EACH (uint32_t, at, entity->written)
        values[at] = initial_parts(set_up, table->fields.items[at], entity, entity->values[at], true);
    Expressions operands = {0};
    EACH (Field *, field, table->fields) {
        if (field->computed != NULL)
            continue;
        Expression *unwritten = entity->values[field_index] != NULL ? entity->values[field_index] : field->initial;
        if (values[field_index].count == 0)
            values[field_index] = initial_parts(set_up, field, entity, unwritten, false);
        EACH (Expression *, part, values[field_index])
            PUSH(program->arena, operands, part);
    }
    Statement *spawn = add_statement(program, set_up->body, STATEMENT_SPAWN, operands);
    spawn->table = table;
    spawn->span = entity->variable->span;
    spawn->text = entity->variable->name;
    PUSH(program->arena, spawn->locals, local_new(program, "row", &type_int));
    add_assign(program, set_up->body, make_column(program, entity->variable->columns[0], NULL),
               make_entity(program, table->first_role, make_int(program, entity->row)));
}

static void set_variable(SetUp *set_up, Field *variable)
{
    Program *program = set_up->composer->program;
    if (variable->entity != NULL || (variable->is_hidden && variable->is_keep))
        return;
    Expression *typed = variable->initial != NULL ? variable->initial : make_zero(program, variable->type);
    Parts parts = initial_parts(set_up, variable, NULL, typed, true);
    EACH (Expression *, part, parts)
        add_assign(program, variable->is_keep ? set_up->first_time : set_up->body,
                   make_column(program, variable->columns[part_index], NULL), part)
            ->span = typed->span;
}

static bool reads_field(Effects effects, const Field *field)
{
    for (size_t at = 0; at < type_component_count(field->type); at++)
        if (set_has(effects.reads, field->columns[at]->id))
            return true;
    return false;
}

/* Reading one named entity's field waits only for that entity; any other read of a column waits for all of it. */
static bool waits_for(Program *program, Expressions reads, const Initialiser *reader, const Initialiser *other)
{
    EACH (Expression *, read, reads) {
        if (read->kind != EXPRESSION_FIELD && read->kind != EXPRESSION_CALL && read->kind != EXPRESSION_COLUMN)
            continue;
        if (!reads_field(expression_effects(program, read), other->field))
            continue;
        const Expression *owner = read->kind == EXPRESSION_FIELD ? read->operands.items[0] : read;
        owner = is_operation(owner, OP_LIVE) ? owner->operands.items[0] : owner;
        if (other->entity == NULL)
            return true;
        if (is_fixed_entity(owner) && is_cheap(read) ? is_whole(owner->operands.items[1], other->entity->row)
                                                     : other != reader)
            return true;
    }
    return false;
}

static Expressions reads_of(Program *program, const Initialiser *initialiser)
{
    Expressions reads = {0};
    Block statements = statements_in(program, initialiser->block);
    EACH (Statement *, statement, statements)
        EACH (Expression *, operand, statement->operands) {
            Expressions parts = statement->kind == STATEMENT_ASSIGN && operand_index == 0
                                    ? NO_OPERANDS
                                    : expressions_under(program, operand);
            EACH (Expression *, part, parts)
                PUSH(program->arena, reads, part);
        }
    return reads;
}

static void run_initialiser(SetUp *set_up, Initialiser *initialiser, size_t depth)
{
    Program *program = set_up->composer->program;
    if (initialiser->progress == IN_PROGRESS || depth > LIMIT_CHAIN_DEPTH) {
        report_error(set_up->composer->diagnostics, initialiser->span,
                     depth > LIMIT_CHAIN_DEPTH ? "the first value of `%s` waits on too many later ones"
                                               : "the first value of `%s` depends on itself",
                     initialiser->field->name);
        report_hint(set_up->composer->diagnostics, "assign it in `start`");
        return;
    }
    if (initialiser->progress == FINISHED)
        return;
    initialiser->progress = IN_PROGRESS;
    Expressions reads = reads_of(program, initialiser);
    Effects effects = block_effects(program, initialiser->block);
    EACH (Initialiser *, other, set_up->initialisers)
        if (other->progress != FINISHED && reads_field(effects, other->field) &&
            waits_for(program, reads, initialiser, other))
            run_initialiser(set_up, other, depth + 1);
    initialiser->progress = FINISHED;
    Block *body = set_up->body;
    if (initialiser->field->is_keep)
        body =
            &add_if(program, body, make_not(program, make_local(program, program->set_up->parameters.items[0])))->body;
    add_block(program, body, initialiser->block);
}

void compose_set_up(Composer *composer)
{
    Program *program = composer->program;
    Function *function = function_new(program, FUNCTION_HELPER, "set_up", NULL, &type_void);
    function->header = "The named entities and the vars, and then `start`.";
    PUSH(program->arena, function->parameters, local_new(program, "is_restart", &type_bool));
    program->set_up = function;
    Translation translation = {.function = function};
    composer->translation = &translation;
    SetUp set_up = {.composer = composer, .body = &function->body};
    set_up.first_time =
        &add_if(program, set_up.body, make_not(program, make_local(program, function->parameters.items[0])))->body;
    EACH (Field *, variable, program->variables) {
        if (variable->entity != NULL)
            spawn_named(&set_up, variable->entity);
        set_variable(&set_up, variable);
    }
    EACH (Initialiser *, initialiser, set_up.initialisers)
        run_initialiser(&set_up, initialiser, 0);
    EACH (Function *, start, program->starts)
        add_statement(program, set_up.body, STATEMENT_EVALUATE, OPERANDS(make_call(program, start, NO_OPERANDS)));
    composer->translation = NULL;
}
