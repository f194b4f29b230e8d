/* A file as a row of tokens and comments, and the steps that lay the row out. */
#ifndef FORMAT_PIECES_H
#define FORMAT_PIECES_H

#include "parse/tokens.h"

enum { PIECE_COMMENT = -100, LINE_WIDTH = 120, INDENT = 2 };

/* A text is one piece, with all that it interpolates. A `;` is no piece: it is a way to write the gap before one. */
typedef struct Piece {
    const char *text;
    uint32_t size;
    uint32_t width;   /* of its first line, in columns */
    TokenKind kind;   /* a word is TOK_NAME unless it is a keyword here, and the `?` of a type is TOK_OPTIONAL */
    uint32_t partner; /* the index of an opener's closer */
    uint32_t depth;   /* how many `(` and `[` are open before it */
    bool is_multiline;
    bool is_prefix;    /* the `-` of `-x` */
    bool is_otherwise; /* the `:` of `c ? a : b` */
    bool starts_statement;
    bool is_in_header; /* a `{` comes later in its statement */
    bool starts_line, follows_blank_line, follows_semicolon;
} Piece;
typedef VECTOR(Piece) Pieces;

/* pieces.c: with the lines that the author chose. The source must have parsed without error. */
Pieces split_into_pieces(const Parser *parser);
uint32_t columns_of(const char *text, size_t size);

/* spacing.c: what goes between a piece and the one before it, on one line. */
const char *gap_before(const Piece *piece);

/* lines.c */
/* Puts braces, `else` and blank lines where they belong. */
void tidy_lines(Pieces pieces);
/* Breaks the line that goes on from piece `first` at `column` until it fits, if it can. Changes no earlier piece. */
void fit_line(Pieces pieces, size_t first, size_t column);

/* texts.c: adds a text of several lines with a new indentation, and returns the column at which it ends. */
size_t add_multiline_text(Buffer *output, const Piece *piece, size_t indent);

#endif
