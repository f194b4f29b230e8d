/* Sorts boxes into levels of grids.
 *
 * Each solid box is listed once, under the cell of its low corner, in the first level where it reaches at most one row
 * and AST_GRID_REACH slots further. A level takes its cell size from a sample of the boxes still left, and is one
 * counting sort. The last few boxes make a level without cells. The boxes are then copied in sorted order, so those
 * of neighbouring slots can be tested a vector at a time. */
#ifndef ASTERISM_SPACE_GRID_H
#define ASTERISM_SPACE_GRID_H

#include "asterism_space_cells.h"

#define AST_GRID_LEVELS 16
#define AST_GRID_REACH 2
/* So few boxes are tested sooner than they are sorted. */
#define AST_GRID_FEW 32
/* A table ends with a bucket for boxes that are too large and one for empty boxes, padded to a vector. */
#define AST_GRID_TABLE_END AST_MOST_LANES

/* The distance between columns: room to read past the end, and whole cache lines. */
#define AST_SPACE_STRIDE(count) (((ptrdiff_t)(count) + 47) & -(ptrdiff_t)16)
#define AST_GRID_TABLE_ROOM(count) (6 * (ptrdiff_t)(count) + 512)
#define AST_GRID_INTS(count) (3 * AST_SPACE_STRIDE(count) + AST_GRID_TABLE_ROOM(count))
#define AST_GRID_FLOATS(count) (4 * AST_SPACE_STRIDE(count))

typedef struct ast_level {
    ast_cells cells;    /* a count of 0 if there are none */
    int32_t begin, end; /* its boxes, in sorted order */
    int32_t table;      /* where its table is among the grid's */
    ast_box bounds;     /* holds all its boxes */
} ast_level;

typedef struct ast_levels {
    int32_t count; /* -1 until the boxes are sorted */
    ast_level at[AST_GRID_LEVELS];
} ast_levels;

/* A view of a grid's storage. It is laid out by the count of boxes, so that spare capacity is never touched. */
typedef struct ast_grid {
    ast_levels *levels;
    ast_box_set boxes;
    float *edges;    /* the boxes in sorted order, as four columns */
    int32_t *places; /* of the sorted boxes; then two columns of scratch */
    int32_t *tables; /* where the boxes of each entry begin */
} ast_grid;

AST_INLINE ast_grid ast_make_grid(ast_levels *levels, float *floats, int32_t *ints, ast_box_set boxes)
{
    ast_grid grid;
    grid.levels = levels;
    grid.boxes = boxes;
    grid.edges = floats;
    grid.places = ints;
    grid.tables = ints + 3 * AST_SPACE_STRIDE(boxes.count);
    return grid;
}

AST_INLINE ast_box_set ast_grid_sorted(const ast_grid *grid)
{
    ptrdiff_t stride = AST_SPACE_STRIDE(grid->boxes.count);
    const float *edges = grid->edges;
    return ast_make_box_set(grid->boxes.count, edges, edges + stride, edges + 2 * stride, edges + 3 * stride);
}

/* The boxes that no level holds yet: `count` of them at `places`, or the first `count` if that is null. */
typedef struct ast_unsorted {
    const int32_t *places;
    int32_t count;
    float slack; /* how much larger than a box its cells must be for rounding to let it fit */
} ast_unsorted;

/* Finds each box's bucket. */
AST_OUTLINE void ast_grid_find_buckets(int32_t *buckets, ast_cells cells, ast_box_set set, ast_unsorted rest)
{
    for (int32_t at = 0; at < rest.count; at += AST_LANES) {
        ast_box_lanes boxes = rest.places ? ast_box_lanes_gather(&set, rest.places + at) : ast_box_lanes_load(&set, at);
        ast_span span = ast_cells_span(&cells, boxes);
        ast_ints large = AST_LANES_BELOW(span.first_row + 1, span.last_row) |
                         AST_LANES_BELOW(span.first_slot + AST_GRID_REACH, span.last_slot);
        /* The outermost cells are endless, so a box far out would seem to fit them. It waits for larger ones. */
        ast_ints far_out = ((span.first_row + (1 << 28)) | (span.first_slot + (1 << 28))) & (1 << 29);
        large |= AST_LANES_BELOW(ast_ints_of(0), far_out);
        ast_ints bucket = ast_cells_entry(&cells, span.first_row, span.first_slot);
        bucket = ast_ints_pick(large, ast_ints_of(cells.count), bucket);
        ast_ints_store(buckets + at, ast_ints_pick(ast_box_lanes_solid(boxes), bucket, ast_ints_of(cells.count + 1)));
    }
}

/* Counts the boxes of each bucket. Returns how many others share a box's entry, on average. */
AST_INLINE float ast_grid_count(int32_t *table, int32_t entries, const int32_t *buckets, int32_t count)
{
    int64_t pairs = 0;
    ast_memset(table, 0, (size_t)(entries + AST_GRID_TABLE_END) * sizeof *table);
    for (int32_t at = 0; at < count; at++)
        pairs += table[buckets[at]]++;
    for (int32_t bucket = entries; bucket < entries + 2; bucket++)
        pairs -= (int64_t)table[bucket] * (table[bucket] - 1) / 2;
    return 2.0F * (float)pairs / (float)count;
}

/* Chooses a level's cells, and counts the boxes into them. Cells are as large as the usual box, or as the gaps between
 * boxes if those are larger, so that a large probe need not cross many empty ones. A sample overrates the gaps in
 * clumps that lie far apart; the count shows that, and the cells shrink. */
AST_INLINE void ast_grid_choose_cells(const ast_grid *grid, ast_level *level, ast_unsorted rest, int32_t *buckets)
{
    ast_sample sample;
    ast_size size = {0.0F, 0.0F};
    float gap = 0.0F;
    ast_sample_take(&sample, &grid->boxes, rest.places, rest.count, rest.count < 512 ? 8 : AST_MOST_SAMPLES);
    if (sample.count > 0) {
        size = ast_sample_size(&sample);
        gap = 1.4F * ast_sample_spacing(&sample, rest.count);
    }
    for (int32_t tries = 1;; tries++) {
        level->cells.x = ast_make_axis(ast_larger(size.width * rest.slack, gap) / AST_GRID_REACH);
        level->cells.y = ast_make_axis(ast_larger(size.height * rest.slack, gap));
        ast_grid_find_buckets(buckets, level->cells, grid->boxes, rest);
        float crowd = ast_grid_count(grid->tables + level->table, level->cells.count, buckets, rest.count);
        if (crowd < 6.0F || gap <= 1.5F * ast_smaller(size.width, size.height))
            return;
        gap = tries < 4 ? gap / ast_sqrt(2.0F * crowd) : 0.0F;
    }
}

/* Sorts into `level` the boxes that fit it, and returns the others that are solid. */
AST_INLINE ast_unsorted ast_grid_sort_level(const ast_grid *grid, ast_level *level, ast_unsorted rest)
{
    int32_t *places = grid->places, *table = grid->tables + level->table, entries = level->cells.count;
    int32_t *buckets = places + AST_SPACE_STRIDE(grid->boxes.count);
    int32_t *others = buckets + AST_SPACE_STRIDE(grid->boxes.count);
    ast_grid_choose_cells(grid, level, rest, buckets);
    ast_running_sums(table, entries + AST_GRID_TABLE_END, level->begin);
    for (int32_t at = rest.count - 1; at >= 0; at--)
        places[--table[buckets[at]]] = rest.places ? rest.places[at] : at;
    level->end = table[entries];
    /* Without this, boxes only a few roundings wide could miss one level after another. */
    if (rest.places && level->end - level->begin < rest.count / 8)
        rest.slack *= 2.0F;
    rest.places = others;
    rest.count = table[entries + 1] - level->end;
    ast_memcpy(others, places + level->end, (size_t)rest.count * sizeof *others);
    ast_ints_store(others + rest.count, ast_ints_of(0));
    return rest;
}

AST_INLINE void ast_grid_list_level(const ast_grid *grid, ast_level *level, ast_unsorted rest)
{
    level->cells.count = 0;
    level->end = level->begin;
    for (int32_t at = 0; at < rest.count; at++) {
        int32_t place = rest.places ? rest.places[at] : at;
        grid->places[level->end] = place;
        level->end += ast_box_is_solid(ast_box_at(&grid->boxes, place));
    }
}

/* Copies one edge of a level's boxes in sorted order, and returns the least of them times `sign`. One column at a time
 * stays in the cache where four would not. */
AST_OUTLINE float ast_grid_copy_edge(float *sorted, const float *edges, const int32_t *places, const ast_level *level,
                                     float sign)
{
    ast_floats least = ast_floats_of(AST_INFINITE_FLOAT);
    for (ptrdiff_t at = level->begin, end = level->end; at < end; at += AST_LANES) {
        ast_floats some = ast_floats_gather(edges, places + at);
        ast_floats_store(sorted + at, some);
        least = ast_floats_min(least, some * sign);
    }
    float result = AST_INFINITE_FLOAT;
    AST_UNROLLED
    for (int32_t lane = 0; lane < AST_LANES; lane++)
        result = ast_smaller(result, AST_LANE(least, lane));
    return result;
}

AST_INLINE void ast_grid_copy_boxes(const ast_grid *grid, ast_level *level)
{
    ptrdiff_t stride = AST_SPACE_STRIDE(grid->boxes.count);
    int32_t *places = grid->places;
    ast_ints_store(places + level->end, ast_ints_of(places[level->end - 1]));
    level->bounds.low_x = ast_grid_copy_edge(grid->edges, grid->boxes.low_x, places, level, 1.0F);
    level->bounds.low_y = ast_grid_copy_edge(grid->edges + stride, grid->boxes.low_y, places, level, 1.0F);
    level->bounds.high_x = -ast_grid_copy_edge(grid->edges + 2 * stride, grid->boxes.high_x, places, level, -1.0F);
    level->bounds.high_y = -ast_grid_copy_edge(grid->edges + 3 * stride, grid->boxes.high_y, places, level, -1.0F);
}

/* Sorts the boxes, unless that is done. A sorted grid never changes, so searches of it may nest. */
AST_OUTLINE void ast_grid_sort(const ast_grid *grid)
{
    ast_levels *levels = grid->levels;
    ast_unsorted rest = {NULL, grid->boxes.count, 1.02F};
    int32_t sorted = 0, table = 0;
    if (levels->count >= 0)
        return;
    levels->count = 0;
    for (int32_t tries = 1; rest.count > 0; tries++) {
        ast_level *level = &levels->at[levels->count];
        int64_t room = (AST_GRID_TABLE_ROOM(grid->boxes.count) - table - 128 - AST_GRID_TABLE_END) / 4;
        int64_t wanted = (int64_t)rest.count * 5 / 4;
        level->begin = sorted;
        level->table = table;
        if (rest.count <= AST_GRID_FEW || tries == AST_GRID_LEVELS || room < 0) {
            ast_grid_list_level(grid, level, rest);
            rest.count = 0;
        } else {
            ast_cells_size_table(&level->cells, wanted < room ? wanted : room);
            rest = ast_grid_sort_level(grid, level, rest);
        }
        if (level->end > sorted) {
            ast_grid_copy_boxes(grid, level);
            levels->count++;
            sorted = level->end;
            table += level->cells.count + AST_GRID_TABLE_END;
        }
    }
}

#endif
