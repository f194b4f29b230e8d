/* Indents and prints the pieces, and makes sure that the result says what the source did. */
#include "format/format.h"

#include "format/pieces.h"
#include "parse/parse.h"

/* An open bracket. */
typedef struct Nest {
    size_t outer, inner; /* the indentation of its closer, and of the lines inside it */
} Nest;

typedef struct Printer {
    Pieces pieces;
    Buffer output;
    VECTOR(Nest) nests;
    size_t indent;      /* of the line being printed */
    bool is_first_line; /* of its statement */
} Printer;

/* A header goes on further in than its body, so that the two are told apart. */
static size_t continuation(const Piece *piece)
{
    return piece->is_in_header ? 2 * INDENT : INDENT;
}

static bool is_level_with_statement(const Piece *piece)
{
    return piece->starts_statement || piece->kind == TOK_ELSE || piece->kind == TOK_LEFT_BRACE ||
           piece->kind == TOK_RIGHT_BRACE;
}

static size_t indent_inside(const Printer *printer, const Piece *piece)
{
    size_t inner = LAST(printer->nests).inner;
    if (piece->depth > 0)
        return inner +
               (piece[-1].kind == TOK_ASSIGN || (piece[-1].kind == TOK_COLON && !piece[-1].is_otherwise) ? INDENT : 0);
    return is_level_with_statement(piece) ? inner : inner + continuation(piece);
}

static void begin_line(Printer *printer, size_t at, size_t next_code)
{
    const Piece *piece = &printer->pieces.items[at];
    if (is_closer(piece->kind))
        printer->indent = LAST(printer->nests).outer;
    else
        printer->indent =
            next_code < printer->pieces.count ? indent_inside(printer, printer->pieces.items + next_code) : 0;
    printer->is_first_line = is_level_with_statement(piece);
    buffer_format(&printer->output, "%s%s%*s", at > 0 ? "\n" : "", piece->follows_blank_line ? "\n" : "",
                  (int)printer->indent, "");
}

static void follow_nests(Printer *printer, const Piece *piece)
{
    if (is_closer(piece->kind))
        printer->nests.count--;
    if (!is_opener(piece->kind))
        return;
    size_t outer = piece->kind == TOK_LEFT_BRACE ? LAST(printer->nests).inner : printer->indent;
    bool runs_into_body =
        piece->kind != TOK_LEFT_BRACE && printer->is_first_line && !printer->pieces.items[piece->partner].starts_line;
    PUSH(printer->output.arena, printer->nests, (Nest){outer, outer + (runs_into_body ? continuation(piece) : INDENT)});
}

static const char *print_pieces(Arena *arena, Pieces pieces)
{
    Printer printer = {.pieces = pieces, .output = {.arena = arena}};
    PUSH(arena, printer.nests, (Nest){0});
    size_t next_code = 0; /* a comment is indented as the code after it is */
    size_t text_end = 0;
    for (size_t at = 0; at < pieces.count; at++) {
        const Piece *piece = &pieces.items[at];
        while (next_code < at || (next_code < pieces.count && pieces.items[next_code].kind == PIECE_COMMENT))
            next_code++;
        if (piece->starts_line)
            begin_line(&printer, at, next_code);
        else
            buffer_add(&printer.output, gap_before(piece));
        if (piece->starts_line || piece[-1].is_multiline)
            fit_line(pieces, at, piece->starts_line ? printer.indent : text_end + strlen(gap_before(piece)));
        if (piece->is_multiline)
            text_end =
                add_multiline_text(&printer.output, piece, LAST(printer.nests).inner + (piece->depth > 0 ? 0 : INDENT));
        else
            buffer_add_bytes(&printer.output, piece->text, piece->size);
        follow_nests(&printer, piece);
    }
    buffer_add(&printer.output, pieces.count > 0 ? "\n" : "");
    return buffer_text(&printer.output);
}

static const char *tree_text(Arena *arena, const SyntaxFile *file)
{
    Buffer text = {.arena = arena};
    syntax_dump(file, &text);
    return buffer_text(&text);
}

static bool says_the_same(Arena *arena, const SyntaxFile *before, const char *text)
{
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = source_add(arena, &diagnostics.sources, before->source->path, text, strlen(text));
    const SyntaxFile *after = parse_source(arena, source, &diagnostics);
    return diagnostics.error_count == 0 && after->comments.count == before->comments.count &&
           string_equal(tree_text(arena, before), tree_text(arena, after));
}

const char *format_source(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    size_t errors_before = diagnostics->error_count;
    Parser parser = parse_keeping_tokens(arena, source, diagnostics);
    if (diagnostics->error_count > errors_before)
        return NULL;
    Pieces pieces = split_into_pieces(&parser);
    tidy_lines(pieces);
    const char *text = print_pieces(arena, pieces);
    if (string_equal(text, source->text) || says_the_same(arena, parser.file, text))
        return text;
    report_error(diagnostics, (Span){0}, "the standard layout would change the meaning of `%s`, so it is left as it is",
                 source->path);
    return NULL;
}
