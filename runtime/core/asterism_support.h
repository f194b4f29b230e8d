/* What the rest of the core asks of the C compiler and its library. */
#ifndef ASTERISM_SUPPORT_H
#define ASTERISM_SUPPORT_H

#include "asterism.h"

/* The built-in forms need no hosted header, and stay inline under -ffreestanding. */
#if defined(__GNUC__) && !defined(__TINYC__)
#define AST_GNU 1
#ifdef __OPTIMIZE__
#define AST_INLINE static inline __attribute__((always_inline, unused))
#else /* Forced inlining only slows an unoptimised build. */
#define AST_INLINE static inline __attribute__((unused))
#endif
#define AST_HELPER static __attribute__((unused))
#define AST_OUTLINE static __attribute__((noinline, unused))
#define AST_COLD static __attribute__((cold, noinline, unused))
#define AST_RARELY(condition) __builtin_expect(!!(condition), 0)
#define AST_RESTRICT __restrict
#define ast_memcpy __builtin_memcpy
#define ast_memmove __builtin_memmove
#define ast_memset __builtin_memset
#define ast_sqrt __builtin_sqrtf
#else
#include <math.h>
#include <string.h>
#define AST_GNU 0
#define AST_INLINE static inline
#define AST_HELPER static inline
#define AST_OUTLINE static inline
#define AST_COLD static inline
#define AST_RARELY(condition) (condition)
#define AST_RESTRICT
#define ast_memcpy memcpy
#define ast_memmove memmove
#define ast_memset memset
#define ast_sqrt sqrtf
#endif

AST_INLINE uint32_t ast_float_bits(float value)
{
    uint32_t bits;
    ast_memcpy(&bits, &value, sizeof bits);
    return bits;
}

AST_INLINE float ast_bits_float(uint32_t bits)
{
    float value;
    ast_memcpy(&value, &bits, sizeof value);
    return value;
}

/* The position of the lowest set bit. `bits` is not 0. */
AST_INLINE int32_t ast_lowest_bit(uint64_t bits)
{
#if AST_GNU
    return __builtin_ctzll(bits);
#else
    int32_t position = 0;
    for (; (bits & 1U) == 0; bits >>= 1)
        position++;
    return position;
#endif
}

/* The size of a table's record of gaps, at one bit a row. */
AST_INLINE size_t ast_gap_bytes(int32_t rows)
{
    return ((size_t)rows + 31) / 32 * sizeof(uint32_t);
}

#endif
