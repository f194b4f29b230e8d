/* The random stream and the state's hash, which both rest on one mixing function. */
#ifndef ASTERISM_RANDOM_H
#define ASTERISM_RANDOM_H

#include "asterism_number.h"

#define AST_EMPTY_RANGE "the range is empty; the second bound must be above the first"
#define AST_GOLDEN_64 0x9E3779B97F4A7C15ULL

/* The finaliser of SplitMix64. */
AST_INLINE uint64_t ast_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31);
}

AST_INLINE uint64_t ast_random_bits(uint64_t *stream)
{
    *stream += AST_GOLDEN_64;
    return ast_mix(*stream);
}

/* All 64 bits are scaled to the range, so the bias is below 2^-32 without a loop. */
static inline int32_t ast_random_int(ast_fault *fault, uint64_t *stream, int32_t low, int32_t high, const char *site)
{
    if (AST_RARELY(high <= low))
        return ast_fail(fault, site, AST_EMPTY_RANGE), low;
    uint64_t range = (uint32_t)high - (uint32_t)low;
    uint64_t bits = ast_random_bits(stream);
    uint64_t offset = ((bits >> 32) * range + ((bits & 0xFFFFFFFFU) * range >> 32)) >> 32;
    return (int32_t)(low + (int64_t)offset);
}

static inline float ast_random_float(ast_fault *fault, uint64_t *stream, float low, float high, const char *site)
{
    if (AST_RARELY(!(low < high)))
        return ast_fail(fault, site, AST_EMPTY_RANGE), low;
    double fraction = (double)(int32_t)(ast_random_bits(stream) >> 40) / 16777216.0;
    float value = (float)((double)low + fraction * ((double)high - (double)low));
    return value < high ? value : low;
}

AST_INLINE uint64_t ast_hash_bits(uint64_t hash, uint64_t bits)
{
    hash = (hash ^ bits) * AST_GOLDEN_64;
    return hash ^ (hash >> 29);
}

AST_INLINE uint64_t ast_hash_int(uint64_t hash, int32_t value)
{
    return ast_hash_bits(hash, (uint32_t)value);
}

/* Machines differ in a NaN's bits, which no program can see. */
AST_INLINE uint64_t ast_hash_float(uint64_t hash, float value)
{
    uint32_t bits = ast_float_bits(value);
    return ast_hash_bits(hash, (bits & 0x7FFFFFFFU) > 0x7F800000U ? 0x7FC00000U : bits);
}

AST_OUTLINE uint64_t ast_hash_view(uint64_t hash, ast_view text)
{
    for (int32_t at = 0; at < text.size; at++)
        hash = ast_hash_bits(hash, (unsigned char)text.bytes[at]);
    return ast_hash_int(hash, text.size);
}

#endif
