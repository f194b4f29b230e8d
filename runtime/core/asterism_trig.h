/* Sine, cosine and arc tangent that give the same bits on every machine.
 *
 * Each works in doubles with + - * / alone and rounds once, so it is within one unit in the last place. Like the rest
 * of a game's arithmetic, this must be compiled without fused multiply-adds. */
#ifndef ASTERISM_TRIG_H
#define ASTERISM_TRIG_H

#include "asterism_support.h"

#define AST_TRIG_PI 3.14159265358979323846
#define AST_TRIG_SIGN 0x80000000U
#define AST_TRIG_INFINITY 0x7F800000U
#define AST_TRIG_NAN 0x7FC00000U
#define AST_TRIG_LARGE 0x49800000U /* 2^20 */

/* Whole quarter turns, and the radians left over: at most an eighth of a turn either way. */
typedef struct ast_angle {
    uint32_t quarters;
    double rest;
} ast_angle;

/* Pi / 2 is split in two so that the first product is exact. */
AST_INLINE ast_angle ast_reduce_small_angle(double radians)
{
    int32_t quarters = (int32_t)(radians * (2 / AST_TRIG_PI) + 0.5);
    ast_angle angle;
    angle.quarters = (uint32_t)quarters;
    angle.rest = (radians - quarters * 1.57079632673412561417) - quarters * 6.07710050650619224932e-11;
    return angle;
}

/* Multiplies by just 96 bits of 2 / pi: those before them make whole turns, and those after are too small to matter. */
AST_OUTLINE ast_angle ast_reduce_large_angle(uint32_t bits)
{
    static const uint32_t two_over_pi[8] = {0,           0xA2F9836EU, 0x4E441529U, 0xFC2757D1U,
                                            0xF534DDC0U, 0xDB629599U, 0x3C439041U, 0xFE5163ABU};
    const uint64_t quarter = (uint64_t)1 << 62;
    uint64_t mantissa = (bits & 0x7FFFFFU) | 0x800000U;
    uint32_t first_bit = (bits >> 23) - 120;
    uint64_t products[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t *words = two_over_pi + first_bit / 32 + i;
        uint64_t pair = (uint64_t)words[0] << 32 | words[1];
        products[i] = mantissa * (pair << first_bit % 32 >> 32);
    }
    uint64_t turn = (products[0] << 32) + products[1] + (products[2] >> 32) + quarter / 2;
    int64_t rest = (int64_t)(turn & (quarter - 1)) - (int64_t)(quarter / 2);
    ast_angle angle;
    angle.quarters = (uint32_t)(turn >> 62);
    angle.rest = (double)rest * (AST_TRIG_PI / 2 / 4611686018427387904.0);
    return angle;
}

AST_INLINE double ast_sine_series(double x)
{
    double s = x * x;
    return x + x * s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880 + s * (-1.0 / 39916800)))));
}

AST_INLINE double ast_cosine_series(double x)
{
    double s = x * x;
    return 1 + s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 + s * (-1.0 / 3628800)))));
}

/* The sine of |radians| plus some quarter turns. */
AST_OUTLINE float ast_shifted_sine(float radians, uint32_t shift)
{
    uint32_t bits = ast_float_bits(radians) & ~AST_TRIG_SIGN;
    if (AST_RARELY(bits >= AST_TRIG_INFINITY))
        return ast_bits_float(AST_TRIG_NAN);
    ast_angle angle;
    if (AST_RARELY(bits >= AST_TRIG_LARGE))
        angle = ast_reduce_large_angle(bits);
    else
        angle = ast_reduce_small_angle((double)ast_bits_float(bits));
    uint32_t quarters = angle.quarters + shift;
    float value = (float)((quarters & 1U) != 0 ? ast_cosine_series(angle.rest) : ast_sine_series(angle.rest));
    return ast_bits_float(ast_float_bits(value) ^ (quarters & 2U) << 30);
}

AST_INLINE float ast_sin(float radians)
{
    return ast_shifted_sine(radians, ast_float_bits(radians) >> 31 << 1);
}

AST_INLINE float ast_cos(float radians)
{
    return ast_shifted_sine(radians, 1);
}

/* For |x| up to tan(pi / 8). */
AST_INLINE double ast_arc_tangent_series(double x)
{
    double s = x * x;
    double tail = 1.0 / 13 + s * (-1.0 / 15 + s * (1.0 / 17 + s * (-1.0 / 19 + s * (1.0 / 21))));
    return x + x * s * (-1.0 / 3 + s * (1.0 / 5 + s * (-1.0 / 7 + s * (1.0 / 9 + s * (-1.0 / 11 + s * tail)))));
}

/* The angle of a slope, given the bits of two floats with 0 <= rise <= run. */
AST_INLINE double ast_slope_angle(uint32_t rise_bits, uint32_t run_bits)
{
    if (rise_bits == 0)
        return 0;
    if (rise_bits == run_bits)
        return AST_TRIG_PI / 4;
    double rise = (double)ast_bits_float(rise_bits);
    double run = (double)ast_bits_float(run_bits);
    if (rise > run * 0.41421356237309503)
        return AST_TRIG_PI / 4 + ast_arc_tangent_series((rise - run) / (rise + run));
    return ast_arc_tangent_series(rise / run);
}

/* Zeros and infinities give what C's atan2 gives. */
AST_OUTLINE float ast_atan2(float y, float x)
{
    uint32_t height = ast_float_bits(y) & ~AST_TRIG_SIGN;
    uint32_t width = ast_float_bits(x) & ~AST_TRIG_SIGN;
    if (height > AST_TRIG_INFINITY || width > AST_TRIG_INFINITY)
        return ast_bits_float(AST_TRIG_NAN);
    bool is_steep = height > width;
    double angle = ast_slope_angle(is_steep ? width : height, is_steep ? height : width);
    if (is_steep)
        angle = AST_TRIG_PI / 2 - angle;
    if ((ast_float_bits(x) & AST_TRIG_SIGN) != 0)
        angle = AST_TRIG_PI - angle;
    return ast_bits_float(ast_float_bits((float)angle) | (ast_float_bits(y) & AST_TRIG_SIGN));
}

#endif
