/* Makes a layer for the game, each engine under it and each use of a logic, and declares their names. */
#include "check/checker.h"

bool is_logic(const Layer *layer)
{
    return layer->syntax->kind == DECLARE_LOGIC;
}

Space space_of(DeclarationKind kind)
{
    switch (kind) {
    case DECLARE_CONST:
    case DECLARE_VAR:
    case DECLARE_ENTITY:
        return SPACE_VALUE;
    case DECLARE_ENUM:
    case DECLARE_STRUCT:
    case DECLARE_IDENT:
    case DECLARE_SYNTHESIS:
        return SPACE_TYPE;
    case DECLARE_EVENT:
    case DECLARE_CHANNEL:
    case DECLARE_FN:
    case DECLARE_REACTION:
    case DECLARE_QUERY:
        return SPACE_CALLABLE;
    case DECLARE_USE:
        return SPACE_INSTANCE;
    case DECLARE_RULE:
        return SPACE_RULE;
    case DECLARE_SHOW:
        return SPACE_SHOW;
    case DECLARE_ALWAYS:
    case DECLARE_GOAL:
        return SPACE_CONDITION;
    default:
        return (Space)0;
    }
}

static Symbol *declare_symbol(Checker *checker, Layer *layer, Name name, Space space)
{
    Symbol *symbol = NEW(checker->arena, Symbol);
    *symbol = (Symbol){.name = name, .space = space, .layer = layer, .next = map_get(&layer->names, name.text)};
    /* Types and callables are both called, as `Hit(...)` and `hit(...)`. */
    unsigned rivals = (space & (SPACE_TYPE | SPACE_CALLABLE)) != 0 ? SPACE_TYPE | SPACE_CALLABLE : space;
    const Symbol *earlier = own_symbol(layer, name.text, rivals);
    if (earlier == NULL) {
        map_put(checker->arena, &layer->names, name.text, symbol);
        PUSH(checker->arena, layer->symbols, symbol);
        return symbol;
    }
    fail_hinting(checker, name.span, space == SPACE_INSTANCE ? "name each use, as in `use other = ...`" : "rename one",
                 "`%s` is declared twice", name.text);
    report_note(checker->diagnostics, earlier->name.span, "it was first declared here");
    return symbol;
}

static void declare_entry(Checker *checker, Entry entry)
{
    PUSH(checker->arena, entry.layer->entries, entry);
    Space space = space_of(entry.syntax->kind);
    if (space != 0 && !entry.syntax->is_override)
        declare_symbol(checker, entry.layer, entry.syntax->name, space)->entry = entry;
    entry.layer->is_closed |= entry.syntax->kind == DECLARE_EXPOSE;
}

static void declare_entries(Checker *checker, Layer *layer, SyntaxDeclarations declarations, Functions during)
{
    EACH (SyntaxDeclaration *, syntax, declarations) {
        Entry entry = {syntax, layer, during};
        if (syntax->kind == DECLARE_INCLUDE) {
            declare_entries(checker, layer, syntax->as.include.declarations, during);
        } else if (during.count > 0 &&
                   (syntax->is_override ||
                    (syntax->kind != DECLARE_RULE && syntax->kind != DECLARE_SHOW && syntax->kind != DECLARE_DURING))) {
            fail_hinting(checker, syntax->span, "move this out of the block",
                         "`during` holds only new rules and shows");
        } else if (syntax->kind == DECLARE_DURING) {
            entry.during.capacity = entry.during.count;
            PUSH(checker->arena, entry.during,
                 function_new(checker->program, FUNCTION_CONDITION, "during", layer->name, &type_bool));
            declare_entry(checker, entry);
            declare_entries(checker, layer, syntax->as.during.declarations, entry.during);
        } else {
            declare_entry(checker, entry);
        }
    }
}

static bool is_type_parameter(const SyntaxParameter *parameter)
{
    return parameter->type->kind == SYNTAX_NAME && string_equal(parameter->type->as.name.text, "type");
}

static Symbol *parameter_for(Checker *checker, Layer *layer, Symbols parameters, const SyntaxItem *item,
                             size_t position)
{
    Strings names = {0};
    EACH (Symbol *, parameter, parameters) {
        PUSH(checker->arena, names, parameter->name.text);
        if (item->kind == ITEM_PLAIN
                ? parameter_index == position
                : item->kind == ITEM_LABELLED && string_equal(item->name.text, parameter->name.text))
            return parameter;
    }
    if (item->kind != ITEM_LABELLED) {
        fail(checker, item->span, "`%s` takes no such argument", layer->syntax->name.text);
        return NULL;
    }
    report_error(checker->diagnostics, item->name.span, "`%s` has no parameter `%s`", layer->syntax->name.text,
                 item->name.text);
    report_near_name(checker->diagnostics, item->name.text, names);
    return NULL;
}

static void declare_parameters(Checker *checker, Layer *layer, const SyntaxList *arguments)
{
    Symbols parameters = {0};
    EACH (SyntaxParameter *, parameter, layer->syntax->as.layer.parameters) {
        Symbol *symbol =
            declare_symbol(checker, layer, parameter->name, is_type_parameter(parameter) ? SPACE_TYPE : SPACE_VALUE);
        symbol->parameter = parameter;
        PUSH(checker->arena, parameters, symbol);
    }
    if (arguments == NULL || !require_plain_list(checker, arguments))
        return;
    EACH (SyntaxItem *, item, arguments->items) {
        Symbol *parameter = parameter_for(checker, layer, parameters, item, item_index);
        if (parameter != NULL)
            record_name(checker->diagnostics, FOUND_MEANING, item->name.span, parameter->name.text);
        if (parameter != NULL && parameter->argument != NULL)
            fail(checker, item->span, "`%s` is given twice", parameter->name.text);
        else if (parameter != NULL)
            parameter->argument = item->value;
    }
}

static Layer *declare_layer(Checker *checker, const char *name, const SyntaxReference *reference, Layer *user)
{
    Layer *layer = NEW(checker->arena, Layer);
    *layer = (Layer){.name = name, .syntax = reference->layer, .user = user, .use_span = reference->name.span};
    declare_parameters(checker, layer, reference->arguments);
    declare_entries(checker, layer, layer->syntax->as.layer.declarations, (Functions){0});
    const SyntaxReference *base = layer->syntax->as.layer.base;
    if (base != NULL)
        layer->base = declare_layer(checker, base->name.text, base, layer);
    return layer;
}

/* `next` may be NULL, for the end of the tick. */
static void place_before(Checker *checker, Layer *instance, const Layer *next)
{
    Layers placed = {0};
    EACH (Layer *, other, checker->instances) {
        if (other == next)
            PUSH(checker->arena, placed, instance);
        if (other != instance)
            PUSH(checker->arena, placed, other);
    }
    if (next == NULL)
        PUSH(checker->arena, placed, instance);
    checker->instances = placed;
}

/* The instance that a bare `use` inside a logic means: the one of that name, else the first of that logic. */
static Layer *shared_instance(const Checker *checker, const SyntaxDeclaration *use)
{
    const SyntaxReference *logic = use->as.use.logic;
    if (logic->arguments != NULL || use->name.span.start != logic->name.span.start)
        return NULL;
    Layer *found = NULL;
    EACH (Layer *, instance, checker->instances)
        if (instance->syntax == logic->layer && (found == NULL || string_equal(instance->name, use->name.text)))
            found = instance;
    return found;
}

static void declare_uses(Checker *checker, Layer *layer)
{
    EACH (Symbol *, symbol, layer->symbols) {
        if (symbol->space != SPACE_INSTANCE)
            continue;
        const SyntaxDeclaration *use = symbol->entry.syntax;
        if (checker->instances.count >= LIMIT_INSTANCES) {
            give_up(checker, use->span, NULL, "a program may use at most %d instances of logics", LIMIT_INSTANCES);
            return;
        }
        if (layer->base != NULL && !is_enclosed(layer) &&
            find_symbol(checker, layer->base, symbol->name, SPACE_INSTANCE) != NULL)
            fail_hinting(checker, use->span, "remove this, or name a second instance with `use other = ...`",
                         "`%s` already uses `%s`", layer->base->name, symbol->name.text);
        symbol->instance = is_logic(layer) ? shared_instance(checker, use) : NULL;
        if (symbol->instance == NULL) {
            symbol->instance = declare_layer(checker, symbol->name.text, use->as.use.logic, layer);
            place_before(checker, symbol->instance, is_logic(layer) ? layer : NULL);
            if (is_logic(layer))
                declare_uses(checker, symbol->instance);
        }
        PUSH(checker->arena, layer->uses, symbol->instance);
    }
}

static void apply_placements(Checker *checker, Layer *layer)
{
    EACH (Symbol *, symbol, layer->symbols) {
        if (symbol->instance == NULL || symbol->entry.syntax->as.use.before.text == NULL)
            continue;
        Name before = symbol->entry.syntax->as.use.before;
        const Layer *next = require_instance(checker, layer, before);
        if (next == symbol->instance)
            fail(checker, before.span, "`%s` cannot come before itself", before.text);
        else if (next != NULL)
            place_before(checker, symbol->instance, next);
    }
}

static void stack_layers(Checker *checker, Layer *layer, Layers *stack)
{
    if (layer->base != NULL)
        stack_layers(checker, layer->base, stack);
    PUSH(checker->arena, *stack, layer);
}

static void apply_exposure(Checker *checker, Layer *layer)
{
    enter_routine(checker, layer, FUNCTION_HELPER, layer->name);
    EACH (Entry, entry, layer->entries) {
        if (entry.syntax->kind == DECLARE_USE && layer->base != NULL && is_enclosed(layer))
            fail_hinting(checker, entry.syntax->span, describe_offer(checker, layer),
                         "`%s` is a closed engine, so its games cannot add a logic", layer->base->name);
        if (entry.syntax->kind != DECLARE_EXPOSE)
            continue;
        if (layer->syntax->kind != DECLARE_ENGINE)
            fail(checker, entry.syntax->span, "only an engine can `expose` names");
        EACH (SyntaxExpression *, path, entry.syntax->as.exposed) {
            Symbol *symbol = require_path(checker, path, ~0U, "name");
            if (symbol != NULL)
                for (symbol = map_get(&symbol->layer->names, symbol->name.text); symbol != NULL; symbol = symbol->next)
                    symbol->is_exposed = true;
        }
    }
}

void declare_layers(Checker *checker, SyntaxDeclaration *top)
{
    SyntaxReference reference = {.name = top->name, .layer = top};
    checker->top = declare_layer(checker, top->name.text, &reference, NULL);
    Layers stack = {0};
    if (is_logic(checker->top))
        PUSH(checker->arena, checker->instances, checker->top);
    else
        stack_layers(checker, checker->top, &stack);
    EACH (Layer *, layer, stack)
        declare_uses(checker, layer);
    Layers named = checker->instances;
    EACH (Layer *, instance, named)
        declare_uses(checker, instance);
    EACH (Layer *, layer, stack)
        apply_placements(checker, layer);
    EACH (Layer *, instance, checker->instances) {
        instance->stage = instance_index;
        PUSH(checker->arena, checker->layers, instance);
    }
    EACH (Layer *, layer, stack)
        PUSH(checker->arena, checker->layers, layer);
    EACH (Layer *, layer, checker->layers)
        apply_exposure(checker, layer);
}
