/* A sheet: an export in JSON beside a fixed picture, or a picture that is cut into a grid. */
#include "assets/assets.h"
#include "fuzzer.h"
#include "messages.h"

#include <png.h>

enum { PICTURE_SIDE = 256 };

static void write_picture(void)
{
    static bool is_written;
    static const uint8_t pixels[PICTURE_SIDE * PICTURE_SIDE];
    png_image image = {.version = PNG_IMAGE_VERSION, .width = PICTURE_SIDE, .height = PICTURE_SIDE};
    if (!is_written)
        is_written = png_image_write_to_file(&image, write_scratch_file("input.png", "", 0), 0, pixels, 0, NULL) != 0;
    require(is_written, "the picture can be written");
}

static void require_cell_inside(const Assets *assets, ast_cell cell)
{
    require(cell.png >= 0 && (size_t)cell.png < assets->pngs.count, "a cell names a picture");
    ast_ivec2 picture = assets->png_sizes.items[cell.png];
    ast_ivec2 size = cell.is_turned ? (ast_ivec2){cell.size.y, cell.size.x} : cell.size;
    require(cell.corner.x >= 0 && cell.corner.y >= 0 && size.x >= 0 && size.y >= 0 &&
                cell.corner.x + size.x <= picture.x && cell.corner.y + size.y <= picture.y,
            "a cell lies inside its picture");
}

static void require_steps_in_order(const Assets *assets, const Image *image)
{
    require(image->steps.step_count > 0 &&
                (size_t)image->steps.first_step + (size_t)image->steps.step_count <= assets->steps.count,
            "an image has steps");
    int32_t end = 0;
    for (int32_t at = 0; at < image->steps.step_count; at++) {
        ast_step step = assets->steps.items[image->steps.first_step + at];
        require(step.cell >= 0 && (size_t)step.cell < assets->cells.count, "a step names a cell");
        require(step.end > end, "each step lasts a tick or more");
        end = step.end;
    }
    require(end == image->duration, "an image lasts as long as its steps");
}

/* The player trusts all of this. */
static void require_usable(Assets *assets, Sheet *sheet)
{
    (void)find_in_sheet(assets, sheet, "all");
    EACH (const char *, name, sheet->names)
        require((size_t)*find_in_sheet(assets, sheet, name) < assets->images.count, "a name leads to an image");
    EACH (ast_cell, cell, assets->cells)
        require_cell_inside(assets, cell);
    for (size_t at = 1; at < assets->images.count; at++)
        require_steps_in_order(assets, &assets->images.items[at]);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    write_picture();
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Request request = {.assets = assets_new(&arena, &diagnostics),
                       .path = string_format(&arena, "%s", write_scratch_file("input.json", bytes, size))};
    Grid grid = {{1 + (int32_t)(size % 4), 2}, (int32_t)(size / 4 % 2), (int32_t)(size / 8 % 2)};
    int32_t number = size > 0 && bytes[0] == 0x89 ? load_grid(&request, grid, 0.1) : load_export(&request, 0.1);
    require_sound_messages(&diagnostics, number != 0);
    if (number != 0)
        require_usable(request.assets, request.assets->sheets.items[number]);
    arena_free(&arena);
    return 0;
}
