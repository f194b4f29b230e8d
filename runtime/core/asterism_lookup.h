/* The index for joins on `==`: a hash table whose chains keep the order of the rows. */
#ifndef ASTERISM_LOOKUP_H
#define ASTERISM_LOOKUP_H

#include "asterism_lanes.h"

/* Code fills in a hash for each place. The slots in use follow the count, at eight to sixteen a key, so that most
 * chains are empty or one long. */
#define AST_LOOKUP(capacity)                                                                                           \
    struct {                                                                                                           \
        int32_t shift;                                                                                                 \
        int32_t hash[(capacity) + AST_MOST_LANES], next[(capacity) + 1], first[16 * (capacity) + 8];                   \
    }
#define AST_LOOKUP_BUILD(lookup, count)                                                                                \
    ((void)((lookup).shift = ast_lookup_build((lookup).hash, (lookup).next, (lookup).first, count)))

#define AST_FIBONACCI 0x9E3779B1U

/* `first` holds for each slot the first place that may have the hash, or -1; `next` leads on from there. */
AST_INLINE int32_t ast_slot(int32_t hash, int32_t shift)
{
    return (int32_t)((uint32_t)hash * AST_FIBONACCI >> shift);
}

AST_INLINE ast_ints ast_ints_slot(ast_ints hash, int32_t shift)
{
    return (ast_ints)((ast_words)hash * AST_FIBONACCI >> shift);
}

AST_OUTLINE int32_t ast_lookup_build(const int32_t *hash, int32_t *next, int32_t *first, int32_t count)
{
    int32_t bits = 2;
    while (1 << bits < 8 * count)
        bits++;
    ast_memset(first, 0xFF, sizeof *first << bits);
    for (int32_t place = count - 1; place >= 0; place--) {
        int32_t slot = ast_slot(hash[place], 32 - bits);
        next[place] = first[slot];
        first[slot] = place;
    }
    return 32 - bits;
}

#endif
