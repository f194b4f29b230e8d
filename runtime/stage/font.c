#include "font.h"

#include "host/allocate.h"
#include "unicode.h"

#include <math.h>
#include <stdlib.h>

/* A text as letters, each with whether a line may or must end after it. */
typedef struct paragraph {
    size_t count;
    int32_t *code_points;
    ast_letter *letters;
    char *breaks;
    ast_font metrics;
} paragraph;

typedef struct line {
    size_t start, end;
} line;

/* Accents stand in the gap between lines. Taller letters, as Japanese ones are, move all the lines apart. */
static void make_headroom(ast_font *metrics, const ast_glyph *glyph)
{
    int32_t lacking = glyph != NULL ? -glyph->offset.y - 1 - metrics->ascent : 0;
    if (lacking > 0) {
        metrics->ascent += lacking;
        metrics->line_height += lacking;
    }
}

static paragraph read_paragraph(const char *text, ast_text_style style)
{
    size_t most = ast_compose_text(text, NULL, 0);
    paragraph read = {0, ast_allocate(most, sizeof *read.code_points), ast_allocate(most, sizeof *read.letters),
                      ast_allocate(most, 1), ast_font_metrics(style.art, style.font)};
    read.count = ast_compose_text(text, read.code_points, most);
    ast_find_breaks(read.code_points, read.count, read.breaks);
    for (size_t i = 0; i < read.count; i++) {
        read.letters[i] = ast_find_letter(style.art, style.font, read.code_points[i]);
        make_headroom(&read.metrics, read.letters[i].glyph);
    }
    return read;
}

/* Spaces at the end of a wrapped line take no room. */
static bool hangs(const paragraph *text, size_t at)
{
    return text->code_points[at] == ' ' || text->code_points[at] == 0x3000 || text->letters[at].advance == 0;
}

/* The longest line from `start` that is at most `width` dots wide. A word longer than that is cut. */
static line next_line(const paragraph *text, size_t start, double width, size_t *next)
{
    size_t end = start, allowed = start;
    for (double used = -1; end < text->count; end++) {
        used += text->letters[end].advance;
        if (width > 0 && used > width && end > start && !hangs(text, end)) {
            *next = end = allowed > start ? allowed : end;
            while (end > start && hangs(text, end - 1))
                end--;
            return (line){start, end};
        }
        if (text->breaks[end] == AST_BREAK_ALWAYS)
            return (line){start, *next = end + 1};
        if (text->breaks[end] == AST_BREAK_ALLOWED)
            allowed = end + 1;
    }
    return (line){start, *next = end};
}

static void paint_line(ast_picture *picture, ast_point at, const paragraph *text, line shown, ast_text_style style)
{
    double dot = style.size, width = -1;
    for (size_t i = shown.start; i < shown.end; i++)
        width += text->letters[i].advance;
    if (style.align != AST_ALIGN_LEFT)
        at.x -= width * dot / (style.align == AST_ALIGN_CENTER ? 2 : 1);
    at.y += text->metrics.ascent * dot;
    for (size_t i = shown.start; i < shown.end; i++) {
        ast_paint_letter(picture, style.art, at, text->letters[i], dot, style.color);
        at.x += text->letters[i].advance * dot;
    }
}

void ast_paint_text(ast_picture *picture, ast_point at, const char *text, ast_text_style style)
{
    if (!(style.size > 0) || !(at.y < picture->size.y))
        return;
    /* From here on the size is the side of a dot in pixels. It is whole, so that all dots are alike. */
    style.size = fmax(1, ast_snap(style.size / AST_FONT_SIZE));
    paragraph read = read_paragraph(text, style);
    for (size_t start = 0; start < read.count;) {
        paint_line(picture, at, &read, next_line(&read, start, style.wrap_width / style.size, &start), style);
        at.y += read.metrics.line_height * style.size;
    }
    free(read.code_points);
    free(read.letters);
    free(read.breaks);
}
