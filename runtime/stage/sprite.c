#include "sprite.h"

#include <math.h>

static const ast_cell *cell_at(const ast_assets *assets, ast_image image, double time)
{
    const ast_step *steps = assets->steps + image.first_step;
    int32_t low = 0, high = image.step_count - 1;
    double duration = steps[high].end;
    if (time < 0 || time >= duration)
        time -= duration * floor(time / duration);
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (time >= steps[middle].end)
            low = middle + 1;
        else
            high = middle;
    }
    return &assets->cells[steps[low].cell];
}

/* The tiles along one side that reach the picture. Of those smaller than a pixel, one for each pixel is enough. */
typedef struct tile_range {
    int64_t first, end, stride;
} tile_range;

static tile_range visible_tiles(double start, double size, int32_t count, int32_t limit)
{
    if (count <= 1)
        return (tile_range){0, count, 1};
    return (tile_range){(int64_t)fmin(count, fmax(0, -start / size)),
                        (int64_t)fmin(count, fmax(0, ceil((limit - start) / size))),
                        (int64_t)fmin(count, fmax(1, 1 / size))};
}

void ast_paint_sprite(ast_picture *picture, ast_art *art, ast_point at, const ast_sprite *sprite)
{
    double scale = sprite->scale;
    if (sprite->image <= 0 || sprite->image >= art->assets->image_count || !(scale > 0) ||
        !isfinite(at.x + at.y + scale))
        return;
    const ast_cell *cell = cell_at(art->assets, art->assets->images[sprite->image], sprite->time);
    ast_ivec2 whole = cell->whole_size, size = cell->size;
    if (size.x == 0 || size.y == 0 || whole.x == 0 || whole.y == 0)
        return;
    /* A trimmed frame is mirrored within its whole size, so that it does not jump as it turns. */
    at.x += scale * (sprite->look.flip_x ? whole.x - size.x - cell->offset.x : cell->offset.x);
    at.y += scale * (sprite->look.flip_y ? whole.y - size.y - cell->offset.y : cell->offset.y);
    ast_bitmap *bitmap = ast_art_cell(art, cell);
    tile_range columns = visible_tiles(at.x, whole.x * scale, sprite->tiles.x, picture->size.x);
    tile_range rows = visible_tiles(at.y, whole.y * scale, sprite->tiles.y, picture->size.y);
    for (int64_t row = rows.first; row < rows.end; row += rows.stride) {
        for (int64_t column = columns.first; column < columns.end; column += columns.stride) {
            double left = (double)(column * whole.x), top = (double)(row * whole.y);
            ast_area area = {at.x + left * scale, at.y + top * scale, at.x + (left + size.x) * scale,
                             at.y + (top + size.y) * scale};
            ast_paint_bitmap(picture, area, bitmap, sprite->look);
        }
    }
}
