#include "asterism_lane_math.h"
#include "seeded.h"
#include "suite.h"

#include <math.h>
#include <string.h>

enum { SAMPLES = 200000 };

/* Check's assertions are slow, so they are reached only on failure. */
#define EXPECT(condition, a, b)                                                                                        \
    do {                                                                                                               \
        if (!(condition))                                                                                              \
            ck_abort_msg("%s fails for %.10g and %.10g", #condition, (double)(a), (double)(b));                        \
    } while (0)

/* Of every size, and often next to a power of two or to the square root of the largest int. */
static int32_t sample_int(uint64_t *seed)
{
    uint32_t shape = next_sample(seed);
    uint32_t edge = shape % 8 == 0 ? 46341U : 1U << (shape >> 8 & 31U);
    uint32_t bits = shape % 2 == 0 ? edge + next_sample(seed) % 5 - 2 : next_sample(seed) >> (shape >> 8 & 31U);
    return (int32_t)((shape & 0x10000U) != 0 ? 0U - bits : bits);
}

/* Any bits at all, or a neighbour of a whole number or a half. */
static float sample_float(uint64_t *seed)
{
    static const float special[] = {0.0F, -0.0F, INFINITY, -INFINITY, NAN, 2147483648.0F, -2147483648.0F};
    uint32_t shape = next_sample(seed) % 8;
    if (shape == 0)
        return special[next_sample(seed) % (sizeof special / sizeof *special)];
    if (shape < 3)
        return ast_bits_float(next_sample(seed));
    float half = (float)sample_int(seed) / (shape < 6 ? 2.0F : 1.0F);
    return ast_bits_float(ast_float_bits(half) + next_sample(seed) % 3 - 1);
}

static bool fits(double exact)
{
    return exact >= AST_INT_MIN && exact <= AST_INT_MAX;
}

/* The exact result with no fault, or else a fault and the harmless 0. Clears the fault. */
static bool is_exact(ast_fault *fault, int32_t result, double exact)
{
    bool has_failed = fault->size != 0;
    fault->size = 0;
    return fits(exact) ? !has_failed && result == exact : has_failed && result == 0;
}

static int32_t last_lane(ast_ints values)
{
    return AST_LANE(values, AST_LANES - 1);
}

static bool lanes_are_exact(ast_ints results, ast_ints failures, double exact)
{
    return fits(exact) ? last_lane(failures) == 0 && last_lane(results) == exact : last_lane(failures) == -1;
}

START_TEST(sums_and_products_are_exact_or_fault)
{
    uint64_t seed = 1;
    ast_fault fault = {0};
    for (int i = 0; i < SAMPLES; i++) {
        int32_t a = sample_int(&seed), b = sample_int(&seed);
        double sum = (double)a + b, difference = (double)a - b, product = (double)a * b;
        EXPECT(is_exact(&fault, ast_add(&fault, a, b, ""), sum), a, b);
        EXPECT(is_exact(&fault, ast_subtract(&fault, a, b, ""), difference), a, b);
        EXPECT(is_exact(&fault, ast_multiply(&fault, a, b, ""), product), a, b);
        EXPECT(is_exact(&fault, ast_abs(&fault, a, ""), fabs((double)a)), a, 0);
    }
}
END_TEST

START_TEST(overflow_is_found_without_the_compilers_help)
{
    uint64_t seed = 2;
    for (int i = 0; i < SAMPLES; i++) {
        int32_t a = sample_int(&seed), b = sample_int(&seed);
        EXPECT(ast_add_fails(a, b) == !fits((double)a + b), a, b);
        EXPECT(ast_subtract_fails(a, b) == !fits((double)a - b), a, b);
        EXPECT(ast_multiply_fails(a, b) == !fits((double)a * b), a, b);
    }
}
END_TEST

START_TEST(sums_and_products_in_lanes_are_exact_or_flagged)
{
    uint64_t seed = 3;
    for (int i = 0; i < SAMPLES; i++) {
        int32_t a = sample_int(&seed), b = sample_int(&seed);
        ast_ints x = ast_ints_of(a), y = ast_ints_of(b);
        EXPECT(lanes_are_exact(ast_ints_add(x, y), ast_ints_add_fail(x, y), (double)a + b), a, b);
        EXPECT(lanes_are_exact(ast_ints_subtract(x, y), ast_ints_subtract_fail(x, y), (double)a - b), a, b);
        EXPECT(lanes_are_exact(ast_ints_multiply(x, y), ast_ints_multiply_fail(x, y), (double)a * b), a, b);
        EXPECT(lanes_are_exact(ast_ints_abs(x), ast_ints_abs_fail(x), fabs((double)a)), a, 0);
    }
}
END_TEST

/* A quotient of two ints is never so near a whole number that a double rounds it to one. */
START_TEST(division_rounds_down)
{
    uint64_t seed = 4;
    ast_fault fault = {0};
    for (int i = 0; i < SAMPLES; i++) {
        int32_t a = sample_int(&seed), b = sample_int(&seed);
        double quotient = b != 0 ? floor((double)a / b) : NAN;
        EXPECT(is_exact(&fault, ast_div(&fault, a, b, ""), quotient), a, b);
        EXPECT(is_exact(&fault, ast_modulo(&fault, a, b, ""), a - quotient * b), a, b);
        EXPECT(b <= 0 || last_lane(ast_ints_div(ast_ints_of(a), b)) == quotient, a, b);
        EXPECT(b <= 0 || last_lane(ast_ints_modulo(ast_ints_of(a), b)) == a - quotient * b, a, b);
    }
}
END_TEST

START_TEST(roundings_are_exact_or_fault)
{
    uint64_t seed = 5;
    ast_fault fault = {0};
    for (int i = 0; i < SAMPLES; i++) {
        float a = sample_float(&seed);
        ast_floats x = ast_floats_of(a);
        EXPECT(is_exact(&fault, ast_floor(&fault, a, ""), floorf(a)), a, 0);
        EXPECT(is_exact(&fault, ast_ceil(&fault, a, ""), ceilf(a)), a, 0);
        EXPECT(is_exact(&fault, ast_round(&fault, a, ""), roundf(a)), a, 0);
        EXPECT(lanes_are_exact(ast_floats_floor(x), ast_floats_floor_fail(x), floorf(a)), a, 0);
        EXPECT(lanes_are_exact(ast_floats_ceil(x), ast_floats_ceil_fail(x), ceilf(a)), a, 0);
        EXPECT(lanes_are_exact(ast_floats_round(x), ast_floats_round_fail(x), roundf(a)), a, 0);
    }
}
END_TEST

START_TEST(an_index_is_always_in_range)
{
    uint64_t seed = 6;
    ast_fault fault = {0};
    for (int i = 0; i < SAMPLES; i++) {
        int32_t index = sample_int(&seed), length = (sample_int(&seed) & AST_INT_MAX) | 1;
        bool is_inside = index >= 0 && index < length;
        EXPECT(is_exact(&fault, ast_index(&fault, index, length, ""), is_inside ? (double)index : NAN), index, length);
        EXPECT(ast_index_wrapped(index, length) == (is_inside ? index : 0), index, length);
    }
}
END_TEST

START_TEST(a_floats_remainder_is_exact_and_below_the_divisor)
{
    uint64_t seed = 7;
    for (int i = 0; i < SAMPLES; i++) {
        float a = sample_float(&seed), b = sample_float(&seed);
        if (!isfinite(b) || !(fabs((double)a / b) < 0x1p29))
            continue;
        float rest = fmodf(a, b);
        rest = rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
        EXPECT(ast_modulo_float(a, b) == (rest == b ? 0 : rest), a, b);
    }
    ck_assert(isnan(ast_modulo_float(1, 0)) && isnan(ast_modulo_float(INFINITY, 1)));
}
END_TEST

START_TEST(ranks_sort_as_floats_do_with_nan_last)
{
    uint64_t seed = 8;
    for (int i = 0; i < SAMPLES; i++) {
        float a = sample_float(&seed), b = sample_float(&seed);
        EXPECT((ast_rank(a) < ast_rank(b)) == (a < b || (!isnan(a) && isnan(b))), a, b);
        EXPECT(last_lane(ast_floats_rank(ast_floats_of(a))) == ast_rank(a), a, 0);
    }
}
END_TEST

/* Small whole numbers, so that ints give the exact answer and edges often meet. */
START_TEST(edges_do_not_overlap_and_a_radius_is_included)
{
    uint64_t seed = 9;
    for (int i = 0; i < SAMPLES; i++) {
        int whole[5];
        float at[5];
        for (int part = 0; part < 5; part++) {
            whole[part] = (int)(next_sample(&seed) % 9) - 2;
            at[part] = (float)whole[part];
        }
        int shared = ast_min_int(whole[0] + whole[1], whole[2] + whole[3]) - ast_max_int(whole[0], whole[2]);
        int across = whole[0] - whole[2], down = whole[1] - whole[3];
        bool is_within = whole[4] >= 0 && across * across + down * down <= whole[4] * whole[4];
        EXPECT(ast_overlap(at[0], at[1], at[2], at[3]) == (shared > 0), at[0], at[2]);
        EXPECT(ast_within2(at[0], at[1], at[2], at[3], at[4]) == is_within, across, down);
        EXPECT(ast_within3(7, at[0], at[1], 7, at[2], at[3], at[4]) == is_within, across, down);
    }
}
END_TEST

START_TEST(the_first_fault_is_the_one_reported)
{
    ast_fault fault = {0};
    ast_div(&fault, 1, 0, "first");
    ast_add(&fault, AST_INT_MAX, 1, "second");
    ck_assert_int_eq(fault.size, (int)strlen("first: " AST_DIVIDES_BY_ZERO));
    ck_assert_mem_eq(fault.message, "first: " AST_DIVIDES_BY_ZERO, (size_t)fault.size);
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("number");
    tcase_set_timeout(cases, 60);
    tcase_add_test(cases, sums_and_products_are_exact_or_fault);
    tcase_add_test(cases, overflow_is_found_without_the_compilers_help);
    tcase_add_test(cases, sums_and_products_in_lanes_are_exact_or_flagged);
    tcase_add_test(cases, division_rounds_down);
    tcase_add_test(cases, roundings_are_exact_or_fault);
    tcase_add_test(cases, an_index_is_always_in_range);
    tcase_add_test(cases, a_floats_remainder_is_exact_and_below_the_divisor);
    tcase_add_test(cases, ranks_sort_as_floats_do_with_nan_last);
    tcase_add_test(cases, edges_do_not_overlap_and_a_radius_is_included);
    tcase_add_test(cases, the_first_fault_is_the_one_reported);
    Suite *suite = suite_create("number");
    suite_add_tcase(suite, cases);
    return suite;
}
