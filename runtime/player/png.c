#include "host/allocate.h"
#include "stage/backend.h"

#include <png.h>

/* The compiler has decoded the same bytes, so this does not fail. */
void ast_decode_png(const ast_assets *assets, int32_t png, ast_bitmap *bitmap)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    png_image_begin_read_from_memory(&image, assets->pngs[png].bytes, assets->pngs[png].size);
    image.format = PNG_FORMAT_RGBA;
    /* Otherwise libpng takes 16 bits to mean linear light, and the picture comes out paler than in its editor. */
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    bitmap->size = (ast_ivec2){(int32_t)image.width, (int32_t)image.height};
    bitmap->pixels = ast_allocate((size_t)image.width * image.height, sizeof *bitmap->pixels);
    png_image_finish_read(&image, NULL, bitmap->pixels, 0, NULL);
}
