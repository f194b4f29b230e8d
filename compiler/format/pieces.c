/* Merges tokens and comments into pieces, and finds the statements. */
#include "format/pieces.h"

#include <utf8proc.h>

/* What is known inside one pair of brackets, or outside all. */
typedef struct Level {
    size_t opener;
    uint32_t depth;
    size_t open_choices; /* each `?` that has not met its `:` */
    size_t header;       /* the first piece since the statement began, or since its last block */
    bool is_in_statement;
    bool takes_commas; /* a comma continues this statement, and does not end it */
} Level;

typedef struct Splitter {
    const Parser *parser;
    Pieces pieces;
    VECTOR(Level) levels;
    size_t next_comment;
    uint32_t line;      /* on which the last piece, or `;`, ended */
    TokenKind previous; /* of the last piece that is no comment */
    bool saw_semicolon;
} Splitter;

uint32_t columns_of(const char *text, size_t size)
{
    uint32_t columns = 0;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t code_point = 0;
        utf8proc_ssize_t bytes =
            utf8proc_iterate((const utf8proc_uint8_t *)text + at, (utf8proc_ssize_t)(size - at), &code_point);
        columns += code_point < 0x80 ? 1 : (uint32_t)utf8proc_charwidth(code_point);
        at += bytes > 0 ? (size_t)bytes : 1;
    }
    return columns;
}

static Piece *add_piece(Splitter *splitter, TokenKind kind, Span span)
{
    const Parser *parser = splitter->parser;
    Piece piece = {.text = source_at(parser, span.start), .size = span.end - span.start, .kind = kind};
    /* These two tokens may have blanks inside. */
    if (kind == TOK_ORDER_BY || (kind == TOK_NUMBER && piece.text[0] == '-')) {
        piece.text = kind == TOK_ORDER_BY ? "order by" : string_format(parser->arena, "%d", INT32_MIN);
        piece.size = (uint32_t)strlen(piece.text);
    }
    while (kind == PIECE_COMMENT && strchr(" \t", piece.text[piece.size - 1]) != NULL)
        piece.size--;
    size_t first_line = 0;
    while (first_line < piece.size && piece.text[first_line] != '\n' && piece.text[first_line] != '\r')
        first_line++;
    uint32_t line = source_line(parser->source, span.start);
    piece.width = columns_of(piece.text, first_line);
    piece.is_multiline = first_line < piece.size;
    piece.depth = LAST(splitter->levels).depth;
    piece.starts_line = line > splitter->line;
    piece.follows_blank_line = line > splitter->line + 1;
    splitter->line = source_line(parser->source, span.end);
    PUSH(parser->arena, splitter->pieces, piece);
    return &LAST(splitter->pieces);
}

static void add_comments_before(Splitter *splitter, uint32_t offset)
{
    const SyntaxFile *file = splitter->parser->file;
    while (splitter->next_comment < file->comments.count && file->comments.items[splitter->next_comment].start < offset)
        add_piece(splitter, PIECE_COMMENT, file->comments.items[splitter->next_comment++]);
}

static bool begins_a_list(TokenKind kind)
{
    return kind == TOK_WHEN || kind == TOK_FOR || kind == TOK_IS || kind == TOK_SHARE || kind == TOK_EXPOSE ||
           kind == TOK_PAUSE || kind == TOK_QUERY;
}

static void follow_statement(Splitter *splitter, Piece *piece)
{
    Level *level = &LAST(splitter->levels);
    size_t index = splitter->pieces.count - 1;
    if (level->depth > 0 || piece->kind == TOK_RIGHT_BRACE)
        return;
    bool has_ended = (splitter->previous == TOK_COMMA && !level->takes_commas) ||
                     (splitter->previous == TOK_RIGHT_BRACE && piece->kind != TOK_ELSE && piece->kind != TOK_COMMA);
    if (!level->is_in_statement || has_ended) {
        *level = (Level){.opener = level->opener, .header = index, .is_in_statement = true};
        piece->starts_statement = true;
    }
    level->takes_commas |= begins_a_list(piece->kind);
    for (; piece->kind == TOK_LEFT_BRACE && level->header < index; level->header++)
        splitter->pieces.items[level->header].is_in_header = true;
}

static void follow_brackets(Splitter *splitter, const Piece *piece)
{
    size_t index = splitter->pieces.count - 1;
    if (is_opener(piece->kind)) {
        uint32_t depth = piece->kind == TOK_LEFT_BRACE ? 0 : piece->depth + 1;
        PUSH(splitter->parser->arena, splitter->levels, (Level){.opener = index, .depth = depth});
    } else if (is_closer(piece->kind)) {
        splitter->pieces.items[LAST(splitter->levels).opener].partner = (uint32_t)index;
        splitter->levels.count--;
        if (piece->kind == TOK_RIGHT_BRACE)
            LAST(splitter->levels).header = index + 1;
    }
}

static void add_code(Splitter *splitter, TokenKind kind, Span span)
{
    Piece *piece = add_piece(splitter, kind, span);
    Level *level = &LAST(splitter->levels);
    follow_statement(splitter, piece);
    piece->follows_semicolon = splitter->saw_semicolon && piece->starts_statement &&
                               splitter->previous != TOK_LEFT_BRACE && splitter->previous != TOK_SEMICOLON;
    piece->is_prefix = kind == TOK_MINUS && (piece->starts_statement || is_soft_word(splitter->previous) ||
                                             !ends_operand(splitter->previous));
    piece->is_otherwise = kind == TOK_COLON && level->open_choices > 0;
    level->open_choices += kind == TOK_QUESTION;
    level->open_choices -= piece->is_otherwise;
    follow_brackets(splitter, piece);
    splitter->previous = kind;
    splitter->saw_semicolon = false;
}

static void end_statement(Splitter *splitter, const Token *token)
{
    /* After a comma, a line end would not do the work of this `;`. */
    if (token->kind == TOK_SEMICOLON && splitter->previous == TOK_COMMA && LAST(splitter->levels).takes_commas)
        add_code(splitter, TOK_SEMICOLON, token->span);
    splitter->saw_semicolon |= token->kind == TOK_SEMICOLON;
    if (splitter->previous != TOK_QUESTION)
        LAST(splitter->levels).is_in_statement = false;
}

/* The token that ends the text which this one begins. */
static const Token *end_of_text(const Token *token)
{
    for (size_t open = token->kind == TOK_TEXT_OPEN; open > 0;) {
        token++;
        open += token->kind == TOK_TEXT_OPEN;
        open -= token->kind == TOK_TEXT_CLOSE;
    }
    return token;
}

static TokenKind kind_of(const Token *token)
{
    if (token->is_read_as_name)
        return TOK_NAME;
    if (token->ends_type)
        return TOK_OPTIONAL;
    return token->kind == TOK_TEXT_OPEN ? TOK_TEXT : token->kind;
}

Pieces split_into_pieces(const Parser *parser)
{
    Splitter splitter = {.parser = parser, .previous = TOK_LEFT_BRACE};
    PUSH(parser->arena, splitter.levels, (Level){0});
    for (const Token *token = parser->tokens.items; token->kind != TOK_YYEOF; token++) {
        add_comments_before(&splitter, token->span.start);
        const Token *last = end_of_text(token);
        if (token->kind == TOK_LINE_END || token->kind == TOK_SEMICOLON)
            end_statement(&splitter, token);
        else
            add_code(&splitter, kind_of(token), (Span){token->span.start, last->span.end});
        token = last;
    }
    add_comments_before(&splitter, UINT32_MAX);
    return splitter.pieces;
}
