#include "raster.h"

#include "asterism_lanes.h"

/* Two channels of a pixel, each with room to be multiplied. */
#define PAIR 0x00FF00FFU

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
enum { ALPHA_SHIFT = 0 };
#else
enum { ALPHA_SHIFT = 24 };
#endif

/* Rounds each half to its nearest 255th. */
AST_INLINE ast_words divide(ast_words products)
{
    products += 0x007F007FU;
    return (products + 0x00010001U + (products >> 8 & PAIR)) >> 8 & PAIR;
}

AST_INLINE ast_words blend(ast_words under, ast_words over)
{
    ast_words share = over >> ALPHA_SHIFT & 255U, rest = 255U - share;
    ast_ints is_solid = AST_LANE_TRUTH(share == 255U);
    /* Most art has only solid and clear pixels. */
    if (ast_lane_bits(is_solid | AST_LANE_TRUTH(share == 0U)) == (1U << AST_LANES) - 1)
        return (over & (ast_words)is_solid) | (under & ~(ast_words)is_solid);
    return divide((under & PAIR) * rest + (over & PAIR) * share) |
           divide((under >> 8 & PAIR) * rest + (over >> 8 & PAIR) * share) << 8 | 255U << ALPHA_SHIFT;
}

AST_INLINE ast_words words_of(ast_pixel pixel)
{
    int32_t word;
    ast_memcpy(&word, &pixel, sizeof word);
    return (ast_words)ast_ints_of(word);
}

static void blend_row(ast_pixel *row, const ast_pixel *shown, int32_t count)
{
    int32_t x = 0;
    for (ast_words under, over; x + AST_LANES <= count; x += AST_LANES) {
        ast_memcpy(&under, row + x, sizeof under);
        ast_memcpy(&over, shown + x, sizeof over);
        under = blend(under, over);
        ast_memcpy(row + x, &under, sizeof under);
    }
    for (; x < count; x++) {
        ast_words blended = blend(words_of(row[x]), words_of(shown[x]));
        ast_memcpy(row + x, &blended, sizeof *row);
    }
}

static void fill_row(ast_pixel *row, ast_pixel color, int32_t count)
{
    int32_t x = 0;
    for (ast_words colors = words_of(color); x + AST_LANES <= count; x += AST_LANES)
        ast_memcpy(row + x, &colors, sizeof colors);
    for (; x < count; x++)
        row[x] = color;
}

static void tint_row(ast_pixel *row, ast_pixel tint, int32_t count)
{
    for (int32_t x = 0; x < count; x++)
        row[x] = (ast_pixel){(uint8_t)((row[x].r * tint.r + 127) / 255), (uint8_t)((row[x].g * tint.g + 127) / 255),
                             (uint8_t)((row[x].b * tint.b + 127) / 255), (uint8_t)((row[x].a * tint.a + 127) / 255)};
}

/* The bitmap's pixel under the middle of the picture's. */
static int32_t sample(float from, float to, int32_t at, int32_t count, int32_t limit)
{
    int32_t place = (int32_t)(from + (to - from) * (at + 0.5) / count);
    return place < limit ? place : limit - 1;
}

static void raster_box(const ast_quad *quad, ast_pixel *pixels, int32_t stride)
{
    ast_pixel color = ast_pixel_of(quad->color), shown[AST_PICTURE_LIMIT];
    int32_t width = quad->right - quad->left;
    if (color.a != 255)
        fill_row(shown, color, width);
    for (int32_t y = quad->top; y < quad->bottom; y++) {
        if (color.a == 255)
            fill_row(pixels + y * stride + quad->left, color, width);
        else
            blend_row(pixels + y * stride + quad->left, shown, width);
    }
}

static void raster_bitmap(const ast_quad *quad, ast_pixel *pixels, int32_t stride)
{
    const ast_bitmap *bitmap = quad->bitmap;
    int32_t width = quad->right - quad->left, height = quad->bottom - quad->top;
    int32_t columns[AST_PICTURE_LIMIT], first = sample(quad->from.x, quad->to.x, 0, width, bitmap->size.x);
    bool is_as_drawn = quad->color == UINT32_MAX;
    for (int32_t x = 0; x < width; x++) {
        columns[x] = sample(quad->from.x, quad->to.x, x, width, bitmap->size.x);
        is_as_drawn &= columns[x] == first + x;
    }
    ast_pixel shown[AST_PICTURE_LIMIT];
    const ast_pixel *last = NULL;
    for (int32_t y = 0; y < height; y++) {
        const ast_pixel *row =
            bitmap->pixels + sample(quad->from.y, quad->to.y, y, height, bitmap->size.y) * bitmap->size.x;
        if (!is_as_drawn && (y == 0 || row != last)) {
            for (int32_t x = 0; x < width; x++)
                shown[x] = row[columns[x]];
            if (quad->color != UINT32_MAX)
                tint_row(shown, ast_pixel_of(quad->color), width);
        }
        last = row;
        blend_row(pixels + (quad->top + y) * stride + quad->left, is_as_drawn ? row + first : shown, width);
    }
}

void ast_raster(const ast_picture *picture, ast_pixel *pixels)
{
    fill_row(pixels, ast_pixel_of(picture->background | 0xFFU), picture->size.x * picture->size.y);
    for (size_t i = 0; i < picture->count; i++)
        (picture->quads[i].bitmap != NULL ? raster_bitmap : raster_box)(&picture->quads[i], pixels, picture->size.x);
}
