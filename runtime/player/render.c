#include "render.h"

#include "stage/raster.h"

enum { BATCH_QUADS = 512 };

/* Consecutive quads with one texture, or with none. */
typedef struct batch {
    SDL_Texture *texture;
    int count;
    SDL_Vertex vertices[4 * BATCH_QUADS];
    int indices[6 * BATCH_QUADS];
} batch;

static bool send_batch(SDL_Renderer *renderer, batch *sent)
{
    int count = sent->count;
    sent->count = 0;
    return count == 0 ||
           SDL_RenderGeometry(renderer, sent->texture, sent->vertices, 4 * count, sent->indices, 6 * count) == 0;
}

/* SDL refuses a point outside the texture. */
static SDL_FPoint on_page(const ast_page *page, const ast_bitmap *bitmap, ast_vec2 point)
{
    if (page == NULL)
        return (SDL_FPoint){0, 0};
    float x = ((float)bitmap->place.x + point.x) / (float)page->size.x;
    float y = ((float)bitmap->place.y + point.y) / (float)page->size.y;
    return (SDL_FPoint){SDL_clamp(x, 0, 1), SDL_clamp(y, 0, 1)};
}

static void add_quad(batch *filling, const ast_quad *quad, const ast_page *page)
{
    static const int triangles[6] = {0, 1, 2, 0, 2, 3};
    SDL_FPoint from = on_page(page, quad->bitmap, quad->from), to = on_page(page, quad->bitmap, quad->to);
    ast_pixel pixel = ast_pixel_of(quad->color);
    SDL_Color color = {pixel.r, pixel.g, pixel.b, pixel.a};
    int number = filling->count++, first = 4 * number;
    SDL_Vertex *corners = &filling->vertices[first];
    corners[0] = (SDL_Vertex){{quad->left, quad->top}, color, from};
    corners[1] = (SDL_Vertex){{quad->right, quad->top}, color, {to.x, from.y}};
    corners[2] = (SDL_Vertex){{quad->right, quad->bottom}, color, to};
    corners[3] = (SDL_Vertex){{quad->left, quad->bottom}, color, {from.x, to.y}};
    for (int corner = 0; corner < 6; corner++)
        filling->indices[6 * number + corner] = first + triangles[corner];
}

static bool render_batches(SDL_Renderer *renderer, ast_atlas *atlas, const ast_picture *picture)
{
    ast_pixel background = ast_pixel_of(picture->background);
    SDL_SetRenderDrawColor(renderer, background.r, background.g, background.b, SDL_ALPHA_OPAQUE);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    if (SDL_RenderClear(renderer) != 0)
        return false;
    batch filling = {0};
    for (size_t i = 0; i < picture->count; i++) {
        const ast_quad *quad = &picture->quads[i];
        const ast_page *page = quad->bitmap != NULL ? ast_atlas_find(atlas, renderer, quad->bitmap) : NULL;
        SDL_Texture *texture = page != NULL ? page->texture : NULL;
        if (quad->bitmap != NULL && page == NULL)
            return false;
        if ((texture != filling.texture || filling.count == BATCH_QUADS) && !send_batch(renderer, &filling))
            return false;
        filling.texture = texture;
        add_quad(&filling, quad, page);
    }
    return send_batch(renderer, &filling);
}

SDL_Surface *ast_render_to_surface(const ast_picture *picture)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, picture->size.x, picture->size.y, 32, SDL_PIXELFORMAT_RGBA32);
    if (surface != NULL)
        ast_raster(picture, surface->pixels);
    return surface;
}

static bool render_rastered(SDL_Renderer *renderer, const ast_picture *picture)
{
    SDL_Surface *surface = ast_render_to_surface(picture);
    SDL_Texture *texture = surface != NULL ? SDL_CreateTextureFromSurface(renderer, surface) : NULL;
    SDL_FreeSurface(surface);
    if (texture == NULL)
        return false;
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    bool is_drawn = SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){0, 0, picture->size.x, picture->size.y}) == 0;
    SDL_DestroyTexture(texture);
    return is_drawn;
}

bool ast_render(SDL_Renderer *renderer, ast_atlas *atlas, const ast_picture *picture)
{
    SDL_RendererInfo info;
    bool is_software = SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
    return is_software ? render_rastered(renderer, picture) : render_batches(renderer, atlas, picture);
}
