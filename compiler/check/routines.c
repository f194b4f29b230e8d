/* The bodies of routines, the overrides that replace them, and each rule's place in the tick. */
#include "check/checker.h"

typedef struct Staged {
    Turn *turn;
    size_t stage;
} Staged;
typedef VECTOR(Staged) Stagings;

static void apply_override(Checker *checker, Entry entry)
{
    const SyntaxDeclaration *syntax = entry.syntax;
    unsigned space = syntax->kind == DECLARE_RULE   ? SPACE_RULE
                     : syntax->kind == DECLARE_SHOW ? SPACE_SHOW
                                                    : SPACE_CALLABLE;
    enter_routine(checker, entry.layer, FUNCTION_HELPER, syntax->name.text);
    Symbol *target = syntax->qualifier.text != NULL ? find_inside(checker, syntax->qualifier, syntax->name, space)
                                                    : find_lower(checker, entry.layer, syntax->name, space);
    if (target == NULL && syntax->qualifier.text == NULL)
        report_unknown(checker, syntax->name, space, "name to override:");
    else if (target == NULL)
        return;
    else if (!is_declared_as(target, syntax->kind) || target->entry.syntax->is_extern)
        fail(checker, syntax->name.span, "`%s` is %s, and its override must be the same", syntax->name.text,
             describe_symbol(target));
    else if (target->overrides.count > 0 && LAST(target->overrides).layer == entry.layer)
        fail(checker, syntax->name.span, "`%s` is overridden twice", syntax->name.text);
    else
        PUSH(checker->arena, target->overrides, entry);
}

static const char *signature_text(Checker *checker, const Function *function, Members signature, const Type *result)
{
    Strings parameters = {0};
    EACH (Member, member, signature)
        PUSH(checker->arena, parameters, string_format(checker->arena, "%s: %s", member.name, member.type->name));
    return string_format(checker->arena, "%s(%s)%s%s", function->title, string_join(checker->arena, parameters, ", "),
                         result != &type_void ? ": " : "", result != &type_void ? result->name : "");
}

static bool are_alike(const Type *left, const Type *right)
{
    return type_accepts(left, right) && type_accepts(right, left);
}

static Members check_override_signature(Checker *checker, const Function *function, const SyntaxDeclaration *syntax)
{
    Members signature = check_parameters(checker, syntax->as.function.parameters);
    const Type *result =
        syntax->as.function.result != NULL ? check_type(checker, syntax->as.function.result) : &type_void;
    bool matches = signature.count == function->signature.count && are_alike(result, function->result);
    EACH (Member, member, signature)
        matches = matches && are_alike(member.type, function->signature.items[member_index].type);
    if (!matches)
        fail_hinting(checker, syntax->name.span, string_format(checker->arena, "it is `%s`", function->header),
                     "this override of `%s` must keep its parameters and result", function->name);
    checker->routine->result = result;
    return signature;
}

/* Each later body takes the place of the one before. */
static void check_function_body(Checker *checker, Function *function, Entry entry)
{
    const SyntaxDeclaration *syntax = entry.syntax;
    enter_routine(checker, entry.layer, function->kind, function->title);
    checker->routine->result = function->result;
    Members signature = syntax->is_override ? check_override_signature(checker, function, syntax) : function->signature;
    function->header = signature_text(checker, function, function->signature, function->result);
    function->span = syntax->name.span;
    function->parameters = (Locals){0};
    function->body = (Block){0};
    EACH (Member, member, signature) {
        open_scope(checker);
        PUSH(checker->arena, function->parameters,
             declare_variable(checker, (Name){.text = member.name}, member.type, false)->local);
    }
    if (function->is_extern)
        return;
    check_block(checker, &function->body, syntax->as.function.body);
    const Type *result = checker->routine->result;
    if (result != &type_void && result != &type_error && !block_ends(function->body))
        fail_hinting(checker, syntax->name.span, "end it with a `return`", "`%s` can finish without giving %s",
                     function->name, a_type(checker, result));
}

/* An engine that exposes events has said what its games may react to. */
static void refuse_if_closed(Checker *checker, Entry entry)
{
    if (entry.syntax->kind != DECLARE_RULE || !is_enclosed(entry.layer))
        return;
    Strings events = events_offered(checker, entry.layer);
    if (events.count > 0)
        fail_hinting(checker, entry.syntax->name.span,
                     string_format(checker->arena, "match one with `when`; it offers %s",
                                   string_join(checker->arena, events, ", ")),
                     "`%s` is a closed engine, so a rule of its games must react to an event", entry.layer->base->name);
}

/* Returns the latest logic whose event the header reads. */
static Layer *check_rule_body(Checker *checker, Function *function, Entry entry)
{
    Program *program = checker->program;
    const SyntaxDeclaration *syntax = entry.syntax;
    enter_routine(checker, entry.layer, function->kind, function->title);
    Routine *routine = checker->routine;
    function->span = syntax->name.span;
    function->doc = syntax->doc;
    function->header = function->title;
    function->body = (Block){0};
    Block *body = &function->body;
    size_t earlier_errors = checker->diagnostics->error_count;
    bool reacts = false;
    if (syntax->as.rule.query != NULL) {
        routine->trigger = syntax->as.rule.query;
        Query query = check_query(checker, body, syntax->as.rule.query, syntax->as.rule.is_first);
        function->header = string_format(checker->arena, "%s when %s%s", function->title,
                                         syntax->as.rule.is_first ? "first " : "", query.statement->text);
        reacts = query.follows_list;
        routine->row_end = label_new(program, "next");
        body = &add_labelled(program, &query.row->body, routine->row_end)->body;
    } else if (syntax->as.rule.condition != NULL) {
        function->header = string_format(checker->arena, "%s if %s", function->title,
                                         syntax_expression_text(checker->arena, syntax->as.rule.condition));
        body = &add_if(program, body, check_value(checker, syntax->as.rule.condition, &type_bool))->body;
    }
    if (!reacts && checker->diagnostics->error_count == earlier_errors)
        refuse_if_closed(checker, entry);
    Layer *latest = routine->latest_logic;
    function->action = body;
    check_block(checker, body, syntax->as.rule.body);
    return latest;
}

static Staged check_rule(Checker *checker, const Symbol *symbol)
{
    Layer *layer = symbol->layer;
    Functions pauses = symbol->space == SPACE_RULE ? layer->pauses : (Functions){0};
    Layer *stage = check_rule_body(checker, symbol->function, symbol->entry);
    Name after = symbol->entry.syntax->as.rule.after;
    if (after.text != NULL)
        stage = require_instance(checker, layer, after);
    else if (is_logic(layer))
        stage = layer;
    EACH (Entry, entry, symbol->overrides)
        check_rule_body(checker, symbol->function, entry);
    Turn *turn = NEW(checker->arena, Turn);
    *turn = (Turn){
        .function = symbol->function, .stage = stage != NULL ? stage->name : NULL, .during = symbol->entry.during};
    turn->pauses = pauses;
    return (Staged){turn, stage != NULL ? stage->stage : checker->instances.count};
}

static void check_condition(Checker *checker, Function *function, Entry entry, const SyntaxExpression *condition)
{
    enter_routine(checker, entry.layer, function->kind, function->title);
    function->span = condition->span;
    function->header = string_format(checker->arena, "%s %s", function->title, source_text(checker, condition));
    if (function->kind == FUNCTION_ALWAYS)
        check_expectation(checker, &function->body, condition);
    else
        add_statement(checker->program, &function->body, STATEMENT_RETURN,
                      OPERANDS(check_value(checker, condition, &type_bool)));
    PUSH(checker->arena, checker->program->functions, function);
}

static void check_pause(Checker *checker, Entry entry)
{
    Function *function = function_new(checker->program, FUNCTION_CONDITION, "pause", entry.layer->name, &type_bool);
    check_condition(checker, function, entry, entry.syntax->as.pause.condition);
    EACH (Name, name, entry.syntax->as.pause.logics) {
        Layer *instance = require_instance(checker, entry.layer, name);
        if (instance != NULL)
            PUSH(checker->arena, instance->pauses, function);
    }
}

static void add_routine(Checker *checker, Functions *list, FunctionKind kind, Entry entry)
{
    const SyntaxDeclaration *syntax = entry.syntax;
    Function *function = function_new(checker->program, kind, kind == FUNCTION_START ? "start" : syntax->name.text,
                                      entry.layer->name, kind == FUNCTION_GOAL ? &type_bool : &type_void);
    PUSH(checker->arena, *list, function);
    if (kind == FUNCTION_ALWAYS || kind == FUNCTION_GOAL) {
        check_condition(checker, function, entry, syntax->as.condition);
        return;
    }
    function->span = syntax->span;
    function->header = function->title;
    enter_routine(checker, entry.layer, kind, function->title);
    check_block(checker, &function->body, syntax->as.body);
    PUSH(checker->arena, checker->program->functions, function);
}

static void check_unnamed(Checker *checker, Entry entry)
{
    Program *program = checker->program;
    switch (entry.syntax->kind) {
    case DECLARE_START:
        add_routine(checker, &program->starts, FUNCTION_START, entry);
        break;
    case DECLARE_TEST:
        add_routine(checker, &program->tests, FUNCTION_TEST, entry);
        break;
    case DECLARE_ALWAYS:
        add_routine(checker, &program->always, FUNCTION_ALWAYS, entry);
        break;
    case DECLARE_GOAL:
        add_routine(checker, &program->goals, FUNCTION_GOAL, entry);
        break;
    case DECLARE_DURING:
        check_condition(checker, LAST(entry.during), entry, entry.syntax->as.during.condition);
        break;
    case DECLARE_PAUSE:
        check_pause(checker, entry);
        break;
    default:
        if (entry.syntax->is_override)
            apply_override(checker, entry);
        break;
    }
}

static void check_named(Checker *checker, Symbol *symbol, Stagings *stagings)
{
    if (is_declared_as(symbol, DECLARE_QUERY))
        check_named_query(checker, symbol);
    if (symbol->function == NULL)
        return;
    PUSH(checker->arena, checker->program->functions, symbol->function);
    if (symbol->space != SPACE_CALLABLE) {
        PUSH(checker->arena, *stagings, check_rule(checker, symbol));
        return;
    }
    check_function_body(checker, symbol->function, symbol->entry);
    EACH (Entry, entry, symbol->overrides)
        check_function_body(checker, symbol->function, entry);
}

void check_routines(Checker *checker)
{
    Program *program = checker->program;
    Stagings stagings = {0};
    EACH (Layer *, layer, checker->layers)
        EACH (Entry, entry, layer->entries)
            check_unnamed(checker, entry);
    EACH (Layer *, layer, checker->layers)
        EACH (Symbol *, symbol, layer->symbols)
            check_named(checker, symbol, &stagings);
    for (size_t stage = 0; stage <= checker->instances.count; stage++)
        EACH (Staged, staged, stagings) {
            Turns *turns = staged.turn->function->kind == FUNCTION_RULE ? &program->tick : &program->frame;
            if (staged.stage == stage)
                PUSH(checker->arena, *turns, staged.turn);
        }
}
