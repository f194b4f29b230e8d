/* Images, and sheets of them. An image is a list of steps, so a still picture is an animation of one. */
#include "assets/assets.h"

#include <math.h>

enum { TICKS_A_SECOND = 60 };

/* Ends are rounded from the running total, so that an animation keeps its pace. No frame is left out. */
static void add_step(Assets *assets, Image *image, int32_t cell, double seconds_so_far)
{
    image->duration = (int32_t)fmax(image->duration + 1, round(seconds_so_far * TICKS_A_SECOND));
    if (image->steps.step_count++ == 0) {
        image->steps.first_step = (int32_t)assets->steps.count;
        image->size = assets->cells.items[cell].whole_size;
    }
    PUSH(assets->arena, assets->steps, (ast_step){cell, image->duration});
}

static int32_t add_still(const Request *request, const char *name, ast_cell cell, double seconds)
{
    Assets *assets = request->assets;
    if (cell.whole_size.x > LIMIT_FRAME_SIDE || cell.whole_size.y > LIMIT_FRAME_SIDE)
        return refuse(request, "has a frame of %d by %d, and a frame's side may be at most %d", cell.whole_size.x,
                      cell.whole_size.y, LIMIT_FRAME_SIDE);
    Image image = {.loops = true};
    PUSH(assets->arena, assets->cells, cell);
    add_step(assets, &image, (int32_t)assets->cells.count - 1, seconds);
    PUSH(assets->arena, assets->images, image);
    return name_asset(assets, ASSET_IMAGE, name);
}

int32_t load_image(const Request *request)
{
    int32_t png = add_png(request);
    if (png < 0)
        return 0;
    ast_ivec2 size = request->assets->png_sizes.items[png];
    return add_still(request, asset_stem(request), (ast_cell){.png = png, .size = size, .whole_size = size}, 0);
}

int32_t begin_sheet(const Request *request)
{
    Assets *assets = request->assets;
    int32_t number = name_asset(assets, ASSET_SHEET, asset_stem(request));
    Sheet *sheet = NEW(assets->arena, Sheet);
    *sheet = (Sheet){.name = LAST(assets->names[ASSET_SHEET]), .first_image = (int32_t)assets->images.count};
    PUSH(assets->arena, assets->sheets, sheet);
    return number;
}

bool add_frame(const Request *request, Sheet *sheet, ast_cell cell, double seconds)
{
    Arena *arena = request->assets->arena;
    if (sheet->frame_count == LIMIT_FRAMES)
        return refuse(request, "has more than %d frames, the limit for one sheet", LIMIT_FRAMES);
    PUSH(arena, sheet->seconds, seconds);
    return add_still(request, string_format(arena, "%s[%d]", sheet->name, sheet->frame_count++), cell, seconds) != 0;
}

/* How many cells fill a side, or 0 if they leave part of one over. The margin or a spacing may follow the last. */
static int32_t cells_along(int32_t side, int32_t cell, Grid grid)
{
    int32_t room = side - grid.margin + grid.spacing, stride = cell + grid.spacing;
    int32_t count = room - grid.margin >= stride ? (room - grid.margin) / stride : room / stride;
    return count > 0 && room - count * stride <= grid.margin + grid.spacing ? count : 0;
}

int32_t load_grid(const Request *request, Grid grid, double seconds)
{
    int32_t png = add_png(request);
    if (png < 0)
        return 0;
    ast_ivec2 size = request->assets->png_sizes.items[png];
    int32_t columns = cells_along(size.x, grid.cell.x, grid), rows = cells_along(size.y, grid.cell.y, grid);
    if (columns == 0 || rows == 0)
        return refuse(request, "is %d by %d, which cells of %d by %d do not fill", size.x, size.y, grid.cell.x,
                      grid.cell.y);
    int32_t number = begin_sheet(request);
    for (int32_t at = 0; at < columns * rows; at++) {
        ast_cell cell = {.png = png, .size = grid.cell, .whole_size = grid.cell};
        cell.corner = (ast_ivec2){grid.margin + at % columns * (grid.cell.x + grid.spacing),
                                  grid.margin + at / columns * (grid.cell.y + grid.spacing)};
        if (!add_frame(request, request->assets->sheets.items[number], cell, seconds))
            return 0;
    }
    return number;
}

int32_t add_sequence(Assets *assets, Sheet *sheet, const char *name, Frames frames, bool loops)
{
    Image image = {.loops = loops};
    double seconds = 0;
    EACH (int32_t, frame, frames) {
        int32_t step = assets->images.items[sheet->first_image + frame].steps.first_step;
        seconds += sheet->seconds.items[frame];
        add_step(assets, &image, assets->steps.items[step].cell, seconds);
    }
    PUSH(assets->arena, assets->images, image);
    return name_asset(assets, ASSET_IMAGE, string_format(assets->arena, "%s.%s", sheet->name, name));
}

void name_in_sheet(Assets *assets, Sheet *sheet, const char *name, int32_t image)
{
    if (map_get(&sheet->images, name) == NULL)
        PUSH(assets->arena, sheet->names, name);
    map_put(assets->arena, &sheet->images, name, arena_copy(assets->arena, &image, sizeof image));
}

const int32_t *find_in_sheet(Assets *assets, Sheet *sheet, const char *name)
{
    if (string_equal(name, "all") && map_get(&sheet->images, name) == NULL && sheet->frame_count > 0) {
        Frames frames = {0};
        for (int32_t frame = 0; frame < sheet->frame_count; frame++)
            PUSH(assets->arena, frames, frame);
        name_in_sheet(assets, sheet, name, add_sequence(assets, sheet, name, frames, true));
    }
    return map_get(&sheet->images, name);
}
