/* Boxes, the test of whether two meet, and the boxes that stand for a distance. */
#ifndef ASTERISM_SPACE_BOX_H
#define ASTERISM_SPACE_BOX_H

#include "asterism_lanes.h"

#define AST_LARGEST_FLOAT 3.40282346638528859812e38F
#define AST_INFINITE_FLOAT ast_bits_float(0x7F800000U)

typedef struct ast_box {
    float low_x, low_y, high_x, high_y;
} ast_box;

/* A set of boxes, as the searches see it. Each column may be read for a vector past `count`. */
typedef struct ast_box_set {
    int32_t count;
    const float *low_x, *low_y, *high_x, *high_y;
} ast_box_set;

AST_INLINE ast_box ast_make_box(float low_x, float low_y, float high_x, float high_y)
{
    ast_box box = {low_x, low_y, high_x, high_y};
    return box;
}

AST_INLINE ast_box_set ast_make_box_set(int32_t count, const float *low_x, const float *low_y, const float *high_x,
                                        const float *high_y)
{
    ast_box_set set = {count, low_x, low_y, high_x, high_y};
    return set;
}

AST_INLINE ast_box ast_box_at(const ast_box_set *set, int32_t place)
{
    return ast_make_box(set->low_x[place], set->low_y[place], set->high_x[place], set->high_y[place]);
}

/* False for an empty box, and for one with a NaN. */
AST_INLINE bool ast_box_is_solid(ast_box box)
{
    return box.low_x < box.high_x && box.low_y < box.high_y;
}

/* A box in each lane. */
typedef struct ast_box_lanes {
    ast_floats low_x, low_y, high_x, high_y;
} ast_box_lanes;

AST_INLINE ast_box_lanes ast_box_lanes_of(ast_box box)
{
    ast_box_lanes all = {ast_floats_of(box.low_x), ast_floats_of(box.low_y), ast_floats_of(box.high_x),
                         ast_floats_of(box.high_y)};
    return all;
}

AST_INLINE ast_box_lanes ast_box_lanes_load(const ast_box_set *set, ptrdiff_t first)
{
    ast_box_lanes boxes = {ast_floats_load(set->low_x + first), ast_floats_load(set->low_y + first),
                           ast_floats_load(set->high_x + first), ast_floats_load(set->high_y + first)};
    return boxes;
}

AST_INLINE ast_box_lanes ast_box_lanes_gather(const ast_box_set *set, const int32_t *places)
{
    ast_box_lanes boxes = {ast_floats_gather(set->low_x, places), ast_floats_gather(set->low_y, places),
                           ast_floats_gather(set->high_x, places), ast_floats_gather(set->high_y, places)};
    return boxes;
}

AST_INLINE ast_ints ast_box_lanes_solid(ast_box_lanes boxes)
{
    return AST_LANES_BELOW(boxes.low_x, boxes.high_x) & AST_LANES_BELOW(boxes.low_y, boxes.high_y);
}

/* The part that they share. `probe` must hold no NaN; `boxes` may. */
AST_INLINE ast_box_lanes ast_box_lanes_shared(ast_box_lanes probe, ast_box_lanes boxes)
{
    ast_box_lanes shared = {ast_floats_max(probe.low_x, boxes.low_x), ast_floats_max(probe.low_y, boxes.low_y),
                            ast_floats_min(probe.high_x, boxes.high_x), ast_floats_min(probe.high_y, boxes.high_y)};
    return shared;
}

AST_INLINE ast_ints ast_box_lanes_meet(ast_box_lanes probe, ast_box_lanes boxes)
{
    return ast_box_lanes_solid(ast_box_lanes_shared(probe, boxes));
}

/* An infinite centre becomes the largest float, so that a box around it has some width. A NaN stays. */
AST_INLINE float ast_reach_centre(float centre)
{
    float below = centre > AST_LARGEST_FLOAT ? AST_LARGEST_FLOAT : centre;
    return below < -AST_LARGEST_FLOAT ? -AST_LARGEST_FLOAT : below;
}

/* The radius, widened for each way in which a comparison of squares errs: by 2^-20 of itself for the rounding of the
 * squares, by 2^-22 of the centre for the rounding of the edges, and by 2^-70 for squares that underflow. Twice 9e18
 * is just short of where a square overflows, and every distance then passes. */
AST_INLINE float ast_reach_margin(float finite_centre, float radius)
{
    float size = ast_bits_float(ast_float_bits(finite_centre) & 0x7FFFFFFFU);
    float margin = (radius > 0.0F ? radius : 0.0F) * 1.000001F + (size * 2.4e-7F + 8.5e-22F);
    return radius > 9e18F ? AST_INFINITE_FLOAT : margin;
}

/* The edges of a box around `centre`. If two points are within r of each other by `dx * dx + dy * dy <= r * r` in
 * float arithmetic, their boxes meet, for any two radii that add up to r or more. */
AST_INLINE float ast_reach_low(float centre, float radius)
{
    float finite = ast_reach_centre(centre);
    return finite - ast_reach_margin(finite, radius);
}

AST_INLINE float ast_reach_high(float centre, float radius)
{
    float finite = ast_reach_centre(centre);
    return finite + ast_reach_margin(finite, radius);
}

#endif
