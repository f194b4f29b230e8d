/* What the web player leans on: the raster, the pacer that a display drives, and the table of Unicode's rules. */
#include "driver/web_unicode.h"
#include "seeded.h"
#include "stage/pacer.h"
#include "stage/raster.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 37 };

static int32_t below(uint64_t *seed, int32_t limit)
{
    return (int32_t)(next_sample(seed) % (uint64_t)limit);
}

static uint8_t mix(int under, int over, int share)
{
    return (uint8_t)((under * (255 - share) + over * share + 127) / 255);
}

static ast_pixel shown_at(const ast_quad *quad, int32_t x, int32_t y)
{
    ast_pixel color = ast_pixel_of(quad->color);
    if (quad->bitmap == NULL)
        return color;
    int32_t column =
        (int32_t)(quad->from.x + (quad->to.x - quad->from.x) * (x - quad->left + 0.5) / (quad->right - quad->left));
    int32_t row =
        (int32_t)(quad->from.y + (quad->to.y - quad->from.y) * (y - quad->top + 0.5) / (quad->bottom - quad->top));
    ast_pixel own = quad->bitmap->pixels[row * quad->bitmap->size.x + column];
    return (ast_pixel){mix(0, own.r, color.r), mix(0, own.g, color.g), mix(0, own.b, color.b), mix(0, own.a, color.a)};
}

static ast_pixel expected_at(const ast_picture *picture, int32_t x, int32_t y)
{
    ast_pixel pixel = ast_pixel_of(picture->background | 0xFF);
    for (const ast_quad *quad = picture->quads; quad < picture->quads + picture->count; quad++) {
        if (x < quad->left || x >= quad->right || y < quad->top || y >= quad->bottom)
            continue;
        ast_pixel over = shown_at(quad, x, y);
        pixel =
            (ast_pixel){mix(pixel.r, over.r, over.a), mix(pixel.g, over.g, over.a), mix(pixel.b, over.b, over.a), 255};
    }
    return pixel;
}

static ast_color any_color(uint64_t *seed)
{
    const ast_color color = (ast_color)next_sample(seed), kinds[] = {color, color | 0xFF, color & ~0xFFU, UINT32_MAX};
    return kinds[below(seed, 4)];
}

START_TEST(each_pixel_is_blended_as_by_plain_arithmetic)
{
    uint64_t seed = 1;
    ast_pixel art[11 * 5], pixels[SIDE * SIDE], expected[SIDE * SIDE];
    ast_bitmap bitmap = {.size = {11, 5}, .pixels = art};
    ast_picture picture = {0};
    for (int round = 0; round < 300; round++) {
        for (size_t i = 0; i < COUNT_OF(art); i++)
            art[i] = ast_pixel_of(any_color(&seed));
        ast_picture_clear(&picture, (ast_ivec2){SIDE, SIDE}, any_color(&seed));
        for (int shape = 0; shape < 8; shape++) {
            double left = below(&seed, SIDE) - 5, top = below(&seed, SIDE) - 5, scale = (1 + below(&seed, 6)) / 2.0;
            ast_area area = {left, top, left + 11 * scale, top + 5 * scale};
            if (shape % 3 == 0)
                ast_paint_rectangle(&picture, area, any_color(&seed));
            else
                ast_paint_bitmap(&picture, area, &bitmap, (ast_look){any_color(&seed), shape % 2, shape > 5});
        }
        ast_raster(&picture, pixels);
        for (int32_t i = 0; i < SIDE * SIDE; i++)
            expected[i] = expected_at(&picture, i % SIDE, i / SIDE);
        ck_assert_msg(memcmp(pixels, expected, sizeof pixels) == 0, "round %d", round);
    }
    ast_picture_free(&picture);
}
END_TEST

/* Some browsers give a frame's time in whole milliseconds. */
START_TEST(a_display_drives_sixty_even_ticks_a_second)
{
    const double rate = (const double[]){24, 30, 50, 59.94, 60, 60.05, 75, 120, 144, 240}[_i];
    ast_pacer pacer = {0};
    int ticks = 0, uneven_frames = 0;
    for (int frame = 1; frame <= 60 * rate; frame++) {
        int due = (int)ast_pacer_take_for_frame(&pacer, (uint64_t)(frame * 1000 / rate) * 1000000);
        ticks += due;
        uneven_frames += frame > 1 && due != (int)(60.5 / rate);
    }
    ck_assert_msg(ticks >= 3598 && ticks <= 3600, "%d ticks", ticks);
    if (rate == 30 || (rate > 59 && rate < 61))
        ck_assert_int_le(uneven_frames, 4);
}
END_TEST

START_TEST(the_table_answers_as_the_libraries_do)
{
    static const int32_t blocks[] = {0,      0x20,   0x40,   0xA0,   0x300,  0x5D0,  0xE00,  0x1100,  0x2000, 0x2020,
                                     0x2060, 0x3000, 0x3040, 0x4E00, 0xAC00, 0xFF00, 0xFFE0, 0x1F1E0, 0x1F600};
    Arena arena = {0};
    Assets assets = {0};
    alphabet_add(&arena, &assets.alphabet, "");
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memset(assets.alphabet.bits + blocks[i] / 8, 0xFF, 4);
    assets.alphabet.highest = blocks[COUNT_OF(blocks) - 1] + 31;
    ast_unicode table = web_unicode_tabulate(&arena, &assets);
    uint64_t seed = 1;
    int differences = 0;
    for (int round = 0; round < 50000; round++) {
        int32_t text[8];
        char expected[8], actual[8];
        for (size_t i = 0; i < COUNT_OF(text); i++) {
            text[i] = below(&seed, 5) == 0 ? ' ' : blocks[below(&seed, COUNT_OF(blocks))] + below(&seed, 32);
            differences += ast_unicode_find(&table, text[i])->ink != ast_ink_of(text[i]);
        }
        ast_find_breaks(text, COUNT_OF(text), expected);
        ast_unicode_break(&table, text, COUNT_OF(text), actual);
        differences += memcmp(expected, actual, COUNT_OF(text) - 1) != 0;
    }
    ck_assert_int_eq(differences, 0);
    arena_free(&arena);
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("stage");
    tcase_set_timeout(cases, 60);
    tcase_add_test(cases, each_pixel_is_blended_as_by_plain_arithmetic);
    tcase_add_loop_test(cases, a_display_drives_sixty_even_ticks_a_second, 0, 10);
    tcase_add_test(cases, the_table_answers_as_the_libraries_do);
    Suite *suite = suite_create("stage");
    suite_add_tcase(suite, cases);
    return suite;
}
