/* What each declared name means: a constant's value, a variable's type, a routine's signature. */
#include "check/checker.h"

#include "ir/fold.h"

static void report_not_constant(Checker *checker, Expression *value, Span span)
{
    Expressions parts = expressions_under(checker->program, value);
    EACH (Expression *, part, parts) {
        const char *problem = fold_problem(checker->program, part);
        if (problem != NULL) {
            fail(checker, part->site != NULL ? part->site->span : span, "this constant cannot be computed: %s",
                 problem);
            return;
        }
    }
    fail_hinting(checker, span, "a constant is made of literals, other constants and built-in functions",
                 "`%s` needs a constant here, but this is only known when the game runs", checker->routine->title);
}

Expression *check_constant(Checker *checker, const SyntaxExpression *syntax, const Type *wanted)
{
    Expression *value = wanted != NULL ? check_value(checker, syntax, wanted) : check_expression(checker, syntax, NULL);
    if (is_constant(value) || is_error(value))
        return value;
    report_not_constant(checker, value, syntax->span);
    return error_value(checker);
}

int32_t check_size(Checker *checker, const SyntaxExpression *syntax, int32_t least, int32_t most, const char *what)
{
    const Expression *size = check_constant(checker, syntax, &type_int);
    if (is_error(size))
        return -1;
    int32_t value = size->constant.integer;
    if (value >= least && value <= most)
        return value;
    fail(checker, syntax->span, "%s must be from %d to %d, but this is %d", what, least, most, value);
    return -1;
}

Members check_parameters(Checker *checker, SyntaxParameters parameters)
{
    Members members = {0};
    Map seen = {0};
    EACH (SyntaxParameter *, parameter, parameters) {
        if (map_get(&seen, parameter->name.text) != NULL)
            fail(checker, parameter->name.span, "`%s` is declared twice", parameter->name.text);
        map_put(checker->arena, &seen, parameter->name.text, parameter);
        Member member = {parameter->name.text, parameter->doc, check_type(checker, parameter->type), NULL};
        if (parameter->initial != NULL)
            member.initial = check_constant(checker, parameter->initial, member.type);
        PUSH(checker->arena, members, member);
    }
    return members;
}

static void name_constant(Checker *checker, Symbol *symbol, Expression *value)
{
    symbol->constant = arena_copy(checker->arena, value, sizeof *value);
    if (!is_constant(value))
        return;
    Origin *origin = NEW(checker->arena, Origin);
    *origin = (Origin){symbol->name.text, symbol->layer->name};
    symbol->constant->constant.origin = origin;
}

static Expression *check_define(Checker *checker, const char *name, const char *text, const Type *type)
{
    if (type->kind == TYPE_TEXT && text[0] != '"')
        return make_text(checker->program, text);
    if (type->kind == TYPE_ENUM && strings_contain(type->values, text))
        return check_enum_value(checker, type, (Name){.text = text});
    const char *label = string_format(checker->arena, "-D %s", name);
    const SyntaxExpression *syntax = parse_expression(checker->arena, label, text, checker->diagnostics);
    return syntax != NULL ? check_constant(checker, syntax, type) : error_value(checker);
}

static void resolve_constant(Checker *checker, Symbol *symbol)
{
    const SyntaxDeclaration *syntax = symbol->entry.syntax;
    const Type *type = syntax->as.variable.type != NULL ? check_type(checker, syntax->as.variable.type) : NULL;
    Expression *value = syntax->as.variable.value != NULL
                            ? check_constant(checker, syntax->as.variable.value, type)
                            : fail(checker, symbol->name.span, "the constant `%s` needs a value", symbol->name.text);
    const char *define = symbol->layer == checker->top ? map_get(&checker->defines, symbol->name.text) : NULL;
    if (define != NULL && !is_error(value))
        value = check_define(checker, symbol->name.text, define, value->type);
    name_constant(checker, symbol, value);
}

static void resolve_parameter(Checker *checker, Symbol *symbol)
{
    Layer *layer = symbol->layer;
    const Type *type = symbol->space == SPACE_VALUE ? check_type(checker, symbol->parameter->type) : NULL;
    const SyntaxExpression *value = symbol->argument != NULL ? symbol->argument : symbol->parameter->initial;
    if (symbol->argument != NULL)
        checker->routine->layer = layer->user;
    if (value == NULL && layer->user != NULL)
        report_error(checker->diagnostics, layer->use_span, "`%s` needs its parameter `%s`", layer->syntax->name.text,
                     symbol->name.text);
    else if (value == NULL && layer->syntax->kind == DECLARE_GAME)
        fail(checker, symbol->name.span, "nothing can give a game its parameter `%s`: make it a `const`",
             symbol->name.text);
    else if (value == NULL)
        checker->is_incomplete = true;
    else if (type == NULL)
        symbol->type = check_type(checker, value);
    else
        name_constant(checker, symbol, check_constant(checker, value, type));
}

static void resolve_variable(Checker *checker, Symbol *symbol)
{
    const SyntaxDeclaration *syntax = symbol->entry.syntax;
    const SyntaxExpression *value = syntax->as.variable.value;
    Field *variable = symbol->variable;
    if (syntax->as.variable.type != NULL) {
        /* The value may then read variables that read this one's type; `compose` finds true cycles. */
        variable->type = check_type(checker, syntax->as.variable.type);
        symbol->progress = FINISHED;
        variable->initial = value != NULL ? check_value(checker, value, variable->type)
                                          : zero_value(checker, symbol->name.span, variable->type);
        if (variable->initial == NULL)
            fail_hinting(checker, symbol->name.span, "give it one, or let it be `none` with a `?` after the kind",
                         "`%s` holds an entity, so it needs a value", symbol->name.text);
    } else if (value != NULL) {
        variable->initial = check_expression(checker, value, NULL);
        variable->type = variable->initial->type;
    }
    if (variable->type == &type_none || (value == NULL && syntax->as.variable.type == NULL))
        variable->type = fail(checker, symbol->name.span, "`%s` needs a type", symbol->name.text)->type;
    if (variable->is_keep && type_holds(variable->type, TYPE_ENTITY))
        fail_hinting(checker, symbol->name.span, "keep a number or an enum that identifies it",
                     "`keep var %s` cannot hold an entity, since none survives a restart", symbol->name.text);
}

static Type *new_named_type(Checker *checker, const Symbol *symbol, TypeKind kind)
{
    Type *type = NEW(checker->arena, Type);
    *type =
        (Type){.kind = kind, .name = symbol->name.text, .layer = symbol->layer->name, .doc = symbol->entry.syntax->doc};
    return type;
}

static void resolve_enum(Checker *checker, Symbol *symbol)
{
    Type *type = new_named_type(checker, symbol, TYPE_ENUM);
    Map seen = {0};
    EACH (Name, value, symbol->entry.syntax->as.names) {
        if (map_get(&seen, value.text) != NULL)
            fail(checker, value.span, "`%s` is declared twice", value.text);
        map_put(checker->arena, &seen, value.text, type);
        PUSH(checker->arena, type->values, value.text);
    }
    type->length = (int32_t)type->values.count;
    symbol->type = type;
    PUSH(checker->arena, checker->program->types, type);
}

static void resolve_struct(Checker *checker, Symbol *symbol)
{
    Type *type = new_named_type(checker, symbol, TYPE_STRUCT);
    type->members = check_parameters(checker, symbol->entry.syntax->as.parameters);
    if (checked_type(checker, symbol->name.span, type) != type)
        return;
    symbol->type = type;
    PUSH(checker->arena, checker->program->types, type);
}

static void resolve_list(Checker *checker, Symbol *symbol)
{
    const SyntaxDeclaration *syntax = symbol->entry.syntax;
    List *list = list_new(checker->program, syntax->kind == DECLARE_EVENT ? LIST_EVENT : LIST_CHANNEL,
                          symbol->name.text, check_parameters(checker, syntax->as.parameters));
    list->layer = symbol->layer->name;
    list->doc = syntax->doc;
    list->span = symbol->name.span;
    list->is_export = syntax->is_export;
    symbol->list = list;
}

static void resolve_function(Checker *checker, Symbol *symbol)
{
    const SyntaxDeclaration *syntax = symbol->entry.syntax;
    const SyntaxExpression *result = syntax->as.function.result;
    Function *function =
        function_new(checker->program, syntax->kind == DECLARE_FN ? FUNCTION_FN : FUNCTION_REACTION, symbol->name.text,
                     symbol->layer->name, result != NULL ? check_type(checker, result) : &type_void);
    function->signature = check_parameters(checker, syntax->as.function.parameters);
    function->doc = syntax->doc;
    function->span = symbol->name.span;
    function->is_export = syntax->is_export;
    function->is_extern = syntax->is_extern;
    symbol->function = function;
}

static void resolve_declaration(Checker *checker, Symbol *symbol)
{
    switch (symbol->entry.syntax->kind) {
    case DECLARE_CONST:
        resolve_constant(checker, symbol);
        break;
    case DECLARE_VAR:
        resolve_variable(checker, symbol);
        break;
    case DECLARE_ENUM:
        resolve_enum(checker, symbol);
        break;
    case DECLARE_STRUCT:
        resolve_struct(checker, symbol);
        break;
    case DECLARE_EVENT:
    case DECLARE_CHANNEL:
        resolve_list(checker, symbol);
        break;
    case DECLARE_FN:
    case DECLARE_REACTION:
        resolve_function(checker, symbol);
        break;
    case DECLARE_QUERY:
        symbol->outputs = check_parameters(checker, symbol->entry.syntax->as.query.parameters);
        break;
    default:
        break;
    }
}

void resolve_symbol(Checker *checker, Symbol *symbol)
{
    if (!begin_resolving(checker, &symbol->progress, symbol->name))
        return;
    Routine *outer = enter_routine(checker, symbol->layer, FUNCTION_HELPER, symbol->name.text);
    if (symbol->parameter != NULL)
        resolve_parameter(checker, symbol);
    else
        resolve_declaration(checker, symbol);
    checker->routine = outer;
    end_resolving(checker, &symbol->progress);
}
