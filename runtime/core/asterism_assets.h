/* The pictures, fonts and sounds inside a game. A value of the type `image`, `font` or `sound` is a place in the array
 * of that name. Place 0 is `.none`: an image with no steps, the default font, and a sound with no bytes. */
#ifndef ASTERISM_ASSETS_H
#define ASTERISM_ASSETS_H

#include "asterism.h"

typedef struct ast_bytes {
    const char *bytes;
    size_t size;
} ast_bytes;

/* One frame: a box in a PNG, and where that box lies in the frame if its clear edges were trimmed. */
typedef struct ast_cell {
    int32_t png;
    ast_ivec2 corner, size; /* the size is as it stands upright */
    ast_ivec2 offset, whole_size;
    bool is_turned; /* it lies in the PNG a quarter turn clockwise */
} ast_cell;

/* A cell, shown until this tick of its animation. */
typedef struct ast_step {
    int32_t cell, end;
} ast_step;

typedef struct ast_image {
    int32_t first_step, step_count;
} ast_image;

typedef struct ast_glyph {
    int32_t code_point, advance;
    ast_ivec2 offset; /* from the pen on the baseline to its top left corner */
    ast_ivec2 size;
    int32_t coverage; /* where its rows start in ast_assets.coverage */
    bool is_sharp;    /* it has a bit for each pixel, lowest first, instead of a byte */
} ast_glyph;

/* Its glyphs are in the order of their code points. The default font lists those that the player has not. */
typedef struct ast_font {
    int32_t ascent, line_height;
    int32_t first_glyph, glyph_count;
} ast_font;

typedef struct ast_assets {
    int32_t png_count;
    const ast_bytes *pngs;
    int32_t cell_count;
    const ast_cell *cells;
    int32_t step_count;
    const ast_step *steps;
    int32_t image_count;
    const ast_image *images;
    int32_t glyph_count;
    const ast_glyph *glyphs;
    int32_t font_count;
    const ast_font *fonts;
    int32_t sound_count;
    const ast_bytes *sounds; /* WAV or Ogg Vorbis files */
    ast_bytes coverage;      /* a byte for each pixel of each glyph, from 0 (clear) to 255 */
} ast_assets;

#endif
