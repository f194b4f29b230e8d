/* Painting the frame that an image shows at some time. */
#ifndef ASTERISM_STAGE_SPRITE_H
#define ASTERISM_STAGE_SPRITE_H

#include "art.h"

typedef struct ast_sprite {
    int32_t image;
    double time, scale;
    ast_look look;
    ast_ivec2 tiles;
} ast_sprite;

/* Takes any numbers. Tiles outside the picture cost nothing. */
void ast_paint_sprite(ast_picture *picture, ast_art *art, ast_point at, const ast_sprite *sprite);

#endif
