#include "parse/build.h"
#include "parse/parse.h"

static const char *doc_before(const Parser *parser, Span span)
{
    return parser->tokens.items[token_at(parser, span.start)].doc;
}

static Span headline(const SyntaxDeclaration *declaration)
{
    return declaration->name.text != NULL ? declaration->name.span : declaration->span;
}

static void check_whole(Parser *parser, const SyntaxDeclaration *declaration)
{
    const char *name = declaration->name.text;
    if (declaration->qualifier.text != NULL && !declaration->is_override)
        report_mistake(parser, declaration->qualifier.span, "add `override`, or choose a name without a dot",
                       "only an `override` can name `%s.%s`", declaration->qualifier.text, name);
    if (declaration->kind != DECLARE_FN)
        return;
    if (declaration->is_extern && declaration->as.function.has_body)
        report_mistake(parser, declaration->name.span, "the embedding program provides it",
                       "`extern fn %s` cannot have a body", name);
    if (!declaration->is_extern && !declaration->as.function.has_body)
        report_mistake(parser, declaration->name.span,
                       "add `{ }`, or write `extern fn` if the embedding program has it", "`fn %s` has no body", name);
}

SyntaxDeclarations add_declaration(Parser *parser, SyntaxDeclarations list, SyntaxDeclaration *declaration, Span span)
{
    if (declaration == NULL)
        return list;
    declaration->span = span;
    declaration->doc = doc_before(parser, span);
    check_whole(parser, declaration);
    PUSH(parser->arena, list, declaration);
    return list;
}

SyntaxDeclaration *new_declaration(Parser *parser, DeclarationKind kind, Name name)
{
    SyntaxDeclaration *declaration = NEW(parser->arena, SyntaxDeclaration);
    declaration->kind = kind;
    declaration->name = name;
    return declaration;
}

#define KIND(name) (1U << DECLARE_##name)

void add_modifier(Parser *parser, SyntaxDeclaration *declaration, Modifier modifier, Span span)
{
    const struct {
        bool *flag;
        uint32_t kinds;
        const char *hint;
    } uses[] = {
        [MODIFIER_PRIVATE] = {&declaration->is_private,
                              KIND(CONST) | KIND(VAR) | KIND(ENUM) | KIND(STRUCT) | KIND(USE) | KIND(IDENT) |
                                  KIND(SYNTHESIS) | KIND(ENTITY) | KIND(EVENT) | KIND(CHANNEL) | KIND(FN) |
                                  KIND(REACTION) | KIND(QUERY) | KIND(RULE) | KIND(SHOW),
                              "it hides a name from the layers above"},
        [MODIFIER_OVERRIDE] = {&declaration->is_override, KIND(FN) | KIND(REACTION) | KIND(RULE) | KIND(SHOW),
                               "it goes with `fn`, `reaction`, `rule` and `show`"},
        [MODIFIER_EXPORT] = {&declaration->is_export, KIND(REACTION) | KIND(EVENT) | KIND(CHANNEL),
                             "it goes with `reaction`, `event` and `channel`"},
        [MODIFIER_EXTERN] = {&declaration->is_extern, KIND(FN), "it goes with `fn`"},
        [MODIFIER_KEEP] = {&declaration->is_keep, KIND(VAR), "it goes with `var`"},
    };
    if ((uses[modifier].kinds & 1U << declaration->kind) == 0)
        report_mistake(parser, span, uses[modifier].hint, "`%s` cannot come before `%s`", span_text(parser, span),
                       syntax_declaration_word(declaration->kind));
    else if (*uses[modifier].flag)
        report_mistake(parser, span, NULL, "`%s` is written twice", span_text(parser, span));
    else
        *uses[modifier].flag = true;
}

SyntaxDeclaration *new_layer(Parser *parser, DeclarationKind kind, Name name, SyntaxParameters parameters,
                             SyntaxReference *base, SyntaxDeclarations declarations)
{
    if (kind == DECLARE_GAME && parameters.count > 0)
        report_mistake(parser, parameters.items[0]->name.span, "declare a `const`, which `-D` can override",
                       "a game has no parameters");
    if (kind == DECLARE_LOGIC && base != NULL)
        report_mistake(parser, base->name.span, "inside it, write `use` to build on another logic",
                       "a logic cannot extend `%s`", base->name.text);
    EACH (const SyntaxDeclaration *, inner, declarations)
        if (syntax_is_layer(inner))
            report_mistake(parser, inner->name.span, "move it to the top level of the file",
                           "%s `%s` cannot be declared inside %s `%s`", syntax_declaration_word(inner->kind),
                           inner->name.text, syntax_declaration_word(kind), name.text);
    SyntaxDeclaration *layer = new_declaration(parser, kind, name);
    layer->as.layer.parameters = parameters;
    layer->as.layer.base = base;
    layer->as.layer.declarations = declarations;
    return layer;
}

SyntaxReference *new_reference(Parser *parser, Name name, SyntaxList *arguments)
{
    SyntaxReference *reference = NEW(parser->arena, SyntaxReference);
    *reference = (SyntaxReference){name, arguments, NULL};
    return reference;
}

SyntaxDeclaration *new_use(Parser *parser, Name name, SyntaxReference *logic, Name before)
{
    SyntaxDeclaration *use = new_declaration(parser, DECLARE_USE, name);
    use->as.use.logic = logic;
    use->as.use.before = before;
    return use;
}

SyntaxDeclaration *new_variable(Parser *parser, DeclarationKind kind, Name name, SyntaxExpression *type,
                                SyntaxExpression *value)
{
    SyntaxDeclaration *variable = new_declaration(parser, kind, name);
    variable->as.variable.type = type;
    variable->as.variable.value = value;
    return variable;
}

SyntaxDeclaration *new_enum(Parser *parser, Name name, Names values)
{
    SyntaxDeclaration *declaration = new_declaration(parser, DECLARE_ENUM, name);
    declaration->as.names = values;
    return declaration;
}

SyntaxDeclaration *new_record(Parser *parser, DeclarationKind kind, Name name, SyntaxParameters parameters)
{
    SyntaxDeclaration *record = new_declaration(parser, kind, name);
    record->as.parameters = parameters;
    return record;
}

SyntaxDeclaration *new_kind(Parser *parser, DeclarationKind kind, Name name, SyntaxMembers members)
{
    SyntaxDeclaration *declaration = new_declaration(parser, kind, name);
    EACH (SyntaxMember *, member, members)
        PUSH(parser->arena, declaration->as.members, member);
    return declaration;
}

SyntaxDeclaration *new_capacity(Parser *parser, bool is_rule, SyntaxExpression *subject, SyntaxExpression *value)
{
    SyntaxDeclaration *capacity = new_declaration(parser, DECLARE_CAPACITY, (Name){0});
    capacity->as.capacity.is_rule = is_rule;
    capacity->as.capacity.subject = subject;
    capacity->as.capacity.value = value;
    return capacity;
}

SyntaxDeclaration *new_during(Parser *parser, SyntaxExpression *condition, SyntaxDeclarations declarations)
{
    SyntaxDeclaration *during = new_declaration(parser, DECLARE_DURING, (Name){0});
    during->as.during.condition = condition;
    EACH (SyntaxDeclaration *, inner, declarations) {
        if (inner->kind == DECLARE_RULE || inner->kind == DECLARE_SHOW)
            PUSH(parser->arena, during->as.during.declarations, inner);
        else
            report_mistake(parser, headline(inner),
                           inner->kind == DECLARE_DURING ? "join the two conditions with `and`" : "move it outside",
                           "`during` holds only rules and shows, not `%s`", syntax_declaration_word(inner->kind));
    }
    return during;
}

SyntaxDeclaration *new_trigger(Parser *parser, SyntaxList *query, bool is_first, SyntaxExpression *condition)
{
    SyntaxDeclaration *trigger = new_declaration(parser, DECLARE_RULE, (Name){0});
    trigger->as.rule.query = query;
    trigger->as.rule.is_first = is_first;
    trigger->as.rule.condition = condition;
    return trigger;
}

SyntaxDeclaration *finish_rule(DeclarationKind kind, SyntaxDeclaration *rule, Name after,
                               const SyntaxDeclaration *trigger, SyntaxBlock body)
{
    rule->kind = kind;
    rule->as.rule = trigger->as.rule;
    rule->as.rule.after = after;
    rule->as.rule.body = body;
    return rule;
}

SyntaxDeclaration *finish_function(DeclarationKind kind, SyntaxDeclaration *function, const SyntaxBlock *body)
{
    function->kind = kind;
    function->as.function.has_body = body != NULL;
    if (body != NULL)
        function->as.function.body = *body;
    return function;
}

SyntaxParameter *new_parameter(Parser *parser, Name name, SyntaxExpression *type, SyntaxExpression *initial)
{
    SyntaxParameter *parameter = NEW(parser->arena, SyntaxParameter);
    *parameter = (SyntaxParameter){name, doc_before(parser, name.span), type, initial};
    return parameter;
}

SyntaxMember *new_member(Parser *parser, SyntaxMemberKind kind, Name name, SyntaxExpression *type,
                         SyntaxExpression *value)
{
    SyntaxMember *member = NEW(parser->arena, SyntaxMember);
    *member = (SyntaxMember){.kind = kind, .name = name, .type = type, .value = value};
    return member;
}

SyntaxMember *new_is(Parser *parser, SyntaxExpressions list)
{
    SyntaxMember *member = new_member(parser, MEMBER_IS, (Name){0}, NULL, NULL);
    member->list = list;
    return member;
}

SyntaxMembers add_member(Parser *parser, SyntaxMembers list, SyntaxMember *member, Span span)
{
    if (member == NULL)
        return list;
    member->span = span;
    member->doc = doc_before(parser, span);
    PUSH(parser->arena, list, member);
    return list;
}

SyntaxMembers add_members(Parser *parser, SyntaxMembers list, SyntaxMembers more)
{
    EACH (SyntaxMember *, member, more)
        PUSH(parser->arena, list, member);
    return list;
}
