#include "font.h"

#include "asterism_text.h"

#include <math.h>
#include <string.h>

typedef struct glyph {
    const char *character;
    const char *dots;
} glyph;

static const glyph glyphs[] = {
#define AST_GLYPH(character, dots) {character, dots},
#include "glyphs.def"
#undef AST_GLYPH
};

enum { ASCII_GLYPHS = '~' - ' ' + 1 };

static const char *find_dots(ast_view character)
{
    if (character.size == 1 && character.bytes[0] >= ' ' && character.bytes[0] <= '~')
        return glyphs[character.bytes[0] - ' '].dots;
    for (size_t i = ASCII_GLYPHS; i < sizeof glyphs / sizeof *glyphs; i++) {
        if (ast_view_equal(ast_view_of(glyphs[i].character), character))
            return glyphs[i].dots;
    }
    return "##### #...# #...# #...# #...# #...# #####";
}

/* A glyph's width, and the gap after it. */
static int32_t advance(const char *dots)
{
    return (int32_t)strcspn(dots, " ") + 1;
}

static double line_width(ast_view line)
{
    double width = -1;
    for (ast_text_cells cells = ast_text_cells_begin(line); ast_text_cells_next(&cells);)
        width += advance(find_dots(cells.character));
    return width;
}

/* The longest start of `text` that is one line, at most `width` dots wide. It ends between words where it can. */
static ast_view first_line(ast_view text, double width)
{
    ast_view line = {text.bytes, 0, 0};
    ast_view words = line;
    for (double used = -1; line.size < text.size && text.bytes[line.size] != '\n'; line.length++) {
        ast_view character = ast_view_character(text, line.size);
        if (character.bytes[0] == ' ')
            words = line;
        used += advance(find_dots(character));
        if (width > 0 && used > width && line.size > 0)
            return words.size > 0 ? words : line;
        line.size += character.size;
    }
    return line;
}

/* The side of a dot in pixels. It is whole, so that all dots are alike. */
static double dot_size(ast_text_style style)
{
    return fmax(1, ast_snap(style.size / AST_FONT_SIZE));
}

static void paint_glyph(ast_picture *picture, ast_point at, const char *dots, double dot, ast_color color)
{
    size_t stride = (size_t)advance(dots);
    for (size_t i = strcspn(dots, "#"); dots[i] != '\0'; i += strcspn(dots + i, "#")) {
        size_t run = strspn(dots + i, "#");
        size_t row = i / stride, column = i % stride;
        double left = at.x + (double)column * dot, top = at.y + (double)row * dot;
        ast_paint_rectangle(picture, (ast_area){left, top, left + (double)run * dot, top + dot}, color);
        i += run;
    }
}

static void paint_line(ast_picture *picture, ast_point at, ast_view line, ast_text_style style)
{
    double dot = dot_size(style);
    if (!(style.size > 0) || at.y >= picture->size.y || at.y + AST_LINE_HEIGHT * dot <= 0)
        return;
    if (style.align != AST_ALIGN_LEFT)
        at.x -= line_width(line) * dot / (style.align == AST_ALIGN_CENTER ? 2 : 1);
    for (ast_text_cells cells = ast_text_cells_begin(line); at.x < picture->size.x && ast_text_cells_next(&cells);) {
        const char *dots = find_dots(cells.character);
        paint_glyph(picture, at, dots, dot, style.color);
        at.x += advance(dots) * dot;
    }
}

void ast_paint_text(ast_picture *picture, ast_point at, const char *text, ast_text_style style)
{
    double dot = dot_size(style);
    for (ast_view rest = ast_view_of(text); rest.size > 0;) {
        ast_view line = first_line(rest, style.wrap_width / dot);
        paint_line(picture, at, line, style);
        at.y += AST_LINE_HEIGHT * dot;
        int32_t gap = rest.bytes[line.size] == '\n' || rest.bytes[line.size] == ' ';
        rest =
            ast_make_view(rest.bytes + line.size + gap, rest.size - line.size - gap, rest.length - line.length - gap);
    }
}
