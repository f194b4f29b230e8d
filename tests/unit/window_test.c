#include "player/window.h"
#include "stage/fit.h"
#include "suite.h"

#include <stdlib.h>

static ast_window window;

static void open_window(void)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    ck_assert(ast_display_open());
    ck_assert(ast_window_open(&window, "test", (ast_ivec2){100, 50}));
}

static void close_window(void)
{
    ast_window_close(&window);
    SDL_Quit();
}

static void resize(int width, int height)
{
    SDL_SetWindowSize(window.window, width, height);
    SDL_PumpEvents();
}

static void expect_fit(ast_ivec2 area, SDL_Rect expected)
{
    ast_fit found = ast_fit_picture((ast_ivec2){256, 128}, area);
    SDL_Rect fit = {found.corner.x, found.corner.y, found.size.x, found.size.y};
    ck_assert_msg(SDL_RectEquals(&fit, &expected), "%d %d %d %d", fit.x, fit.y, fit.w, fit.h);
}

START_TEST(a_picture_is_scaled_by_whole_numbers_unless_that_wastes_the_window)
{
    expect_fit((ast_ivec2){1920, 1080}, (SDL_Rect){64, 92, 1792, 896});
    expect_fit((ast_ivec2){512, 1000}, (SDL_Rect){0, 372, 512, 256});
    expect_fit((ast_ivec2){500, 500}, (SDL_Rect){0, 125, 500, 250});
    expect_fit((ast_ivec2){128, 128}, (SDL_Rect){0, 32, 128, 64});
    expect_fit((ast_ivec2){1, 1}, (SDL_Rect){0, 0, 1, 1});
}
END_TEST

static void expect_pointer(ast_ivec2 place, float x, float y)
{
    ast_vec2 pointer = ast_window_to_picture(&window, place);
    ck_assert_msg(pointer.x == x && pointer.y == y, "%g %g", pointer.x, pointer.y);
}

START_TEST(the_pointer_is_a_pixel_of_the_picture)
{
    resize(300, 350);
    expect_pointer((ast_ivec2){2, 102}, 0, 0);
    expect_pointer((ast_ivec2){3, 130}, 1, 10);
    expect_pointer((ast_ivec2){-40, 0}, 0, 0);
    expect_pointer((ast_ivec2){299, 349}, 99, 49);
}
END_TEST

static uint32_t shown_at(int x, int y)
{
    uint32_t pixel = 0;
    SDL_RenderReadPixels(window.renderer, &(SDL_Rect){x, y, 1, 1}, SDL_PIXELFORMAT_RGB888, &pixel, sizeof pixel);
    return pixel & 0xFFFFFFU;
}

START_TEST(edges_stay_sharp_between_black_bars)
{
    const int widths[] = {300, 280};
    int width = widths[_i], top = (350 - width / 2) / 2;
    ast_picture picture = {0};
    ast_picture_clear(&picture, (ast_ivec2){100, 50}, 0x0000FFFF);
    ast_paint_rectangle(&picture, (ast_area){50, 0, 100, 50}, 0xFF0000FF);
    resize(width, 350);
    ck_assert(ast_window_show(&window, &picture));
    const uint32_t shown[] = {shown_at(0, top - 1), shown_at(0, top), shown_at(width / 2 - 2, top),
                              shown_at(width / 2 + 1, top)};
    const uint32_t expected[] = {0, 0x0000FF, 0x0000FF, 0xFF0000};
    ck_assert_mem_eq(shown, expected, sizeof shown);
    ast_picture_free(&picture);
}
END_TEST

static bool takes_key(SDL_Scancode key, Uint16 modifiers)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = key, .mod = modifiers}}};
    return ast_window_take_event(&window, &event);
}

static bool is_full_screen(void)
{
    return (SDL_GetWindowFlags(window.window) & SDL_WINDOW_FULLSCREEN) != 0;
}

START_TEST(f11_and_alt_enter_switch_full_screen)
{
    ck_assert(!takes_key(SDL_SCANCODE_RETURN, 0) && !is_full_screen());
    ck_assert(takes_key(SDL_SCANCODE_F11, 0) && is_full_screen());
    ck_assert(takes_key(SDL_SCANCODE_RETURN, KMOD_LALT) && !is_full_screen());
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("window");
    tcase_add_checked_fixture(cases, open_window, close_window);
    tcase_add_test(cases, a_picture_is_scaled_by_whole_numbers_unless_that_wastes_the_window);
    tcase_add_test(cases, the_pointer_is_a_pixel_of_the_picture);
    tcase_add_loop_test(cases, edges_stay_sharp_between_black_bars, 0, 2);
    tcase_add_test(cases, f11_and_alt_enter_switch_full_screen);
    Suite *suite = suite_create("window");
    suite_add_tcase(suite, cases);
    return suite;
}
