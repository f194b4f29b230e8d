/* Sorts distinct numbers that are not negative. */
#ifndef ASTERISM_SPACE_SORT_H
#define ASTERISM_SPACE_SORT_H

#include "asterism_space_lanes.h"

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

#endif
