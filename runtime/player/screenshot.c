#include "screenshot.h"

#include "render.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

static const char *write_png(const SDL_Surface *surface, const char *path)
{
    /* Not png_image_write_to_file, which removes the path on failure, even if it is a device. */
    FILE *file = fopen(path, "wb");
    if (file == NULL)
        return strerror(errno);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)surface->w,
                       .height = (png_uint_32)surface->h,
                       .format = PNG_FORMAT_RGBA};
    bool is_written = png_image_write_to_stdio(&image, file, 0, surface->pixels, surface->pitch, NULL) != 0;
    bool is_closed = fclose(file) == 0;
    return is_written && is_closed ? NULL : strerror(errno);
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
