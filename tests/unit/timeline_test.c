/* The editor's history, on a game whose state is a digest of all its input. */
#include "editor/timeline.h"
#include "seeded.h"
#include "suite.h"

#include <string.h>

enum { TICKS = 20000, POISON = 255 };

typedef struct Digest {
    uint64_t value;
    bool has_faulted;
} Digest;

static bool step(void *state, const void *input)
{
    Digest *digest = state;
    digest->value = digest->value * 1099511628211U + *(const unsigned char *)input + 1;
    digest->has_faulted = *(const unsigned char *)input == POISON;
    return !digest->has_faulted;
}

static const char *fault(const void *state)
{
    return ((const Digest *)state)->has_faulted ? "poisoned" : NULL;
}

static void copy(void *to, const void *from)
{
    memcpy(to, from, sizeof(Digest));
}

static const ast_game GAME = {.state_size = sizeof(Digest),
                              .input_size = 1,
                              .step = step,
                              .fault = fault,
                              .copy = copy,
                              .firings_offset = AST_NOWHERE};

static uint64_t value_in(const ast_timeline *timeline)
{
    return ((const Digest *)timeline->state)->value;
}

static void play(ast_timeline *timeline, int ticks)
{
    for (int tick = 0; tick < ticks; tick++)
        ck_assert(ast_timeline_step(timeline, &(unsigned char){(unsigned char)(tick % 7)}));
}

/* With the largest budget it forgets nothing, and with the smallest all but the last few snapshots. */
START_TEST(finds_every_tick_within_its_budget)
{
    static const size_t budgets[] = {1 << 24, 1 << 18, 1 << 15};
    static uint64_t values[TICKS + 1];
    uint64_t seed = 1;
    ast_timeline timeline = ast_timeline_begin(&GAME, &(Digest){0}, 0, budgets[_i]);
    for (int tick = 1; tick <= TICKS; tick++) {
        (void)ast_timeline_step(&timeline, &(unsigned char){(unsigned char)(next_sample(&seed) % POISON)});
        if (tick % 3000 == 0 && _i > 0) {
            ((Digest *)timeline.state)->value = next_sample(&seed);
            ast_timeline_alter(&timeline);
        }
        values[tick] = value_in(&timeline);
    }
    ck_assert_uint_le(ast_timeline_weight(&timeline), budgets[_i] + (size_t)timeline.interval);
    ck_assert_int_eq(timeline.first > 0, _i == 2);
    ck_assert_int_eq(ast_timeline_is_replayable(&timeline), _i == 0);
    for (int visit = 0; visit < 500; visit++) {
        int64_t tick = next_sample(&seed) % (TICKS + 1);
        ast_timeline_seek(&timeline, tick);
        ck_assert_int_eq(timeline.now, tick < timeline.first ? timeline.first : tick);
        ck_assert_uint_eq(value_in(&timeline), values[timeline.now]);
    }
    ast_timeline_end(&timeline);
}
END_TEST

START_TEST(stops_before_a_fault)
{
    ast_timeline timeline = ast_timeline_begin(&GAME, &(Digest){0}, 0, 1 << 20);
    play(&timeline, 40);
    uint64_t sound = value_in(&timeline);
    ck_assert(!ast_timeline_step(&timeline, &(unsigned char){POISON}));
    ck_assert_str_eq(timeline.fault, "poisoned");
    ck_assert(timeline.now == 40 && timeline.last == 40 && value_in(&timeline) == sound);
    play(&timeline, 1);
    ck_assert_ptr_null(timeline.fault);
    ast_timeline_end(&timeline);
}
END_TEST

START_TEST(playing_from_the_past_forgets_the_future)
{
    ast_timeline timeline = ast_timeline_begin(&GAME, &(Digest){0}, 0, 1 << 20);
    play(&timeline, 100);
    ast_timeline_alter(&timeline);
    ast_timeline_seek(&timeline, 10);
    ck_assert(ast_timeline_is_replayable(&timeline));
    play(&timeline, 50);
    uint64_t value = value_in(&timeline);
    ast_timeline_seek(&timeline, 0);
    ast_timeline_seek(&timeline, 100);
    ck_assert(timeline.now == 60 && value_in(&timeline) == value);
    ast_timeline_end(&timeline);
}
END_TEST

Suite *make_suite(void)
{
    Suite *suite = suite_create("timeline");
    TCase *tests = tcase_create("timeline");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, finds_every_tick_within_its_budget, 0, 3);
    tcase_add_test(tests, stops_before_a_fault);
    tcase_add_test(tests, playing_from_the_past_forgets_the_future);
    suite_add_tcase(suite, tests);
    return suite;
}
