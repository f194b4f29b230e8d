/* What the lexer, the layout pass and the grammar share while one source is parsed. */
#ifndef PARSE_PARSING_H
#define PARSE_PARSING_H

#include "base/diagnostics.h"
#include "parse/syntax.h"

/* One of the TOK_ values that bison numbers. */
typedef int TokenKind;

typedef struct Token {
    TokenKind kind;
    uint32_t partner; /* the index of an opening bracket's closer */
    Span span;
    const char *doc;
    bool is_read_as_name, ends_type; /* what the grammar made of a word, and of a `?` */
    union {
        const char *name;
        SyntaxExpression *literal;
        Span body; /* of a piece of text */
    } as;
} Token;
typedef VECTOR(Token) Tokens;

typedef struct Parser {
    Arena *arena;
    const Source *source;
    Diagnostics *diagnostics;
    Tokens tokens;           /* the last is TOK_YYEOF */
    size_t last, next;       /* the tokens that the grammar read last, and reads next */
    size_t resumed_at;       /* `next` after the latest mistake was skipped, plus one */
    uint32_t *line_mistakes; /* for each line, the place of its message among the diagnostics plus one, or 0 */
    bool is_lost;            /* the file's structure is broken, so any further message would be a guess */
    SyntaxFile *file;
    SyntaxExpression *expression; /* the result, if only an expression is wanted */
} Parser;

/* Reports a mistake, unless its line already has one or the parser is lost. Returns whether it did. The hint may be
 * NULL. */
bool report_mistake(Parser *parser, Span span, const char *hint, const char *format, ...) PRINTF_LIKE(4);
/* Whether a message was given for this place, or an earlier one on its line. */
bool has_mistake_before(const Parser *parser, Span span);
/* The lexer reads a line before the grammar does, so this takes the place of a message about a later part of it. */
void report_first_mistake(Parser *parser, Span span, const char *hint, const char *message);

/* In NFC. Editors differ on whether `é` is one code point or two, and both must be one name, and one cell of a map. */
const char *composed(Arena *arena, const char *text);
/* In spaces, of the line that holds the offset. */
size_t indent_at(const Parser *parser, uint32_t offset);
const char *source_at(const Parser *parser, uint32_t offset);
const char *span_text(const Parser *parser, Span span);
/* The index of the first token that starts at or after the offset. */
size_t token_at(const Parser *parser, uint32_t offset);

#endif
