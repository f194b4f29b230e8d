/* Rows of tables and lists: gaps left by despawning, waiting events, and ordering. */
#ifndef ASTERISM_ROWS_H
#define ASTERISM_ROWS_H

#include "asterism_lane_math.h"

/* A table marks its gaps with a bit for each row. */
AST_INLINE bool ast_is_gap(const uint32_t *gaps, int32_t row)
{
    return (gaps[(uint32_t)row >> 5] >> ((uint32_t)row & 31U) & 1U) != 0;
}

AST_INLINE void ast_mark_gap(uint32_t *gaps, int32_t row)
{
    gaps[(uint32_t)row >> 5] |= 1U << ((uint32_t)row & 31U);
}

/* Clears a word only when its first row comes into use, so that unused rows are never touched. */
AST_INLINE void ast_open_row(uint32_t *gaps, int32_t row)
{
    gaps[(uint32_t)row >> 5] &= 0U - (uint32_t)(((uint32_t)row & 31U) != 0);
}

/* Those of the rows from `row` up to the next multiple of 64. */
AST_INLINE uint64_t ast_gaps_from(const uint32_t *gaps, int32_t row)
{
    return (gaps[(row >> 6) * 2] | (uint64_t)gaps[(row >> 6) * 2 + 1] << 32) >> (row & 63);
}

/* Keeps the bits of the first `count` rows. `count` is above 0. */
AST_INLINE uint64_t ast_first_rows(uint64_t bits, int32_t count)
{
    return bits & ~0ULL >> (64 - ast_min_int(count, 64));
}

/* Rows that are listed at once: by a loop that tests many before it acts on any, and when gaps are closed. */
#define AST_BATCH 512

AST_INLINE int32_t ast_bit_count(uint64_t bits)
{
#if AST_GNU && (defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__))
    return __builtin_popcountll(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL);
    return (int32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
#endif
}

AST_INLINE int32_t ast_count_gaps(const uint32_t *gaps, int32_t rows)
{
    int32_t count = 0;
    for (int32_t row = 0; row < rows; row += 64)
        count += ast_bit_count(ast_first_rows(ast_gaps_from(gaps, row), rows - row));
    return count;
}

/* Lists the set bits from `base` on, lowest first, and returns how many there are. It writes up to four entries past
 * them: a loop that ends after the last bit would be mispredicted about once a word. */
AST_INLINE int32_t ast_list_bits(int32_t *rows, uint64_t bits, int32_t base)
{
    int32_t count = ast_bit_count(bits);
    do {
        AST_UNROLLED
        for (int turn = 0; turn < 4; turn++) {
            *rows++ = base + ast_lowest_bit(bits | 1ULL << 63);
            bits &= bits - 1;
        }
    } while (AST_RARELY(bits != 0));
    return count;
}

/* The moves that close a table's gaps: each gap, lowest first, takes the last living row. */
typedef struct ast_closing {
    int32_t living, next, last;
    int32_t count; /* of this batch */
    int32_t gaps[AST_BATCH + 4];
} ast_closing;

AST_INLINE void ast_closing_begin(ast_closing *closing, int32_t rows, int32_t gap_count)
{
    closing->living = rows - gap_count;
    closing->next = 0;
    closing->last = rows;
}

AST_INLINE bool ast_closing_next(ast_closing *closing, const uint32_t *gaps)
{
    int32_t base = closing->next;
    int32_t living = closing->living;
    int32_t count = 0;
    for (; base < living && count <= AST_BATCH - 64; base += 64) {
        count += ast_list_bits(closing->gaps + count, ast_first_rows(ast_gaps_from(gaps, base), living - base), base);
    }
    closing->next = base;
    closing->count = count;
    return count > 0;
}

AST_INLINE int32_t ast_closing_take(ast_closing *closing, const uint32_t *gaps)
{
    do
        closing->last--;
    while (ast_is_gap(gaps, closing->last));
    return closing->last;
}

/* For renumbering a whole column: fills in `moved_to` for the rows that did not move, with -1 for each gap. */
AST_OUTLINE void ast_complete_moves(int32_t *moved_to, const uint32_t *gaps, int32_t gap_count, int32_t rows)
{
    for (int32_t row = 0; row < rows; row += AST_LANES) {
        ast_ints own = ast_ints_from(row);
        ast_ints stays = AST_LANES_BELOW(own, ast_ints_of(rows - gap_count));
        ast_ints_store(moved_to + row,
                       ast_ints_select(stays, own, ast_ints_load(moved_to + row)) | ~ast_lanes_not_gaps(gaps, row));
    }
}

/* The references are optional, to a table of `rows` rows, and padded to whole vectors. */
AST_OUTLINE void ast_renumber_column(ast_entity *references, int32_t count, const int32_t *moved_to, int32_t rows,
                                     int32_t row_mask)
{
    for (int32_t at = 0; at < count; at += AST_LANES) {
        ast_ints entity = ast_ints_load(references + at);
        ast_ints is_there = AST_LANES_BELOW(entity & row_mask, ast_ints_of(rows));
        ast_ints_store(references + at,
                       (entity & ~row_mask) | ast_ints_at(moved_to, entity & row_mask & is_there) | ~is_there);
    }
}

/* Forgets the events that every rule has seen. */
AST_INLINE void ast_drop_rows(void *rows, int32_t *count, int32_t seen, size_t row_size)
{
    *count -= seen;
    if (*count > 0 && seen > 0)
        ast_memmove(rows, (char *)rows + (size_t)seen * row_size, (size_t)*count * row_size);
}

/* An ordered row starts with its rank. */
AST_INLINE int32_t ast_rank_at(const void *rows, int32_t position, size_t row_size)
{
    int32_t rank;
    ast_memcpy(&rank, (const char *)rows + (size_t)position * row_size, sizeof rank);
    return rank;
}

/* Makes room for a rank among `count` ordered rows, after its equals, and returns where. */
AST_INLINE int32_t ast_open_ranked(void *rows, int32_t count, int32_t rank, size_t row_size)
{
    for (; count > 0 && ast_rank_at(rows, count - 1, row_size) > rank; count--)
        ast_memcpy((char *)rows + (size_t)count * row_size, (char *)rows + (size_t)(count - 1) * row_size, row_size);
    return count;
}

/* The same among the best `most`, a small constant. Counting, and then moving each row or leaving it, is quicker than
 * a loop whose end cannot be predicted. */
AST_INLINE int32_t ast_open_among_best(void *rows, int32_t count, int32_t most, int32_t rank, size_t row_size)
{
    if ((size_t)most * row_size > 128)
        return ast_open_ranked(rows, count, rank, row_size);
    int32_t place = 0;
    AST_UNROLLED
    for (int32_t at = 0; at < most - 1; at++)
        place += (at < count) & (ast_rank_at(rows, at, row_size) <= rank);
    AST_UNROLLED
    for (int32_t at = most - 1; at > 0; at--)
        ast_memmove((char *)rows + (size_t)at * row_size, (char *)rows + (size_t)(at - (at > place)) * row_size,
                    row_size);
    return place;
}

AST_INLINE void ast_sort_by_byte(const char *from, char *to, int32_t count, size_t row_size, int shift)
{
    int32_t starts[257] = {0};
    for (int32_t at = 0; at < count; at++)
        starts[(((uint32_t)ast_rank_at(from, at, row_size) ^ 0x80000000U) >> shift & 0xFFU) + 1]++;
    for (int digit = 0; digit < 256; digit++)
        starts[digit + 1] += starts[digit];
    for (int32_t at = 0; at < count; at++) {
        int32_t place = starts[((uint32_t)ast_rank_at(from, at, row_size) ^ 0x80000000U) >> shift & 0xFFU]++;
        ast_memcpy(to + (size_t)place * row_size, from + (size_t)at * row_size, row_size);
    }
}

/* Stable: by insertion for a few rows, and else by each byte in which the ranks differ. */
AST_INLINE void ast_sort_ranked(void *rows, void *spare, int32_t count, size_t row_size)
{
    char *from = (char *)rows;
    char *to = (char *)spare;
    uint32_t differing = 0;
    for (int32_t at = 1; at < count; at++) {
        int32_t rank = ast_rank_at(rows, at, row_size);
        if (count > 48) {
            differing |= (uint32_t)(rank ^ ast_rank_at(rows, 0, row_size));
            continue;
        }
        ast_memcpy(spare, from + (size_t)at * row_size, row_size);
        ast_memcpy(from + (size_t)ast_open_ranked(rows, at, rank, row_size) * row_size, spare, row_size);
    }
    for (int shift = 0; shift < 32; shift += 8) {
        if ((differing >> shift & 0xFFU) == 0)
            continue;
        char *sorted = to;
        ast_sort_by_byte(from, to, count, row_size, shift);
        to = from;
        from = sorted;
    }
    if (from != (char *)rows)
        ast_memcpy(rows, from, (size_t)count * row_size);
}

#endif
