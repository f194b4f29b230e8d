#include "ir/set.h"
#include "seeded.h"
#include "suite.h"

/* Each set is checked against the bits of a word. Its members spread over the whole range, as ids of locals do. */
enum { MEMBER_SHIFT = 27 };

/* From a shuffled list with repeats. */
static Set sample_set(Arena *arena, uint64_t *seed, uint32_t *bits)
{
    Numbers numbers = {0};
    *bits = 0;
    for (uint32_t left = next_sample(seed) % 64 >> next_sample(seed) % 6; left > 0; left--) {
        uint32_t bit = next_sample(seed) % 32;
        *bits |= 1U << bit;
        PUSH(arena, numbers, bit << MEMBER_SHIFT);
    }
    return set_from(numbers);
}

static bool holds_exactly(Set set, uint32_t bits)
{
    size_t at = 0;
    for (uint32_t bit = 0; bit < 32; bit++) {
        bool is_member = (bits >> bit & 1U) != 0;
        if (set_has(set, bit << MEMBER_SHIFT) != is_member ||
            (is_member && (at == set.count || set.items[at++] != bit << MEMBER_SHIFT)))
            return false;
    }
    return at == set.count;
}

START_TEST(sets_combine_as_bits_do)
{
    uint64_t seed = 1;
    Arena arena = {0};
    for (uint32_t trial = 0; trial < 2000; trial++) {
        uint32_t a = 0, b = 0, limit = trial % 32;
        Set left = sample_set(&arena, &seed, &a), right = sample_set(&arena, &seed, &b);
        ck_assert(holds_exactly(set_union(&arena, left, right), a | b));
        ck_assert(holds_exactly(set_intersection(&arena, left, right), a & b));
        ck_assert(holds_exactly(set_difference(&arena, left, right), a & ~b));
        ck_assert(holds_exactly(set_below(left, limit << MEMBER_SHIFT), a & ((1U << limit) - 1)));
        ck_assert(holds_exactly(set_of(&arena, limit << MEMBER_SHIFT), 1U << limit));
        ck_assert(set_meets(left, right) == ((a & b) != 0) && set_covers(left, right) == ((b & ~a) == 0));
        ck_assert(holds_exactly(left, a) && holds_exactly(right, b));
    }
    arena_free(&arena);
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("set");
    tcase_add_test(cases, sets_combine_as_bits_do);
    Suite *suite = suite_create("set");
    suite_add_tcase(suite, cases);
    return suite;
}
