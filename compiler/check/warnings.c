/* What is allowed but is surely not meant: a name that nothing uses, and a rule that can never fire. */
#include "check/checker.h"

static void warn_of_name(Checker *checker, Name name)
{
    if (name.text[0] == '_' || lies_in_library(&checker->diagnostics->sources, name.span))
        return;
    report_warning(checker->diagnostics, name.span, "`%s` is never used", name.text);
    report_hint(checker->diagnostics, "use it or remove it; to keep it as it is, call it `_%s`", name.text);
}

/* What a logic or an engine makes public is there for other programs too, and so may an included file be. */
static bool is_for_others(const Checker *checker, const Symbol *symbol)
{
    const Sources *sources = &checker->diagnostics->sources;
    if (source_holding(sources, symbol->name.span.start) != source_holding(sources, symbol->layer->syntax->span.start))
        return true;
    const SyntaxDeclaration *syntax = symbol->entry.syntax;
    return syntax == NULL || syntax->is_export || symbol->is_exposed ||
           (symbol->layer->syntax->kind != DECLARE_GAME && !syntax->is_private);
}

static bool is_unused(const Checker *checker, const Symbol *symbol)
{
    return (symbol->space & (SPACE_VALUE | SPACE_TYPE | SPACE_CALLABLE)) != 0 && !symbol->is_used &&
           !is_for_others(checker, symbol) && !is_declared_as(symbol, DECLARE_ENTITY);
}

static bool can_exist(const Checker *checker, Set roles)
{
    EACH (uint32_t, role, roles) {
        const Table *table = role_table(checker->program, role);
        if (table->named.count > 0 || table->type->shapes.items[0]->composition->is_spawned)
            return true;
    }
    return false;
}

/* Returns whether the need is unmet. */
static bool warn_of_need(Checker *checker, Need need)
{
    Diagnostics *diagnostics = checker->diagnostics;
    if (need.list != NULL && !need.list->is_emitted) {
        report_warning(diagnostics, need.span, "`%s` can never run, because nothing emits `%s`", need.rule,
                       need.list->name.text);
        report_hint(diagnostics, "write `emit %s(...)` where it happens", need.list->name.text);
        return true;
    }
    if (need.list != NULL || can_exist(checker, type_roles(checker->arena, need.type)))
        return false;
    report_warning(diagnostics, need.span, "`%s` can never run, because there is never %s", need.rule,
                   a_type(checker, need.type));
    report_hint(diagnostics, need.type->shapes.items[0]->composition->is_ident
                                 ? "make an entity of a synthesis that `is` one"
                                 : "make one with `entity` or `spawn`");
    return true;
}

void note_need(Checker *checker, const Query *query, Need need)
{
    const Routine *routine = checker->routine;
    if (!query->is_trigger || routine->layer->syntax->kind != DECLARE_GAME)
        return;
    need.rule = routine->title;
    PUSH(checker->arena, checker->needs, need);
}

void report_warnings(Checker *checker)
{
    EACH (Layer *, layer, checker->layers)
        EACH (const Symbol *, symbol, layer->symbols)
            if (is_unused(checker, symbol))
                warn_of_name(checker, symbol->name);
    EACH (const Variable *, local, checker->locals)
        if (!local->is_used)
            warn_of_name(checker, (Name){local->name, local->span});
    const char *warned = NULL;
    EACH (Need, need, checker->needs)
        if (need.rule != warned && warn_of_need(checker, need))
            warned = need.rule;
}
