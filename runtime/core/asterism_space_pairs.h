/* Finds pairs of boxes that meet, a batch at a time.
 *
 * Three steps feed each other through short lists: the sieve picks probes, the grid gives their runs, and the runs are
 * tested. Each can stop when its list is full and go on later, so any number of pairs needs the same memory. */
#ifndef ASTERISM_SPACE_PAIRS_H
#define ASTERISM_SPACE_PAIRS_H

#include "asterism_space_runs.h"
#include "asterism_space_sieve.h"

#define AST_PAIR_BATCH 512
/* A batch may run two vectors over, and its readers one more. */
#define AST_PAIR_ROOM (AST_PAIR_BATCH + 3 * AST_MOST_LANES)
#define AST_PROBE_BATCH 64

/* What a space keeps besides its arrays. */
typedef struct ast_space_head {
    ast_levels levels;
    ast_sieve sieve;
    int32_t scans; /* how often the boxes were read from end to end for want of a grid */
} ast_space_head;

/* A view of a space and its boxes. */
typedef struct ast_space {
    ast_space_head *head;
    ast_grid grid;
    int32_t *marks; /* the sieve's table */
} ast_space;

typedef enum ast_pairing {
    AST_PAIRING_PROBES,  /* `a` is a probe, and never falls from one pair to the next */
    AST_PAIRING_SWAPPED, /* `b` is the probe */
    AST_PAIRING_AMONG    /* the probes are the sorted boxes */
} ast_pairing;

typedef struct ast_pairs {
    int32_t count;
    int32_t a[AST_PAIR_ROOM], b[AST_PAIR_ROOM];

    /* The rest is private. */
    ast_pairing pairing;
    ast_space space;
    ast_box_set probes;
    int32_t next_probe, probe_end; /* those still to pick from */
    int32_t levels;                /* how many levels the probes search */
    int32_t next_within;           /* among boxes: the next of level `levels` to search its own level */
    int32_t picked_count, picked_done;
    int32_t window_count, window, level; /* the next to list is that of the probe `window` in the level `level` */
    int32_t picked[AST_PROBE_BATCH + AST_SIEVE_BLOCK + AST_MOST_LANES];
    ast_windows windows;
    ast_runs runs;
} ast_pairs;

AST_INLINE void ast_pairs_begin(ast_pairs *cursor, ast_pairing pairing, const ast_space *space, ast_box_set probes)
{
    ast_grid_sort(&space->grid);
    cursor->count = 0;
    cursor->pairing = pairing;
    cursor->space = *space;
    cursor->probes = probes;
    cursor->levels = pairing == AST_PAIRING_AMONG ? 0 : space->head->levels.count;
    cursor->probe_end = cursor->levels > 0 ? probes.count : 0;
    cursor->next_probe = cursor->next_within = 0;
    cursor->picked_count = cursor->picked_done = cursor->window_count = cursor->window = cursor->level = 0;
    cursor->runs.count = cursor->runs.tested = 0;
}

/* Picks the next probes: those that pass the sieve, if there is one. */
AST_OUTLINE void ast_pairs_pick(ast_pairs *cursor)
{
    ast_box_set probes = cursor->probes;
    ast_sieve sieve = cursor->space.head->sieve;
    int32_t count = 0, first = cursor->next_probe;
    while (first < cursor->probe_end && count < AST_PROBE_BATCH) {
        int32_t end = cursor->probe_end - first < AST_SIEVE_BLOCK ? cursor->probe_end : first + AST_SIEVE_BLOCK;
        if (sieve.cells.count > 0) {
            count += ast_sieve_pass(&sieve, cursor->space.marks, &probes, first, end, cursor->picked + count);
        } else {
            for (int32_t at = 0; at < end - first; at += AST_LANES)
                ast_ints_store(cursor->picked + count + at, ast_ints_from(first + at));
            count += end - first;
        }
        first = end;
    }
    ast_ints_store(cursor->picked + count, ast_ints_of(0));
    cursor->next_probe = first;
    cursor->picked_count = count;
    cursor->picked_done = 0;
}

/* The levels share the room for windows evenly. */
AST_INLINE int32_t ast_pairs_window_stride(const ast_pairs *cursor)
{
    return AST_GRID_LEVELS / cursor->levels * AST_MOST_LANES;
}

AST_OUTLINE void ast_pairs_find_windows(ast_pairs *cursor)
{
    ast_box_set probes = cursor->probes;
    const ast_level *levels = cursor->space.head->levels.at;
    const int32_t *picked = cursor->picked + cursor->picked_done;
    int32_t stride = ast_pairs_window_stride(cursor), left = cursor->picked_count - cursor->picked_done;
    bool among = cursor->pairing == AST_PAIRING_AMONG;
    int32_t count = left < stride ? left : stride;
    for (int32_t at = 0; at < count; at += AST_LANES) {
        ast_box_lanes boxes = ast_box_lanes_gather(&probes, picked + at);
        int32_t places[AST_LANES];
        ast_ints_store(places,
                       among ? ast_ints_gather(cursor->space.grid.places, picked + at) : ast_ints_load(picked + at));
        ast_runs_set_probes(&cursor->runs, at, boxes, places);
        for (int32_t level = 0; level < cursor->levels; level++)
            ast_windows_store(&cursor->windows, level * stride + at, ast_window_find(&levels[level], boxes));
    }
    cursor->picked_done += count;
    cursor->window_count = count;
    cursor->window = 0;
}

AST_INLINE void ast_pairs_list_levels(ast_pairs *cursor, const ast_level *levels, int32_t level_count)
{
    const int32_t *tables = cursor->space.grid.tables;
    ptrdiff_t count = 0, stride = ast_pairs_window_stride(cursor), level = level_count > 1 ? cursor->level : 0;
    ptrdiff_t window = cursor->window, end = cursor->window_count;
    while (window < end && count < AST_RUN_BATCH) {
        bool whole = true;
        count = ast_runs_list_window(&cursor->runs, count, tables + levels[level].table, &levels[level],
                                     (int32_t)window, &cursor->windows, level * stride + window, &whole);
        if (whole && ++level == level_count) {
            level = 0;
            window++;
        }
    }
    cursor->runs.count = count;
    cursor->window = (int32_t)window;
    cursor->level = (int32_t)level;
}

/* A single level is the usual case, and gets a copy of the loop that keeps it in registers. */
AST_OUTLINE void ast_pairs_list_windows(ast_pairs *cursor)
{
    const ast_level *levels = cursor->space.head->levels.at;
    ast_level only = levels[0];
    if (cursor->levels == 1)
        ast_pairs_list_levels(cursor, &only, 1);
    else
        ast_pairs_list_levels(cursor, levels, cursor->levels);
}

/* Among boxes, those of each level search their own level and all the earlier ones. False when all have. */
AST_INLINE bool ast_pairs_advance_among(ast_pairs *cursor)
{
    const ast_levels *levels = &cursor->space.head->levels;
    const ast_level *level = &levels->at[cursor->levels];
    if (cursor->levels < levels->count && cursor->next_within < level->end) {
        cursor->next_within = ast_runs_list_within(&cursor->runs, &cursor->space.grid, level, cursor->next_within);
        return true;
    }
    if (cursor->levels + 1 >= levels->count)
        return false;
    cursor->levels++;
    cursor->next_probe = level[1].begin;
    cursor->probe_end = level[1].end;
    return true;
}

/* Lists a new batch of runs. False if there are no more. */
AST_INLINE bool ast_pairs_list(ast_pairs *cursor)
{
    cursor->runs.count = cursor->runs.tested = 0;
    while (cursor->runs.count == 0) {
        if (cursor->window < cursor->window_count)
            ast_pairs_list_windows(cursor);
        else if (cursor->picked_done < cursor->picked_count)
            ast_pairs_find_windows(cursor);
        else if (cursor->next_probe < cursor->probe_end)
            ast_pairs_pick(cursor);
        else if (cursor->pairing != AST_PAIRING_AMONG || !ast_pairs_advance_among(cursor))
            break;
    }
    return cursor->runs.count > 0;
}

/* Adds a pair for each of `lanes` that meets the probe, and returns the new count. */
AST_INLINE ptrdiff_t ast_pairs_add(ast_pairs *cursor, ptrdiff_t count, ast_ints probe, const int32_t *places,
                                   ast_ints meet, uint32_t lanes)
{
    uint32_t bits = ast_lane_bits(meet) & lanes;
    ast_ints_store(cursor->a + count, probe);
    ast_ints_pack(cursor->b + count, ast_ints_load(places), bits);
    return count + ast_lane_count(bits);
}

/* Tests runs until they are used up or the batch of pairs is full. */
AST_OUTLINE void ast_pairs_test(ast_pairs *cursor)
{
    ast_runs *runs = &cursor->runs;
    ast_box_set sorted = ast_grid_sorted(&cursor->space.grid);
    const int32_t *places = cursor->space.grid.places;
    ptrdiff_t count = cursor->count, run = runs->tested;
    for (; run < runs->count && count < AST_PAIR_BATCH; run++) {
        ptrdiff_t probe = runs->probe[run], first = runs->begin[run], left = runs->end[run] - first;
        ast_box_lanes box = ast_box_lanes_of(
            ast_make_box(runs->low_x[probe], runs->low_y[probe], runs->high_x[probe], runs->high_y[probe]));
        ast_ints place = ast_ints_of(runs->place[probe]);
        if (left <= AST_LANES) {
            count = ast_pairs_add(cursor, count, place, places + first,
                                  ast_box_lanes_meet(box, ast_box_lanes_load(&sorted, first)), (1U << left) - 1U);
            continue;
        }
        /* Two vectors a step leave fewer lengths for the branch to guess among. */
        do {
            uint32_t lanes = (1U << (left < 2 * AST_LANES ? left : 2 * AST_LANES)) - 1U;
            AST_UNROLLED
            for (int32_t half = 0; half < 2; half++, first += AST_LANES, lanes >>= AST_LANES)
                count = ast_pairs_add(cursor, count, place, places + first,
                                      ast_box_lanes_meet(box, ast_box_lanes_load(&sorted, first)), lanes);
            left -= 2 * AST_LANES;
        } while (left > 0 && count < AST_PAIR_BATCH);
        if (left > 0) {
            runs->begin[run] = (int32_t)first;
            break;
        }
    }
    runs->tested = run;
    cursor->count = (int32_t)count;
}

/* Exchanges `a` and `b` where the pairing asks for it. */
AST_INLINE void ast_pairs_turn(ast_pairs *cursor)
{
    bool swapped = cursor->pairing == AST_PAIRING_SWAPPED;
    for (int32_t at = 0, count = cursor->count; at < count; at += AST_LANES) {
        ast_ints a = ast_ints_load(cursor->a + at), b = ast_ints_load(cursor->b + at);
        if (!swapped)
            ast_ints_order(&b, &a);
        ast_ints_store(cursor->a + at, b);
        ast_ints_store(cursor->b + at, a);
    }
}

/* Fills `count`, `a` and `b` with the next batch. False if there are no more pairs. */
AST_OUTLINE bool ast_pairs_next(ast_pairs *cursor)
{
    cursor->count = 0;
    while (cursor->count < AST_PAIR_BATCH && (cursor->runs.tested < cursor->runs.count || ast_pairs_list(cursor)))
        ast_pairs_test(cursor);
    if (cursor->pairing != AST_PAIRING_PROBES)
        ast_pairs_turn(cursor);
    return cursor->count > 0;
}

#endif
