/* What the rules of grammar/lexer.re do with the bytes that they match, from `start` to `cursor`. */
#ifndef PARSE_SCANNING_H
#define PARSE_SCANNING_H

#include "base/limits.h"
#include "parse/tokens.h"

/* A text whose closing quote has not come yet. */
typedef struct OpenText {
    Span quote;
    Span brace; /* of its latest interpolation */
    bool is_multiline;
} OpenText;

typedef struct Lexer {
    Parser *parser;
    const unsigned char *start, *cursor, *marker, *context, *limit;
    const unsigned char *body;     /* where the piece of text being scanned begins, after its delimiter */
    const unsigned char *hopeless; /* no `}` lies between the cursor and here */
    Buffer doc;                    /* the `///` lines since the last token, each with a line end */
    OpenText texts[LIMIT_TEXT_DEPTH];
    size_t text_depth;
    int32_t last_invisible; /* the character that was reported last, for all its places */
    bool is_in_text;        /* and not in its `{ }` */
} Lexer;

/* From lexer.re. Each takes one match, in code or in a text, and returns false at the end of the source. */
bool scan_code(Lexer *lexer);
bool scan_text(Lexer *lexer);

/* These return whether to go on, so that a rule can end with them. */
bool take_token(Lexer *lexer, TokenKind kind);
bool take_word(Lexer *lexer);
bool take_number(Lexer *lexer, bool is_float);
bool take_hash(Lexer *lexer);
bool take_comment(Lexer *lexer, bool is_doc);
bool take_line_end(Lexer *lexer);
bool take_brace(Lexer *lexer, TokenKind kind);
/* Reports what another language would write here, and goes on as if `meant` stood there: TOK_YYerror to skip the
 * statement, or TOK_YYEMPTY for nothing. */
bool take_habit(Lexer *lexer, TokenKind meant, const char *hint);
bool take_arrow(Lexer *lexer);
bool take_dashed_comment(Lexer *lexer);
bool take_fence(Lexer *lexer);
bool take_foreign_comment(Lexer *lexer);
bool take_foreign_quotes(Lexer *lexer);
bool take_bad_number(Lexer *lexer);
bool take_stray(Lexer *lexer);

bool take_opening_quote(Lexer *lexer, bool is_multiline);
bool take_quotes_in_text(Lexer *lexer);
bool take_brace_in_text(Lexer *lexer);
bool take_line_end_in_text(Lexer *lexer);
bool take_bad_escape(Lexer *lexer);

#endif
