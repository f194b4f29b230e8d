/* Text, broken into lines by Unicode's rules. */
#ifndef ASTERISM_STAGE_FONT_H
#define ASTERISM_STAGE_FONT_H

#include "letters.h"

/* The size at which a dot of the font is one pixel. */
enum { AST_FONT_SIZE = 8 };

/* In the order of the drawing logic's `Align`. */
typedef enum ast_align { AST_ALIGN_LEFT, AST_ALIGN_CENTER, AST_ALIGN_RIGHT } ast_align;

typedef struct ast_text_style {
    double size;
    ast_color color;
    ast_align align;
    double wrap_width; /* in pixels, or 0 to break lines only at "\n" */
    ast_art *art;      /* NULL for the player's own glyphs alone */
    int32_t font;
} ast_text_style;

/* Each line is aligned on its own. */
void ast_paint_text(ast_picture *picture, ast_point at, const char *text, ast_text_style style);

#endif
