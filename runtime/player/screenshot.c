#include "screenshot.h"

#include "asterism_disk.h"
#include "host/allocate.h"
#include "render.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static const char *write_png(const SDL_Surface *surface, const char *path)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)surface->w,
                       .height = (png_uint_32)surface->h,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = ast_allocate(size, 1);
    bool is_encoded = png_image_write_to_memory(&image, bytes, &size, 0, surface->pixels, surface->pitch, NULL) != 0;
    const char *problem = is_encoded ? ast_write_whole(path, bytes, size) : strerror(ENOMEM);
    free(bytes);
    return problem;
}

const char *ast_save_screenshot(const ast_picture *picture, const char *path)
{
    SDL_Surface *surface = ast_render_to_surface(picture);
    if (surface == NULL)
        return SDL_GetError();
    const char *problem = write_png(surface, path);
    SDL_FreeSurface(surface);
    return problem;
}
