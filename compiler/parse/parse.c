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

bool skip_mistake(Parser *parser, Span failed)
{
    const Token *tokens = parser->tokens.items;
    size_t at = token_at(parser, failed.start);
    while (at < parser->last || !ends_statement(tokens[at].kind))
        at = (is_opener(tokens[at].kind) ? tokens[at].partner : at) + 1;
    bool got_further = at >= parser->resumed_at;
    parser->next = at;
    parser->resumed_at = at + 1;
    return got_further;
}

Parser read_tokens(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Parser parser = {.arena = arena, .source = source, .diagnostics = diagnostics, .file = NEW(arena, SyntaxFile)};
    parser.file->source = source;
    parser.line_has_error = NEW_ARRAY(arena, bool, source->line_starts.count);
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
