#include "window.h"

#include "render.h"
#include "stage/fit.h"

#include <math.h>
#include <string.h>

/* How much of the desktop a new window may take. */
static const double DESKTOP_SHARE = 0.85;

bool ast_display_open(void)
{
    /* By default SDL turns off the desktop's compositor, and names the buttons of a Nintendo pad by label. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
#ifdef SDL_VIDEO_DRIVER_WAYLAND
    /* Without these there is no Wayland, and looking for it prints a misleading error. SDL_VIDEODRIVER still wins. */
    if (SDL_getenv("XDG_RUNTIME_DIR") == NULL && SDL_getenv("WAYLAND_DISPLAY") == NULL)
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm,offscreen");
#endif
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    /* With no display, SDL falls back on a driver that shows nothing. That is right only if it was asked for. */
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *wanted = SDL_getenv("SDL_VIDEODRIVER");
    bool is_unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (is_unseen && (wanted == NULL || wanted[0] == '\0')) {
        SDL_Quit();
        SDL_SetError("no X11 or Wayland server answers");
        return false;
    }
    /* Otherwise an input method may take the keys, or offer accents while one is held. */
    SDL_StopTextInput();
    return true;
}

static ast_ivec2 first_window_size(ast_ivec2 picture)
{
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0)
        return picture;
    double scale = DESKTOP_SHARE * ast_largest_scale(picture, (ast_ivec2){desktop.w, desktop.h});
    return ast_scale_size(picture, scale >= 1 ? floor(scale) : scale);
}

bool ast_window_open(ast_window *window, const char *title, ast_ivec2 picture_size)
{
    ast_ivec2 size = first_window_size(picture_size);
    *window = (ast_window){.picture_size = picture_size};
    window->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->window != NULL)
        window->renderer =
            SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC | SDL_RENDERER_TARGETTEXTURE);
    return window->renderer != NULL;
}

static void drop_texture(SDL_Texture **texture)
{
    if (*texture != NULL)
        SDL_DestroyTexture(*texture);
    *texture = NULL;
}

void ast_window_close(ast_window *window)
{
    ast_atlas_clear(&window->atlas);
    ast_notice_set(&window->notice, AST_NOTICE_NEWS, NULL);
    /* The other textures go with their renderer. */
    if (window->renderer != NULL)
        SDL_DestroyRenderer(window->renderer);
    if (window->window != NULL)
        SDL_DestroyWindow(window->window);
}

/* Directs drawing at a texture, which is made anew if it is not of this size. */
static bool aim_at(SDL_Renderer *renderer, SDL_Texture **texture, ast_ivec2 size, SDL_ScaleMode scaling)
{
    int width = 0, height = 0;
    if (*texture != NULL)
        SDL_QueryTexture(*texture, NULL, NULL, &width, &height);
    if (width != size.x || height != size.y) {
        drop_texture(texture);
        *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, size.x, size.y);
    }
    return *texture != NULL && SDL_SetTextureScaleMode(*texture, scaling) == 0 &&
           SDL_SetRenderTarget(renderer, *texture) == 0;
}

static ast_ivec2 size_in_pixels(const ast_window *window)
{
    ast_ivec2 size = {1, 1};
    SDL_GetRendererOutputSize(window->renderer, &size.x, &size.y);
    return size;
}

/* The texture to stretch over `place`, or NULL. Between whole multiples, the picture is enlarged to the next one and
 * shrunk smoothly from there: its pixels stay equal in size, and only their edges blend. */
static SDL_Texture *draw_picture(ast_window *window, const ast_picture *picture, SDL_Rect place)
{
    SDL_Renderer *renderer = window->renderer;
    if (!aim_at(renderer, &window->canvas, picture->size, SDL_ScaleModeNearest) ||
        !ast_render(renderer, &window->atlas, picture))
        return NULL;
    if (place.w % picture->size.x == 0)
        return window->canvas;
    ast_ivec2 size = ast_scale_size(picture->size, ceil((double)place.w / picture->size.x));
    if (!aim_at(renderer, &window->enlarged, size, SDL_ScaleModeLinear) ||
        SDL_RenderCopy(renderer, window->canvas, NULL, NULL) != 0)
        return NULL;
    return window->enlarged;
}

bool ast_window_show(ast_window *window, const ast_picture *picture)
{
    window->picture_size = picture->size;
    if ((SDL_GetWindowFlags(window->window) & SDL_WINDOW_MINIMIZED) != 0)
        return true;
    SDL_Renderer *renderer = window->renderer;
    ast_fit fit = ast_fit_picture(picture->size, size_in_pixels(window));
    SDL_Rect place = {fit.corner.x, fit.corner.y, fit.size.x, fit.size.y};
    SDL_Texture *texture = draw_picture(window, picture, place);
    if (texture == NULL || SDL_SetRenderTarget(renderer, NULL) != 0)
        return false;
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    if (SDL_RenderClear(renderer) != 0 || SDL_RenderCopy(renderer, texture, NULL, &place) != 0)
        return false;
    ast_notice_draw(&window->notice, renderer, size_in_pixels(window));
    SDL_RenderPresent(renderer);
    return true;
}

static bool asks_for_full_screen(const SDL_Keysym *key)
{
    bool is_enter = key->scancode == SDL_SCANCODE_RETURN || key->scancode == SDL_SCANCODE_KP_ENTER;
    return key->scancode == SDL_SCANCODE_F11 || (is_enter && (key->mod & KMOD_ALT) != 0);
}

bool ast_window_take_event(ast_window *window, const SDL_Event *event)
{
    if (event->type == SDL_RENDER_DEVICE_RESET) {
        drop_texture(&window->canvas);
        drop_texture(&window->enlarged);
        drop_texture(&window->notice.texture);
        ast_atlas_clear(&window->atlas);
        return true;
    }
    if (event->type != SDL_KEYDOWN || !asks_for_full_screen(&event->key.keysym))
        return false;
    bool is_full = (SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN) != 0;
    if (event->key.repeat == 0)
        SDL_SetWindowFullscreen(window->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    return true;
}

ast_vec2 ast_window_to_picture(const ast_window *window, ast_ivec2 place)
{
    /* On a dense display, the window's units are larger than its pixels. */
    ast_ivec2 units, pixels = size_in_pixels(window);
    SDL_GetWindowSize(window->window, &units.x, &units.y);
    ast_point point = {(place.x + 0.5) * pixels.x / units.x, (place.y + 0.5) * pixels.y / units.y};
    return ast_nearest_pixel(window->picture_size, pixels, point);
}
