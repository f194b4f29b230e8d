/* Drawing a picture with SDL. */
#ifndef ASTERISM_PLAYER_RENDER_H
#define ASTERISM_PLAYER_RENDER_H

#include "atlas.h"

/* Draws on the renderer's target, a pixel for a pixel. On failure, SDL_GetError says why. */
bool ast_render(SDL_Renderer *renderer, ast_atlas *atlas, const ast_picture *picture);

/* Draws with no display, on a new SDL_PIXELFORMAT_RGBA32 surface. NULL on failure. */
SDL_Surface *ast_render_to_surface(const ast_picture *picture);

#endif
