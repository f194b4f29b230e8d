/* The steps from a source to the tokens that the grammar reads, and the way back from a token that it refuses. */
#ifndef PARSE_TOKENS_H
#define PARSE_TOKENS_H

#include "parse/parsing.h"
#include "parser.h"

/* Fills `parser->tokens`, with a TOK_LINE_END after each line that holds any, and notes the comments. */
void scan_tokens(Parser *parser);
/* Drops the line ends that end nothing, and settles the words and signs that depend on their neighbours. */
void lay_out_tokens(Parser *parser);
/* Pairs the brackets. If they do not pair, it reports the likeliest culprit and makes them pair. */
void match_brackets(Parser *parser);

/* The first two of those steps. */
Parser read_tokens(Arena *arena, const Source *source, Diagnostics *diagnostics);
/* As `parse_source`, for a tool that wants the tokens as well as the tree. */
Parser parse_keeping_tokens(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* The token last read is none of `expected`, which is indexed by kind. */
void report_unexpected_token(Parser *parser, const bool *expected);
/* Moves to the end of the statement that holds the token last read. `failed` covers what the grammar has taken of it.
 * Returns false if that gets nowhere. */
bool skip_mistake(Parser *parser, Span failed);

/* As written in a source, for words and signs. */
const char *token_spelling(TokenKind kind);

static inline bool is_reserved_word(TokenKind kind)
{
    return kind >= TOK_AND && kind <= TOK_WHILE;
}

static inline bool is_soft_word(TokenKind kind)
{
    return kind >= TOK_AFTER && kind <= TOK_USE;
}

static inline bool is_name(TokenKind kind)
{
    return kind == TOK_NAME || is_soft_word(kind);
}

static inline bool is_assignment(TokenKind kind)
{
    return kind >= TOK_ASSIGN && kind <= TOK_SLASH_ASSIGN;
}

static inline bool is_binary_operator(TokenKind kind)
{
    return (kind >= TOK_EQUAL && kind <= TOK_PERCENT) || kind == TOK_AND || kind == TOK_OR;
}

static inline bool is_opener(TokenKind kind)
{
    return kind == TOK_LEFT_PAREN || kind == TOK_LEFT_BRACKET || kind == TOK_LEFT_BRACE;
}

static inline bool is_closer(TokenKind kind)
{
    return kind == TOK_RIGHT_PAREN || kind == TOK_RIGHT_BRACKET || kind == TOK_RIGHT_BRACE;
}

static inline bool ends_statement(TokenKind kind)
{
    return kind == TOK_LINE_END || kind == TOK_SEMICOLON || kind == TOK_RIGHT_BRACE || kind == TOK_YYEOF;
}

static inline bool precedes_statement(TokenKind kind)
{
    return kind == TOK_LINE_END || kind == TOK_SEMICOLON || kind == TOK_LEFT_BRACE;
}

static inline bool ends_operand(TokenKind kind)
{
    return is_name(kind) || kind == TOK_NUMBER || kind == TOK_COLOR || kind == TOK_TEXT || kind == TOK_TEXT_CLOSE ||
           kind == TOK_RIGHT_PAREN || kind == TOK_RIGHT_BRACKET || kind == TOK_TRUE || kind == TOK_FALSE ||
           kind == TOK_NONE;
}

#endif
