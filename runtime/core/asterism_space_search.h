/* Chooses how each kind of search is answered, and builds what that needs. */
#ifndef ASTERISM_SPACE_SEARCH_H
#define ASTERISM_SPACE_SEARCH_H

#include "asterism_space_pairs.h"

/* Sorting the boxes costs about as much as this many scans. Scanning until that is spent is never far from the best
 * choice, however many searches follow. */
#define AST_SCANS_PER_SORT (4 * AST_LANES)
/* One probe scans this many boxes as fast as it searches their grid. */
#define AST_ALWAYS_SCANNED (24 * AST_LANES)

#define AST_SPACE_INTS(count) (AST_GRID_INTS(count) + AST_SIEVE_INTS(count))
/* An ascending list of places, and room to gather them before sorting. */
#define AST_FOUND_INTS(count) (2 * AST_SPACE_STRIDE(count))

AST_INLINE ast_space ast_make_space(ast_space_head *head, float *floats, int32_t *ints, ast_box_set boxes)
{
    ast_space space = {head, ast_make_grid(&head->levels, floats, ints, boxes), ints + AST_GRID_INTS(boxes.count) + 1};
    return space;
}

AST_INLINE void ast_space_forget(ast_space_head *head)
{
    head->levels.count = -1;
    head->sieve.cells.count = 0;
    head->sieve.probe.width = head->sieve.probe.height = -1.0F;
    head->scans = 0;
}

/* Whether work worth `scans` scans should be done without a grid. */
AST_INLINE bool ast_space_puts_off_sorting(ast_space_head *head, int32_t scans)
{
    if (head->levels.count >= 0 || scans > AST_SCANS_PER_SORT - head->scans)
        return false;
    head->scans += scans;
    return true;
}

AST_INLINE int32_t ast_space_scan(int32_t *found, ast_box_set set, ast_box probe)
{
    ast_box_lanes box = ast_box_lanes_of(probe);
    int32_t count = 0;
    if (!ast_box_is_solid(probe))
        return 0;
    for (int32_t first = 0; first < set.count; first += AST_LANES) {
        uint32_t bits = ast_lane_bits(ast_box_lanes_meet(box, ast_box_lanes_load(&set, first)));
        if (AST_RARELY(bits != 0)) {
            bits = ast_first_lanes(bits, set.count - first);
            ast_ints_pack(found + count, ast_ints_from(first), bits);
            count += ast_lane_count(bits);
        }
    }
    return count;
}

AST_OUTLINE int32_t ast_space_search(const ast_space *space, int32_t *found, ast_box probe)
{
    if (!ast_box_is_solid(probe) || ast_space_puts_off_sorting(space->head, 1))
        return ast_space_scan(found, space->grid.boxes, probe);
    ast_pairs cursor;
    int32_t count = 0, *unsorted = found + AST_SPACE_STRIDE(space->grid.boxes.count);
    ast_pairs_begin(&cursor, AST_PAIRING_PROBES, space,
                    ast_make_box_set(1, &probe.low_x, &probe.low_y, &probe.high_x, &probe.high_y));
    /* The probe is picked here, as picking would read a whole vector of probes. */
    ast_ints_store(cursor.picked, ast_ints_of(0));
    cursor.picked_count = cursor.next_probe = cursor.probe_end;
    while (ast_pairs_next(&cursor)) {
        if (count == 0 && cursor.count < AST_PAIR_BATCH) {
            ast_sort_distinct(found, cursor.b, cursor.count);
            return cursor.count;
        }
        ast_memcpy(unsorted + count, cursor.b, (size_t)cursor.count * sizeof *unsorted);
        count += cursor.count;
    }
    ast_sort_distinct(found, unsorted, count);
    return count;
}

AST_INLINE const int32_t *ast_space_find(ast_space space, int32_t *found, ast_box probe, int32_t *count)
{
    if (space.grid.boxes.count <= AST_ALWAYS_SCANNED) {
        *count = ast_space_scan(found, space.grid.boxes, probe);
    } else {
        /* Only this copy has its address taken, so a scan builds no view in memory. */
        ast_space view = space;
        *count = ast_space_search(&view, found, probe);
    }
    return found;
}

AST_OUTLINE void ast_pairs_among(ast_pairs *cursor, ast_space space)
{
    ast_pairs_begin(cursor, AST_PAIRING_AMONG, &space, ast_grid_sorted(&space.grid));
}

AST_OUTLINE void ast_pairs_probe(ast_pairs *cursor, ast_pairing pairing, const ast_space *space, ast_box_set probes)
{
    const ast_box_set *boxes = &space->grid.boxes;
    if (boxes->count > 0 && probes.count / 2 >= boxes->count && probes.count >= 64)
        ast_sieve_make(&space->head->sieve, space->marks, boxes, &probes);
    ast_pairs_begin(cursor, pairing, space, probes);
}

/* Sorting a box costs several times as much as sieving it, so the smaller side is sorted: `head`, `floats` and `ints`
 * are a space for the probes. Boxes that outlast a few joins get their own grid after all. */
AST_OUTLINE void ast_pairs_between(ast_pairs *cursor, ast_box_set probes, ast_space_head *head, float *floats,
                                   int32_t *ints, ast_space space)
{
    if (probes.count < space.grid.boxes.count / 2 && ast_space_puts_off_sorting(space.head, AST_SCANS_PER_SORT / 4)) {
        ast_space swapped = ast_make_space(head, floats, ints, probes);
        ast_space_forget(head);
        ast_pairs_probe(cursor, AST_PAIRING_SWAPPED, &swapped, space.grid.boxes);
    } else {
        ast_pairs_probe(cursor, AST_PAIRING_PROBES, &space, probes);
    }
}

#endif
