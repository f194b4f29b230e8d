#include "raster.h"

static uint8_t mix(uint8_t under, uint8_t over, uint8_t share)
{
    return (uint8_t)((under * (255 - share) + over * share + 127) / 255);
}

static ast_pixel blend(ast_pixel under, ast_pixel over)
{
    if (over.a == 0 || over.a == 255)
        return over.a == 0 ? under : over;
    return (ast_pixel){mix(under.r, over.r, over.a), mix(under.g, over.g, over.a), mix(under.b, over.b, over.a), 255};
}

static ast_pixel tinted(ast_pixel pixel, ast_pixel tint)
{
    return (ast_pixel){mix(0, pixel.r, tint.r), mix(0, pixel.g, tint.g), mix(0, pixel.b, tint.b),
                       mix(0, pixel.a, tint.a)};
}

/* The bitmap's pixel under the middle of the picture's. */
static int32_t sample(float from, float to, int32_t at, int32_t count, int32_t limit)
{
    int32_t place = (int32_t)(from + (to - from) * (at + 0.5) / count);
    return place < limit ? place : limit - 1;
}

static void raster_box(const ast_quad *quad, ast_pixel *pixels, int32_t stride)
{
    ast_pixel color = ast_pixel_of(quad->color);
    for (int32_t y = quad->top; y < quad->bottom; y++)
        for (int32_t x = quad->left; x < quad->right; x++)
            pixels[y * stride + x] = blend(pixels[y * stride + x], color);
}

static void raster_bitmap(const ast_quad *quad, ast_pixel *pixels, int32_t stride)
{
    const ast_bitmap *bitmap = quad->bitmap;
    ast_pixel color = ast_pixel_of(quad->color);
    int32_t width = quad->right - quad->left, height = quad->bottom - quad->top;
    for (int32_t y = 0; y < height; y++) {
        int32_t row = sample(quad->from.y, quad->to.y, y, height, bitmap->size.y);
        for (int32_t x = 0; x < width; x++) {
            ast_pixel *pixel = &pixels[(quad->top + y) * stride + quad->left + x];
            int32_t column = sample(quad->from.x, quad->to.x, x, width, bitmap->size.x);
            ast_pixel shown = bitmap->pixels[row * bitmap->size.x + column];
            *pixel = blend(*pixel, quad->color == UINT32_MAX ? shown : tinted(shown, color));
        }
    }
}

void ast_raster(const ast_picture *picture, ast_pixel *pixels)
{
    for (int32_t i = 0; i < picture->size.x * picture->size.y; i++)
        pixels[i] = ast_pixel_of(picture->background | 0xFFU);
    for (size_t i = 0; i < picture->count; i++)
        (picture->quads[i].bitmap != NULL ? raster_bitmap : raster_box)(&picture->quads[i], pixels, picture->size.x);
}
