#include "doc/signature.h"

#include "parse/parse.h"

enum { LONGEST_VALUE = 100 };

static void add_expression(Buffer *text, const char *before, const SyntaxExpression *expression)
{
    if (expression == NULL)
        return;
    const char *written = syntax_expression_text(text->arena, expression);
    buffer_format(text, "%s%s", before, strlen(written) <= LONGEST_VALUE ? written : "…");
}

static void add_arguments(Buffer *text, const SyntaxList *arguments)
{
    if (arguments != NULL)
        buffer_format(text, "(%s)", syntax_list_text(text->arena, arguments));
}

static void add_paths(Buffer *text, const char *before, SyntaxExpressions paths)
{
    EACH (const SyntaxExpression *, path, paths)
        add_expression(text, path_index == 0 ? before : ", ", path);
}

static void add_names(Buffer *text, const char *before, Names names)
{
    EACH (Name, name, names)
        buffer_format(text, "%s%s", name_index == 0 ? before : ", ", name.text);
}

const char *parameter_signature(Arena *arena, const SyntaxParameter *parameter)
{
    Buffer text = {.arena = arena};
    buffer_add(&text, parameter->name.text);
    add_expression(&text, ": ", parameter->type);
    add_expression(&text, " = ", parameter->initial);
    return buffer_text(&text);
}

const char *member_signature(Arena *arena, const SyntaxMember *member)
{
    static const char *const WORDS[] = {
        [MEMBER_FIELD] = "", [MEMBER_DEFAULT] = "",     [MEMBER_COMPUTED] = "let ",
        [MEMBER_IS] = "is",  [MEMBER_SHARE] = "share ", [MEMBER_HAS] = "has ",
    };
    Buffer text = {.arena = arena};
    buffer_format(&text, "%s%s%s", member->is_private ? "private " : "", WORDS[member->kind],
                  member->name.text != NULL ? member->name.text : "");
    add_paths(&text, member->kind == MEMBER_IS ? " " : " = ", member->list);
    add_expression(&text, ": ", member->type);
    add_arguments(&text, member->arguments);
    add_expression(&text, " = ", member->value);
    return buffer_text(&text);
}

const char *action_signature(Arena *arena, const SyntaxItem *action)
{
    return string_format(arena, "%s: %s", action->name.text, syntax_expression_text(arena, action->value));
}

SyntaxParameters parameters_of(const SyntaxDeclaration *declaration)
{
    DeclarationKind kind = declaration->kind;
    if (syntax_is_layer(declaration))
        return declaration->as.layer.parameters;
    if (kind == DECLARE_FN || kind == DECLARE_REACTION)
        return declaration->as.function.parameters;
    if (kind == DECLARE_QUERY)
        return declaration->as.query.parameters;
    bool is_record = kind == DECLARE_STRUCT || kind == DECLARE_EVENT || kind == DECLARE_CHANNEL;
    return is_record ? declaration->as.parameters : (SyntaxParameters){0};
}

static void add_parameters(Buffer *text, SyntaxParameters parameters)
{
    buffer_add(text, "(");
    EACH (const SyntaxParameter *, parameter, parameters)
        buffer_format(text, "%s%s", parameter_index > 0 ? ", " : "", parameter_signature(text->arena, parameter));
    buffer_add(text, ")");
}

static void add_layer(Buffer *text, const SyntaxDeclaration *layer)
{
    if (layer->as.layer.parameters.count > 0)
        add_parameters(text, layer->as.layer.parameters);
    if (layer->as.layer.base == NULL)
        return;
    buffer_format(text, ": %s", layer->as.layer.base->name.text);
    add_arguments(text, layer->as.layer.base->arguments);
}

static void add_use(Buffer *text, const SyntaxDeclaration *use)
{
    const SyntaxReference *logic = use->as.use.logic;
    if (!string_equal(logic->name.text, use->name.text))
        buffer_format(text, " = %s", logic->name.text);
    add_arguments(text, logic->arguments);
    if (use->as.use.before.text != NULL)
        buffer_format(text, " before %s", use->as.use.before.text);
}

static void add_rest(Buffer *text, const SyntaxDeclaration *declaration)
{
    switch (declaration->kind) {
    case DECLARE_LOGIC:
    case DECLARE_ENGINE:
    case DECLARE_GAME:
        add_layer(text, declaration);
        break;
    case DECLARE_CONST:
    case DECLARE_VAR:
    case DECLARE_ENTITY:
        add_expression(text, ": ", declaration->as.variable.type);
        add_expression(text, " = ", declaration->as.variable.value);
        break;
    case DECLARE_ENUM:
        add_names(text, " { ", declaration->as.names);
        buffer_add(text, declaration->as.names.count > 0 ? " }" : " {}");
        break;
    case DECLARE_USE:
        add_use(text, declaration);
        break;
    case DECLARE_EVENT:
    case DECLARE_CHANNEL:
    case DECLARE_QUERY:
        add_parameters(text, parameters_of(declaration));
        break;
    case DECLARE_FN:
    case DECLARE_REACTION:
        add_parameters(text, parameters_of(declaration));
        add_expression(text, ": ", declaration->as.function.result);
        break;
    case DECLARE_DURING:
        add_expression(text, " ", declaration->as.during.condition);
        break;
    case DECLARE_ALWAYS:
    case DECLARE_GOAL:
        add_expression(text, ": ", declaration->as.condition);
        break;
    default:
        break;
    }
}

const char *declaration_signature(Arena *arena, const SyntaxDeclaration *declaration)
{
    Buffer text = {.arena = arena};
    buffer_format(&text, "%s%s%s%s%s%s", declaration->is_private ? "private " : "",
                  declaration->is_override ? "override " : "", declaration->is_export ? "export " : "",
                  declaration->is_extern ? "extern " : "", declaration->is_keep ? "keep " : "",
                  syntax_declaration_word(declaration->kind));
    if (declaration->kind == DECLARE_TEST || declaration->kind == DECLARE_INCLUDE)
        buffer_format(&text, " \"%s\"", declaration->name.text);
    else if (declaration->qualifier.text != NULL)
        buffer_format(&text, " %s.%s", declaration->qualifier.text, declaration->name.text);
    else if (declaration->name.text != NULL)
        buffer_format(&text, " %s", declaration->name.text);
    add_rest(&text, declaration);
    return buffer_text(&text);
}
