/* The drawing channels of a game, found by the names and types that engines/logics/drawing.ast gives them. */
#ifndef ASTERISM_STAGE_CHANNELS_H
#define ASTERISM_STAGE_CHANNELS_H

#include "parameters.h"

typedef enum ast_primitive {
    AST_PRIMITIVE_NONE, /* a channel that is meant for someone else */
    AST_PRIMITIVE_SCREEN,
    AST_PRIMITIVE_CAMERA,
    AST_PRIMITIVE_RECTANGLE,
    AST_PRIMITIVE_OUTLINE,
    AST_PRIMITIVE_CIRCLE,
    AST_PRIMITIVE_LINE,
    AST_PRIMITIVE_LABEL,
    AST_PRIMITIVE_SPRITE,
    AST_PRIMITIVE_COUNT
} ast_primitive;

/* A row of any of them. What its channel lacks is zero. */
typedef struct ast_shape {
    ast_primitive primitive;
    ast_vec2 at;       /* pos, center or from */
    ast_vec2 extent;   /* size or to */
    float measure;     /* width, radius, zoom, scale or the size of text */
    float time, width; /* of a sprite, and of a label */
    ast_ivec2 tiles;
    ast_color color;
    int32_t align, layer;
    int32_t asset; /* image or font */
    bool fixed, flip_x, flip_y;
    const char *text; /* in the frame */
} ast_shape;

ast_match ast_channel_match(const ast_list *list);
ast_shape ast_channel_read(const ast_match *channel, const ast_game *game, const char *row);

#endif
