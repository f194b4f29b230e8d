/* Sorts distinct numbers that are not negative. */
#ifndef ASTERISM_SPACE_SORT_H
#define ASTERISM_SPACE_SORT_H

#include "asterism_lanes.h"

#define AST_MOST_RANKED (12 * AST_LANES + 8)

/* Turns the sizes of buckets into where each ends, if the first begins at `begin`. Works on whole vectors. */
AST_INLINE void ast_running_sums(int32_t *sizes, int32_t count, int32_t begin)
{
    ast_ints before = ast_ints_of(begin);
    for (int32_t at = 0; at < count; at += AST_LANES) {
        ast_ints sums = ast_ints_running_sum(ast_ints_load(sizes + at));
        ast_ints_store(sizes + at, sums + before);
        before += ast_ints_of(AST_LANE(sums, AST_LANES - 1));
    }
}

/* Puts each number after as many as are smaller. That is quadratic, but branches only on the count of vectors. */
AST_INLINE void ast_sort_by_rank(int32_t *sorted, const int32_t *numbers, int32_t count)
{
    int32_t padded[AST_MOST_RANKED], ranks[AST_MOST_RANKED];
    for (int32_t first = 0; first < count; first += AST_LANES) {
        ast_ints inside = AST_LANES_BELOW(ast_ints_from(first), ast_ints_of(count));
        ast_ints_store(padded + first, ast_ints_pick(inside, ast_ints_load(numbers + first), ast_ints_of(INT32_MAX)));
    }
    for (int32_t first = 0; first < count; first += AST_LANES) {
        ast_ints some = ast_ints_load(padded + first), rank = ast_ints_of(0);
        for (int32_t other = 0; other < count; other += AST_LANES) {
            ast_ints smaller = ast_ints_of(0);
            AST_UNROLLED
            for (int32_t lane = 0; lane < AST_LANES; lane++)
                smaller += AST_LANES_BELOW(ast_ints_of(padded[other + lane]), some);
            rank -= smaller;
        }
        ast_ints_store(ranks + first, rank);
    }
    for (int32_t first = 0; first < count; first += AST_LANES) {
        AST_UNROLLED
        for (int32_t lane = 0; lane < AST_LANES; lane++)
            sorted[ranks[first + lane]] = padded[first + lane];
    }
}

AST_OUTLINE void ast_sort_by_bytes(int32_t *sorted, int32_t *numbers, int32_t count)
{
    int32_t used_bits = 0, *from = numbers, *to = sorted;
    for (int32_t at = 0; at < count; at++)
        used_bits |= numbers[at];
    for (int32_t shift = 0; shift < 32 && used_bits >> shift != 0; shift += 8) {
        int32_t ends[256], *filled = to;
        ast_memset(ends, 0, sizeof ends);
        for (int32_t at = 0; at < count; at++)
            ends[from[at] >> shift & 255]++;
        ast_running_sums(ends, 256, 0);
        for (int32_t at = count - 1; at >= 0; at--)
            to[--ends[from[at] >> shift & 255]] = from[at];
        to = from;
        from = filled;
    }
    if (from != sorted)
        ast_memcpy(sorted, from, (size_t)count * sizeof *sorted);
}

/* Spoils the first `count` of `numbers`, and may read a vector past them and write one more than `count`. */
AST_OUTLINE void ast_sort_distinct(int32_t *sorted, int32_t *numbers, int32_t count)
{
    if (count <= AST_MOST_RANKED)
        ast_sort_by_rank(sorted, numbers, count);
    else
        ast_sort_by_bytes(sorted, numbers, count);
}

/* Lists up to this long are sorted side by side, one in each lane, in blocks of 8 numbers. */
#define AST_MOST_NETWORKED 64

/* Batcher's odd-even networks: one sorts a block, and one merges two. A hex digit names each end of a comparison. */
static const uint8_t ast_block_network[19] = {0x01, 0x23, 0x45, 0x67, 0x02, 0x13, 0x46, 0x57, 0x12, 0x56,
                                              0x04, 0x15, 0x26, 0x37, 0x24, 0x35, 0x12, 0x34, 0x56};
static const uint8_t ast_merge_network[25] = {0x08, 0x4C, 0x48, 0x2A, 0x6E, 0x6A, 0x24, 0x68, 0xAC,
                                              0x19, 0x5D, 0x59, 0x3B, 0x7F, 0x7B, 0x35, 0x79, 0xBD,
                                              0x12, 0x34, 0x56, 0x78, 0x9A, 0xBC, 0xDE};

AST_INLINE void ast_sort_by_network(ast_ints *rows, const uint8_t *network, int32_t length)
{
    AST_UNROLLED
    for (int32_t at = 0; at < length; at++)
        ast_ints_order(&rows[network[at] >> 4], &rows[network[at] & 15]);
}

/* Reads a block of each list, from `first` on, into a lane. Past a list's end it reads the largest int. */
AST_INLINE void ast_sort_read_block(ast_ints *rows, const int32_t *numbers, const int32_t *begins, ast_ints lengths,
                                    int32_t first)
{
    ast_ints block[8];
    AST_UNROLLED
    for (int32_t row = 0; row < 8; row++)
        block[row] = ast_ints_load(numbers + first + begins[row % AST_LANES] + (row - row % AST_LANES));
    AST_UNROLLED
    for (int32_t row = 0; row < 8; row += AST_LANES)
        ast_ints_transpose(block + row);
    ast_ints left = lengths - first;
    AST_UNROLLED
    for (int32_t row = 0; row < 8; row++)
        block[row] = ast_ints_pick(AST_LANES_BELOW(ast_ints_of(row), left), block[row], ast_ints_of(INT32_MAX));
    ast_sort_by_network(block, ast_block_network, sizeof ast_block_network);
    AST_UNROLLED
    for (int32_t row = 0; row < 8; row++)
        rows[row] = block[row];
}

/* Sorts a vector of lists, where list k runs from begins[k] to begins[k + 1] and none is over `longest`. */
AST_OUTLINE void ast_sort_side_by_side(int32_t *sorted, const int32_t *numbers, const int32_t *begins, int32_t longest)
{
    ast_ints rows[AST_MOST_NETWORKED], lengths = ast_ints_load(begins + 1) - ast_ints_load(begins);
    for (int32_t first = 0; first < longest; first += 8) {
        ast_sort_read_block(rows + first, numbers, begins, lengths, first);
        for (int32_t before = first - 8; before >= 0; before -= 8)
            ast_sort_by_network(rows + before, ast_merge_network, sizeof ast_merge_network);
    }
    for (int32_t first = 0; first < longest; first += AST_LANES)
        ast_ints_transpose(rows + first);
    /* What a list writes past its end, the next overwrites. */
    for (int32_t list = 0; list < AST_LANES; list++) {
        int32_t *to = sorted + begins[list];
        for (int32_t first = 0; first < longest; first += AST_LANES)
            ast_ints_store(to + first, rows[first + list]);
    }
}

/* Sorts `count` lists that lie end to end, where list k runs from begins[k] to begins[k + 1]. `begins` is padded with
 * a vector of empty lists. Spoils the lists, and may read and write AST_MOST_NETWORKED numbers past the last. */
AST_INLINE void ast_sort_lists(int32_t *sorted, int32_t *numbers, const int32_t *begins, int32_t count)
{
    for (const int32_t *some = begins; some < begins + count; some += AST_LANES) {
        int32_t longest = 0;
        for (int32_t list = 0; list < AST_LANES; list++)
            longest = some[list + 1] - some[list] > longest ? some[list + 1] - some[list] : longest;
        if (longest == 1)
            ast_ints_store(sorted + some[0], ast_ints_load(numbers + some[0]));
        else if (longest <= AST_MOST_NETWORKED)
            ast_sort_side_by_side(sorted, numbers, some, longest);
        else
            for (int32_t list = 0; list < AST_LANES; list++)
                ast_sort_distinct(sorted + some[list], numbers + some[list], some[list + 1] - some[list]);
    }
}

#endif
