/* Textures that each hold many bitmaps, so that sprites from different sheets are drawn in one batch. */
#ifndef ASTERISM_PLAYER_ATLAS_H
#define ASTERISM_PLAYER_ATLAS_H

#include "platform.h"
#include "stage/picture.h"

typedef struct ast_page {
    SDL_Texture *texture;
    ast_ivec2 size;
    ast_ivec2 pen; /* where the next bitmap goes, on the lowest shelf */
    int32_t shelf_height;
} ast_page;

/* All zeros at first. It serves one renderer. */
typedef struct ast_atlas {
    ast_page *pages;
    size_t count, capacity;
    int32_t forgotten; /* how many pages came before these */
} ast_atlas;

/* The page that holds a bitmap, at `bitmap->place`. It is put there if need be. NULL on failure. */
const ast_page *ast_atlas_find(ast_atlas *atlas, SDL_Renderer *renderer, ast_bitmap *bitmap);

/* Drops the textures. The atlas can be used again. */
void ast_atlas_clear(ast_atlas *atlas);

#endif
