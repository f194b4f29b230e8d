/* Who may emit and read events and channels, and the event that nobody could see because its entity is gone. */
#include "check/checker.h"

void check_emit(Checker *checker, Block *block, const SyntaxExpression *call)
{
    Routine *routine = checker->routine;
    Symbol *symbol = require_path(checker, call->as.call.callee, SPACE_CALLABLE, "event");
    if (symbol == NULL)
        return;
    resolve_symbol(checker, symbol);
    List *list = symbol->list;
    if (list == NULL) {
        fail(checker, call->span, "`%s` is %s, so it cannot be emitted", symbol->name.text, describe_symbol(symbol));
        return;
    }
    symbol->is_emitted = true;
    if (list->kind == LIST_CHANNEL && routine->kind != FUNCTION_SHOW && routine->kind != FUNCTION_REACTION)
        fail_hinting(checker, call->span, "emit it from a `show`", "`%s` is a channel, which only a frame fills",
                     list->name);
    if (list->kind == LIST_EVENT)
        may_change(checker, call->span, string_format(checker->arena, "emit the event `%s`", list->name));
    Expressions values;
    if (!check_arguments(checker, block, call, list->row->members, &values))
        return;
    Statement *emit = add_on_list(checker->program, block, STATEMENT_EMIT, list, values);
    emit->span = call->span;
    emit->site = site_named(checker, call->span, string_format(checker->arena, "emit %s", list->name));
    EACH (Expression *, value, values)
        if (value->type->kind == TYPE_ENTITY && list->kind == LIST_EVENT)
            PUSH(checker->arena, routine->emitted,
                 (Mention){.list = list,
                           .position = value_index,
                           .entity = value,
                           .depth = routine->depth,
                           .is_certain = true});
}

void check_despawn(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    Program *program = checker->program;
    const Routine *routine = checker->routine;
    Expression *entity = check_expression(checker, syntax->as.value, NULL);
    const char *text = source_text(checker, syntax->as.value);
    if (is_error(entity) || !may_change(checker, syntax->span, "`despawn`"))
        return;
    if (entity->type->kind != TYPE_ENTITY || entity->type->is_optional) {
        fail_hinting(checker, entity->span, entity->type->is_optional ? "open it first, with `if let`" : NULL,
                     "`despawn` needs an entity, but `%s` is %s", text, a_type(checker, entity->type));
        return;
    }
    EACH (Mention, emitted, routine->emitted)
        if ((emitted.is_certain || emitted.depth == routine->depth) &&
            expression_equal(program, emitted.entity, entity)) {
            emitted.span = syntax->span;
            PUSH(checker->arena, checker->despawned, emitted);
        }
    const Site *site = site_named(checker, syntax->span, string_format(checker->arena, "despawn %s", text));
    add_statement(program, block, STATEMENT_DESPAWN,
                  OPERANDS(make_checked(program, OP_LIVE, entity->type, OPERANDS(entity), site)));
}

void report_unseen_events(Checker *checker)
{
    EACH (Mention, despawned, checker->despawned)
        EACH (Mention, bound, checker->bound) {
            if (bound.list != despawned.list || bound.position != despawned.position ||
                !set_meets(despawned.entity->roles, type_roles(checker->arena, bound.entity->type)))
                continue;
            report_error(
                checker->diagnostics, despawned.span,
                "this despawns the entity that `%s` was just emitted about, so `%s` would never see that event",
                bound.list->name, bound.rule);
            report_hint(checker->diagnostics, "pass its values in the event instead, or despawn it in that rule");
            report_note(checker->diagnostics, bound.span, "the entity is bound here");
            break;
        }
}

List *readable_list(Checker *checker, Symbol *symbol, Span span)
{
    Routine *routine = checker->routine;
    List *list = symbol->list;
    FunctionKind kind = routine->kind;
    /* A named query that is checked alone has no user to judge by. */
    if (kind == FUNCTION_HELPER && routine->query_use.start != 0)
        return list;
    if (list->kind == LIST_CHANNEL ? kind == FUNCTION_SHOW : kind == FUNCTION_RULE) {
        if (is_logic(symbol->layer) &&
            (routine->latest_logic == NULL || symbol->layer->stage > routine->latest_logic->stage))
            routine->latest_logic = symbol->layer;
        return list;
    }
    if (list->kind == LIST_EVENT && (kind == FUNCTION_TEST || kind == FUNCTION_ALWAYS || kind == FUNCTION_GOAL))
        return event_log(checker->program, list);
    span = routine->query_use.start != 0 ? routine->query_use : span;
    if (list->kind == LIST_CHANNEL)
        fail(checker, span, "`%s` is a channel, which only a `show` can read", list->name);
    else
        fail_hinting(checker, span, "match it in a rule, which can keep what it learns in a field or a `var`",
                     "`%s` cannot read the event `%s`: only rules and tests can", routine->title, list->name);
    return NULL;
}
