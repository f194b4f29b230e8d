/* Hands out the boxes that meet each probe, in order, from a stream of pairs that is ordered by probe. */
#ifndef ASTERISM_SPACE_NEAR_H
#define ASTERISM_SPACE_NEAR_H

#include "asterism_space_search.h"

typedef struct ast_near {
    int32_t next; /* no probe still to be asked for, before this one, meets anything */
    int32_t read; /* how many of the batch's pairs are used up; -1 if probes are answered by scans */
    int32_t *found;
    ast_pairs pairs;
} ast_near;

AST_OUTLINE void ast_near_begin(ast_near *search, int32_t *found, ast_box_set probes, ast_space space)
{
    search->next = search->read = 0;
    search->found = found;
    if (ast_space_puts_off_sorting(space.head, probes.count)) {
        search->read = -1;
        search->pairs.space = space;
        search->pairs.probes = probes;
    } else {
        ast_pairs_probe(&search->pairs, AST_PAIRING_PROBES, &space, probes);
    }
}

/* The first pair from `at` on whose probe is after `probe`. The batch ends with a probe that is after all. */
AST_INLINE int32_t ast_near_skip(const ast_pairs *pairs, int32_t at, int32_t probe)
{
    for (;; at += 4 * AST_LANES) {
        uint32_t later = 0;
        AST_UNROLLED
        for (int32_t lane = 0; lane < 4 * AST_LANES; lane += AST_LANES)
            later |= ast_lane_bits(AST_LANES_BELOW(ast_ints_of(probe), ast_ints_load(pairs->a + at + lane))) << lane;
        if (later != 0)
            return at + ast_lowest_bit(later);
    }
}

/* Gathers a probe's places across batches. Probes that were skipped and are not yet picked never will be. */
AST_OUTLINE int32_t ast_near_gather(ast_near *search, int32_t probe, int32_t begin)
{
    ast_pairs *pairs = &search->pairs;
    int32_t *unsorted = search->found + AST_SPACE_STRIDE(pairs->space.grid.boxes.count);
    int32_t count = 0, end = pairs->count;
    if (pairs->next_probe < probe)
        pairs->next_probe = probe;
    for (bool more = true;;) {
        ast_memcpy(unsorted + count, pairs->b + begin, (size_t)(end - begin) * sizeof *unsorted);
        count += end - begin;
        if (end < pairs->count || !more)
            break;
        more = ast_pairs_next(pairs);
        pairs->a[pairs->count] = INT32_MAX;
        begin = ast_near_skip(pairs, 0, probe - 1);
        end = ast_near_skip(pairs, begin, probe);
    }
    search->read = end;
    search->next = pairs->a[end];
    ast_sort_distinct(search->found, unsorted, count);
    return count;
}

AST_OUTLINE int32_t ast_near_collect(ast_near *search, int32_t probe)
{
    ast_pairs *pairs = &search->pairs;
    int32_t begin = search->read;
    if (begin < 0)
        return ast_space_scan(search->found, pairs->space.grid.boxes, ast_box_at(&pairs->probes, probe));
    if (begin == pairs->count)
        return ast_near_gather(search, probe, begin);
    if (search->next < probe)
        begin = ast_near_skip(pairs, begin, probe - 1);
    int32_t end = ast_near_skip(pairs, begin, probe);
    if (end == pairs->count)
        return ast_near_gather(search, probe, begin);
    search->read = end;
    search->next = pairs->a[end];
    if (end - begin == 1)
        search->found[0] = pairs->b[begin];
    else
        ast_sort_distinct(search->found, pairs->b + begin, end - begin);
    return end - begin;
}

/* The places that meet a probe, ascending; valid until the next call. Each call names a later probe than the last. */
AST_INLINE const int32_t *ast_near_find(ast_near *search, int32_t probe_place, int32_t *count)
{
    *count = probe_place < search->next ? 0 : ast_near_collect(search, probe_place);
    return search->found;
}

#endif
