/* A PNG is decoded to find its faults. A native game holds the file, and the player decodes it the same way. */
#include "assets/assets.h"

#include <png.h>
#include <stdlib.h>

/* NULL on failure. */
static void *finish_reading(png_image *image)
{
    image->format = PNG_FORMAT_RGBA;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    void *pixels = malloc((size_t)image->width * image->height * 4);
    if (png_image_finish_read(image, NULL, pixels, 0, NULL))
        return pixels;
    free(pixels);
    return NULL;
}

void *png_pixels(const ast_bytes *file)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    return png_image_begin_read_from_memory(&image, file->bytes, file->size) ? finish_reading(&image) : NULL;
}

static bool check_png(const Request *request, const ast_bytes *file, ast_ivec2 *size)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file->bytes, file->size))
        return refuse(request, "is not a PNG that can be read: %s", image.message);
    if (image.width > LIMIT_PNG_SIDE || image.height > LIMIT_PNG_SIDE) {
        png_image_free(&image);
        return refuse(request, "is %u by %u, and a PNG's side may be at most %d", image.width, image.height,
                      LIMIT_PNG_SIDE);
    }
    *size = (ast_ivec2){(int32_t)image.width, (int32_t)image.height};
    void *pixels = finish_reading(&image);
    bool is_whole = pixels != NULL;
    free(pixels);
    return is_whole || refuse(request, "is damaged: %s", image.message);
}

int32_t add_png(const Request *request)
{
    Assets *assets = request->assets;
    const int32_t *known = map_get(&assets->png_numbers, request->path);
    if (known != NULL)
        return *known;
    const ast_bytes *file = read_asset(request);
    ast_ivec2 size = {0, 0};
    if (file == NULL || !check_png(request, file, &size))
        return -1;
    int32_t number = (int32_t)assets->pngs.count;
    PUSH(assets->arena, assets->pngs, *file);
    PUSH(assets->arena, assets->png_sizes, size);
    map_put(assets->arena, &assets->png_numbers, request->path, arena_copy(assets->arena, &number, sizeof number));
    return number;
}
