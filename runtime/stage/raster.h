/* Drawing a picture as a graphics card does, without one. SDL's software renderer takes only whole pixels of a texture,
 * so it would misplace those of an enlarged sprite at the picture's edge. */
#ifndef ASTERISM_STAGE_RASTER_H
#define ASTERISM_STAGE_RASTER_H

#include "picture.h"

/* Writes every pixel of the picture, row by row. */
void ast_raster(const ast_picture *picture, ast_pixel *pixels);

#endif
