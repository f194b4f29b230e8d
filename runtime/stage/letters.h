/* Which glyph shows a character: one from the chosen font, else from the default font, else a box. */
#ifndef ASTERISM_STAGE_LETTERS_H
#define ASTERISM_STAGE_LETTERS_H

#include "art.h"

/* Of the player's own glyphs. */
enum { AST_FONT_ASCENT = 7, AST_LINE_HEIGHT = 10 };

/* It has `dots` or a `glyph`, or neither if it is not seen. */
typedef struct ast_letter {
    const char *dots;
    const ast_glyph *glyph;
    int32_t advance;
} ast_letter;

/* `art` may be NULL. */
ast_letter ast_find_letter(const ast_art *art, int32_t font, int32_t code_point);
ast_font ast_font_metrics(const ast_art *art, int32_t font);

/* `pen` is on the baseline, and `dot` is the side of one of the letter's pixels. */
void ast_paint_letter(ast_picture *picture, ast_art *art, ast_point pen, ast_letter letter, double dot,
                      ast_color color);

#endif
