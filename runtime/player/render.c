#include "render.h"

enum { BATCH_QUADS = 512 };

static SDL_Color split_color(ast_color color)
{
    return (SDL_Color){(Uint8)(color >> 24), (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color};
}

static bool render_batch(SDL_Renderer *renderer, const ast_quad *quads, int count)
{
    static const int triangles[6] = {0, 1, 2, 0, 2, 3};
    SDL_Vertex vertices[4 * BATCH_QUADS];
    int indices[6 * BATCH_QUADS];
    for (int i = 0; i < count; i++) {
        ast_quad quad = quads[i];
        const SDL_FPoint corners[4] = {
            {quad.left, quad.top}, {quad.right, quad.top}, {quad.right, quad.bottom}, {quad.left, quad.bottom}};
        for (int corner = 0; corner < 4; corner++)
            vertices[4 * i + corner] = (SDL_Vertex){.position = corners[corner], .color = split_color(quad.color)};
        for (int corner = 0; corner < 6; corner++)
            indices[6 * i + corner] = 4 * i + triangles[corner];
    }
    return SDL_RenderGeometry(renderer, NULL, vertices, 4 * count, indices, 6 * count) == 0;
}

bool ast_render(SDL_Renderer *renderer, const ast_picture *picture)
{
    SDL_Color background = split_color(picture->background);
    SDL_SetRenderDrawColor(renderer, background.r, background.g, background.b, SDL_ALPHA_OPAQUE);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    bool is_drawn = SDL_RenderClear(renderer) == 0;
    for (size_t done = 0; is_drawn && done < picture->count; done += BATCH_QUADS)
        is_drawn = render_batch(renderer, picture->quads + done, (int)SDL_min(picture->count - done, BATCH_QUADS));
    return is_drawn;
}

SDL_Surface *ast_render_to_surface(const ast_picture *picture)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, picture->size.x, picture->size.y, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *renderer = surface != NULL ? SDL_CreateSoftwareRenderer(surface) : NULL;
    bool is_drawn = renderer != NULL && ast_render(renderer, picture) && SDL_RenderFlush(renderer) == 0;
    if (renderer != NULL)
        SDL_DestroyRenderer(renderer);
    if (is_drawn)
        return surface;
    SDL_FreeSurface(surface);
    return NULL;
}
