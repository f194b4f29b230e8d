/* The shortest decimal digits that read back as a given float, found in exact integer arithmetic.
 *
 * The float is a fraction of two wide integers. Digits come off it by long division, until what has been written lies
 * nearer to this float than to either neighbour. */
#ifndef ASTERISM_DECIMAL_H
#define ASTERISM_DECIMAL_H

#include "asterism_support.h"

/* The largest number met is a hundred times 2^151. */
#define AST_WIDE_WORDS 6

typedef struct ast_wide {
    uint32_t words[AST_WIDE_WORDS]; /* lowest first */
} ast_wide;

/* The number 0.DIGITS times ten to the power of `point`. */
typedef struct ast_decimal {
    char digits[12];
    int32_t count;
    int32_t point;
} ast_decimal;

/* What is left to write, and how far off the digits may be each way. All three are in parts of `unit`. */
typedef struct ast_division {
    ast_wide rest, below, above, unit;
    int32_t slack; /* 1 if a decimal exactly halfway to a neighbour reads as this float, else 0 */
} ast_division;

static inline ast_wide ast_wide_shifted(uint32_t value, int32_t shift)
{
    ast_wide wide = {{0}};
    uint64_t pair = (uint64_t)value << shift % 32;
    wide.words[shift / 32] = (uint32_t)pair;
    wide.words[shift / 32 + 1] = (uint32_t)(pair >> 32);
    return wide;
}

/* Adds a small multiple of `term`, which may be `sum` itself. The result is never negative. */
static inline void ast_wide_add(ast_wide *sum, const ast_wide *term, int32_t times)
{
    int64_t carry = 0;
    for (int32_t i = 0; i < AST_WIDE_WORDS; i++) {
        carry += (int64_t)sum->words[i] + (int64_t)term->words[i] * times;
        sum->words[i] = (uint32_t)carry;
        carry = (carry - (int64_t)sum->words[i]) / ((int64_t)1 << 32);
    }
}

static inline int32_t ast_wide_compare(const ast_wide *left, const ast_wide *right)
{
    for (int32_t i = AST_WIDE_WORDS - 1; i >= 0; i--) {
        if (left->words[i] != right->words[i])
            return left->words[i] < right->words[i] ? -1 : 1;
    }
    return 0;
}

static inline ast_division ast_division_begin(uint32_t bits)
{
    uint32_t fraction = bits & 0x7FFFFFU;
    int32_t biased = (int32_t)(bits >> 23 & 0xFFU);
    int32_t exponent = biased == 0 ? -149 : biased - 150;
    int32_t up = exponent > 0 ? exponent : 0;
    bool is_nearer_below = fraction == 0 && biased > 1; /* the spacing of floats halves below a power of two */
    ast_division division;
    division.rest = ast_wide_shifted(biased == 0 ? fraction : fraction | 0x800000U, up + 2);
    division.below = ast_wide_shifted(is_nearer_below ? 1U : 2U, up);
    division.above = ast_wide_shifted(2, up);
    division.unit = ast_wide_shifted(4, up - exponent);
    division.slack = (fraction & 1U) == 0 ? 1 : 0;
    return division;
}

static inline void ast_division_times_ten(ast_division *division)
{
    ast_wide_add(&division->rest, &division->rest, 9);
    ast_wide_add(&division->below, &division->below, 9);
    ast_wide_add(&division->above, &division->above, 9);
}

/* Compares `rest + extra` with one unit. */
static inline int32_t ast_division_reach(const ast_division *division, const ast_wide *extra)
{
    ast_wide sum = division->rest;
    ast_wide_add(&sum, extra, 1);
    return ast_wide_compare(&sum, &division->unit);
}

static inline bool ast_division_may_round_up(const ast_division *division)
{
    return ast_division_reach(division, &division->above) + division->slack > 0;
}

/* Scales the fraction until its first digit stands just after the point, and returns the power of ten taken out. */
static inline int32_t ast_division_normalize(ast_division *division)
{
    int32_t point = 0;
    for (; !ast_division_may_round_up(division); point--)
        ast_division_times_ten(division);
    for (; ast_division_may_round_up(division); point++)
        ast_wide_add(&division->unit, &division->unit, 9);
    return point;
}

/* `value` is finite and not zero. Its sign is ignored. */
AST_OUTLINE ast_decimal ast_shortest_decimal(float value)
{
    ast_division division = ast_division_begin(ast_float_bits(value));
    ast_decimal decimal = {{0}, 0, 0};
    decimal.point = ast_division_normalize(&division);
    for (bool is_last = false; !is_last;) {
        int32_t digit = 0;
        ast_division_times_ten(&division);
        for (; ast_wide_compare(&division.rest, &division.unit) >= 0; digit++)
            ast_wide_add(&division.rest, &division.unit, -1);
        bool may_stop = ast_wide_compare(&division.rest, &division.below) < division.slack;
        bool may_round_up = ast_division_may_round_up(&division);
        /* If both would do, take the nearer, and of two as near the even one. */
        if (may_round_up && (!may_stop || ast_division_reach(&division, &division.rest) + digit % 2 > 0))
            digit++;
        decimal.digits[decimal.count++] = (char)('0' + digit);
        is_last = may_stop || may_round_up;
    }
    return decimal;
}

#endif
