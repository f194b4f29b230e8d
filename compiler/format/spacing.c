/* The blanks between neighbours on a line. */
#include "format/pieces.h"

/* A keyword, such as the `limit` of `limit (n)`, is no operand. */
static bool can_be_followed_closely(TokenKind kind)
{
    return (ends_operand(kind) && !is_soft_word(kind)) || kind == TOK_OPTIONAL;
}

static bool holds_on_to_next(const Piece *piece)
{
    return piece->kind == TOK_LEFT_PAREN || piece->kind == TOK_LEFT_BRACKET || piece->kind == TOK_DOT ||
           piece->kind == TOK_RANGE || piece->is_prefix;
}

static bool holds_on_to_previous(const Piece *piece, TokenKind previous)
{
    switch (piece->kind) {
    case TOK_RIGHT_PAREN:
    case TOK_RIGHT_BRACKET:
    case TOK_COMMA:
    case TOK_SEMICOLON:
    case TOK_RANGE:
    case TOK_OPTIONAL:
        return true;
    case TOK_COLON:
        return !piece->is_otherwise;
    case TOK_RIGHT_BRACE:
        return previous == TOK_LEFT_BRACE;
    case TOK_LEFT_PAREN:
    case TOK_LEFT_BRACKET:
    case TOK_DOT:
        return can_be_followed_closely(previous);
    default:
        return false;
    }
}

/* As `--`, `...`, `??` and `1.2` would. */
static bool would_merge(const Piece *previous, const Piece *piece)
{
    char last = previous->text[previous->size - 1];
    if (piece->kind == TOK_DOT && previous->kind == TOK_NAME && previous->text[0] >= '0' && previous->text[0] <= '9')
        return true;
    return last == piece->text[0] && strchr("-.?", last) != NULL;
}

const char *gap_before(const Piece *piece)
{
    const Piece *previous = piece - 1;
    if (piece->follows_semicolon)
        return "; ";
    if (piece->kind == PIECE_COMMENT || would_merge(previous, piece))
        return " ";
    return holds_on_to_next(previous) || holds_on_to_previous(piece, previous->kind) ? "" : " ";
}
