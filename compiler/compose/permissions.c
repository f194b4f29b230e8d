/* What a routine may not do through the routines that it calls, and writes that reach a computed field. */
#include "compose/composer.h"

#include "ir/roles.h"

/* The first statement's place that writes one of these, itself or by a call. */
static Span culprit(Program *program, const Function *function, Set forbidden)
{
    Block statements = statements_in(program, function->body);
    EACH (Statement *, statement, statements) {
        Expressions parts =
            statement->operands.count == 1 ? expressions_under(program, statement->operands.items[0]) : NO_OPERANDS;
        EACH (Expression *, part, parts)
            if (part->span.start != 0 && set_meets(expression_effects(program, part).writes, forbidden))
                return part->span;
    }
    return function->span;
}

static void forbid(Composer *composer, Function *function, Set forbidden, const char *message, const char *hint)
{
    if (!set_meets(function_effects(composer->program, function).writes, forbidden))
        return;
    report_error(composer->diagnostics, culprit(composer->program, function, forbidden), "`%s` %s",
                 function->kind == FUNCTION_HELPER ? "var" : function->title, message);
    report_hint(composer->diagnostics, "%s", hint);
}

static void check_routine(Composer *composer, Function *function, Set channels)
{
    Program *program = composer->program;
    Arena *arena = program->arena;
    FunctionKind kind = function->kind;
    bool is_outside_ticks = kind == FUNCTION_START || kind == FUNCTION_TEST || function->is_export;
    if (kind == FUNCTION_SHOW)
        forbid(composer, function,
               set_difference(arena, function_effects(program, function).writes,
                              set_union(arena, channels, set_of(arena, ID_HOST))),
               "may change no state, but this reaction does",
               "a `show` can call a reaction that only emits to channels");
    if (is_outside_ticks || kind == FUNCTION_RULE)
        forbid(composer, function, channels, "cannot call a reaction that emits to a channel", "call it from a `show`");
    if (is_outside_ticks)
        forbid(composer, function, set_of(arena, ID_FLOW),
               "is not part of a tick, so it cannot use `restart`, `checkpoint` or `rewind`", "do that in a rule");
    if (kind == FUNCTION_FIELD)
        forbid(composer, function, set_of(arena, ID_HOST), "cannot call an `extern fn`",
               "store the field, and set it in a rule");
}

static void check_initialisers(Composer *composer, Set channels)
{
    Program *program = composer->program;
    Function initialisers = *program->set_up;
    initialisers.body.count -= program->starts.count;
    initialisers.summary = NULL;
    forbid(composer, &initialisers, set_union(program->arena, channels, set_of(program->arena, ID_FLOW)),
           "and `entity` values cannot draw, or use `restart`, `checkpoint` or `rewind`",
           "do that in a rule or a `show`");
}

static void check_write(Composer *composer, FieldWrite write)
{
    const Expression *place = place_root(write.statement->operands.items[0]);
    const Expression *owner = place->operands.items[0];
    owner = is_operation(owner, OP_LIVE) ? owner->operands.items[0] : owner;
    const NamedEntity *named = owner->kind == EXPRESSION_COLUMN ? owner->column->field->entity : NULL;
    EACH (uint32_t, role, write.roles) {
        const Field *field = access_field(place->access, role);
        const Function *computed = field->computed;
        const char *who = field->table->name;
        EACH (OwnLet, own, field->own_lets)
            if (named == NULL || named == own.entity) {
                computed = own.function;
                who = own.entity->variable->name;
            }
        if (computed == NULL)
            continue;
        report_error(composer->diagnostics, write.statement->span, "this can write `%s` of `%s`, which is computed",
                     field->name, who);
        report_note(composer->diagnostics, computed->span, "it is computed here");
        return;
    }
}

static bool has_computed_fields(const Program *program)
{
    EACH (Table *, table, program->tables)
        EACH (Field *, field, table->fields)
            if (field->getter != NULL)
                return true;
    return false;
}

void check_permissions(Composer *composer)
{
    Program *program = composer->program;
    Numbers ids = {0};
    PUSH(program->arena, ids, ID_DRAWING);
    EACH (List *, list, program->lists)
        if (list->kind == LIST_CHANNEL)
            PUSH(program->arena, ids, list->id);
    Set channels = set_from(ids);
    EACH (Function *, function, program->functions)
        check_routine(composer, function, channels);
    check_initialisers(composer, channels);
    FieldWrites writes = has_computed_fields(program) ? reachable_writes(program) : (FieldWrites){0};
    EACH (FieldWrite, write, writes)
        check_write(composer, write);
}
