/* The spatial index: which boxes meet. Every search here is a scan. */
#ifndef ASTERISM_SPACE_H
#define ASTERISM_SPACE_H

#include "asterism_space_box.h"

#define AST_BOXES(capacity)                                                                                            \
    struct {                                                                                                           \
        int32_t count;                                                                                                 \
        float low_x[(capacity) + 16], low_y[(capacity) + 16], high_x[(capacity) + 16], high_y[(capacity) + 16];        \
    }
#define AST_BOX_SET(boxes) ast_make_box_set((boxes).count, (boxes).low_x, (boxes).low_y, (boxes).high_x, (boxes).high_y)
#define AST_SPACE(capacity)                                                                                            \
    struct {                                                                                                           \
        int32_t built;                                                                                                 \
        int32_t found[(capacity) + 16];                                                                                \
    }
#define AST_JOIN(probe_capacity, capacity)                                                                             \
    struct {                                                                                                           \
        int32_t unused;                                                                                                \
    }
#define AST_SPACE_BUILD(space, boxes) ((void)((space).built = (boxes).count))
#define AST_SPACE_FIND(space, boxes, probe, total) ast_space_find((space).found, AST_BOX_SET(boxes), probe, total)
#define AST_PAIRS_AMONG(cursor, space, boxes) ast_pairs_begin(cursor, AST_BOX_SET(boxes), AST_BOX_SET(boxes), true)
#define AST_PAIRS_BETWEEN(cursor, join, probes, space, boxes)                                                          \
    ast_pairs_begin(cursor, AST_BOX_SET(probes), AST_BOX_SET(boxes), false)
#define AST_NEAR_BEGIN(near, join, probes, space, boxes)                                                               \
    ast_near_begin(near, AST_BOX_SET(probes), (space).found, AST_BOX_SET(boxes))
#define AST_NEAR_AMONG(near, join, space, boxes) AST_NEAR_BEGIN(near, join, boxes, space, boxes)

typedef struct ast_pairs {
    int32_t count;
    int32_t a[64], b[64];
    ast_box_set probes, boxes;
    int32_t probe, place;
    bool among;
} ast_pairs;

typedef struct ast_near {
    ast_box_set probes, boxes;
    int32_t *found;
} ast_near;

AST_OUTLINE const int32_t *ast_space_find(int32_t *found, ast_box_set boxes, ast_box probe, int32_t *count)
{
    *count = 0;
    for (int32_t place = 0; place < boxes.count; place++)
        if (ast_boxes_meet(probe, ast_box_at(&boxes, place)))
            found[(*count)++] = place;
    return found;
}

AST_INLINE void ast_pairs_begin(ast_pairs *cursor, ast_box_set probes, ast_box_set boxes, bool among)
{
    cursor->probes = probes;
    cursor->boxes = boxes;
    cursor->among = among;
    cursor->probe = 0;
    cursor->place = among ? 1 : 0;
}

AST_OUTLINE bool ast_pairs_next(ast_pairs *cursor)
{
    cursor->count = 0;
    while (cursor->probe < cursor->probes.count) {
        ast_box probe = ast_box_at(&cursor->probes, cursor->probe);
        for (; cursor->place < cursor->boxes.count; cursor->place++) {
            if (cursor->count == 64)
                return true;
            if (ast_boxes_meet(probe, ast_box_at(&cursor->boxes, cursor->place))) {
                cursor->a[cursor->count] = cursor->probe;
                cursor->b[cursor->count++] = cursor->place;
            }
        }
        cursor->probe++;
        cursor->place = cursor->among ? cursor->probe + 1 : 0;
    }
    return cursor->count > 0;
}

AST_INLINE void ast_near_begin(ast_near *search, ast_box_set probes, int32_t *found, ast_box_set boxes)
{
    search->probes = probes;
    search->boxes = boxes;
    search->found = found;
}

AST_INLINE const int32_t *ast_near_find(ast_near *search, int32_t probe_place, int32_t *count)
{
    return ast_space_find(search->found, search->boxes, ast_box_at(&search->probes, probe_place), count);
}

#endif
