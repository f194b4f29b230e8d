#include "asterism_trig.h"
#include "seeded.h"
#include "suite.h"

#include <float.h>
#include <math.h>

/* Check's assertions are slow, so they are reached only on failure. */
static void expect_near(float actual, double exact, float y, float x)
{
    float magnitude = fabsf((float)exact);
    double last_place = nextafterf(magnitude, INFINITY) - magnitude;
    bool is_near = fabs(actual - exact) <= 0.51 * last_place && !signbit(actual) == !signbit(exact);
    if (isnan(exact) ? ast_float_bits(actual) != AST_TRIG_NAN : !is_near)
        ck_abort_msg("%a is not %a, for %a and %a", actual, exact, y, x);
}

static void expect_like_libc(float y, float x)
{
    double wide_y = y, wide_x = x;
    expect_near(ast_sin(x), sin(wide_x), 0, x);
    expect_near(ast_cos(x), cos(wide_x), 0, x);
    expect_near(ast_atan2(y, x), atan2(wide_y, wide_x), y, x);
}

START_TEST(floats_of_every_size_are_within_half_a_place)
{
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        float y = ast_bits_float(next_sample(&seed));
        expect_like_libc(y, ast_bits_float(next_sample(&seed)));
        y = (float)sample_between(&seed, -10, 10);
        expect_like_libc(y, (float)sample_between(&seed, -10, 10));
    }
}
END_TEST

START_TEST(angles_next_to_quarter_turns_keep_their_precision)
{
    for (int quarters = 1; quarters < 1000000; quarters += 7)
        expect_like_libc(1, (float)(quarters * M_PI_2));
    expect_like_libc(1, 0x1.f37c8ap+95F); /* within 2e-9 of one */
}
END_TEST

START_TEST(zeros_infinities_and_nan_are_defined)
{
    const float edges[] = {0, 0x1p-149F, FLT_MIN, 1, 0x1.fffffep+19F, 0x1p+20F, FLT_MAX, INFINITY, NAN};
    const size_t count = sizeof edges / sizeof *edges;
    for (size_t i = 0; i < count * count; i++) {
        float y = edges[i / count], x = edges[i % count];
        expect_like_libc(y, x);
        expect_like_libc(-y, x);
        expect_like_libc(y, -x);
        expect_like_libc(-y, -x);
    }
}
END_TEST

/* Replays and hashes depend on these bits, so even a more exact result is a change of format. */
START_TEST(results_do_not_change)
{
    uint64_t seed = 2;
    uint32_t hash = 0;
    for (int i = 0; i < 200000; i++) {
        float y = (float)sample_between(&seed, -100, 100), x = (float)sample_between(&seed, -100, 100);
        const float results[] = {ast_sin(x), ast_cos(x), ast_atan2(y, x), ast_sin(ast_bits_float(next_sample(&seed)))};
        for (int j = 0; j < 4; j++)
            hash = hash * 31 + ast_float_bits(results[j]);
    }
    ck_assert_uint_eq(hash, 4081624828U);
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("trig");
    tcase_add_test(cases, floats_of_every_size_are_within_half_a_place);
    tcase_add_test(cases, angles_next_to_quarter_turns_keep_their_precision);
    tcase_add_test(cases, zeros_infinities_and_nan_are_defined);
    tcase_add_test(cases, results_do_not_change);
    Suite *suite = suite_create("trig");
    suite_add_tcase(suite, cases);
    return suite;
}
