/* The language's arithmetic. The compiler folds constants with these same functions.
 *
 * An operation that can fault comes in two forms: NAME reports the fault, and NAME_wrapped gives some harmless value
 * instead, for the keys of an index, which are computed for rows that the rule itself might never look at. */
#ifndef ASTERISM_NUMBER_H
#define ASTERISM_NUMBER_H

#include "asterism_fault.h"

#define AST_INT_MIN (-2147483647 - 1)
#define AST_INT_MAX 2147483647

AST_INLINE int32_t ast_min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

AST_INLINE int32_t ast_max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

AST_INLINE int32_t ast_sign_int(int32_t a)
{
    return (a > 0) - (a < 0);
}

/* For a zero operand. Where gcc sees `0.0f - (float)i` or its like written out, it negates, which gives -0 for 0. */
AST_INLINE float ast_add_float(float a, float b)
{
    return a + b;
}

AST_INLINE float ast_subtract_float(float a, float b)
{
    return a - b;
}

AST_INLINE float ast_min_float(float a, float b)
{
    return a < b ? a : b;
}

AST_INLINE float ast_max_float(float a, float b)
{
    return a > b ? a : b;
}

AST_INLINE float ast_sign_float(float a)
{
    return (float)((a > 0.0F) - (a < 0.0F));
}

AST_INLINE float ast_abs_float(float a)
{
#if AST_GNU
    return __builtin_fabsf(a);
#else
    return ast_bits_float(ast_float_bits(a) & 0x7FFFFFFFU);
#endif
}

/* A term of a sum that counts or not, with no branch. Adding a negative zero leaves every float as it is. */
AST_INLINE float ast_when_float(int32_t counts, float term)
{
    const float terms[2] = {-0.0F, term};
    return terms[counts];
}

AST_INLINE int32_t ast_when_int(int32_t counts, int32_t term)
{
    return term & -counts;
}

/* An axis as the game sees it, whatever the host gave. */
AST_INLINE float ast_axis_value(float given)
{
    return given > 1.0F ? 1.0F : given < -1.0F ? -1.0F : given >= -1.0F ? given : 0.0F;
}

AST_INLINE int32_t ast_add_wrapped(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

AST_INLINE int32_t ast_add_fails(int32_t a, int32_t b)
{
    return ((a ^ ast_add_wrapped(a, b)) & (b ^ ast_add_wrapped(a, b))) < 0;
}

AST_INLINE int32_t ast_subtract_wrapped(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

AST_INLINE int32_t ast_subtract_fails(int32_t a, int32_t b)
{
    return ((a ^ b) & (a ^ ast_subtract_wrapped(a, b))) < 0;
}

AST_INLINE int32_t ast_multiply_wrapped(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a * (uint32_t)b);
}

/* A wrapped product is a multiple of 2^32 from the true one, which is far more than these floats can be off. */
AST_INLINE int32_t ast_multiply_fails(int32_t a, int32_t b)
{
    return ast_abs_float((float)a * (float)b - (float)ast_multiply_wrapped(a, b)) > 2147483648.0F;
}

#if AST_GNU
#define AST_OVERFLOWING(name, builtin, a, b, result) builtin(a, b, &(result))
#else
#define AST_OVERFLOWING(name, builtin, a, b, result) ((result) = name##_wrapped(a, b), name##_fails(a, b))
#endif

#define AST_DEFINE_OVERFLOWING(name, builtin)                                                                          \
    AST_INLINE int32_t name(ast_fault *fault, int32_t a, int32_t b, const char *site)                                  \
    {                                                                                                                  \
        int32_t result;                                                                                                \
        if (AST_RARELY(AST_OVERFLOWING(name, builtin, a, b, result)))                                                  \
            return ast_fail(fault, site, AST_OVERFLOWS), 0;                                                            \
        return result;                                                                                                 \
    }

AST_DEFINE_OVERFLOWING(ast_add, __builtin_add_overflow)
AST_DEFINE_OVERFLOWING(ast_subtract, __builtin_sub_overflow)
AST_DEFINE_OVERFLOWING(ast_multiply, __builtin_mul_overflow)

AST_INLINE int32_t ast_abs_wrapped(int32_t a)
{
    return a < 0 ? ast_subtract_wrapped(0, a) : a;
}

AST_INLINE int32_t ast_abs_fails(int32_t a)
{
    return a == AST_INT_MIN;
}

/* Flipping a negative dividend's bits before and after rounds down. */
AST_INLINE int32_t ast_div_by_positive(int32_t a, int32_t b)
{
    return AST_RARELY(a < 0) ? ~(~a / b) : a / b;
}

AST_INLINE int32_t ast_modulo_by_positive(int32_t a, int32_t b)
{
    return AST_RARELY(a < 0) ? b - 1 - ~a % b : a % b;
}

AST_OUTLINE int32_t ast_div_by_other(ast_fault *fault, int32_t a, int32_t b, const char *site)
{
    if (b == 0 || (b == -1 && a == AST_INT_MIN))
        return ast_fail(fault, site, b == 0 ? AST_DIVIDES_BY_ZERO : AST_OVERFLOWS), 0;
    return a / b - (a % b > 0);
}

AST_OUTLINE int32_t ast_modulo_by_other(ast_fault *fault, int32_t a, int32_t b, const char *site)
{
    if (b == 0)
        return ast_fail(fault, site, AST_DIVIDES_BY_ZERO), 0;
    return b == -1 ? 0 : a % b + (a % b > 0 ? b : 0);
}

AST_INLINE int32_t ast_div(ast_fault *fault, int32_t a, int32_t b, const char *site)
{
    return AST_RARELY(b <= 0) ? ast_div_by_other(fault, a, b, site) : ast_div_by_positive(a, b);
}

AST_INLINE int32_t ast_modulo(ast_fault *fault, int32_t a, int32_t b, const char *site)
{
    return AST_RARELY(b <= 0) ? ast_modulo_by_other(fault, a, b, site) : ast_modulo_by_positive(a, b);
}

/* No float lies between an end of int's range and the next whole number, so one test serves all three roundings. */
AST_INLINE int32_t ast_floor_fails(float a)
{
    return !((a >= -2147483648.0F) & (a < 2147483648.0F));
}

AST_INLINE float ast_fitting(float a)
{
    return ast_floor_fails(a) ? 0.0F : a;
}

AST_INLINE int32_t ast_floor_fitting(float a)
{
    return (int32_t)a - (a < (float)(int32_t)a);
}

AST_INLINE int32_t ast_ceil_fitting(float a)
{
    return (int32_t)a + (a > (float)(int32_t)a);
}

AST_INLINE int32_t ast_round_fitting(float a)
{
    float fraction = a - (float)(int32_t)a;
    return (int32_t)a + (fraction >= 0.5F) - (fraction <= -0.5F);
}

#define AST_DEFINE_ROUNDING(name)                                                                                      \
    AST_INLINE int32_t name##_wrapped(float a)                                                                         \
    {                                                                                                                  \
        return name##_fitting(ast_fitting(a));                                                                         \
    }                                                                                                                  \
    AST_INLINE int32_t name(ast_fault *fault, float a, const char *site)                                               \
    {                                                                                                                  \
        if (AST_RARELY(ast_floor_fails(a)))                                                                            \
            return ast_fail(fault, site, AST_NOT_AN_INT), 0;                                                           \
        return name##_fitting(a);                                                                                      \
    }

AST_DEFINE_ROUNDING(ast_floor)
AST_DEFINE_ROUNDING(ast_ceil)
AST_DEFINE_ROUNDING(ast_round)

AST_INLINE int32_t ast_abs(ast_fault *fault, int32_t a, const char *site)
{
    if (AST_RARELY(ast_abs_fails(a)))
        return ast_fail(fault, site, AST_OVERFLOWS), 0;
    return ast_abs_wrapped(a);
}

AST_INLINE int32_t ast_index_fails(int32_t index, int32_t length)
{
    return (uint32_t)index >= (uint32_t)length;
}

AST_INLINE int32_t ast_index_wrapped(int32_t index, int32_t length)
{
    return ast_index_fails(index, length) ? 0 : index;
}

AST_INLINE int32_t ast_index(ast_fault *fault, int32_t index, int32_t length, const char *site)
{
    if (AST_RARELY(ast_index_fails(index, length)))
        return ast_fail_index(fault, index, length, site), 0;
    return index;
}

/* Long division, in which each subtraction is exact. `a` is finite, and `b` neither zero nor NaN. */
AST_OUTLINE double ast_far_remainder(float a, float b)
{
    double rest = (double)ast_abs_float(a), unit = (double)ast_abs_float(b), step = unit;
    while (step * 2.0 <= rest)
        step *= 2.0;
    while (step >= unit) {
        rest -= rest >= step ? step : 0.0;
        step *= 0.5;
    }
    rest = a < 0.0F ? -rest : rest;
    return (a < 0.0F) != (b < 0.0F) && rest != 0.0 ? rest + (double)b : rest;
}

/* Doubles keep the remainder exact while the quotient is below 2^29. A result never equals the divisor. */
static inline float ast_modulo_float(float a, float b)
{
    double quotient = (double)a / (double)b;
    if (AST_RARELY(quotient - quotient != 0.0))
        return (float)(quotient - quotient);
    float rest;
    if (AST_RARELY(quotient <= -536870912.0 || quotient >= 536870912.0)) {
        rest = (float)ast_far_remainder(a, b);
    } else {
        double whole = (double)(int32_t)quotient;
        whole -= whole > quotient ? 1.0 : 0.0;
        rest = ast_float_bits((float)whole) << 1 == 0 ? a : (float)((double)a - whole * (double)b);
    }
    return (b > 0.0F ? rest >= 0.0F && rest < b : rest <= 0.0F && rest > b) ? rest : 0.0F;
}

/* Whether two spans share a positive length. Boxes overlap when they do on every axis. */
AST_INLINE bool ast_overlap(float a, float a_size, float b, float b_size)
{
    float a_end = a + a_size;
    float b_end = b + b_size;
    return a < b_end && b < a_end && a < a_end && b < b_end;
}

AST_INLINE int32_t ast_within2(float ax, float ay, float bx, float by, float radius)
{
    return ((ax - bx) * (ax - bx) + (ay - by) * (ay - by) <= radius * radius) & (radius >= 0.0F);
}

AST_INLINE int32_t ast_within3(float ax, float ay, float az, float bx, float by, float bz, float radius)
{
    return ((ax - bx) * (ax - bx) + (ay - by) * (ay - by) + (az - bz) * (az - bz) <= radius * radius) &
           (radius >= 0.0F);
}

/* An int that sorts as the float does, with both zeros equal and NaN above everything. */
AST_INLINE int32_t ast_rank(float a)
{
    int32_t magnitude = (int32_t)(ast_float_bits(a) & 0x7FFFFFFFU);
    return magnitude > 0x7F800000 ? 0x7F800001 : a < 0.0F ? -magnitude : magnitude;
}

AST_INLINE ast_color ast_make_color(int32_t red, int32_t green, int32_t blue, int32_t alpha)
{
    const int32_t levels[4] = {red, green, blue, alpha};
    ast_color color = 0;
    for (int level = 0; level < 4; level++)
        color = color << 8 | (uint32_t)ast_min_int(ast_max_int(levels[level], 0), 255);
    return color;
}

/* Red is level 0, and alpha level 3. */
AST_INLINE int32_t ast_color_level(ast_color color, int32_t level)
{
    return (int32_t)(color >> (24 - 8 * level) & 0xFFU);
}

#endif
