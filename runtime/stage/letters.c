#include "letters.h"

#include "unicode.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *character;
    const char *dots;
} own_glyphs[] = {
#define AST_GLYPH(character, dots) {character, dots},
#include "glyphs.def"
#undef AST_GLYPH
};

enum { ASCII_GLYPHS = '~' - ' ' + 1 };

/* Those beyond ASCII take two or three bytes. */
static int32_t code_point_of(const char *character)
{
    int32_t start = (character[0] & 0x1F) << 6 | (character[1] & 0x3F);
    return character[2] == '\0' ? start : start << 6 | (character[2] & 0x3F);
}

static const char *find_dots(int32_t code_point)
{
    if (code_point >= ' ' && code_point <= '~')
        return own_glyphs[code_point - ' '].dots;
    for (size_t i = ASCII_GLYPHS; i < sizeof own_glyphs / sizeof *own_glyphs; i++) {
        if (code_point_of(own_glyphs[i].character) == code_point)
            return own_glyphs[i].dots;
    }
    return NULL;
}

static bool has_font(const ast_art *art, int32_t font)
{
    return art != NULL && font >= 0 && font < art->assets->font_count;
}

ast_font ast_font_metrics(const ast_art *art, int32_t font)
{
    return font != 0 && has_font(art, font) ? art->assets->fonts[font]
                                            : (ast_font){.ascent = AST_FONT_ASCENT, .line_height = AST_LINE_HEIGHT};
}

static int compare_glyph(const void *code_point, const void *glyph)
{
    return *(const int32_t *)code_point - ((const ast_glyph *)glyph)->code_point;
}

static const ast_glyph *find_glyph(const ast_art *art, int32_t font, int32_t code_point)
{
    const ast_font *listed = has_font(art, font) ? &art->assets->fonts[font] : NULL;
    if (listed == NULL || listed->glyph_count == 0)
        return NULL;
    return bsearch(&code_point, art->assets->glyphs + listed->first_glyph, (size_t)listed->glyph_count,
                   sizeof(ast_glyph), compare_glyph);
}

/* A glyph's width, and the gap after it. */
static ast_letter of_dots(const char *dots)
{
    return (ast_letter){.dots = dots, .advance = (int32_t)strcspn(dots, " ") + 1};
}

ast_letter ast_find_letter(const ast_art *art, int32_t font, int32_t code_point)
{
    ast_ink ink = ast_ink_of(code_point);
    if (ink == AST_INK_SPACE)
        code_point = ' ';
    else if (ink == AST_INK_NONE)
        return (ast_letter){0};
    const ast_glyph *glyph = find_glyph(art, font, code_point);
    const char *dots = glyph == NULL ? find_dots(code_point) : NULL;
    if (glyph == NULL && dots == NULL)
        glyph = find_glyph(art, 0, code_point);
    if (glyph != NULL)
        return (ast_letter){.glyph = glyph, .advance = glyph->advance};
    return of_dots(dots != NULL ? dots : "##### #...# #...# #...# #...# #...# #####");
}

void ast_paint_letter(ast_picture *picture, ast_art *art, ast_point pen, ast_letter letter, double dot, ast_color color)
{
    const ast_glyph *glyph = letter.glyph;
    if (glyph != NULL && glyph->size.x > 0 && glyph->size.y > 0) {
        double left = pen.x + glyph->offset.x * dot, top = pen.y + glyph->offset.y * dot;
        ast_paint_bitmap(picture, (ast_area){left, top, left + glyph->size.x * dot, top + glyph->size.y * dot},
                         ast_art_glyph(art, glyph), (ast_look){.tint = color});
    }
    const char *dots = letter.dots != NULL ? letter.dots : "";
    for (size_t i = strcspn(dots, "#"); dots[i] != '\0'; i += strcspn(dots + i, "#")) {
        size_t run = strspn(dots + i, "#");
        size_t row = i / (size_t)letter.advance, column = i % (size_t)letter.advance;
        double left = pen.x + (double)column * dot, top = pen.y + ((double)row - AST_FONT_ASCENT) * dot;
        ast_paint_rectangle(picture, (ast_area){left, top, left + (double)run * dot, top + dot}, color);
        i += run;
    }
}
