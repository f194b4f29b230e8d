/* What a name is, and where it was declared. */
#include "base/path.h"
#include "doc/signature.h"
#include "lsp/builtins.h"
#include "lsp/requests.h"
#include "parse/parse.h"
#include "parse/tokens.h"

Cursor find_cursor(const Request *request)
{
    const Analysis *analysis = analyse_around(request->view, request->document->path);
    Cursor cursor = {.mentions = find_mentions(analysis)};
    cursor.source = source_at_path(analysis, path_resolve(request->view.arena, request->document->path));
    if (cursor.source == NULL)
        return cursor;
    cursor.offset = offset_of_position(cursor.source, json_member(request->parameters, "position"));
    cursor.mention = mention_at(&cursor.mentions, cursor.offset);
    return cursor;
}

/* Of several, the one that has something to say. */
static const Declared *best_meaning(const Mention *mention)
{
    if (mention->own != NULL && (mention->own->doc != NULL || mention->meanings.count == 0))
        return mention->own;
    EACH (const Declared *, meaning, mention->meanings)
        if (meaning->doc != NULL)
            return meaning;
    return mention->meanings.count > 0 ? mention->meanings.items[0] : NULL;
}

static void add_fields(Buffer *text, const SyntaxDeclaration *declaration)
{
    Strings lines = {0};
    if (declaration->kind == DECLARE_STRUCT)
        EACH (const SyntaxParameter *, field, declaration->as.parameters)
            PUSH(text->arena, lines, parameter_signature(text->arena, field));
    if (declaration->kind == DECLARE_IDENT || declaration->kind == DECLARE_SYNTHESIS)
        EACH (const SyntaxMember *, member, declaration->as.members)
            if (!member->is_private)
                PUSH(text->arena, lines, member_signature(text->arena, member));
    if (lines.count > 0)
        buffer_format(text, " {\n  %s\n}", string_join(text->arena, lines, "\n  "));
}

static void describe(Buffer *text, const Declared *declared, const char *type)
{
    buffer_format(text, "```asterism\n%s", declared_signature(text->arena, declared));
    if (declared->sort == SORT_LOCAL && type != NULL)
        buffer_format(text, ": %s", type);
    if (declared->sort == SORT_DECLARATION)
        add_fields(text, declared->declaration);
    buffer_add(text, "\n```");

    Strings facts = {0};
    if (declared->sort != SORT_LOCAL && declared->sort != SORT_VALUE && type != NULL)
        PUSH(text->arena, facts, string_format(text->arena, "`%s`", type));
    for (const Declared *owner = declared->parent; owner != NULL; owner = owner->parent)
        if (owner->name.text != NULL)
            PUSH(text->arena, facts,
                 string_format(text->arena, "in %s `%s`", syntax_declaration_word(owner->declaration->kind),
                               owner->name.text));
    if (facts.count > 0)
        buffer_format(text, "\n\n%s", string_join(text->arena, facts, ", "));
    if (declared->doc != NULL)
        buffer_format(text, "\n\n%s", declared->doc);
}

/* A word in a comment or a text is none. */
static bool is_a_name(const Cursor *cursor, Span word)
{
    const Analysis *analysis = cursor->mentions.analysis;
    Parser parser = read_tokens(analysis->view.arena, cursor->source, analysis->diagnostics);
    const Token *token = &parser.tokens.items[token_at(&parser, word.start)];
    return token->span.start == word.start && token->kind == TOK_NAME;
}

static void describe_builtin(Buffer *text, const Cursor *cursor, Span word)
{
    const char *start = cursor->source->text + (word.start - cursor->source->base);
    const char *name = string_format(text->arena, "%.*s", (int)(word.end - word.start), start);
    const BuiltinHelp *help = builtin_help(name);
    if (cursor->mention != NULL && cursor->mention->type != NULL)
        buffer_format(text, "```asterism\n%s: %s\n```", name, cursor->mention->type);
    else if (help != NULL && is_a_name(cursor, word))
        buffer_format(text, "```asterism\n%s\n```\n\n%s", help->signature, help->doc);
}

cJSON *answer_hover(Request *request)
{
    Cursor cursor = find_cursor(request);
    if (cursor.source == NULL)
        return NULL;
    Buffer text = {.arena = request->view.arena};
    const Declared *declared = cursor.mention != NULL ? best_meaning(cursor.mention) : NULL;
    Span span = cursor.mention != NULL ? cursor.mention->span : word_around(cursor.source, cursor.offset);
    if (declared != NULL)
        describe(&text, declared, cursor.mention->type);
    else
        describe_builtin(&text, &cursor, span);
    if (text.size == 0)
        return NULL;
    cJSON *hover = cJSON_CreateObject();
    cJSON *contents = cJSON_AddObjectToObject(hover, "contents");
    cJSON_AddStringToObject(contents, "kind", "markdown");
    cJSON_AddStringToObject(contents, "value", buffer_text(&text));
    cJSON_AddItemToObject(hover, "range", range_of_span(cursor.source, span));
    return hover;
}

/* An `include` leads into its file. */
static Span destination(const Declared *declared)
{
    if (!is_declaration_of(declared, DECLARE_INCLUDE) || declared->declaration->as.include.declarations.count == 0)
        return declared->name.span;
    uint32_t start = declared->declaration->as.include.declarations.items[0]->span.start;
    return (Span){start, start};
}

cJSON *answer_definition(Request *request)
{
    Cursor cursor = find_cursor(request);
    if (cursor.mention == NULL)
        return NULL;
    const Analysis *analysis = cursor.mentions.analysis;
    cJSON *locations = cJSON_CreateArray();
    EACH (const Declared *, meaning, cursor.mention->meanings)
        cJSON_AddItemToArray(locations, location_of_span(analysis, meaning->name.span));
    if (cursor.mention->meanings.count == 0 && cursor.mention->own != NULL)
        cJSON_AddItemToArray(locations, location_of_span(analysis, destination(cursor.mention->own)));
    return locations;
}
