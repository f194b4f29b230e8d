/* A game's frames and glyphs as pixels. Each is cut out when it is first drawn. */
#ifndef ASTERISM_STAGE_ART_H
#define ASTERISM_STAGE_ART_H

#include "asterism_assets.h"
#include "picture.h"

typedef struct ast_art {
    const ast_assets *assets;
    ast_bitmap *pngs, *cells, *glyphs;
} ast_art;

/* `assets` may be NULL. */
ast_art ast_art_open(const ast_assets *assets);
void ast_art_close(ast_art *art);

ast_bitmap *ast_art_cell(ast_art *art, const ast_cell *cell);
/* White, with the glyph's coverage as its alpha. */
ast_bitmap *ast_art_glyph(ast_art *art, const ast_glyph *glyph);

#endif
