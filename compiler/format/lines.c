/* Where lines end. The author's breaks stay, and more are added where a line is too long. Each choice depends only on
 * the line in hand, so a line that has been fitted is left alone by a second run. */
#include "format/pieces.h"

/* What a break costs. Each bracket around it adds COST_OF_DEPTH. */
enum {
    NO_BREAK = 0,
    COST_OF_STATEMENT,
    COST_OF_CLAUSE,
    COST_OF_COMMA,
    COST_OF_OR,
    COST_OF_AND,
    COST_OF_SUM,
    COST_OF_OPERATOR = 8,
    COST_OF_OPENER = 5,
    COST_OF_ASSIGNMENT = 10,
    COST_OF_DEPTH = 4,
};

static bool is_closed_block(const Piece *piece, const Piece *pieces)
{
    return piece->kind == TOK_LEFT_BRACE && piece + 1 != &pieces[piece->partner] && !pieces[piece->partner].starts_line;
}

/* Gives each brace a line end on its inner side. */
static void open_block(Pieces pieces, size_t opener)
{
    size_t closer = pieces.items[opener].partner;
    pieces.items[opener + 1].starts_line |= pieces.items[opener + 1].kind != PIECE_COMMENT;
    pieces.items[closer].starts_line = true;
    if (closer + 1 < pieces.count && pieces.items[closer + 1].kind == TOK_ELSE)
        pieces.items[closer + 1].starts_line = false;
}

static void spread_block(Pieces pieces, size_t opener)
{
    open_block(pieces, opener);
    for (size_t at = opener + 1; at < pieces.items[opener].partner; at++) {
        Piece *piece = &pieces.items[at];
        piece->starts_line |= piece->starts_statement && piece[-1].kind != TOK_COMMA;
        if (is_opener(piece->kind))
            at = piece->partner;
    }
}

/* These never begin a line, unless a comment ends the one before. */
static bool joins_previous(const Piece *piece)
{
    TokenKind previous = piece[-1].kind;
    if (previous == PIECE_COMMENT)
        return false;
    return piece->kind == TOK_LEFT_BRACE || piece->kind == TOK_COMMA || (is_closer(piece->kind) && is_opener(previous));
}

static bool may_follow_blank_line(const Piece *piece)
{
    bool is_entry = piece->starts_statement || piece->kind == PIECE_COMMENT || piece[-1].kind == PIECE_COMMENT ||
                    (piece->depth > 0 && piece[-1].kind == TOK_COMMA);
    return piece->starts_line && is_entry && !is_opener(piece[-1].kind) && !is_closer(piece->kind);
}

void tidy_lines(Pieces pieces)
{
    for (size_t at = 1; at < pieces.count; at++)
        pieces.items[at].starts_line &= !joins_previous(&pieces.items[at]);
    size_t next_break = pieces.count;
    for (size_t at = pieces.count; at-- > 0;) {
        Piece *piece = &pieces.items[at];
        if (piece->kind == TOK_LEFT_BRACE && next_break <= piece->partner)
            open_block(pieces, at);
        if (piece->starts_line || piece->is_multiline)
            next_break = at;
    }
    for (size_t at = 0; at < pieces.count; at++)
        pieces.items[at].follows_blank_line &= at > 0 && may_follow_blank_line(&pieces.items[at]);
}

static unsigned cost_before(const Piece *piece)
{
    if (piece->starts_statement)
        return piece[-1].kind == TOK_COMMA ? COST_OF_COMMA : COST_OF_STATEMENT;
    /* Outside brackets, `limit` continues a line only before a number or a name. */
    bool is_limit =
        piece->kind == TOK_LIMIT && (piece->depth > 0 || piece[1].kind == TOK_NUMBER || piece[1].kind == TOK_NAME);
    if (piece->kind == TOK_WHERE || piece->kind == TOK_ORDER_BY || is_limit ||
        (piece->kind == TOK_FOR && piece->depth > 0))
        return COST_OF_CLAUSE;
    if (piece->kind == TOK_QUESTION || piece->is_otherwise)
        return COST_OF_COMMA;
    return piece->kind == TOK_WHEN ? COST_OF_SUM : NO_BREAK;
}

static unsigned cost_after(const Piece *piece)
{
    TokenKind kind = piece->kind;
    if (kind == TOK_COMMA)
        return COST_OF_COMMA;
    if (kind == TOK_OR || kind == TOK_AND)
        return kind == TOK_OR ? COST_OF_OR : COST_OF_AND;
    if (is_binary_operator(kind) && kind != TOK_RANGE && !piece->is_prefix)
        return kind == TOK_PLUS || kind == TOK_MINUS ? COST_OF_SUM : COST_OF_OPERATOR;
    if (kind == TOK_LEFT_PAREN || kind == TOK_LEFT_BRACKET)
        return COST_OF_OPENER;
    return is_assignment(kind) || (kind == TOK_COLON && !piece->is_otherwise) ? COST_OF_ASSIGNMENT : NO_BREAK;
}

/* Of a break before the piece. If the rest would not fit on the next line either, only the natural places count. */
static unsigned break_cost(const Piece *piece, bool is_futile)
{
    if (is_closer(piece->kind) || piece->kind == TOK_SEMICOLON || joins_previous(piece))
        return NO_BREAK;
    unsigned cost = cost_before(piece);
    if (cost == NO_BREAK && (piece[-1].kind == TOK_COMMA || !is_futile))
        cost = cost_after(piece - 1);
    return cost == NO_BREAK ? NO_BREAK : cost + piece->depth * COST_OF_DEPTH;
}

/* A comment at the end of a line takes no part in it. */
static bool is_on_line(Pieces pieces, size_t at)
{
    return at < pieces.count && !pieces.items[at].starts_line && pieces.items[at].kind != PIECE_COMMENT &&
           !pieces.items[at - 1].is_multiline;
}

/* The first piece that passes the margin, or SIZE_MAX. */
static size_t find_overflow(Pieces pieces, size_t first, size_t column)
{
    size_t at = first;
    for (column += pieces.items[at].width; column <= LINE_WIDTH; column += pieces.items[at].width) {
        if (!is_on_line(pieces, ++at))
            return SIZE_MAX;
        column += strlen(gap_before(&pieces.items[at]));
    }
    return at;
}

/* Takes the cheapest break before the margin, and the last of equals; or else the first one after it. */
static bool shorten_line(Pieces pieces, size_t first, size_t column, size_t overflow)
{
    size_t best = 0;
    unsigned best_cost = NO_BREAK;
    size_t block = SIZE_MAX;
    bool is_too_wide = column + INDENT + pieces.items[overflow].width >= LINE_WIDTH;
    for (size_t at = first; at == first || is_on_line(pieces, at); at++) {
        const Piece *piece = &pieces.items[at];
        if (at > overflow && (best_cost != NO_BREAK || block != SIZE_MAX))
            break;
        unsigned cost = at > first ? break_cost(piece, is_too_wide && at <= overflow) : NO_BREAK;
        if (cost != NO_BREAK && (best_cost == NO_BREAK || cost <= best_cost)) {
            best = at;
            best_cost = cost;
        }
        if (is_closed_block(piece, pieces.items)) {
            block = block == SIZE_MAX ? at : block;
            at = piece->partner;
        }
    }
    bool parts_statements = best_cost != NO_BREAK && pieces.items[best].starts_statement &&
                            (best_cost == COST_OF_STATEMENT || best > block);
    if (block != SIZE_MAX && !parts_statements)
        spread_block(pieces, block);
    else if (best_cost != NO_BREAK)
        pieces.items[best].starts_line = true;
    return block != SIZE_MAX || best_cost != NO_BREAK;
}

/* A statement that already takes several lines has no block on one, except in a column of `else` lines. */
static void spread_late_block(Pieces pieces, size_t first)
{
    const Piece *start = &pieces.items[first];
    if (!start->starts_line || start->starts_statement || start->kind == TOK_ELSE || start->kind == PIECE_COMMENT)
        return;
    size_t end = first + 1;
    while (is_on_line(pieces, end) && pieces.items[end - 1].kind != TOK_LEFT_BRACE &&
           !pieces.items[end].starts_statement)
        end++;
    if (is_closed_block(&pieces.items[end - 1], pieces.items))
        spread_block(pieces, end - 1);
}

void fit_line(Pieces pieces, size_t first, size_t column)
{
    size_t overflow;
    do
        overflow = find_overflow(pieces, first, column);
    while (overflow != SIZE_MAX && shorten_line(pieces, first, column, overflow));
    spread_late_block(pieces, first);
}
