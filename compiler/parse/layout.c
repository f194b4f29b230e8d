#include "parse/tokens.h"

/* The tokens are rewritten in place: those before `kept` are done, and those after `next` are as they were scanned. */
typedef struct Layout {
    Tokens *tokens;
    size_t kept, next;
    size_t open_brackets; /* of `(` and `[`, since the last brace */
    size_t open_braces;
    size_t test_braces; /* `open_braces` just inside the test that is open, or 0 */
} Layout;

static const Token *ahead(const Layout *layout, size_t distance)
{
    size_t index = layout->next + distance;
    return &layout->tokens->items[index < layout->tokens->count ? index : layout->tokens->count - 1];
}

static TokenKind behind(const Layout *layout, size_t distance)
{
    return layout->kept < distance ? TOK_LINE_END : layout->tokens->items[layout->kept - distance].kind;
}

static bool is_word(const Token *token, const char *word)
{
    return token->kind == TOK_NAME && string_equal(token->as.name, word);
}

static bool is_order_by(const Layout *layout, size_t distance)
{
    return is_word(ahead(layout, distance), "order") && is_word(ahead(layout, distance + 1), "by");
}

static bool wants_more(TokenKind kind)
{
    return is_binary_operator(kind) || is_assignment(kind) || kind == TOK_COMMA || kind == TOK_COLON ||
           kind == TOK_NOT || kind == TOK_IN || kind == TOK_WHEN || kind == TOK_WHERE || kind == TOK_ORDER_BY;
}

static bool line_goes_on(const Layout *layout)
{
    TokenKind next = ahead(layout, 1)->kind;
    TokenKind second = ahead(layout, 2)->kind;
    return layout->open_brackets > 0 || wants_more(behind(layout, 1)) || next == TOK_ELSE || next == TOK_WHEN ||
           next == TOK_WHERE || next == TOK_QUESTION || next == TOK_COLON || next == TOK_LEFT_BRACE ||
           is_order_by(layout, 1) || (next == TOK_LIMIT && (second == TOK_NUMBER || is_name(second)));
}

/* The two lines are then read as the one that was meant, or each would get a message of its own. */
static bool report_leading_operator(Parser *parser, const Token *token)
{
    if (!is_binary_operator(token->kind) || token->kind == TOK_MINUS)
        return false;
    report_mistake(parser, token->span, "move it to the end of the line before", "a line cannot begin with `%s`",
                   token_spelling(token->kind));
    return true;
}

static bool is_tick_statement(const Layout *layout)
{
    TokenKind next = ahead(layout, 1)->kind;
    if (!precedes_statement(behind(layout, 1)))
        return false;
    /* Outside a test `tick 3` can mean nothing else, and `check` has the better message for it. */
    if (layout->test_braces == 0)
        return next == TOK_NUMBER;
    return !is_assignment(next) && next != TOK_DOT && next != TOK_LEFT_BRACKET && next != TOK_LEFT_BRACE &&
           next != TOK_COMMA;
}

static TokenKind kind_in_context(const Layout *layout)
{
    const Token *token = ahead(layout, 0);
    TokenKind previous = behind(layout, 1);
    TokenKind next = ahead(layout, 1)->kind;
    if (token->kind == TOK_QUESTION && (next == TOK_COMMA || next == TOK_RIGHT_PAREN))
        return TOK_OPTIONAL;
    if (is_word(token, "first") && (previous == TOK_FOR || previous == TOK_WHEN) && (is_name(next) || next == TOK_LET))
        return TOK_FIRST;
    if (is_word(token, "tick") && is_tick_statement(layout))
        return TOK_TICK;
    if (is_order_by(layout, 0) && previous != TOK_DOT)
        return TOK_ORDER_BY;
    return token->kind;
}

static void count_bracket(Layout *layout, TokenKind kind)
{
    if (kind == TOK_LEFT_BRACE) {
        layout->open_braces++;
        if (behind(layout, 1) == TOK_TEXT && behind(layout, 2) == TOK_TEST)
            layout->test_braces = layout->open_braces;
        layout->open_brackets = 0;
    } else if (kind == TOK_RIGHT_BRACE) {
        if (layout->open_braces == layout->test_braces)
            layout->test_braces = 0;
        layout->open_braces -= layout->open_braces > 0;
        layout->open_brackets = 0;
    } else if (is_opener(kind)) {
        layout->open_brackets++;
    } else if (is_closer(kind) && layout->open_brackets > 0) {
        layout->open_brackets--;
    }
}

void lay_out_tokens(Parser *parser)
{
    Layout layout = {.tokens = &parser->tokens};
    for (; layout.next < parser->tokens.count; layout.next++) {
        Token token = *ahead(&layout, 0);
        if (token.kind == TOK_LINE_END && (line_goes_on(&layout) || report_leading_operator(parser, ahead(&layout, 1))))
            continue;
        token.kind = kind_in_context(&layout);
        if (token.kind == TOK_ORDER_BY)
            token.span.end = parser->tokens.items[++layout.next].span.end;
        count_bracket(&layout, token.kind);
        parser->tokens.items[layout.kept++] = token;
    }
    parser->tokens.count = layout.kept;
}
