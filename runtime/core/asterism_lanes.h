/* Vectors of AST_LANES floats or ints, so that each loop and each search is written once for every processor.
 *
 * There are 8 lanes with AVX2, and 4 with SSE2, NEON or WebAssembly's SIMD. Elsewhere, or if AST_PORTABLE_LANES is
 * defined, a vector is one plain number. C's operators work on all of these; the functions below supply the rest. A
 * comparison gives -1 or 0 in each lane, and `bits` has one bit for each lane. */
#ifndef ASTERISM_LANES_H
#define ASTERISM_LANES_H

#include "asterism_support.h"

#if !AST_GNU || defined(AST_PORTABLE_LANES) || !(defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__))
#define AST_LANES 1
#elif defined(__AVX2__)
#define AST_LANES 8
#else
#define AST_LANES 4
#endif

/* Storage is padded for the widest form, so that all forms lay it out alike. */
#define AST_MOST_LANES 8

#if AST_LANES == 1
typedef float ast_floats;
typedef int32_t ast_ints;
typedef uint32_t ast_words;
#define AST_EACH_LANE(LANE) LANE(0)
#define AST_LANE(vector, lane) ((void)(lane), (vector))
#define AST_LANE_TRUTH(comparison) (-(ast_ints)(comparison))
#define AST_LANE_CONVERT(vector, type) ((type)(vector))
#else
typedef float ast_floats __attribute__((vector_size(4 * AST_LANES)));
typedef int32_t ast_ints __attribute__((vector_size(4 * AST_LANES)));
typedef uint32_t ast_words __attribute__((vector_size(4 * AST_LANES)));
#if AST_LANES == 4
#define AST_EACH_LANE(LANE)                                                                                            \
    {                                                                                                                  \
        LANE(0), LANE(1), LANE(2), LANE(3)                                                                             \
    }
#else
#define AST_EACH_LANE(LANE)                                                                                            \
    {                                                                                                                  \
        LANE(0), LANE(1), LANE(2), LANE(3), LANE(4), LANE(5), LANE(6), LANE(7)                                         \
    }
#endif
#define AST_LANE(vector, lane) ((vector)[lane])
#define AST_LANE_TRUTH(comparison) ((ast_ints)(comparison))
#define AST_LANE_CONVERT(vector, type) __builtin_convertvector(vector, type)
#endif

#if AST_GNU
#define AST_UNROLLED _Pragma("GCC unroll 32")
#else
#define AST_UNROLLED
#endif

#define AST_LANES_BELOW(a, b) AST_LANE_TRUTH((a) < (b))
#define AST_LANES_AT_MOST(a, b) AST_LANE_TRUTH((a) <= (b))

/* For constant expressions. */
#define AST_SMALLER(a, b) ((ptrdiff_t)(a) + (((ptrdiff_t)(b) - (a)) & -(ptrdiff_t)((b) < (a))))

#define AST_LANE_VALUE(lane) value
#define AST_LANE_NUMBER(lane) lane
#define AST_LANE_ITEM(lane) items[positions[lane]]

AST_INLINE ast_floats ast_floats_of(float value)
{
    ast_floats all = AST_EACH_LANE(AST_LANE_VALUE);
    return all;
}

AST_INLINE ast_ints ast_ints_of(int32_t value)
{
    ast_ints all = AST_EACH_LANE(AST_LANE_VALUE);
    return all;
}

/* first, first + 1, ... */
AST_INLINE ast_ints ast_ints_from(int32_t first)
{
    ast_ints numbers = AST_EACH_LANE(AST_LANE_NUMBER);
    return numbers + first;
}

AST_INLINE ast_floats ast_floats_load(const float *items)
{
    ast_floats values;
    ast_memcpy(&values, items, sizeof values);
    return values;
}

AST_INLINE ast_ints ast_ints_load(const int32_t *items)
{
    ast_ints values;
    ast_memcpy(&values, items, sizeof values);
    return values;
}

AST_INLINE ast_ints ast_floats_bits(ast_floats values)
{
    ast_ints bits;
    ast_memcpy(&bits, &values, sizeof bits);
    return bits;
}

AST_INLINE void ast_floats_store(float *items, ast_floats values)
{
    ast_memcpy(items, &values, sizeof values);
}

AST_INLINE void ast_ints_store(int32_t *items, ast_ints values)
{
    ast_memcpy(items, &values, sizeof values);
}

AST_INLINE ast_floats ast_floats_gather(const float *items, const int32_t *positions)
{
    ast_floats values = AST_EACH_LANE(AST_LANE_ITEM);
    return values;
}

AST_INLINE ast_ints ast_ints_gather(const int32_t *items, const int32_t *positions)
{
    ast_ints values = AST_EACH_LANE(AST_LANE_ITEM);
    return values;
}

AST_INLINE ast_ints ast_ints_pick(ast_ints truth, ast_ints chosen, ast_ints otherwise)
{
    return (truth & chosen) | (~truth & otherwise);
}

AST_INLINE ast_floats ast_floats_pick(ast_ints truth, ast_floats chosen, ast_floats otherwise)
{
#if AST_LANES == 1
    return truth ? chosen : otherwise;
#else
    return (ast_floats)ast_ints_pick(truth, (ast_ints)chosen, (ast_ints)otherwise);
#endif
}

/* Leaves the smaller of each lane in `*low`, and the larger in `*high`. */
AST_INLINE void ast_ints_order(ast_ints *low, ast_ints *high)
{
    ast_ints a = *low, b = *high;
#if AST_LANES == 8 && !defined(__clang__)
    *low = __builtin_ia32_pminsd256(a, b);
    *high = __builtin_ia32_pmaxsd256(a, b);
#else
    ast_ints change = (a ^ b) & AST_LANES_BELOW(b, a);
    *low = a ^ change;
    *high = b ^ change;
#endif
}

/* Both give `b` where either is a NaN. */
AST_INLINE ast_floats ast_floats_min(ast_floats a, ast_floats b)
{
#if AST_LANES == 8
    return __builtin_ia32_minps256(a, b);
#elif AST_LANES == 4 && defined(__SSE2__)
    return __builtin_ia32_minps(a, b);
#else
    return ast_floats_pick(AST_LANES_BELOW(a, b), a, b);
#endif
}

AST_INLINE ast_floats ast_floats_max(ast_floats a, ast_floats b)
{
#if AST_LANES == 8
    return __builtin_ia32_maxps256(a, b);
#elif AST_LANES == 4 && defined(__SSE2__)
    return __builtin_ia32_maxps(a, b);
#else
    return ast_floats_pick(AST_LANES_BELOW(b, a), a, b);
#endif
}

/* The sign bit of each lane. */
AST_INLINE uint32_t ast_lane_bits(ast_ints truth)
{
#if AST_LANES == 1
    return (uint32_t)truth >> 31;
#elif AST_LANES == 8
    return (uint32_t)__builtin_ia32_movmskps256((ast_floats)truth);
#elif defined(__SSE2__)
    return (uint32_t)__builtin_ia32_movmskps((ast_floats)truth);
#elif defined(__wasm_simd128__)
    return (uint32_t)__builtin_wasm_bitmask_i32x4(truth);
#else
    ast_words signs = (ast_words)truth >> 31 << (ast_words)ast_ints_from(0);
    return signs[0] | signs[1] | signs[2] | signs[3];
#endif
}

/* Those of `bits` that stand for the first `count` lanes. `count` is not negative. */
AST_INLINE uint32_t ast_first_lanes(uint32_t bits, int32_t count)
{
    return bits & ((1U << (count < AST_LANES ? count : AST_LANES)) - 1U);
}

AST_INLINE int32_t ast_lane_count(uint32_t bits)
{
#if AST_LANES == 8
    return __builtin_popcount(bits);
#else
    return (int32_t)(0x4332322132212110U >> (4 * bits) & 7U);
#endif
}

#if AST_LANES == 8
/* For each value of `bits`, the numbers of its set bits, one to a hex digit from the lowest up. */
#define AST_PACK_1(above) (above), (above) << 4
#define AST_PACK_2(above) AST_PACK_1(above), AST_PACK_1((above) << 4 | 1U)
#define AST_PACK_3(above) AST_PACK_2(above), AST_PACK_2((above) << 4 | 2U)
#define AST_PACK_4(above) AST_PACK_3(above), AST_PACK_3((above) << 4 | 3U)
#define AST_PACK_5(above) AST_PACK_4(above), AST_PACK_4((above) << 4 | 4U)
#define AST_PACK_6(above) AST_PACK_5(above), AST_PACK_5((above) << 4 | 5U)
#define AST_PACK_7(above) AST_PACK_6(above), AST_PACK_6((above) << 4 | 6U)
static const uint32_t ast_pack_orders[256] = {AST_PACK_7(0U), AST_PACK_7(7U)};
#endif

/* Stores the lanes named by `bits` side by side, without a branch. It may write a whole vector. */
AST_INLINE void ast_ints_pack(int32_t *items, ast_ints values, uint32_t bits)
{
#if AST_LANES == 8
    ast_ints order = ast_ints_of((int32_t)ast_pack_orders[bits]) >> (ast_ints_from(0) * 4);
    ast_ints_store(items, __builtin_ia32_permvarsi256(values, order));
#elif AST_LANES == 4
    items[0] = values[0];
    items[bits & 1U] = values[1];
    items[ast_lane_count(bits & 3U)] = values[2];
    items[ast_lane_count(bits & 7U)] = values[3];
#else
    (void)bits;
    items[0] = values;
#endif
}

/* Of two rows `step` apart, the first gives its lanes that have the bit `step` for those of the second that lack it. */
#define AST_KEEP_LANE(lane, step) ((lane) & (step) ? AST_LANES + (lane) - (step) : (lane))
#define AST_TAKE_LANE(lane, step) (AST_KEEP_LANE(lane, step) + (step))
#if AST_LANES == 8
#define AST_LANE_LIST(LANE, step)                                                                                      \
    LANE(0, step), LANE(1, step), LANE(2, step), LANE(3, step), LANE(4, step), LANE(5, step), LANE(6, step),           \
        LANE(7, step)
#else
#define AST_LANE_LIST(LANE, step) LANE(0, step), LANE(1, step), LANE(2, step), LANE(3, step)
#endif
#ifdef __clang__
#define AST_SHUFFLE(first, second, LANE, step) __builtin_shufflevector(first, second, AST_LANE_LIST(LANE, step))
#else
#define AST_SHUFFLE(first, second, LANE, step)                                                                         \
    __builtin_shuffle(first, second, __extension__(ast_ints){AST_LANE_LIST(LANE, step)})
#endif
#define AST_EXCHANGE_LANES(rows, step)                                                                                 \
    AST_UNROLLED for (int32_t half = 0; half < AST_LANES / 2; half++)                                                  \
    {                                                                                                                  \
        int32_t row = half + (half & -(step));                                                                         \
        ast_ints first = (rows)[row], second = (rows)[row + (step)];                                                   \
        (rows)[row] = AST_SHUFFLE(first, second, AST_KEEP_LANE, step);                                                 \
        (rows)[row + (step)] = AST_SHUFFLE(first, second, AST_TAKE_LANE, step);                                        \
    }

/* Makes the rows of a square of AST_LANES vectors its columns. */
AST_INLINE void ast_ints_transpose(ast_ints *rows)
{
#if AST_LANES == 1
    (void)rows;
#else
    AST_EXCHANGE_LANES(rows, 1)
    AST_EXCHANGE_LANES(rows, 2)
#endif
#if AST_LANES == 8
    AST_EXCHANGE_LANES(rows, 4)
#endif
}

/* Each lane plus all the lanes before it. */
AST_INLINE ast_ints ast_ints_running_sum(ast_ints values)
{
#if AST_LANES == 8
    ast_ints lanes = ast_ints_from(0);
    values += __builtin_ia32_permvarsi256(values, lanes - 1) & (lanes >= 1);
    values += __builtin_ia32_permvarsi256(values, lanes - 2) & (lanes >= 2);
    values += __builtin_ia32_permvarsi256(values, lanes - 4) & (lanes >= 4);
#elif AST_LANES == 4
    ast_ints by_one = {0, values[0], values[1], values[2]};
    values += by_one;
    ast_ints by_two = {0, 0, values[0], values[1]};
    values += by_two;
#endif
    return values;
}

#endif
