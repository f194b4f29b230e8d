#include "asterism_lookup.h"
#include "seeded.h"
#include "suite.h"

/* One over a power of two, which needs the most slots for its size. */
enum { CAPACITY = 513 };

static AST_LOOKUP(CAPACITY) lookup;

static int32_t first_place(int32_t hash)
{
    return lookup.first[ast_slot(hash, lookup.shift)];
}

static bool finds_as_a_scan_does(int32_t hash, int32_t count)
{
    int32_t found = first_place(hash);
    for (int32_t place = 0; place < count; place++) {
        if (found == place)
            found = lookup.next[found];
        else if (lookup.hash[place] == hash)
            return false;
    }
    return found == -1;
}

START_TEST(a_chain_holds_every_match_in_order)
{
    static const uint32_t masks[] = {0, 7, 0xFF0000, 0x80000003, 0xFFFFFFFF};
    uint64_t seed = 1;
    /* Downward, so that each build finds what a larger one left behind. */
    for (int32_t count = CAPACITY; count >= 0; count--) {
        uint32_t mask = masks[count % 5];
        for (int32_t place = 0; place < count; place++)
            lookup.hash[place] = (int32_t)(next_sample(&seed) & mask);
        AST_LOOKUP_BUILD(lookup, count);
        ck_assert_uint_le(1U << (32 - lookup.shift), sizeof lookup.first / sizeof *lookup.first);
        bool finds_all = finds_as_a_scan_does((int32_t)next_sample(&seed), count);
        for (int32_t place = 0; place < count; place += 7)
            finds_all &= finds_as_a_scan_does(lookup.hash[place], count);
        ck_assert_msg(finds_all, "with %d keys", count);
    }
}
END_TEST

START_TEST(evenly_spaced_keys_make_short_chains)
{
    for (int32_t stride = 1; stride <= 1 << 20; stride *= 2) {
        int32_t steps = 0;
        for (int32_t place = 0; place < CAPACITY; place++)
            lookup.hash[place] = place * stride;
        AST_LOOKUP_BUILD(lookup, CAPACITY);
        for (int32_t place = 0; place < CAPACITY; place++)
            for (int32_t found = first_place(lookup.hash[place]); found >= 0; found = lookup.next[found])
                steps++;
        ck_assert_msg(steps <= 2 * CAPACITY, "a stride of %d takes %d steps", stride, steps);
    }
}
END_TEST

START_TEST(lanes_find_the_same_slots)
{
    uint64_t seed = 2;
    for (int32_t shift = 2; shift <= 30; shift++) {
        int32_t hash = (int32_t)next_sample(&seed);
        ast_ints slots = ast_ints_slot(ast_ints_of(hash), shift);
        ck_assert_int_eq(AST_LANE(slots, AST_LANES - 1), ast_slot(hash, shift));
    }
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("lookup");
    tcase_add_test(cases, a_chain_holds_every_match_in_order);
    tcase_add_test(cases, evenly_spaced_keys_make_short_chains);
    tcase_add_test(cases, lanes_find_the_same_slots);
    Suite *suite = suite_create("lookup");
    suite_add_tcase(suite, cases);
    return suite;
}
