/* Estimates the size and the spacing of boxes from a few of them. Speed depends on these figures; results never do. */
#ifndef ASTERISM_SPACE_SAMPLE_H
#define ASTERISM_SPACE_SAMPLE_H

#include "asterism_space_box.h"
#include "asterism_space_sort.h"

/* 2^32 over the golden ratio. Its first n multiples are spread evenly over the 32-bit numbers, whatever n is. */
#define AST_GOLDEN 0x9E3779B9U
#define AST_MOST_SAMPLES 24

typedef struct ast_sample {
    int32_t count;
    float x[AST_MOST_SAMPLES], y[AST_MOST_SAMPLES], width[AST_MOST_SAMPLES], height[AST_MOST_SAMPLES];
} ast_sample;

typedef struct ast_size {
    float width, height;
} ast_size;

AST_INLINE float ast_larger(float a, float b)
{
    return a > b ? a : b;
}

AST_INLINE float ast_smaller(float a, float b)
{
    return a < b ? a : b;
}

/* Keeps the solid ones of `tries` boxes, out of `count` at `places`, or the first `count` if that is null. */
AST_OUTLINE void ast_sample_take(ast_sample *sample, const ast_box_set *set, const int32_t *places, int32_t count,
                                 int32_t tries)
{
    int32_t taken = 0;
    for (uint32_t draw = 1; draw <= (uint32_t)tries; draw++) {
        int32_t at = (int32_t)((uint64_t)(draw * AST_GOLDEN) * (uint32_t)count >> 32);
        ast_box box = ast_box_at(set, places ? places[at] : at);
        sample->x[taken] = box.low_x;
        sample->y[taken] = box.low_y;
        sample->width[taken] = box.high_x - box.low_x;
        sample->height[taken] = box.high_y - box.low_y;
        taken += ast_box_is_solid(box);
    }
    sample->count = taken;
}

/* The value that has `rank` others before it. `count` is above `rank`, and no value is a NaN. */
AST_OUTLINE float ast_sample_ranked(const float *values, int32_t count, int32_t rank)
{
    ast_floats best = ast_floats_of(-AST_INFINITE_FLOAT);
    float result = -AST_INFINITE_FLOAT;
    for (int32_t first = 0; first < count; first += AST_LANES) {
        ast_floats some = ast_floats_load(values + first);
        ast_ints smaller = ast_ints_of(0);
        for (int32_t other = 0; other < count; other++)
            smaller -= AST_LANES_BELOW(ast_floats_of(values[other]), some);
        ast_ints early =
            AST_LANES_AT_MOST(smaller, ast_ints_of(rank)) & AST_LANES_BELOW(ast_ints_from(first), ast_ints_of(count));
        best = ast_floats_max(best, ast_floats_pick(early, some, best));
    }
    for (int32_t lane = 0; lane < AST_LANES; lane++)
        result = ast_larger(result, AST_LANE(best, lane));
    return result;
}

/* The largest length that is not far above the rest: at most twice the upper quartile, and 8 times the lowest octile.
 * Lengths that are much alike, as most are, need no ranking. */
AST_OUTLINE float ast_sample_usual(const float *lengths, int32_t count)
{
    float least = lengths[0], most = lengths[0];
    for (int32_t at = 1; at < count; at++) {
        least = ast_smaller(least, lengths[at]);
        most = ast_larger(most, lengths[at]);
    }
    if (most <= 3.0F * least)
        return most;
    float bound = ast_smaller(2.0F * ast_sample_ranked(lengths, count, count * 3 / 4),
                              8.0F * ast_sample_ranked(lengths, count, count / 8));
    for (int32_t at = 0; at < count; at++)
        least = ast_larger(least, lengths[at] <= bound ? lengths[at] : 0.0F);
    return least;
}

/* A size that holds the smaller boxes of a sample that is not empty. The width is taken from boxes that fit the
 * height, or a mixture of tall and wide boxes would give a size that holds neither. */
AST_OUTLINE ast_size ast_sample_size(const ast_sample *sample)
{
    float widths[AST_MOST_SAMPLES];
    int32_t count = 0;
    ast_size size;
    size.height = ast_sample_usual(sample->height, sample->count);
    widths[0] = 0.0F;
    for (int32_t at = 0; at < sample->count; at++) {
        widths[count] = sample->width[at];
        count += sample->height[at] <= size.height;
    }
    size.width = ast_sample_usual(widths, count);
    return size;
}

/* How far the coordinates reach, going by their middle half, which outliers do not move. */
AST_INLINE float ast_sample_extent(const float *values, int32_t count)
{
    float half = ast_sample_ranked(values, count, count * 3 / 4) - ast_sample_ranked(values, count, count / 4);
    return half < 1e18F ? 2.0F * half : 0.0F;
}

/* The distance between neighbours, if `population` boxes lie evenly over a rectangle or along a line. */
AST_INLINE float ast_sample_spacing(const ast_sample *sample, int32_t population)
{
    float across = ast_sample_extent(sample->x, sample->count), down = ast_sample_extent(sample->y, sample->count);
    return ast_larger(ast_sqrt(across * down / (float)population), ast_larger(across, down) / (float)population);
}

#endif
