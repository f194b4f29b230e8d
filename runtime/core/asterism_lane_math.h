/* The language's arithmetic on vectors of rows: lane by lane, the same bits as asterism_number.h gives.
 *
 * No function here has an undefined input, since lanes past a table's last row hold anything. A bool is -1 or 0, and
 * a function that ends in `_fail` tells in which lanes the scalar operation would fault. */
#ifndef ASTERISM_LANE_MATH_H
#define ASTERISM_LANE_MATH_H

#include "asterism_lanes.h"
#include "asterism_number.h"

#define AST_LANES_EQUAL(a, b) AST_LANE_TRUTH((a) == (b))
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a declarator. */
#define AST_LANE_INDICES(lane) for (int lane = 0; lane < AST_LANES; lane++)

AST_INLINE ast_floats ast_floats_from_bits(ast_ints bits)
{
    ast_floats values;
    ast_memcpy(&values, &bits, sizeof values);
    return values;
}

/* One instruction where there is one: compilers see through masks, and then rearrange them for the worse. */
AST_INLINE ast_floats ast_floats_select(ast_ints truth, ast_floats then, ast_floats otherwise)
{
#if AST_LANES == 8
    return __builtin_ia32_blendvps256(otherwise, then, (ast_floats)truth);
#else
    return ast_floats_pick(truth, then, otherwise);
#endif
}

AST_INLINE ast_ints ast_ints_select(ast_ints truth, ast_ints then, ast_ints otherwise)
{
#if AST_LANES == 8
    return (ast_ints)ast_floats_select(truth, (ast_floats)then, (ast_floats)otherwise);
#else
    return ast_ints_pick(truth, then, otherwise);
#endif
}

/* The first row at or past which fewer than a vector of rows are left. */
AST_INLINE int32_t ast_whole_lanes(int32_t from, int32_t to)
{
    return to > from ? to - (int32_t)(((uint32_t)to - (uint32_t)from) % AST_LANES) : from;
}

/* Vectors go through a table's gaps by bytes, so that a turn does not wait for the store of the one before. */
#if AST_LANES > 1 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
typedef unsigned char ast_gap_unit;
#else
typedef uint32_t ast_gap_unit;
#endif
#define AST_GAP_ROWS (8 * sizeof(ast_gap_unit))

AST_INLINE ast_ints ast_lanes_not_gaps(const uint32_t *gaps, int32_t row)
{
#define AST_LANE_BIT(lane) 1 << (lane)
    ast_ints bits = AST_EACH_LANE(AST_LANE_BIT);
    return AST_LANES_EQUAL(ast_ints_of((int32_t)(((const ast_gap_unit *)gaps)[(uint32_t)row / AST_GAP_ROWS] >>
                                                 (uint32_t)row % AST_GAP_ROWS)) &
                               bits,
                           ast_ints_of(0));
}

/* The caller counts the gaps afterwards. */
AST_INLINE void ast_lanes_mark_gaps(uint32_t *gaps, int32_t row, ast_ints despawned)
{
    ((ast_gap_unit *)gaps)[(uint32_t)row / AST_GAP_ROWS] |=
        (ast_gap_unit)((uint32_t)ast_lane_bits(despawned) << (uint32_t)row % AST_GAP_ROWS);
}

/* Arrays hold a bool in a byte. */
AST_INLINE ast_ints ast_bools_load(const bool *items)
{
#if AST_LANES == 8 && !defined(__clang__)
    typedef long long halves __attribute__((vector_size(16)));
    typedef char bytes __attribute__((vector_size(16)));
    long long eight;
    ast_memcpy(&eight, items, sizeof eight);
    halves low = {eight, 0};
    return -__builtin_ia32_pmovzxbd256((bytes)low);
#elif AST_LANES == 4 && defined(__SSE2__) && !defined(__clang__)
    typedef short shorts __attribute__((vector_size(16)));
    typedef char bytes __attribute__((vector_size(16)));
    int32_t four;
    ast_memcpy(&four, items, sizeof four);
    ast_ints low = {four, 0, 0, 0}, zero = ast_ints_of(0);
    shorts wider = (shorts)__builtin_ia32_punpcklbw128((bytes)low, (bytes)zero);
    return -(ast_ints)__builtin_ia32_punpcklwd128(wider, (shorts)zero);
#elif AST_LANES == 1
    return -(int32_t)items[0];
#else
    typedef unsigned char bytes __attribute__((vector_size(AST_LANES)));
    bytes narrow;
    ast_memcpy(&narrow, items, sizeof narrow);
    return -AST_LANE_CONVERT(narrow, ast_ints);
#endif
}

AST_INLINE void ast_bools_store(bool *items, ast_ints truth)
{
#if AST_LANES == 1
    items[0] = truth != 0;
#else
    /* The product moves bit i to byte i, and its terms do not collide below bit 7. Every such target is little-endian.
     */
    uint64_t bits = ast_lane_bits(truth);
    uint64_t bytes = ((bits & 0x7FU) * 0x0002040810204081ULL & 0x0101010101010101ULL) | (bits >> 7) << 56;
    ast_memcpy(items, &bytes, AST_LANES);
#endif
}

/* Each lane's item, from a column of floats or of ints. Plain loads measured faster than the gather instruction. */
AST_INLINE ast_ints ast_ints_at(const void *items, ast_ints rows)
{
    int32_t found[AST_LANES];
    AST_UNROLLED
    AST_LANE_INDICES(lane)
    ast_memcpy(&found[lane], (const char *)items + (size_t)(uint32_t)AST_LANE(rows, lane) * 4, 4);
#define AST_LANE_FOUND(lane) found[lane]
    ast_ints values = AST_EACH_LANE(AST_LANE_FOUND);
    return values;
}

AST_INLINE ast_floats ast_floats_at(const float *items, ast_ints rows)
{
    return ast_floats_from_bits(ast_ints_at(items, rows));
}

AST_INLINE ast_ints ast_ints_add(ast_ints a, ast_ints b)
{
    return (ast_ints)((ast_words)a + (ast_words)b);
}

AST_INLINE ast_ints ast_ints_subtract(ast_ints a, ast_ints b)
{
    return (ast_ints)((ast_words)a - (ast_words)b);
}

AST_INLINE ast_ints ast_ints_multiply(ast_ints a, ast_ints b)
{
#if AST_LANES == 4 && defined(__SSE2__) && !defined(__SSE4_1__) && !defined(__clang__)
    /* gcc would make a large constant factor a long chain of shifts. */
    typedef unsigned long long halves __attribute__((vector_size(16)));
    ast_ints even = (ast_ints)__builtin_ia32_pmuludq128(a, b);
    halves odd = (halves)__builtin_ia32_pmuludq128((ast_ints)((halves)a >> 32), (ast_ints)((halves)b >> 32));
    return (ast_ints)(((halves)even & 0xFFFFFFFFU) | odd << 32);
#else
    return (ast_ints)((ast_words)a * (ast_words)b);
#endif
}

AST_INLINE int32_t ast_ints_sum(ast_ints values)
{
    int32_t total = 0;
    AST_LANE_INDICES(lane)
    total = ast_add_wrapped(total, AST_LANE(values, lane));
    return total;
}

AST_INLINE ast_ints ast_ints_min(ast_ints a, ast_ints b)
{
    ast_ints_order(&a, &b);
    return a;
}

AST_INLINE ast_ints ast_ints_max(ast_ints a, ast_ints b)
{
    ast_ints_order(&a, &b);
    return b;
}

AST_INLINE ast_ints ast_ints_abs(ast_ints a)
{
    return ast_ints_subtract(a ^ (a >> 31), a >> 31);
}

AST_INLINE ast_ints ast_ints_sign(ast_ints a)
{
    return (a >> 31) - AST_LANES_BELOW(ast_ints_of(0), a);
}

/* The divisor is a constant above 0. */
AST_INLINE ast_ints ast_ints_div(ast_ints a, int32_t divisor)
{
    return (ast_ints)((ast_words)(a ^ (a >> 31)) / (uint32_t)divisor) ^ (a >> 31);
}

/* Most remainders wrap a value that has just stepped over an end, which takes no division. */
AST_INLINE ast_ints ast_ints_modulo(ast_ints a, int32_t divisor)
{
    ast_ints whole = ast_ints_of(divisor);
    ast_ints near_by = ast_ints_subtract(ast_ints_add(a, whole & (a >> 31)), whole & ~AST_LANES_BELOW(a, whole));
    if (AST_RARELY(ast_lane_bits(near_by | ~AST_LANES_BELOW(near_by, whole)) != 0))
        return ast_ints_subtract(a, ast_ints_multiply(ast_ints_div(a, divisor), whole));
    return near_by;
}

AST_INLINE ast_floats ast_ints_float(ast_ints a)
{
    return AST_LANE_CONVERT(a, ast_floats);
}

AST_INLINE ast_floats ast_floats_abs(ast_floats a)
{
    return ast_floats_from_bits(ast_floats_bits(a) & AST_INT_MAX);
}

AST_INLINE ast_floats ast_floats_sign(ast_floats a)
{
    return ast_ints_float(AST_LANES_BELOW(a, ast_floats_of(0)) - AST_LANES_BELOW(ast_floats_of(0), a));
}

AST_INLINE ast_floats ast_floats_sqrt(ast_floats a)
{
#if AST_LANES == 8 && !defined(__clang__)
    return __builtin_ia32_sqrtps256(a);
#elif AST_LANES == 4 && defined(__SSE2__) && !defined(__clang__)
    return __builtin_ia32_sqrtps(a);
#else
#define AST_LANE_ROOT(lane) ast_sqrt(AST_LANE(a, lane))
    ast_floats roots = AST_EACH_LANE(AST_LANE_ROOT);
    return roots;
#endif
}

AST_INLINE ast_ints ast_ints_add_fail(ast_ints a, ast_ints b)
{
    return ((a ^ ast_ints_add(a, b)) & (b ^ ast_ints_add(a, b))) >> 31;
}

AST_INLINE ast_ints ast_ints_subtract_fail(ast_ints a, ast_ints b)
{
    return ((a ^ b) & (a ^ ast_ints_subtract(a, b))) >> 31;
}

/* A wrapped product is a multiple of 2^32 from the true one, which is far more than these floats can be off. */
AST_INLINE ast_ints ast_ints_multiply_fail(ast_ints a, ast_ints b)
{
    ast_floats error = ast_ints_float(a) * ast_ints_float(b) - ast_ints_float(ast_ints_multiply(a, b));
    return AST_LANES_BELOW(ast_floats_of(2147483648.0F), ast_floats_abs(error));
}

AST_INLINE ast_ints ast_ints_abs_fail(ast_ints a)
{
    return AST_LANES_EQUAL(a, ast_ints_of(AST_INT_MIN));
}

AST_INLINE ast_ints ast_ints_index_fail(ast_ints index, ast_ints length)
{
    return (index >> 31) | ~AST_LANES_BELOW(index, length);
}

AST_INLINE ast_ints ast_ints_index(ast_ints index, ast_ints length)
{
    return index & ~ast_ints_index_fail(index, length);
}

AST_INLINE ast_ints ast_floats_floor_fail(ast_floats a)
{
    return ~(AST_LANES_AT_MOST(ast_floats_of(-2147483648.0F), a) & AST_LANES_BELOW(a, ast_floats_of(2147483648.0F)));
}
#define ast_floats_ceil_fail ast_floats_floor_fail
#define ast_floats_round_fail ast_floats_floor_fail

/* Toward zero, and then a step down or up where the fraction passes these. */
AST_INLINE ast_ints ast_floats_whole(ast_floats a, float below, float above)
{
    a = ast_floats_from_bits(ast_floats_bits(a) & ~ast_floats_floor_fail(a));
    ast_ints whole = AST_LANE_CONVERT(a, ast_ints);
    ast_floats fraction = a - ast_ints_float(whole);
    return whole + AST_LANES_BELOW(fraction, ast_floats_of(below)) - AST_LANES_BELOW(ast_floats_of(above), fraction);
}
#define AST_UNDER_HALF 0.49999997F
#define ast_floats_floor(a) ast_floats_whole(a, 0.0F, 1.0F)
#define ast_floats_ceil(a) ast_floats_whole(a, -1.0F, 0.0F)
#define ast_floats_round(a) ast_floats_whole(a, -AST_UNDER_HALF, AST_UNDER_HALF)

AST_INLINE ast_ints ast_floats_overlap(ast_floats a, ast_floats a_size, ast_floats b, ast_floats b_size)
{
    ast_floats a_end = a + a_size;
    ast_floats b_end = b + b_size;
    return AST_LANES_BELOW(a, b_end) & AST_LANES_BELOW(b, a_end) & AST_LANES_BELOW(a, a_end) &
           AST_LANES_BELOW(b, b_end);
}

/* A third term of zero leaves the sum as it is. */
AST_INLINE ast_ints ast_floats_within(ast_floats x, ast_floats y, ast_floats z, ast_floats radius)
{
    return AST_LANES_AT_MOST(x * x + y * y + z * z, radius * radius) & AST_LANES_AT_MOST(ast_floats_of(0), radius);
}

AST_INLINE ast_ints ast_floats_rank(ast_floats a)
{
    ast_ints magnitude = ast_ints_min(ast_floats_bits(a) & AST_INT_MAX, ast_ints_of(0x7F800001));
    ast_ints negative = AST_LANES_BELOW(a, ast_floats_of(0));
    return (magnitude ^ negative) - negative;
}

#endif
