#include "art.h"

#include "backend.h"
#include "host/allocate.h"

#include <stdlib.h>

static void give_pixels(ast_bitmap *bitmap, ast_ivec2 size)
{
    bitmap->size = size;
    bitmap->pixels = ast_allocate((size_t)size.x * (size_t)size.y, sizeof *bitmap->pixels);
}

ast_art ast_art_open(const ast_assets *assets)
{
    static const ast_assets nothing = {0};
    assets = assets != NULL ? assets : &nothing;
    ast_art art = {assets, ast_allocate((size_t)assets->png_count, sizeof(ast_bitmap)),
                   ast_allocate((size_t)assets->cell_count, sizeof(ast_bitmap)),
                   ast_allocate((size_t)assets->glyph_count, sizeof(ast_bitmap))};
    for (int32_t i = 0; i < assets->png_count; i++)
        ast_decode_png(assets, i, &art.pngs[i]);
    return art;
}

static void free_bitmaps(ast_bitmap *bitmaps, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        free(bitmaps[i].pixels);
    free(bitmaps);
}

void ast_art_close(ast_art *art)
{
    free_bitmaps(art->pngs, art->assets->png_count);
    free_bitmaps(art->cells, art->assets->cell_count);
    free_bitmaps(art->glyphs, art->assets->glyph_count);
}

ast_bitmap *ast_art_cell(ast_art *art, const ast_cell *cell)
{
    ast_bitmap *bitmap = &art->cells[cell - art->assets->cells];
    if (bitmap->pixels != NULL)
        return bitmap;
    const ast_bitmap *png = &art->pngs[cell->png];
    give_pixels(bitmap, cell->size);
    for (int32_t y = 0; y < cell->size.y; y++) {
        for (int32_t x = 0; x < cell->size.x; x++) {
            ast_ivec2 from = cell->is_turned ? (ast_ivec2){cell->size.y - 1 - y, x} : (ast_ivec2){x, y};
            bitmap->pixels[y * cell->size.x + x] =
                png->pixels[(cell->corner.y + from.y) * png->size.x + cell->corner.x + from.x];
        }
    }
    return bitmap;
}

ast_bitmap *ast_art_glyph(ast_art *art, const ast_glyph *glyph)
{
    ast_bitmap *bitmap = &art->glyphs[glyph - art->assets->glyphs];
    if (bitmap->pixels != NULL)
        return bitmap;
    give_pixels(bitmap, glyph->size);
    const uint8_t *coverage = (const uint8_t *)art->assets->coverage.bytes + glyph->coverage;
    for (int32_t i = 0; i < glyph->size.x * glyph->size.y; i++)
        bitmap->pixels[i] =
            (ast_pixel){255, 255, 255, (uint8_t)(glyph->is_sharp ? (coverage[i / 8] >> i % 8 & 1) * 255 : coverage[i])};
    return bitmap;
}
