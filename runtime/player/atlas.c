#include "atlas.h"

#include "host/allocate.h"

#include <stdlib.h>

enum { PAGE_SIDE = 1024 };

/* Moves the pen to where a bitmap of this size fits, if there is such a place. */
static bool make_room(ast_page *page, ast_ivec2 size)
{
    bool needs_shelf = page->pen.x + size.x > page->size.x;
    ast_ivec2 pen = needs_shelf ? (ast_ivec2){0, page->pen.y + page->shelf_height} : page->pen;
    if (pen.x + size.x > page->size.x || pen.y + size.y > page->size.y)
        return false;
    page->pen = pen;
    page->shelf_height = needs_shelf ? size.y : SDL_max(page->shelf_height, size.y);
    return true;
}

static bool add_page(ast_atlas *atlas, SDL_Renderer *renderer, ast_ivec2 least)
{
    ast_ivec2 size = {SDL_max(PAGE_SIDE, least.x), SDL_max(PAGE_SIDE, least.y)};
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, size.x, size.y);
    if (texture == NULL)
        return false;
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    atlas->pages = ast_grow(atlas->pages, &atlas->capacity, atlas->count + 1, sizeof *atlas->pages);
    atlas->pages[atlas->count++] = (ast_page){.texture = texture, .size = size, .shelf_height = least.y};
    return true;
}

const ast_page *ast_atlas_find(ast_atlas *atlas, SDL_Renderer *renderer, ast_bitmap *bitmap)
{
    if (bitmap->page > atlas->forgotten)
        return &atlas->pages[bitmap->page - atlas->forgotten - 1];
    /* A quad's corners lie a little outside its bitmap, and must lie inside the page. */
    ast_ivec2 size = bitmap->size, border = {size.x + 2 <= AST_PICTURE_LIMIT, size.y + 2 <= AST_PICTURE_LIMIT};
    ast_ivec2 room = {size.x + 2 * border.x, size.y + 2 * border.y};
    size_t number = 0;
    while (number < atlas->count && !make_room(&atlas->pages[number], room))
        number++;
    if (number == atlas->count && !add_page(atlas, renderer, room))
        return NULL;
    ast_page *page = &atlas->pages[number];
    SDL_Rect place = {page->pen.x + border.x, page->pen.y + border.y, size.x, size.y};
    if (SDL_UpdateTexture(page->texture, &place, bitmap->pixels, place.w * (int)sizeof *bitmap->pixels) != 0)
        return NULL;
    bitmap->page = atlas->forgotten + (int32_t)number + 1;
    bitmap->place = (ast_ivec2){place.x, place.y};
    page->pen.x += room.x;
    return page;
}

void ast_atlas_clear(ast_atlas *atlas)
{
    for (size_t i = 0; i < atlas->count; i++)
        SDL_DestroyTexture(atlas->pages[i].texture);
    free(atlas->pages);
    *atlas = (ast_atlas){.forgotten = atlas->forgotten + (int32_t)atlas->count};
}
