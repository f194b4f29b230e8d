/* A frame as any backend can draw it: a background, and boxes of whole pixels to blend over it in order.
 * A box is of one colour, or shows part of a bitmap.
 *
 * Every shape and letter is cut into such boxes here, so no backend's rounding can change the picture. */
#ifndef ASTERISM_STAGE_PICTURE_H
#define ASTERISM_STAGE_PICTURE_H

#include "asterism.h"

/* The most that a picture's width or height may be. Any graphics card has textures this large. */
#define AST_PICTURE_LIMIT 4096

typedef struct ast_pixel {
    uint8_t r, g, b, a;
} ast_pixel;

typedef struct ast_bitmap {
    ast_ivec2 size;
    ast_pixel *pixels;
    int32_t page; /* where a backend has put it; 0 until one has */
    ast_ivec2 place;
} ast_bitmap;

/* Inside the picture, and not empty. `right` and `bottom` are just past it. */
typedef struct ast_quad {
    int16_t left, top, right, bottom;
    ast_color color;
    /* If it has a bitmap, the colour tints it. The two corners lie on these points of it, and each of the picture's
     * pixels shows the one under its middle. */
    ast_bitmap *bitmap;
    ast_vec2 from, to;
} ast_quad;

typedef struct ast_look {
    ast_color tint;
    bool flip_x, flip_y;
} ast_look;

typedef struct ast_picture {
    ast_ivec2 size;
    ast_color background;
    ast_quad *quads;
    size_t count, capacity;
} ast_picture;

/* In doubles, where no sum or product of a game's floats overflows. */
typedef struct ast_point {
    double x, y;
} ast_point;

typedef struct ast_area {
    double left, top, right, bottom;
} ast_area;

/* `picture` is all zeros, or has been used before. */
void ast_picture_clear(ast_picture *picture, ast_ivec2 size, ast_color background);
void ast_picture_free(ast_picture *picture);

ast_pixel ast_pixel_of(ast_color color);

/* The border between pixels that is nearest to a coordinate. */
double ast_snap(double coordinate);

/* These take any numbers. What is outside the picture costs nothing, and a NaN or a negative size draws nothing.
 * No shape covers a pixel twice, so translucent ones are even. */
void ast_paint_rectangle(ast_picture *picture, ast_area area, ast_color color);
void ast_paint_outline(ast_picture *picture, ast_area area, double width, ast_color color);
void ast_paint_circle(ast_picture *picture, ast_point center, double radius, ast_color color);
void ast_paint_line(ast_picture *picture, ast_point from, ast_point to, double width, ast_color color);
/* Stretches the bitmap over the area. */
void ast_paint_bitmap(ast_picture *picture, ast_area area, ast_bitmap *bitmap, ast_look look);

#endif
