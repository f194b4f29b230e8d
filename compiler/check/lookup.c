/* Finding what a name means in a layer: its own names, then its engines', then their logics'. */
#include "check/checker.h"

bool is_declared_as(const Symbol *symbol, DeclarationKind kind)
{
    return symbol->entry.syntax != NULL && symbol->entry.syntax->kind == kind;
}

const char *describe_symbol(const Symbol *symbol)
{
    static const char *const nouns[] = {
        [DECLARE_CONST] = "a constant",   [DECLARE_VAR] = "a variable",   [DECLARE_ENUM] = "an enum",
        [DECLARE_STRUCT] = "a struct",    [DECLARE_USE] = "a logic",      [DECLARE_IDENT] = "an ident",
        [DECLARE_SYNTHESIS] = "a kind",   [DECLARE_ENTITY] = "an entity", [DECLARE_EVENT] = "an event",
        [DECLARE_CHANNEL] = "a channel",  [DECLARE_FN] = "a `fn`",        [DECLARE_REACTION] = "a reaction",
        [DECLARE_QUERY] = "a query",      [DECLARE_RULE] = "a rule",      [DECLARE_SHOW] = "a show",
        [DECLARE_ALWAYS] = "a condition", [DECLARE_GOAL] = "a goal",
    };
    return symbol->entry.syntax == NULL ? "a parameter" : nouns[symbol->entry.syntax->kind];
}

Symbol *own_symbol(const Layer *layer, const char *name, unsigned spaces)
{
    Symbol *best = NULL;
    for (Symbol *symbol = map_get(&layer->names, name); symbol != NULL; symbol = symbol->next)
        if ((symbol->space & spaces) != 0 && (best == NULL || symbol->space < best->space))
            best = symbol;
    return best;
}

/* The highest closed engine under a game. */
static const Layer *enclosure(const Layer *layer)
{
    if (layer->syntax->kind != DECLARE_GAME)
        return NULL;
    const Layer *engine = layer->base;
    while (engine != NULL && !engine->is_closed)
        engine = engine->base;
    return engine;
}

bool is_enclosed(const Layer *layer)
{
    return enclosure(layer) != NULL;
}

static bool is_private(const Symbol *symbol, const Layer *from)
{
    return symbol->layer != from && symbol->entry.syntax != NULL && symbol->entry.syntax->is_private;
}

static bool is_shut_in(const Symbol *symbol, const Layer *from)
{
    const Layer *closed = enclosure(from);
    if (closed == NULL || symbol->is_exposed)
        return false;
    for (const Layer *above = from; above != closed; above = above->base)
        if (symbol->layer == above || symbol->layer->user == above)
            return symbol->layer == closed;
    return true;
}

static bool is_visible(const Symbol *symbol, const Layer *from)
{
    return !is_private(symbol, from) && !is_shut_in(symbol, from);
}

/* The layers whose names a layer may see, in the order of hiding. */
static Layers layers_seen(Checker *checker, Layer *from)
{
    Layers seen = {0};
    for (Layer *layer = from; layer != NULL; layer = layer->base)
        PUSH(checker->arena, seen, layer);
    for (Layer *layer = from; layer != NULL; layer = layer->base)
        EACH (Layer *, instance, layer->uses)
            PUSH(checker->arena, seen, instance);
    return seen;
}

static Symbol *visible_symbol(const Layer *layer, const char *name, unsigned spaces, const Layer *from)
{
    Symbol *symbol = own_symbol(layer, name, spaces);
    return symbol != NULL && is_visible(symbol, from) ? symbol : NULL;
}

static Symbol *recorded(Checker *checker, Name name, Symbol *symbol)
{
    if (symbol == NULL)
        return NULL;
    symbol->is_used = true;
    record_name(checker->diagnostics, FOUND_GUESS, name.span, symbol->name.text);
    return symbol;
}

Symbol *find_lower(Checker *checker, Layer *layer, Name name, unsigned spaces)
{
    Symbol *found = NULL;
    for (const Layer *engine = layer->base; engine != NULL && found == NULL; engine = engine->base)
        found = visible_symbol(engine, name.text, spaces, layer);
    if (found != NULL)
        return recorded(checker, name, found);
    for (const Layer *user = layer; user != NULL; user = user->base)
        EACH (Layer *, instance, user->uses) {
            Symbol *symbol = visible_symbol(instance, name.text, spaces & ~(unsigned)SPACE_INSTANCE, layer);
            if (symbol != NULL && found != NULL && symbol != found) {
                const char *hint = string_format(checker->arena, "write `%s.%s` or `%s.%s`", found->layer->name,
                                                 name.text, instance->name, name.text);
                fail_hinting(checker, name.span, hint, "`%s` is ambiguous: more than one logic has it", name.text);
                return found;
            }
            found = symbol != NULL ? symbol : found;
        }
    return recorded(checker, name, found);
}

Symbol *find_symbol(Checker *checker, Layer *layer, Name name, unsigned spaces)
{
    Symbol *symbol = own_symbol(layer, name.text, spaces);
    return symbol != NULL ? recorded(checker, name, symbol) : find_lower(checker, layer, name, spaces);
}

static Layer *find_layer(Checker *checker, Name name)
{
    Layers seen = layers_seen(checker, checker->routine->layer);
    EACH (Layer *, layer, seen) {
        Symbol *use = is_logic(layer) && layer_index > 0 ? NULL : own_symbol(layer, name.text, SPACE_INSTANCE);
        if (use != NULL)
            return recorded(checker, name, use)->instance;
    }
    EACH (Layer *, layer, seen)
        if (string_equal(layer->name, name.text)) {
            record_name(checker->diagnostics, FOUND_GUESS, name.span, layer->name);
            return layer;
        }
    return NULL;
}

static void add_names(Checker *checker, Strings *names, const Layer *layer, unsigned spaces)
{
    EACH (Symbol *, symbol, layer->symbols)
        if ((symbol->space & spaces) != 0 && is_visible(symbol, checker->routine->layer))
            PUSH(checker->arena, *names, symbol->name.text);
}

static Strings names_offered(Checker *checker, Layer *game, bool only_events)
{
    Strings offered = {0};
    Layers seen = layers_seen(checker, game->base);
    EACH (Layer *, layer, seen)
        EACH (Symbol *, symbol, layer->symbols)
            if (is_visible(symbol, game) && (!only_events || is_declared_as(symbol, DECLARE_EVENT)))
                PUSH(checker->arena, offered, symbol->name.text);
    return offered;
}

const char *describe_offer(Checker *checker, Layer *game)
{
    return string_format(checker->arena, "it offers %s",
                         string_join(checker->arena, names_offered(checker, game, false), ", "));
}

Strings events_offered(Checker *checker, Layer *game)
{
    return names_offered(checker, game, true);
}

static void report_hidden(Checker *checker, Name name, const Symbol *symbol)
{
    Layer *from = checker->routine->layer;
    if (is_private(symbol, from)) {
        fail(checker, name.span, "`%s` is private to `%s`", name.text, symbol->layer->name);
        return;
    }
    fail_hinting(checker, name.span, describe_offer(checker, from), "the closed engine `%s` does not expose `%s`",
                 enclosure(from)->name, name.text);
}

/* A half-typed value may yet turn into `f(x)`, `Dir.up` or `physics.GRAVITY`. */
static unsigned beginnings(unsigned spaces)
{
    return (spaces & SPACE_VALUE) != 0 ? spaces | SPACE_TYPE | SPACE_CALLABLE : spaces;
}

Symbol *find_inside(Checker *checker, Name layer_name, Name name, unsigned spaces)
{
    const Layer *layer = find_layer(checker, layer_name);
    if (layer == NULL) {
        report_unknown(checker, layer_name, SPACE_INSTANCE, "logic");
        return NULL;
    }
    Symbol *symbol = own_symbol(layer, name.text, spaces);
    if (symbol != NULL && is_visible(symbol, checker->routine->layer))
        return recorded(checker, name, symbol);
    if (symbol != NULL) {
        report_hidden(checker, name, symbol);
        return NULL;
    }
    Strings names = {0};
    add_names(checker, &names, layer, is_probe(checker->diagnostics, name.text) ? beginnings(spaces) : spaces);
    symbol = own_symbol(layer, name.text, ~0U);
    if (symbol != NULL) {
        fail(checker, name.span, "`%s.%s` is %s, which does not fit here", layer->name, name.text,
             describe_symbol(symbol));
        return NULL;
    }
    report_error(checker->diagnostics, name.span, "`%s` has no `%s`", layer->name, name.text);
    report_near_name(checker->diagnostics, name.text, names);
    return NULL;
}

/* Whether the name means no value or type here, but for the parameters of logics that this layer uses. */
static bool is_at_most_a_parameter(Checker *checker, const char *name)
{
    Layer *from = checker->routine->layer;
    Layers seen = layers_seen(checker, from);
    EACH (Layer *, layer, seen) {
        const Symbol *symbol = visible_symbol(layer, name, SPACE_VALUE | SPACE_TYPE, from);
        if (symbol != NULL && (symbol->parameter == NULL || layer == from || !is_logic(layer)))
            return false;
    }
    return true;
}

Symbol *find_path(Checker *checker, const SyntaxExpression *path, unsigned spaces, bool *failed)
{
    if (path->kind == SYNTAX_NAME)
        return find_symbol(checker, checker->routine->layer, path->as.name, spaces);
    if (path->kind != SYNTAX_MEMBER || path->as.member.owner->kind != SYNTAX_NAME)
        return NULL;
    Name owner = path->as.member.owner->as.name;
    const Layer *layer = find_layer(checker, owner);
    if (layer == NULL)
        return NULL;
    /* A value may share a layer's name, as `entity pong` in `game pong`. */
    const Routine *routine = checker->routine;
    bool has_member = own_symbol(layer, path->as.member.name.text, spaces) != NULL;
    bool hides_the_rest = has_member && is_at_most_a_parameter(checker, owner.text);
    bool is_also_value =
        find_variable(checker, owner.text) != NULL ||
        (routine->self != NULL && has_field(checker, routine->self->type, owner.text)) ||
        (!hides_the_rest && find_symbol(checker, routine->layer, owner, SPACE_VALUE | SPACE_TYPE) != NULL);
    if (is_also_value && ((spaces & SPACE_VALUE) != 0 || !has_member))
        return NULL;
    Symbol *symbol = find_inside(checker, owner, path->as.member.name, spaces);
    *failed = symbol == NULL;
    return symbol;
}

Strings names_in_sight(Checker *checker, unsigned spaces)
{
    const Routine *routine = checker->routine;
    Strings names = (spaces & SPACE_CALLABLE) != 0 ? builtin_function_names(checker)
                    : (spaces & SPACE_TYPE) != 0   ? builtin_type_names(checker)
                                                   : (Strings){0};
    if ((spaces & SPACE_VALUE) != 0) {
        if (routine->self != NULL)
            names = slot_names(checker, routine->self->type->shapes.items[0], 0);
        EACH (Variable *, variable, routine->variables)
            PUSH(checker->arena, names, variable->name);
    }
    Layers seen = layers_seen(checker, routine->layer);
    EACH (Layer *, layer, seen)
        add_names(checker, &names, layer, spaces);
    return names;
}

void report_unknown(Checker *checker, Name name, unsigned spaces, const char *what)
{
    for (unsigned space = 1; space <= SPACE_SHOW && is_probe(checker->diagnostics, name.text); space <<= 1U)
        if ((space & (beginnings(spaces) | SPACE_INSTANCE)) != 0)
            offer_names(checker->diagnostics, name.text, names_in_sight(checker, space));
    Layer *from = checker->routine->layer;
    Layers seen = layers_seen(checker, from);
    EACH (Layer *, layer, seen) {
        const Symbol *symbol = own_symbol(layer, name.text, spaces);
        if (symbol != NULL && !is_visible(symbol, from)) {
            report_hidden(checker, name, symbol);
            return;
        }
    }
    report_missing(checker, name, spaces, what);
}

Symbol *require_path(Checker *checker, const SyntaxExpression *path, unsigned spaces, const char *what)
{
    bool failed = false;
    Symbol *symbol = find_path(checker, path, spaces, &failed);
    if (symbol != NULL || failed)
        return symbol;
    if (path->kind == SYNTAX_NAME)
        report_unknown(checker, path->as.name, spaces, what);
    else if (path->kind == SYNTAX_MEMBER && path->as.member.owner->kind == SYNTAX_NAME &&
             find_layer(checker, path->as.member.owner->as.name) == NULL)
        report_unknown(checker, path->as.member.owner->as.name, SPACE_INSTANCE, "logic");
    else
        fail(checker, path->span, "unknown %s `%s`", what, source_text(checker, path));
    return NULL;
}

Layer *require_instance(Checker *checker, Layer *layer, Name name)
{
    const Symbol *symbol = find_symbol(checker, layer, name, SPACE_INSTANCE);
    if (symbol != NULL)
        return symbol->instance;
    Routine *outer = enter_routine(checker, layer, FUNCTION_HELPER, layer->name);
    report_unknown(checker, name, SPACE_INSTANCE, "logic");
    checker->routine = outer;
    return NULL;
}
