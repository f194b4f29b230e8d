/* Every search of the spatial index, against a test of all pairs, on seeded scenes chosen to strain it. */
#include "asterism_space.h"
#include "seeded.h"
#include "suite.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CAPACITY = 1500, LARGE = 40000 };

typedef AST_BOXES(CAPACITY) Boxes;
typedef AST_SPACE(CAPACITY) Space;
typedef AST_JOIN(CAPACITY, CAPACITY) Join;

typedef enum Scene {
    EVEN,
    SPARSE,
    CLUMPED,
    FAR_CLUMPS,
    FEW_HUGE,
    ALL_SIZES,
    TALL_AND_WIDE,
    OUTLIERS,
    FAR_FROM_ORIGIN,
    ONE_ROUNDING_WIDE,
    ROW,
    COLUMN,
    DIAGONAL,
    TOUCHING,
    ENDLESS_BANDS,
    MOSTLY_DEAD,
    POINTS,
    TINY,
    VAST,
    /* In the scenes from here on, the pairs grow as the square of the boxes. */
    ONE_PLACE,
    SPECIAL_VALUES,
    ANY_BITS,
    SCENE_COUNT
} Scene;

static uint64_t seed;

static uint32_t draw_bits(void)
{
    return next_sample(&seed);
}

static int32_t draw(int32_t bound)
{
    return (int32_t)((uint64_t)draw_bits() * (uint32_t)bound >> 32);
}

static float between(float low, float high)
{
    return (float)sample_between(&seed, low, high);
}

static float special_value(void)
{
    static const float values[] = {0.0F,  1.0F,  7.5F, 1e-45F,  FLT_MIN,  1e-22F,
                                   1e19F, 2e19F, 3e9F, FLT_MAX, INFINITY, NAN};
    float value = values[draw(sizeof values / sizeof *values)];
    return draw(2) ? value : -value;
}

static ast_box sized(float x, float y, float width, float height)
{
    return ast_make_box(x, y, x + width, y + height);
}

static ast_box scaled(ast_box box, float scale)
{
    return ast_make_box(box.low_x * scale, box.low_y * scale, box.high_x * scale, box.high_y * scale);
}

static ast_box special_box(float (*value)(void))
{
    float edges[4];
    for (int edge = 0; edge < 4; edge++)
        edges[edge] = value();
    return ast_make_box(edges[0], edges[1], edges[2], edges[3]);
}

static float any_value(void)
{
    return ast_bits_float(draw_bits());
}

/* One box of a scene that has room for about `count`. */
static ast_box draw_box(Scene scene, int32_t count)
{
    float side = 8.0F * sqrtf((float)count + 1.0F), along = between(-4.0F, 4.0F) * (float)count;
    float x = between(-side, side), y = between(-side, side), width = between(4, 12), height = between(4, 12);
    float octaves = exp2f(between(-12.0F, 3.0F));
    int32_t chance = draw(1000);
    switch (scene) {
    case SPARSE:
        return sized(x * 5, y * 5, width, height);
    case CLUMPED:
        return chance < 900 ? sized(x / 4, y / 4, width, height) : sized(x * 9, y * 9, width, height);
    case FAR_CLUMPS:
        return sized(x / 2 + (float)(chance % 2) * 1e6F, y / 2 + (float)(chance % 3) * 1e6F, width, height);
    case FEW_HUGE:
        return chance < 15 ? sized(x, y, between(1, 40) * width, height * 20) : sized(x, y, width, height);
    case ALL_SIZES:
        return scaled(sized(x, y, width, height), octaves);
    case TALL_AND_WIDE:
        return chance < 500 ? sized(x, y, width * 8, height / 64) : sized(x, y, width / 64, height * 8);
    case OUTLIERS:
        return scaled(sized(x, y, width, height), chance < 10 ? 1e25F : 1.0F);
    case FAR_FROM_ORIGIN:
        return sized(x + 3e7F, y - 3e7F, width, height);
    case ONE_ROUNDING_WIDE:
        return sized(x * 16 + 1.3e9F, y * 16 - 2e9F, 128, 128);
    case ROW:
        return sized(along, 5, width, height);
    case COLUMN:
        return sized(5, along, width, height);
    case DIAGONAL:
        return sized(along, -along, width, height);
    case TOUCHING:
        return sized(floorf(x / 8) * 8, floorf(y / 8) * 8, 8, 8);
    case ENDLESS_BANDS:
        return ast_make_box(-INFINITY, along, INFINITY, along + height);
    case MOSTLY_DEAD:
        return chance < 960 ? sized(x, y, 0, chance % 2 ? NAN : -height) : sized(x, y, width * 4, height * 4);
    case POINTS:
        y = chance < 300 ? 0.0F : y;
        return ast_make_box(ast_reach_low(x, 0), ast_reach_low(y, 0), ast_reach_high(x, 0), ast_reach_high(y, 0));
    case TINY:
        return scaled(sized(x, y, width, height), 1e-24F);
    case VAST:
        return scaled(sized(x, y, width, height), 1e33F);
    case ONE_PLACE:
        return sized(3, 3, 5, 5);
    case SPECIAL_VALUES:
        return chance < 300 ? special_box(special_value) : sized(x, y, width, height);
    case ANY_BITS:
        return special_box(any_value);
    default:
        return sized(x, y, width, height);
    }
}

#define FILL(boxes, scene, total, room)                                                                                \
    for ((boxes).count = 0; (boxes).count < (total); (boxes).count++) {                                                \
        ast_box box = draw_box(scene, room);                                                                           \
        (boxes).low_x[(boxes).count] = box.low_x;                                                                      \
        (boxes).low_y[(boxes).count] = box.low_y;                                                                      \
        (boxes).high_x[(boxes).count] = box.high_x;                                                                    \
        (boxes).high_y[(boxes).count] = box.high_y;                                                                    \
    }

/* Each is allocated alone and starts as garbage, so that a sanitizer sees any reach past its end. */
static Boxes *boxes, *probes;
static Space *space;
static Join *join;
static bool unreported[CAPACITY][CAPACITY];

static void *garbage(size_t size)
{
    unsigned char *bytes = malloc(size);
    ck_assert_ptr_nonnull(bytes);
    for (size_t at = 0; at < size; at++)
        bytes[at] = (unsigned char)draw_bits();
    return bytes;
}

static void set_up(void)
{
    boxes = garbage(sizeof *boxes);
    probes = garbage(sizeof *probes);
    space = garbage(sizeof *space);
    join = garbage(sizeof *join);
}

static void tear_down(void)
{
    free(boxes);
    free(probes);
    free(space);
    free(join);
}

/* Check records each assertion that passes, which is too slow for millions of them. */
#define REQUIRE(condition) ((condition) ? (void)0 : ck_abort_msg("%s, with %d boxes", #condition, boxes->count))

static ast_box box_at(const Boxes *set, int32_t place)
{
    return ast_make_box(set->low_x[place], set->low_y[place], set->high_x[place], set->high_y[place]);
}

static bool ranges_meet(float low, float high, float other_low, float other_high)
{
    return low < other_high && other_low < high && low < high && other_low < other_high;
}

static bool meet(ast_box a, ast_box b)
{
    return ranges_meet(a.low_x, a.high_x, b.low_x, b.high_x) && ranges_meet(a.low_y, a.high_y, b.low_y, b.high_y);
}

static void check_list(ast_box probe, const int32_t *places, int32_t count)
{
    int32_t seen = 0;
    for (int32_t place = 0; place < boxes->count; place++)
        if (meet(probe, box_at(boxes, place))) {
            REQUIRE(seen < count && places[seen] == place);
            seen++;
        }
    REQUIRE(seen == count);
}

static void check_find(ast_box probe)
{
    int32_t count = -1;
    const int32_t *places = AST_SPACE_FIND(*space, *boxes, probe, &count);
    check_list(probe, places, count);
}

/* Another search runs between batches, as one may in a rule's body. */
static void check_pairs(ast_pairs *cursor, const Boxes *first)
{
    int64_t left = 0;
    for (int32_t a = 0; a < first->count; a++)
        for (int32_t b = 0; b < boxes->count; b++) {
            unreported[a][b] = (first != boxes || a < b) && meet(box_at(first, a), box_at(boxes, b));
            left += unreported[a][b];
        }
    while (ast_pairs_next(cursor)) {
        for (int32_t k = 0; k < cursor->count; k++) {
            int32_t a = cursor->a[k], b = cursor->b[k];
            REQUIRE(a >= 0 && a < first->count && b >= 0 && b < boxes->count && unreported[a][b]);
            unreported[a][b] = false;
        }
        left -= cursor->count;
        if (draw(8) == 0)
            check_find(box_at(first, cursor->a[0]));
    }
    REQUIRE(left == 0);
    REQUIRE(!ast_pairs_next(cursor));
}

static void check_near(ast_near *search, const Boxes *first)
{
    static const int32_t longest_steps[] = {1, 1, 3, 200};
    int32_t longest_step = longest_steps[draw(4)];
    for (int32_t probe = draw(longest_step); probe < first->count; probe += 1 + draw(longest_step)) {
        int32_t count = -1;
        const int32_t *places = ast_near_find(search, probe, &count);
        if (draw(64) == 0)
            check_find(box_at(first, probe));
        check_list(box_at(first, probe), places, count);
    }
}

static const int32_t counts[] = {0, 1, 2, 7, 32, 33, 65, 130, 300, 700, CAPACITY};
enum { COUNT_CHOICES = sizeof counts / sizeof *counts };

static void fill_boxes(Scene scene, int32_t count)
{
    FILL(*boxes, scene, count, count)
    AST_SPACE_BUILD(*space, *boxes);
}

static void fill_probes(Scene scene, int32_t count)
{
    Scene chosen = draw(3) == 0 ? (Scene)draw(SCENE_COUNT) : scene;
    FILL(*probes, chosen, count, boxes->count)
}

START_TEST(searches_among_boxes_are_exact)
{
    seed = (uint64_t)_i;
    for (int choice = 0; choice < COUNT_CHOICES; choice++) {
        ast_pairs cursor;
        ast_near search;
        fill_boxes((Scene)_i, counts[choice]);
        AST_PAIRS_AMONG(&cursor, *space, *boxes);
        check_pairs(&cursor, boxes);
        AST_SPACE_BUILD(*space, *boxes);
        AST_NEAR_AMONG(&search, *join, *space, *boxes);
        check_near(&search, boxes);
    }
}
END_TEST

/* The space is kept for several sets of probes, and moved between them. */
START_TEST(searches_by_probes_are_exact)
{
    seed = 100 + (uint64_t)_i;
    for (int choice = 0; choice < COUNT_CHOICES; choice++) {
        fill_boxes((Scene)_i, counts[choice]);
        for (int round = 0; round < 6; round++) {
            ast_pairs cursor;
            ast_near search;
            fill_probes((Scene)_i, counts[draw(COUNT_CHOICES)]);
            if (draw(2)) {
                AST_PAIRS_BETWEEN(&cursor, *join, *probes, *space, *boxes);
                check_pairs(&cursor, probes);
            } else {
                AST_NEAR_BEGIN(&search, *join, *probes, *space, *boxes);
                check_near(&search, probes);
            }
            Space *moved = malloc(sizeof *moved);
            ck_assert_ptr_nonnull(moved);
            *moved = *space;
            free(space);
            space = moved;
        }
    }
}
END_TEST

START_TEST(single_probes_are_exact)
{
    seed = 200 + (uint64_t)_i;
    for (int choice = 0; choice < COUNT_CHOICES; choice++) {
        fill_boxes((Scene)_i, counts[choice]);
        for (int round = 0; round < 200; round++)
            check_find(draw_box(round % 2 ? (Scene)_i : (Scene)draw(SCENE_COUNT), boxes->count));
        check_find(ast_make_box(-INFINITY, -INFINITY, INFINITY, INFINITY));
    }
}
END_TEST

/* Counts the boxes tested, which stands for time without a clock. A quadratic search would test 20,000 for each. */
START_TEST(work_follows_the_boxes_and_their_pairs)
{
    static AST_BOXES(LARGE) many;
    static AST_SPACE(LARGE) index;
    int64_t tested = 0, pairs = 0;
    ast_pairs cursor;
    seed = 300 + (uint64_t)_i;
    FILL(many, (Scene)_i, LARGE, LARGE)
    AST_SPACE_BUILD(index, many);
    for (AST_PAIRS_AMONG(&cursor, index, many); ast_pairs_next(&cursor);)
        pairs += cursor.count;
    for (AST_PAIRS_AMONG(&cursor, index, many); ast_pairs_list(&cursor);)
        for (int32_t run = 0; run < cursor.runs.count; run++)
            tested += cursor.runs.end[run] - cursor.runs.begin[run];
    ck_assert_int_ge(tested, pairs);
    ck_assert_int_le(tested, 20 * pairs + 100 * LARGE);
}
END_TEST

START_TEST(spare_capacity_is_not_touched)
{
    ast_pairs cursor;
    Space *before = malloc(sizeof *before);
    ck_assert_ptr_nonnull(before);
    *before = *space;
    fill_boxes(EVEN, 100);
    FILL(*probes, EVEN, CAPACITY, 100)
    AST_PAIRS_BETWEEN(&cursor, *join, *probes, *space, *boxes);
    check_pairs(&cursor, probes);
    for (size_t at = AST_SPACE_INTS(100); at < AST_SPACE_INTS(CAPACITY); at++)
        REQUIRE(space->ints[at] == before->ints[at]);
    for (size_t at = AST_GRID_FLOATS(100); at < AST_GRID_FLOATS(CAPACITY); at++)
        REQUIRE(ast_float_bits(space->floats[at]) == ast_float_bits(before->floats[at]));
    free(before);
}
END_TEST

/* A probe's runs would share boxes, and pairs would come twice, if its rows began closer than this. */
START_TEST(rows_begin_far_enough_apart)
{
    for (uint32_t apart = 1; apart <= 16384; apart++) {
        uint32_t ahead = apart * AST_GOLDEN, distance = ahead < 0x80000000U ? ahead : 0U - ahead;
        REQUIRE((uint64_t)distance * apart * 3 >= (uint64_t)1 << 32);
    }
}
END_TEST

static ast_box reach(float x, float y, float radius)
{
    return ast_make_box(ast_reach_low(x, radius), ast_reach_low(y, radius), ast_reach_high(x, radius),
                        ast_reach_high(y, radius));
}

static float edgy_value(void)
{
    return draw(4) == 0 ? special_value() : draw(2) ? any_value() : between(-100, 100);
}

START_TEST(points_within_a_radius_have_boxes_that_meet)
{
    int32_t within = 0;
    seed = 400;
    for (int round = 0; round < 1000000; round++) {
        float radius = fabsf(edgy_value()), x = edgy_value(), y = edgy_value();
        /* Most other points lie within a few roundings of the rim. */
        float other_x = draw(4) == 0 ? edgy_value() : ast_bits_float(ast_float_bits(x + radius) + draw_bits() % 7 - 3);
        float other_y = draw(4) == 0 ? edgy_value() : y;
        float dx = x - other_x, dy = y - other_y;
        if (!(dx * dx + dy * dy <= radius * radius))
            continue;
        within++;
        REQUIRE(meet(reach(x, y, radius), reach(other_x, other_y, 0)));
        REQUIRE(meet(reach(x, y, 0), reach(other_x, other_y, radius)));
        REQUIRE(meet(reach(x, y, radius / 2), reach(other_x, other_y, radius / 2)));
    }
    ck_assert_int_gt(within, 200000);
    ck_assert(!meet(reach(100, 0, 5), reach(110.01F, 0, 5)));
}
END_TEST

Suite *make_suite(void)
{
    Suite *suite = suite_create("space");
    TCase *tests = tcase_create("space");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, searches_among_boxes_are_exact, 0, SCENE_COUNT);
    tcase_add_loop_test(tests, searches_by_probes_are_exact, 0, SCENE_COUNT);
    tcase_add_loop_test(tests, single_probes_are_exact, 0, SCENE_COUNT);
    tcase_add_loop_test(tests, work_follows_the_boxes_and_their_pairs, 0, ONE_PLACE);
    tcase_add_test(tests, spare_capacity_is_not_touched);
    tcase_add_test(tests, rows_begin_far_enough_apart);
    tcase_add_test(tests, points_within_a_radius_have_boxes_that_meet);
    suite_add_tcase(suite, tests);
    return suite;
}
