/* The index for joins on `==`: a hash table whose chains keep the order of the rows. */
#ifndef ASTERISM_LOOKUP_H
#define ASTERISM_LOOKUP_H

#include "asterism_support.h"

/* Code fills in a hash for each place. The slots in use follow the count, at four to eight a key, so that most chains
 * are empty or one long. */
#define AST_LOOKUP(capacity)                                                                                           \
    struct {                                                                                                           \
        int32_t shift;                                                                                                 \
        int32_t hash[(capacity) + 1], next[(capacity) + 1], first[8 * (capacity) + 8];                                 \
    }
#define AST_LOOKUP_BUILD(lookup, count)                                                                                \
    ((void)((lookup).shift = ast_lookup_build((lookup).hash, (lookup).next, (lookup).first, count)))
/* The first place that may have this hash, or -1; `next` leads on from there. */
#define AST_LOOKUP_FIRST(lookup, key) (lookup).first[ast_lookup_slot(key, (lookup).shift)]

AST_INLINE int32_t ast_mix_ints(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a * 0x01F35A7BU + (uint32_t)b);
}

AST_INLINE uint32_t ast_lookup_slot(int32_t hash, int32_t shift)
{
    return (uint32_t)hash * 0x9E3779B1U >> shift;
}

AST_OUTLINE int32_t ast_lookup_build(const int32_t *hash, int32_t *next, int32_t *first, int32_t count)
{
    int32_t bits = 2;
    while (1 << bits < 4 * count)
        bits++;
    ast_memset(first, 0xFF, sizeof *first << bits);
    for (int32_t place = count - 1; place >= 0; place--) {
        uint32_t slot = ast_lookup_slot(hash[place], 32 - bits);
        next[place] = first[slot];
        first[slot] = place;
    }
    return 32 - bits;
}

#endif
