#include "check/check.h"

#include "check/checker.h"

#include <string.h>

static void read_defines(Checker *checker, Strings defines)
{
    Strings constants = {0};
    EACH (Symbol *, symbol, checker->top->symbols)
        if (is_declared_as(symbol, DECLARE_CONST))
            PUSH(checker->arena, constants, symbol->name.text);
    EACH (const char *, define, defines) {
        size_t size = strcspn(define, "=");
        const char *name = string_format(checker->arena, "%.*s", (int)size, define);
        const char *value = define + size + (define[size] == '=');
        map_put(checker->arena, &checker->defines, name, arena_copy(checker->arena, value, strlen(value) + 1));
        if (strings_contain(constants, name))
            continue;
        report_error(checker->diagnostics, checker->top->syntax->name.span, "`%s` has no constant `%s` for -D to set",
                     checker->top->name, name);
        report_near_name(checker->diagnostics, name, constants);
    }
}

static void declare_entity(Checker *checker, Symbol *symbol)
{
    Field *variable = symbol->variable;
    const Shape *kind = require_kind(checker, symbol->entry.syntax->as.variable.value->as.call.callee);
    if (kind == NULL)
        return;
    Table *table = kind->composition->table;
    NamedEntity *entity = NEW(checker->arena, NamedEntity);
    *entity = (NamedEntity){.variable = variable, .table = table, .row = (int32_t)table->named.count};
    variable->type = table->type;
    variable->entity = entity;
    variable->is_hidden = true;
    PUSH(checker->arena, table->named, entity);
    PUSH(checker->arena, checker->program->entities, entity);
}

/* Makes what is numbered in source order, however the declarations come to be resolved. */
static void declare_in_order(Checker *checker, Symbol *symbol)
{
    Program *program = checker->program;
    if (symbol->space == SPACE_RULE || symbol->space == SPACE_SHOW)
        symbol->function = function_new(program, symbol->space == SPACE_RULE ? FUNCTION_RULE : FUNCTION_SHOW,
                                        symbol->name.text, symbol->layer->name, &type_void);
    if (!is_declared_as(symbol, DECLARE_VAR) && !is_declared_as(symbol, DECLARE_ENTITY))
        return;
    const SyntaxDeclaration *syntax = symbol->entry.syntax;
    symbol->variable = NEW(checker->arena, Field);
    *symbol->variable = (Field){.name = symbol->name.text,
                                .layer = symbol->layer->name,
                                .doc = syntax->doc,
                                .span = symbol->name.span,
                                .type = &type_error,
                                .is_keep = syntax->is_keep};
    PUSH(checker->arena, program->variables, symbol->variable);
    enter_routine(checker, symbol->layer, FUNCTION_HELPER, symbol->name.text);
    if (syntax->kind == DECLARE_ENTITY)
        declare_entity(checker, symbol);
}

static void resolve_in_order(Checker *checker, Symbol *symbol)
{
    resolve_symbol(checker, symbol);
    if (symbol->constant != NULL || symbol->variable != NULL)
        record_name(checker->diagnostics, FOUND_TYPE, symbol->name.span,
                    (symbol->constant != NULL ? symbol->constant->type : symbol->variable->type)->name);
    if (symbol->list != NULL)
        PUSH(checker->arena, checker->program->lists, symbol->list);
    if (is_declared_as(symbol, DECLARE_ENTITY))
        check_entity(checker, symbol);
}

static void check_capacities(Checker *checker)
{
    EACH (Layer *, layer, checker->layers) {
        enter_routine(checker, layer, FUNCTION_HELPER, "capacity");
        EACH (Entry, entry, layer->entries)
            if (entry.syntax->kind == DECLARE_CAPACITY)
                check_capacity(checker, entry.syntax);
    }
}

Program *check_program(Arena *arena, const SyntaxFile *file, SyntaxDeclaration *layer, Strings defines,
                       Diagnostics *diagnostics)
{
    Checker checker = {.arena = arena, .program = program_new(arena), .diagnostics = diagnostics, .file = file};
    checker.program->name = layer->name.text;
    checker.program->doc = layer->doc;
    declare_assets(&checker);
    declare_layers(&checker, layer);
    read_defines(&checker, defines);
    declare_input(&checker);
    compose_shapes(&checker);
    checker.has_shapes = true;
    EACH (Layer *, each, checker.layers)
        EACH (Symbol *, symbol, each->symbols)
            declare_in_order(&checker, symbol);
    EACH (Layer *, each, checker.layers)
        EACH (Symbol *, symbol, each->symbols)
            resolve_in_order(&checker, symbol);
    finish_fields(&checker);
    check_capacities(&checker);
    check_routines(&checker);
    finish_assets(&checker);
    report_unseen_events(&checker);
    check_depths(&checker);
    if (diagnostics->error_count > 0 || checker.is_incomplete)
        return NULL;
    report_warnings(&checker);
    return checker.program;
}
