#include "parse/parse.h"

#include "base/limits.h"
#include "parse/tokens.h"

#include <string.h>

int yylex(YYSTYPE *value, Span *span, Parser *parser)
{
    const Token *token = &parser->tokens.items[parser->next];
    parser->last = parser->next;
    parser->next += token->kind != TOK_YYEOF;
    *span = token->span;
    if (token->kind == TOK_NAME)
        value->TOK_NAME = token->as.name;
    else if (token->kind == TOK_NUMBER || token->kind == TOK_COLOR)
        value->TOK_NUMBER = token->as.literal;
    else
        value->TOK_TEXT = token->as.body;
    return token->kind;
}

/* Bison calls this only when its stack is full. */
void yyerror(const Span *span, Parser *parser, const char *message)
{
    (void)message;
    report_mistake(parser, *span, "split it up with `let`, `match` or a `fn`",
                   "this is nested too deeply: expressions can go %d deep, and statements %d", LIMIT_EXPRESSION_DEPTH,
                   LIMIT_STATEMENT_DEPTH);
}

static size_t statement_end(const Parser *parser, size_t at)
{
    const Token *tokens = parser->tokens.items;
    while (at < parser->last || !ends_statement(tokens[at].kind))
        at = (is_opener(tokens[at].kind) ? tokens[at].partner : at) + 1;
    return at;
}

/* Whether the line after the token at `end` goes with a statement that has no braces, as in Python or Lua. */
static bool goes_with_statement(const Parser *parser, size_t end, size_t indent)
{
    const Token *token = &parser->tokens.items[end];
    if (token->kind != TOK_LINE_END || ends_statement(token[1].kind))
        return false;
    size_t next_indent = indent_at(parser, token[1].span.start);
    return next_indent > indent || (next_indent == indent && token[1].kind == TOK_NAME &&
                                    string_equal(token[1].as.name, "end") && ends_statement(token[2].kind));
}

bool skip_mistake(Parser *parser, Span failed)
{
    const Token *tokens = parser->tokens.items;
    size_t first = token_at(parser, failed.start), at = statement_end(parser, first);
    while (tokens[first].kind == TOK_FOR && tokens[at].kind == TOK_SEMICOLON)
        at = statement_end(parser, at + 1);
    if (first == 0 || tokens[first - 1].kind == TOK_LINE_END)
        for (size_t indent = indent_at(parser, failed.start); goes_with_statement(parser, at, indent);)
            do
                at = statement_end(parser, at + 1);
            while (tokens[at].kind == TOK_SEMICOLON);
    bool got_further = at >= parser->resumed_at;
    parser->next = at;
    parser->resumed_at = at + 1;
    return got_further;
}

Parser read_tokens(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Parser parser = {.arena = arena, .source = source, .diagnostics = diagnostics, .file = NEW(arena, SyntaxFile)};
    parser.file->source = source;
    parser.line_mistakes = NEW_ARRAY(arena, uint32_t, source->line_starts.count);
    scan_tokens(&parser);
    lay_out_tokens(&parser);
    return parser;
}

Parser parse_keeping_tokens(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Parser parser = read_tokens(arena, source, diagnostics);
    match_brackets(&parser);
    (void)yyparse(&parser);
    return parser;
}

SyntaxFile *parse_source(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    return parse_keeping_tokens(arena, source, diagnostics).file;
}

SyntaxExpression *parse_expression(Arena *arena, const char *label, const char *text, Diagnostics *diagnostics)
{
    size_t errors_before = diagnostics->error_count;
    const Source *source = source_add(arena, &diagnostics->sources, label, text, strlen(text));
    Parser parser = read_tokens(arena, source, diagnostics);

    Tokens tokens = {0};
    PUSH(arena, tokens, (Token){.kind = TOK_ONLY_EXPRESSION, .span = {source->base, source->base}});
    EACH (Token, token, parser.tokens)
        if (token.kind != TOK_LINE_END)
            PUSH(arena, tokens, token);
    parser.tokens = tokens;
    match_brackets(&parser);
    (void)yyparse(&parser);
    return diagnostics->error_count == errors_before ? parser.expression : NULL;
}

const char *parse_name(Arena *arena, const char *text)
{
    const SyntaxExpression *word = parse_expression(arena, "", text, &(Diagnostics){.arena = arena});
    if (word == NULL || word->kind != SYNTAX_NAME)
        return NULL;
    return word->as.name.span.end - word->as.name.span.start == strlen(text) ? word->as.name.text : NULL;
}
