#include "asterism_text.h"
#include "seeded.h"
#include "suite.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static char buffer[128];

static ast_writer fresh_writer(void)
{
    return ast_write_to(buffer, sizeof buffer - 1);
}

static const char *float_text(float value)
{
    ast_writer writer = fresh_writer();
    ast_write_float(&writer, value);
    return buffer;
}

static bool is_text(ast_view view, const char *expected)
{
    return ast_view_equal(view, ast_view_of(expected)) && view.length == ast_view_of(expected).length;
}

START_TEST(text_is_counted_and_indexed_in_code_points)
{
    ast_view text = ast_view_of("aé猫😀z");
    const char *const expected[] = {"", "a", "é", "猫", "😀", "z", ""};
    ck_assert_int_eq(text.size, 11);
    ck_assert_int_eq(text.length, 5);
    for (int32_t i = -1; i <= 5; i++)
        ck_assert(is_text(ast_view_at(text, i), expected[i + 1]));
    ck_assert(is_text(ast_view_at(ast_view_of("abc"), 2), "c"));
    ck_assert(!ast_view_equal(ast_view_of("ab"), ast_view_of("ac")));
    ck_assert(!ast_view_equal(ast_view_of("ab"), ast_view_of("abc")));
}
END_TEST

START_TEST(cells_are_characters_with_their_places)
{
    ast_writer writer = fresh_writer();
    for (ast_text_cells cells = ast_text_cells_begin(ast_view_of("\né #\r\n\nx\n")); ast_text_cells_next(&cells);) {
        ast_write_view(&writer, cells.character);
        ast_write_int(&writer, cells.x);
        ast_write_int(&writer, cells.y);
    }
    ck_assert_str_eq(buffer, "é01 11#21x03");
    ast_text_cells none = ast_text_cells_begin(ast_view_of(""));
    ck_assert(!ast_text_cells_next(&none));
}
END_TEST

START_TEST(a_full_writer_stops_at_a_whole_code_point)
{
    const char *const expected[] = {"", "a", "a", "aé", "aé", "aé", "aé猫", "aé猫z"};
    char *bytes = malloc((size_t)_i + 1);
    ast_writer writer = ast_write_to(bytes, _i);
    ast_write_chars(&writer, "aé猫");
    ast_write_chars(&writer, "z");
    ck_assert_str_eq(bytes, expected[_i]);
    ck_assert(is_text(ast_make_view(bytes, writer.size, writer.length), expected[_i]));
    ck_assert(writer.overflowed == (_i < 7));
    free(bytes);
}
END_TEST

START_TEST(ints_bools_and_colors_are_written)
{
    ast_writer writer = fresh_writer();
    ast_write_int(&writer, INT64_MIN);
    ast_write_bool(&writer, true);
    ast_write_int(&writer, 0);
    ast_write_color(&writer, 0xFF8800FF);
    ast_write_color(&writer, 0x0102AB80);
    ast_write_bool(&writer, false);
    ast_write_int(&writer, INT64_MAX);
    ck_assert_str_eq(buffer, "-9223372036854775808true0#ff8800#0102ab80false9223372036854775807");
}
END_TEST

START_TEST(floats_have_one_notation)
{
    const struct {
        float value;
        const char *text;
    } examples[] = {
        {2, "2"},
        {0.1F, "0.1"},
        {-0.0F, "0"},
        {-123.456F, "-123.456"},
        {1500, "1500"},
        {1e-6F, "0.000001"},
        {9.5e-7F, "9.5e-7"},
        {1e20F, "100000000000000000000"},
        {1e21F, "1e21"},
        {FLT_MAX, "3.4028235e38"},
        {0x1p-149F, "1e-45"},
        {-NAN, "nan"},
        {INFINITY, "inf"},
        {-INFINITY, "-inf"},
    };
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++)
        ck_assert_str_eq(float_text(examples[i].value), examples[i].text);
}
END_TEST

/* Ours reads back; libc's does not with a digit fewer; and if libc's does with as many, it is the same number. */
static void expect_shortest(float value)
{
    if (!isfinite(value) || value == 0)
        return;
    const char *ours = float_text(value);
    int count = ast_shortest_decimal(value).count;
    char shorter[32] = "0", as_long[32];
    if (count > 1)
        (void)snprintf(shorter, sizeof shorter, "%.*e", count - 2, value);
    (void)snprintf(as_long, sizeof as_long, "%.*e", count - 1, value);
    bool is_nearest = strtof(as_long, NULL) != value || strtod(as_long, NULL) == strtod(ours, NULL);
    if (strtof(ours, NULL) != value || strtof(shorter, NULL) == value || !is_nearest)
        ck_abort_msg("%a was written as %s", value, ours);
}

START_TEST(floats_are_the_shortest_that_read_back)
{
    uint64_t seed = 1;
    for (int i = 0; i < 50000; i++) {
        expect_shortest(ast_bits_float(next_sample(&seed)));
        expect_shortest((float)i / 8);
    }
    for (uint32_t exponent = 0; exponent < 256; exponent++) {
        for (uint32_t step = 0; step < 5; step++)
            expect_shortest(ast_bits_float((exponent << 23) + step - 2));
    }
    for (int power = -45; power <= 38; power++)
        expect_shortest((float)pow(10, power));
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("text");
    tcase_add_test(cases, text_is_counted_and_indexed_in_code_points);
    tcase_add_test(cases, cells_are_characters_with_their_places);
    tcase_add_loop_test(cases, a_full_writer_stops_at_a_whole_code_point, 0, 8);
    tcase_add_test(cases, ints_bools_and_colors_are_written);
    tcase_add_test(cases, floats_have_one_notation);
    tcase_add_test(cases, floats_are_the_shortest_that_read_back);
    Suite *suite = suite_create("text");
    suite_add_tcase(suite, cases);
    return suite;
}
