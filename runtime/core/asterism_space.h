/* The spatial index: which boxes meet.
 *
 * Two boxes meet when max(low) < min(high) on both axes, so an empty box or one with a NaN meets nothing. Edges may be
 * infinite. Results are exact, and name boxes by their place: their position in the set, from 0.
 *
 * The storage below is plain data that needs no initial value, and may be moved between searches. Macros take its
 * members as lvalues, and may evaluate them more than once. Searches may nest, each with a join of its own, but no set
 * may be refilled while a search of it is open. A search may be abandoned at any point.
 *
 * Boxes are sorted into levels of grids, by size (asterism_space_grid.h), over a plane folded into a table
 * (asterism_space_cells.h). A search lists runs of sorted boxes (asterism_space_runs.h) and tests them in vectors
 * (asterism_space_pairs.h). Where probes outnumber boxes, a bitmap turns most away first (asterism_space_sieve.h).
 * Ordered answers are cut from the same pairs (asterism_space_near.h).
 * Every size comes from a sample of the data (asterism_space_sample.h). */
#ifndef ASTERISM_SPACE_H
#define ASTERISM_SPACE_H

#include "asterism_space_near.h"

/* A set of boxes. Its owner fills `count` and the columns, which have room for whole groups of 16. */
#define AST_BOXES(capacity)                                                                                            \
    struct {                                                                                                           \
        int32_t count;                                                                                                 \
        float low_x[AST_SPACE_STRIDE(capacity)], low_y[AST_SPACE_STRIDE(capacity)];                                    \
        float high_x[AST_SPACE_STRIDE(capacity)], high_y[AST_SPACE_STRIDE(capacity)];                                  \
    }

/* An index over one set. */
#define AST_SPACE(capacity)                                                                                            \
    struct {                                                                                                           \
        ast_space_head head;                                                                                           \
        float floats[AST_GRID_FLOATS(capacity)];                                                                       \
        int32_t ints[AST_SPACE_INTS(capacity)];                                                                        \
        int32_t found[AST_FOUND_INTS(capacity)];                                                                       \
    }

/* Scratch for one join of a set of probes with an indexed set. It indexes the probes only if they are under half as
 * many as the boxes. */
#define AST_JOIN(probe_capacity, capacity)                                                                             \
    struct {                                                                                                           \
        ast_space_head head;                                                                                           \
        float floats[AST_GRID_FLOATS(AST_JOIN_INDEXED(probe_capacity, capacity))];                                     \
        int32_t ints[AST_SPACE_INTS(AST_JOIN_INDEXED(probe_capacity, capacity))];                                      \
        int32_t found[AST_NEAR_INTS(probe_capacity, capacity)];                                                        \
    }

/* Call after each refill and before any search. It only forgets: each search builds what it needs and finds missing. */
#define AST_SPACE_BUILD(space, boxes) ((void)(boxes).count, ast_space_forget(&(space).head))

/* The places that meet the box `probe`, ascending, with their number in `*total`. They are valid until the next
 * AST_SPACE_FIND in this space. */
#define AST_SPACE_FIND(space, boxes, probe, total)                                                                     \
    ast_space_find(AST_SPACE_VIEW(space, boxes), sizeof((boxes).low_x), (space).found, probe, total)

/* Pairs that meet, each once and in no stated order:
 *
 *     ast_pairs cursor;
 *     AST_PAIRS_AMONG(&cursor, space, boxes);
 *     while (ast_pairs_next(&cursor))
 *         for (int32_t k = 0; k < cursor.count; k++)
 *             use(cursor.a[k], cursor.b[k]);
 *
 * Among one set, a < b. Between two, `a` is the probe. */
#define AST_PAIRS_AMONG(cursor, space, boxes) ast_pairs_among(cursor, AST_SPACE_VIEW(space, boxes))
#define AST_PAIRS_BETWEEN(cursor, join, probes, space, boxes)                                                          \
    ast_pairs_between(cursor, AST_BOX_SET(probes), &(join).head, (join).floats, (join).ints,                           \
                      AST_SPACE_VIEW(space, boxes))

/* Begins an `ast_near`, after which ast_near_find answers for probes in ascending order as AST_SPACE_FIND would, but
 * from work done in bulk. Among one set, each solid box meets itself. */
#define AST_NEAR_BEGIN(search, join, probes, space, boxes)                                                             \
    ast_near_begin(search, (join).found, AST_BOX_SET(probes), AST_SPACE_VIEW(space, boxes))
#define AST_NEAR_AMONG(search, join, space, boxes) AST_NEAR_BEGIN(search, join, boxes, space, boxes)

/* Private. */
#define AST_JOIN_INDEXED(probe_capacity, capacity) AST_SMALLER(probe_capacity, (capacity) / 2)
#define AST_BOX_SET(boxes) ast_make_box_set((boxes).count, (boxes).low_x, (boxes).low_y, (boxes).high_x, (boxes).high_y)
#define AST_SPACE_VIEW(space, boxes) ast_make_space(&(space).head, (space).floats, (space).ints, AST_BOX_SET(boxes))

#endif
