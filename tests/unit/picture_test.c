#include "player/render.h"
#include "seeded.h"
#include "stage/font.h"
#include "suite.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { SIDE = 48 };

static const ast_color WHITE = 0xFFFFFFFF;
static ast_picture picture;
static int coats[SIDE][SIDE];

static void clear(void)
{
    ast_picture_clear(&picture, (ast_ivec2){SIDE, SIDE}, 0x000000FF);
}

/* Counts how often each pixel is painted, and returns the total. */
static int count_coats(void)
{
    int total = 0;
    memset(coats, 0, sizeof coats);
    for (size_t i = 0; i < picture.count; i++) {
        ast_quad quad = picture.quads[i];
        if (quad.left < 0 || quad.top < 0 || quad.left >= quad.right || quad.top >= quad.bottom || quad.right > SIDE ||
            quad.bottom > SIDE)
            ck_abort_msg("quad %d %d %d %d is empty or outside", quad.left, quad.top, quad.right, quad.bottom);
        for (int y = quad.top; y < quad.bottom; y++) {
            for (int x = quad.left; x < quad.right; x++, total++)
                coats[y][x]++;
        }
    }
    return total;
}

/* `rows` shows the top left corner, with a space after each row. Nothing else is painted, and nothing twice. */
static void expect_pixels(const char *rows)
{
    int unseen = count_coats();
    size_t stride = strcspn(rows, " ") + 1;
    char actual[SIDE * SIDE] = "";
    for (size_t i = 0; rows[i] != '\0'; i++) {
        int count = coats[i / stride][i % stride];
        actual[i] = (char)(rows[i] == ' ' ? ' ' : ".#2"[count < 2 ? count : 2]);
        unseen -= actual[i] == '#';
    }
    ck_assert_str_eq(actual, rows);
    ck_assert_int_eq(unseen, 0);
    clear();
}

START_TEST(boxes_snap_to_pixels_and_are_clipped)
{
    ast_paint_rectangle(&picture, (ast_area){0.6, -5, 3.4, 1.5}, WHITE);
    expect_pixels(".##. .##. ....");
    ast_paint_outline(&picture, (ast_area){0, 0, 4, 4}, 1, WHITE);
    expect_pixels("#### #..# #..# ####");
    ast_paint_outline(&picture, (ast_area){0, 0, 3, 3}, 2, WHITE);
    expect_pixels("### ### ###");
    ast_paint_rectangle(&picture, (ast_area){3, 0, 1, 2}, WHITE);
    expect_pixels("....");
}
END_TEST

START_TEST(a_circle_keeps_its_shape_as_it_moves)
{
    ast_paint_circle(&picture, (ast_point){2.1 + 0.2 * _i, 2.9 - 0.2 * _i}, 2.5, WHITE);
    expect_pixels(".###. ##### ##### ##### .###.");
}
END_TEST

START_TEST(lines_cover_what_a_box_would)
{
    ast_paint_line(&picture, (ast_point){0, 1}, (ast_point){4, 1}, 1, WHITE);
    expect_pixels("..... ####. .....");
    ast_paint_line(&picture, (ast_point){2, 3}, (ast_point){2, 0}, 2, WHITE);
    ck_assert_uint_eq(picture.count, 1);
    expect_pixels(".##. .##. .##. ....");
    ast_paint_line(&picture, (ast_point){0, 0}, (ast_point){3, 3}, 1, WHITE);
    expect_pixels("#.. .#. ..#");
}
END_TEST

START_TEST(a_thin_line_has_one_pixel_for_each_step)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        double ends[4];
        for (int j = 0; j < 4; j++)
            ends[j] = floor(sample_between(&seed, 1, SIDE - 1));
        clear();
        ast_paint_line(&picture, (ast_point){ends[0], ends[1]}, (ast_point){ends[2], ends[3]}, 1, WHITE);
        if (count_coats() != fmax(fabs(ends[2] - ends[0]), fabs(ends[3] - ends[1])))
            ck_abort_msg("%g %g to %g %g has %d pixels", ends[0], ends[1], ends[2], ends[3], count_coats());
    }
}
END_TEST

static double any_number(uint64_t *seed)
{
    const double odd[] = {0, -1, FLT_MAX, -FLT_MAX, FLT_MIN, 1e9, INFINITY, -INFINITY, NAN};
    uint32_t choice = next_sample(seed) % 40;
    return choice < sizeof odd / sizeof *odd ? odd[choice] : sample_between(seed, -20, SIDE + 20);
}

static void paint_any(uint64_t *seed, int which, ast_color color)
{
    double n[5];
    for (int i = 0; i < 5; i++)
        n[i] = any_number(seed);
    if (which == 0)
        ast_paint_outline(&picture, (ast_area){n[0], n[1], n[2], n[3]}, n[4] / 4, color);
    else if (which == 1)
        ast_paint_circle(&picture, (ast_point){n[0], n[1]}, n[2], color);
    else if (which == 2)
        ast_paint_line(&picture, (ast_point){n[0], n[1]}, (ast_point){n[2], n[3]}, n[4] / 8, color);
    else
        ast_paint_text(&picture, (ast_point){n[0], n[1]}, "Ag 猫\n♥",
                       (ast_text_style){n[2], color, AST_ALIGN_CENTER, n[3], NULL, 0});
}

START_TEST(any_numbers_paint_inside_the_picture_and_no_pixel_twice)
{
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        clear();
        paint_any(&seed, i % 4, WHITE);
        count_coats();
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            if (coats[pixel / SIDE][pixel % SIDE] > 1)
                ck_abort_msg("sample %d paints a pixel twice", i);
        }
    }
}
END_TEST

START_TEST(text_is_aligned_line_by_line)
{
    ast_text_style style = {AST_FONT_SIZE, WHITE, AST_ALIGN_RIGHT, 0, NULL, 0};
    ast_paint_text(&picture, (ast_point){3, 0}, "''\n'", style);
    expect_pixels("#.# #.# ... ... ... ... ... ... ... ... ..# ..#");
    style = (ast_text_style){2 * AST_FONT_SIZE, WHITE, AST_ALIGN_CENTER, 0, NULL, 0};
    ast_paint_text(&picture, (ast_point){4, 0}, "''", style);
    expect_pixels(".##..##. .##..##. .##..##. .##..##.");
}
END_TEST

START_TEST(text_wraps_between_words_or_else_inside_one)
{
    ast_text_style style = {AST_FONT_SIZE, WHITE, AST_ALIGN_LEFT, 7, NULL, 0};
    ast_paint_text(&picture, (ast_point){0, 0}, "' ''", style);
    expect_pixels("#.. #.. ... ... ... ... ... ... ... ... #.# #.#");
    style.wrap_width = 3;
    ast_paint_text(&picture, (ast_point){0, 0}, "'''", style);
    expect_pixels("#.# #.# ... ... ... ... ... ... ... ... #.. #..");
}
END_TEST

START_TEST(each_character_shows_its_glyph_or_a_box)
{
    const char *const glyphs[][2] = {
#define AST_GLYPH(character, dots) {character, dots},
#include "stage/glyphs.def"
#undef AST_GLYPH
        {"猫", "##### #...# #...# #...# #...# #...# #####"},
    };
    for (size_t i = 0; i < sizeof glyphs / sizeof *glyphs; i++) {
        ast_paint_text(&picture, (ast_point){0, 0}, glyphs[i][0], (ast_text_style){.size = 1, .color = WHITE});
        expect_pixels(glyphs[i][1]);
    }
}
END_TEST

START_TEST(the_renderer_draws_every_batch_in_order)
{
    uint64_t seed = 3;
    ast_color expected[SIDE][SIDE] = {{0}};
    ast_paint_rectangle(&picture, (ast_area){0, 0, SIDE, SIDE}, WHITE);
    for (int i = 0; picture.count < 3000; i++)
        paint_any(&seed, i % 4, next_sample(&seed) | 0xFFU);
    for (size_t i = 0; i < picture.count; i++) {
        for (int y = picture.quads[i].top; y < picture.quads[i].bottom; y++) {
            for (int x = picture.quads[i].left; x < picture.quads[i].right; x++)
                expected[y][x] = SDL_SwapBE32(picture.quads[i].color);
        }
    }
    SDL_Surface *surface = ast_render_to_surface(&picture);
    ck_assert_ptr_nonnull(surface);
    ck_assert(memcmp(surface->pixels, expected, sizeof expected) == 0);
    SDL_FreeSurface(surface);
}
END_TEST

START_TEST(translucent_colors_blend_into_an_opaque_picture)
{
    picture.background = 0x0000FF00;
    ast_paint_rectangle(&picture, (ast_area){0, 0, 1, 1}, 0xFF000033);
    SDL_Surface *surface = ast_render_to_surface(&picture);
    ck_assert_ptr_nonnull(surface);
    ck_assert_mem_eq(surface->pixels, "\x33\x00\xCC\xFF\x00\x00\xFF\xFF", 8);
    SDL_FreeSurface(surface);
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("picture");
    tcase_add_checked_fixture(cases, clear, NULL);
    tcase_add_test(cases, boxes_snap_to_pixels_and_are_clipped);
    tcase_add_loop_test(cases, a_circle_keeps_its_shape_as_it_moves, 0, 5);
    tcase_add_test(cases, lines_cover_what_a_box_would);
    tcase_add_test(cases, a_thin_line_has_one_pixel_for_each_step);
    tcase_add_test(cases, any_numbers_paint_inside_the_picture_and_no_pixel_twice);
    tcase_add_test(cases, text_is_aligned_line_by_line);
    tcase_add_test(cases, text_wraps_between_words_or_else_inside_one);
    tcase_add_test(cases, each_character_shows_its_glyph_or_a_box);
    tcase_add_test(cases, the_renderer_draws_every_batch_in_order);
    tcase_add_test(cases, translucent_colors_blend_into_an_opaque_picture);
    Suite *suite = suite_create("picture");
    suite_add_tcase(suite, cases);
    return suite;
}
