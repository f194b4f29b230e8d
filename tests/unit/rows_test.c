#include "asterism_rows.h"
#include "seeded.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 2048, TRIALS = 300, ROW_MASK = 0xFFFFFF, MOST_BEST = 40 };

typedef struct Table {
    int32_t rows, gap_count;
    bool is_gap[MOST_ROWS];
    uint32_t gaps[MOST_ROWS / 32];
} Table;

typedef struct Ranked {
    int32_t rank, arrival;
} Ranked;

/* From no gaps to nothing but gaps, in memory that held anything before. */
static void sample_table(uint64_t *seed, Table *table)
{
    uint32_t share = next_sample(seed) % 9;
    memset(table->gaps, 0xFF, sizeof table->gaps);
    table->rows = (int32_t)(next_sample(seed) % MOST_ROWS >> next_sample(seed) % 6);
    table->gap_count = 0;
    for (int32_t row = 0; row < table->rows; row++) {
        ast_open_row(table->gaps, row);
        table->is_gap[row] = next_sample(seed) % 8 < share;
        table->gap_count += table->is_gap[row];
        if (table->is_gap[row])
            ast_mark_gap(table->gaps, row);
    }
}

/* The language's rule, row by row: each gap, lowest first, takes the last living row. */
static void close_plainly(const Table *table, int32_t *moved_to)
{
    int32_t last = table->rows - 1;
    for (int32_t row = 0; row < table->rows; row++)
        moved_to[row] = table->is_gap[row] ? -1 : row;
    for (int32_t row = 0; row < table->rows; row++) {
        while (last > row && table->is_gap[last])
            last--;
        if (table->is_gap[row] && last > row)
            moved_to[last--] = row;
    }
}

static void close_in_batches(const Table *table, int32_t *moved_to)
{
    ast_closing closing;
    ast_closing_begin(&closing, table->rows, table->gap_count);
    while (ast_closing_next(&closing, table->gaps))
        for (int32_t at = 0; at < closing.count; at++)
            moved_to[ast_closing_take(&closing, table->gaps)] = closing.gaps[at];
    ast_complete_moves(moved_to, table->gaps, table->gap_count, table->rows);
}

START_TEST(each_gap_takes_the_last_living_row)
{
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        Table table;
        int32_t expected[MOST_ROWS], actual[MOST_ROWS] = {0};
        sample_table(&seed, &table);
        close_plainly(&table, expected);
        close_in_batches(&table, actual);
        ck_assert(memcmp(actual, expected, (size_t)table.rows * sizeof *actual) == 0);
    }
}
END_TEST

START_TEST(references_follow_their_rows_or_become_none)
{
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        Table table;
        int32_t moved_to[MOST_ROWS] = {0};
        ast_entity references[64], expected[64];
        sample_table(&seed, &table);
        close_plainly(&table, moved_to);
        for (int at = 0; at < 64; at++) {
            int32_t row = (int32_t)(next_sample(&seed) % (uint32_t)(table.rows + 1));
            references[at] = row < table.rows ? 3 << 24 | row : -1;
            expected[at] = row < table.rows && !table.is_gap[row] ? 3 << 24 | moved_to[row] : -1;
        }
        ast_renumber_column(references, 64, moved_to, table.rows, ROW_MASK);
        ck_assert_mem_eq(references, expected, sizeof expected);
    }
}
END_TEST

START_TEST(set_bits_are_listed_lowest_first)
{
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t bits = trial % 2 == 0 ? ~0ULL : 0;
        for (int flips = trial % 50; flips > 0; flips--)
            bits ^= 1ULL << next_sample(&seed) % 64;
        int32_t kept = (int32_t)(next_sample(&seed) % 80) + 1;
        int32_t actual[64 + 4], expected[64], count = 0;
        for (int32_t bit = 0; bit < 64 && bit < kept; bit++)
            if ((bits >> bit & 1) != 0)
                expected[count++] = 128 + bit;
        ck_assert_int_eq(ast_list_bits(actual, ast_first_rows(bits, kept), 128), count);
        ck_assert(memcmp(actual, expected, (size_t)count * sizeof *actual) == 0);
    }
}
END_TEST

static int by_rank_then_arrival(const void *left, const void *right)
{
    const Ranked *a = left, *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : a->arrival - b->arrival;
}

/* Ranks that differ in some of their bytes and are often equal. Returns their number, and sorts `expected`. */
static int32_t sample_ranks(uint64_t *seed, Ranked *rows, Ranked *expected)
{
    static const uint32_t masks[] = {0, 3, 0xFF00, 0x80000001, 0x01010100, 0xFFFFFFFF};
    uint32_t mask = masks[next_sample(seed) % (sizeof masks / sizeof *masks)];
    int32_t count = (int32_t)(next_sample(seed) % (next_sample(seed) % 2 == 0 ? 60 : MOST_ROWS));
    for (int32_t at = 0; at < count; at++)
        rows[at] = expected[at] = (Ranked){(int32_t)(next_sample(seed) & mask), at};
    qsort(expected, (size_t)count, sizeof *expected, by_rank_then_arrival);
    return count;
}

START_TEST(sorting_is_stable)
{
    uint64_t seed = 4;
    for (int trial = 0; trial < TRIALS; trial++) {
        Ranked rows[MOST_ROWS], spare[MOST_ROWS], expected[MOST_ROWS];
        int32_t count = sample_ranks(&seed, rows, expected);
        ast_sort_ranked(rows, spare, count, sizeof *rows);
        ck_assert(memcmp(rows, expected, (size_t)count * sizeof *rows) == 0);
    }
}
END_TEST

START_TEST(the_best_few_are_the_start_of_the_sorted_rows)
{
    uint64_t seed = 5;
    for (int trial = 0; trial < TRIALS; trial++) {
        Ranked rows[MOST_ROWS], expected[MOST_ROWS], best[MOST_BEST] = {0};
        int32_t count = sample_ranks(&seed, rows, expected), most = trial % MOST_BEST + 1, kept = 0;
        for (int32_t at = 0; at < count; at++) {
            if (kept == most && rows[at].rank >= best[most - 1].rank)
                continue;
            kept -= kept == most;
            best[ast_open_among_best(best, kept++, most, rows[at].rank, sizeof *best)] = rows[at];
        }
        ck_assert(memcmp(best, expected, (size_t)kept * sizeof *best) == 0);
    }
}
END_TEST

START_TEST(events_that_wait_keep_their_order)
{
    int32_t rows[] = {1, 2, 3, 4, 5}, count = 5;
    const int32_t waiting[] = {3, 4, 5};
    ast_drop_rows(rows, &count, 2, sizeof *rows);
    ck_assert_int_eq(count, 3);
    ck_assert_mem_eq(rows, waiting, sizeof waiting);
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("rows");
    tcase_set_timeout(cases, 60);
    tcase_add_test(cases, each_gap_takes_the_last_living_row);
    tcase_add_test(cases, references_follow_their_rows_or_become_none);
    tcase_add_test(cases, set_bits_are_listed_lowest_first);
    tcase_add_test(cases, sorting_is_stable);
    tcase_add_test(cases, the_best_few_are_the_start_of_the_sorted_rows);
    tcase_add_test(cases, events_that_wait_keep_their_order);
    Suite *suite = suite_create("rows");
    suite_add_tcase(suite, cases);
    return suite;
}
