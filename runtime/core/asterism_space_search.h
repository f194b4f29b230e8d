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

/* Gathers the answers for 64 boxes before it branches on any. */
AST_INLINE int32_t ast_space_scan(int32_t *found, ast_box_set set, ast_box probe)
{
    ast_box_lanes box = ast_box_lanes_of(probe);
    int32_t count = 0;
    if (!ast_box_is_solid(probe))
        return 0;
    for (ptrdiff_t first = 0; first < set.count; first += 64) {
        ptrdiff_t length = set.count - first < 64 ? set.count - first : 64;
        uint64_t bits = 0;
        for (ptrdiff_t at = 0; at < length; at += AST_LANES)
            bits |= (uint64_t)ast_lane_bits(ast_box_lanes_meet(box, ast_box_lanes_load(&set, first + at))) << at;
        for (bits &= UINT64_MAX >> (64 - length); bits != 0; bits &= bits - 1)
            found[count++] = (int32_t)first + ast_lowest_bit(bits);
    }
    return count;
}

/* Adds the places of those sorted boxes from `first` to `end` that meet the probe, and returns the new count. */
AST_INLINE int32_t ast_space_test(int32_t *found, int32_t count, const ast_grid *grid, ast_box_lanes probe,
                                  int32_t first, int32_t end)
{
    ast_box_set sorted = ast_grid_sorted(grid);
    do {
        uint32_t bits =
            ast_first_lanes(ast_lane_bits(ast_box_lanes_meet(probe, ast_box_lanes_load(&sorted, first))), end - first);
        ast_ints_pack(found + count, ast_ints_load(grid->places + first), bits);
        count += ast_lane_count(bits);
        first += AST_LANES;
    } while (first < end);
    return count;
}

/* One probe has no others to overlap its waits with, so it tests each row at once and lists no runs. */
AST_INLINE int32_t ast_space_search_level(int32_t *found, int32_t count, const ast_grid *grid, const ast_level *level,
                                          ast_box_lanes probe)
{
    const int32_t *table = grid->tables + level->table;
    ast_window_lanes window = ast_window_find(level, probe);
    int32_t rows = AST_LANE(window.rows, 0), entries = level->cells.count;
    uint32_t turn = (uint32_t)AST_LANE(window.turn, 0), slot = (uint32_t)AST_LANE(window.slot, 0);
    if (rows < 0)
        return ast_space_test(found, count, grid, probe, level->begin, level->end);
    for (; rows > 0; rows--, turn += AST_GOLDEN) {
        int32_t entry = (int32_t)AST_CELLS_ENTRY(level->cells, turn, slot), stop = entry + AST_LANE(window.slots, 0);
        if (AST_RARELY(stop > entries)) {
            count = ast_space_test(found, count, grid, probe, table[0], table[stop - entries]);
            stop = entries;
        }
        count = ast_space_test(found, count, grid, probe, table[entry], table[stop]);
    }
    return count;
}

AST_OUTLINE int32_t ast_space_search(const ast_space *space, int32_t *found, const ast_box *probe)
{
    const ast_levels *levels = &space->head->levels;
    int32_t count = 0, *unsorted = found + AST_SPACE_STRIDE(space->grid.boxes.count);
    if (levels->count < 0) {
        if (ast_space_puts_off_sorting(space->head, 1))
            return ast_space_scan(found, space->grid.boxes, *probe);
        ast_grid_sort(&space->grid);
    }
    for (int32_t level = 0; level < levels->count && ast_box_is_solid(*probe); level++)
        count = ast_space_search_level(unsorted, count, &space->grid, &levels->at[level], ast_box_lanes_of(*probe));
    found[0] = unsorted[0];
    if (count > 1)
        ast_sort_distinct(found, unsorted, count);
    return count;
}

/* `column_size` is a constant, so a set that can never be large compiles to the scan alone. */
AST_INLINE const int32_t *ast_space_find(ast_space space, size_t column_size, int32_t *found, ast_box probe,
                                         int32_t *count)
{
    if (column_size <= AST_SPACE_STRIDE(AST_ALWAYS_SCANNED) * sizeof(float) ||
        space.grid.boxes.count <= AST_ALWAYS_SCANNED) {
        *count = ast_space_scan(found, space.grid.boxes, probe);
    } else {
        /* Only these copies have their addresses taken, so a scan builds nothing in memory. */
        ast_space view = space;
        ast_box box = probe;
        *count = ast_space_search(&view, found, &box);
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
