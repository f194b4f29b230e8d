#include "base/limits.h"
#include "parse/tokens.h"

typedef struct Opener {
    size_t index;  /* in `paired` */
    size_t indent; /* of the statement that holds it */
} Opener;

/* Counting shows only that a brace is missing somewhere before the end of the file. Indentation shows where. */
typedef struct Matcher {
    Parser *parser;
    Tokens paired;
    VECTOR(Opener) open;
    size_t open_braces;
    size_t indent;
    Span left_open;   /* the first `{` whose lines stop being indented before it closes */
    Span left_at;     /* where they stop */
    Span closed_late; /* the first `}` on a line that is indented more than its `{` */
} Matcher;

static TokenKind closer_of(TokenKind opener)
{
    if (opener == TOK_LEFT_BRACE)
        return TOK_RIGHT_BRACE;
    return opener == TOK_LEFT_PAREN ? TOK_RIGHT_PAREN : TOK_RIGHT_BRACKET;
}

static const Token *innermost(const Matcher *matcher)
{
    return matcher->open.count == 0 ? NULL : &matcher->paired.items[LAST(matcher->open).index];
}

static void begin_line(Matcher *matcher, const Token *token)
{
    matcher->indent = indent_at(matcher->parser, token->span.start);
    const Token *opener = innermost(matcher);
    if (opener == NULL || opener->kind != TOK_LEFT_BRACE || matcher->left_open.start != 0)
        return;
    if (matcher->indent < LAST(matcher->open).indent + (token->kind != TOK_RIGHT_BRACE)) {
        matcher->left_open = opener->span;
        matcher->left_at = token->span;
    }
}

static void open_bracket(Matcher *matcher, Token token)
{
    Parser *parser = matcher->parser;
    PUSH(parser->arena, matcher->open, (Opener){matcher->paired.count, matcher->indent});
    PUSH(parser->arena, matcher->paired, token);
    matcher->open_braces += token.kind == TOK_LEFT_BRACE;
    if (matcher->open_braces > LIMIT_BRACE_DEPTH)
        report_mistake(parser, token.span, "move the inner ones into a `fn` or a `reaction`",
                       "blocks are nested more than %d deep", LIMIT_BRACE_DEPTH);
    else if (matcher->open.count - matcher->open_braces > LIMIT_EXPRESSION_DEPTH)
        report_mistake(parser, token.span, "name the inner parts with `let`", "brackets are nested more than %d deep",
                       LIMIT_EXPRESSION_DEPTH);
    else
        return;
    parser->is_lost = true;
}

static void close_bracket(Matcher *matcher, Span span)
{
    Token *opener = &matcher->paired.items[LAST(matcher->open).index];
    Token closer = {.kind = closer_of(opener->kind), .span = span};
    opener->partner = (uint32_t)matcher->paired.count;
    if (closer.kind == TOK_RIGHT_BRACE) {
        matcher->open_braces--;
        if (matcher->indent > LAST(matcher->open).indent && matcher->closed_late.start == 0)
            matcher->closed_late = span;
    }
    matcher->open.count--;
    PUSH(matcher->parser->arena, matcher->paired, closer);
}

static void close_missing(Matcher *matcher, const Token *found)
{
    Parser *parser = matcher->parser;
    const Token *opener = innermost(matcher);
    bool has_suspect = opener->kind == TOK_LEFT_BRACE && matcher->left_open.start != 0;
    if (!parser->is_lost &&
        report_mistake(parser, has_suspect ? matcher->left_open : opener->span,
                       string_format(parser->arena, "it needs a `%s`", token_spelling(closer_of(opener->kind))),
                       "this `%s` is never closed", token_spelling(opener->kind)) &&
        has_suspect)
        report_note(parser->diagnostics, matcher->left_at, "going by the indentation, it should close before this");
    parser->is_lost = true;
    close_bracket(matcher, (Span){found->span.start, found->span.start});
}

static void take_closer(Matcher *matcher, const Token *token)
{
    Parser *parser = matcher->parser;
    bool is_brace = token->kind == TOK_RIGHT_BRACE;
    while (is_brace && matcher->open.count > 0 && innermost(matcher)->kind != TOK_LEFT_BRACE)
        close_missing(matcher, token);

    const Token *opener = innermost(matcher);
    if (opener == NULL || (!is_brace && opener->kind == TOK_LEFT_BRACE)) {
        report_mistake(parser, is_brace && matcher->closed_late.start != 0 ? matcher->closed_late : token->span,
                       "remove it, or add its opener", "this `%s` closes nothing", token_spelling(token->kind));
        parser->is_lost = true;
        return;
    }
    if (closer_of(opener->kind) != token->kind) {
        if (report_mistake(parser, token->span, NULL, "expected `%s`, found `%s`",
                           token_spelling(closer_of(opener->kind)), token_spelling(token->kind)))
            report_note(parser->diagnostics, opener->span, "it would close this `%s`", token_spelling(opener->kind));
        parser->is_lost = true;
    }
    close_bracket(matcher, token->span);
}

void match_brackets(Parser *parser)
{
    Matcher matcher = {.parser = parser};
    EACH (Token, token, parser->tokens) {
        while (token.kind == TOK_YYEOF && matcher.open.count > 0)
            close_missing(&matcher, &token);
        if (token_index == 0 || parser->tokens.items[token_index - 1].kind == TOK_LINE_END)
            begin_line(&matcher, &token);
        if (is_opener(token.kind))
            open_bracket(&matcher, token);
        else if (is_closer(token.kind))
            take_closer(&matcher, &token);
        else
            PUSH(parser->arena, matcher.paired, token);
    }
    parser->tokens = matcher.paired;
}
