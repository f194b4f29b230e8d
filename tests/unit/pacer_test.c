#include "seeded.h"
#include "stage/pacer.h"
#include "suite.h"

static const uint64_t SECOND = 1000000000;

/* The player's loop on a made-up clock: sleep until a tick is due, then wait for the display's next refresh. Returns
 * the ticks of one minute, and counts the frames that held more than one. */
static uint64_t play_a_minute(double refresh_rate, int *double_frames)
{
    ast_pacer pacer = {0};
    uint64_t seed = 1, ticks = 0, period = (uint64_t)((double)SECOND / refresh_rate);
    for (uint64_t now = 0; now < 60 * SECOND;) {
        uint64_t due = ast_pacer_take(&pacer, now);
        now = due > 0 ? (now / period + 1) * period : now + ast_pacer_wait(&pacer);
        now += next_sample(&seed) % (SECOND / 1000);
        ticks += due;
        *double_frames += due > 1;
    }
    return ticks;
}

START_TEST(any_display_gets_sixty_ticks_a_second)
{
    const double rates[] = {24, 30, 50, 59.94, 60, 75, 144, 240, 100000};
    int double_frames = 0;
    uint64_t ticks = play_a_minute(rates[_i], &double_frames);
    ck_assert_msg(ticks >= 3596 && ticks <= 3600, "%d ticks", (int)ticks);
    /* At 59.94 the display falls four frames behind in a minute. Jitter must add no stutter to that. */
    if (rates[_i] > 59)
        ck_assert_int_le(double_frames, 4);
}
END_TEST

START_TEST(a_stall_is_forgotten)
{
    ast_pacer pacer = {0};
    ck_assert_uint_eq(ast_pacer_take(&pacer, 3600 * SECOND), AST_MOST_TICKS_A_FRAME);
    uint64_t next = 3600 * SECOND + ast_pacer_wait(&pacer);
    ck_assert_uint_eq(ast_pacer_take(&pacer, next - 1), 0);
    ck_assert_uint_eq(ast_pacer_take(&pacer, next), 1);
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("pacer");
    tcase_add_loop_test(cases, any_display_gets_sixty_ticks_a_second, 0, 9);
    tcase_add_test(cases, a_stall_is_forgotten);
    Suite *suite = suite_create("pacer");
    suite_add_tcase(suite, cases);
    return suite;
}
