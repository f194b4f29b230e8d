/* A frame as any backend can draw it: a background, and boxes of whole pixels to blend over it in order.
 *
 * Every shape and letter is cut into such boxes here, so no backend's rounding can change the picture. */
#ifndef ASTERISM_PLAYER_PICTURE_H
#define ASTERISM_PLAYER_PICTURE_H

#include "asterism.h"

/* The most that a picture's width or height may be. Any graphics card has textures this large. */
#define AST_PICTURE_LIMIT 4096

/* Inside the picture, and not empty. `right` and `bottom` are just past it. */
typedef struct ast_quad {
    int16_t left, top, right, bottom;
    ast_color color;
} ast_quad;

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

/* The border between pixels that is nearest to a coordinate. */
double ast_snap(double coordinate);

/* These take any numbers. What is outside the picture costs nothing, and a NaN or a negative size draws nothing.
 * No shape covers a pixel twice, so translucent ones are even. */
void ast_paint_rectangle(ast_picture *picture, ast_area area, ast_color color);
void ast_paint_outline(ast_picture *picture, ast_area area, double width, ast_color color);
void ast_paint_circle(ast_picture *picture, ast_point center, double radius, ast_color color);
void ast_paint_line(ast_picture *picture, ast_point from, ast_point to, double width, ast_color color);

#endif
