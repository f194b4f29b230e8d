/* Where a picture goes in a window, and which of its pixels lies under a point there. */
#ifndef ASTERISM_STAGE_FIT_H
#define ASTERISM_STAGE_FIT_H

#include "picture.h"

typedef struct ast_fit {
    ast_ivec2 corner, size;
} ast_fit;

double ast_largest_scale(ast_ivec2 picture, ast_ivec2 area);
ast_ivec2 ast_scale_size(ast_ivec2 size, double scale);

/* The area and the point are in the display's own pixels. */
ast_fit ast_fit_picture(ast_ivec2 picture, ast_ivec2 area);
ast_vec2 ast_nearest_pixel(ast_ivec2 picture, ast_ivec2 area, ast_point point);

#endif
