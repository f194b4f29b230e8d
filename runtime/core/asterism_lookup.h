/* The index for joins on `==`: a hash table whose chains keep the order of the rows.
 *
 * Most searches find nothing, and a chain that is entered in vain costs a mispredicted branch. So each slot also has a
 * word of marks, one for each value of the hash's next five bits, which turns away all but one or two in a hundred. */
#ifndef ASTERISM_LOOKUP_H
#define ASTERISM_LOOKUP_H

#include "asterism_lane_math.h"

/* Code fills in a hash for each place. The slots in use follow the count, at two to four a key. `first` holds a slot's
 * first place, and `next` leads on from there to -1. */
#define AST_LOOKUP(capacity)                                                                                           \
    struct {                                                                                                           \
        int32_t shift;                                                                                                 \
        int32_t hash[(capacity) + AST_MOST_LANES], next[(capacity) + 1];                                               \
        int32_t first[4 * (capacity) + 4], marks[4 * (capacity) + 4];                                                  \
    }
#define AST_LOOKUP_BUILD(lookup, count)                                                                                \
    ((void)((lookup).shift = ast_lookup_build((lookup).hash, (lookup).next, (lookup).first, (lookup).marks, count)))

#define AST_FIBONACCI 0x9E3779B1U
#define AST_MOST_SLOT_BITS 27

AST_INLINE int32_t ast_slot(int32_t hash, int32_t shift)
{
    return (int32_t)((uint32_t)hash * AST_FIBONACCI >> shift);
}

AST_INLINE ast_ints ast_ints_slot(ast_ints hash, int32_t shift)
{
    return (ast_ints)((ast_words)ast_ints_multiply(hash, ast_ints_of((int32_t)AST_FIBONACCI)) >> shift);
}

AST_INLINE bool ast_marked(int32_t marks, int32_t hash, int32_t shift)
{
    return (int32_t)((uint32_t)marks << (ast_slot(hash, shift - 5) & 31)) < 0;
}

AST_INLINE ast_ints ast_ints_marked(ast_ints marks, ast_ints hash, int32_t shift)
{
    return (ast_ints)((ast_words)marks << (ast_words)(ast_ints_slot(hash, shift - 5) & 31)) >> 31;
}

AST_OUTLINE int32_t ast_lookup_build(const int32_t *hash, int32_t *next, int32_t *first, int32_t *marks, int32_t count)
{
    int32_t bits = 1;
    while (bits < AST_MOST_SLOT_BITS && 1 << bits < 2 * count)
        bits++;
    ast_memset(first, 0xFF, sizeof *first << bits);
    ast_memset(marks, 0, sizeof *marks << bits);
    for (int32_t place = count - 1; place >= 0; place--) {
        int32_t longer = ast_slot(hash[place], 32 - bits - 5);
        int32_t slot = (int32_t)((uint32_t)longer >> 5);
        next[place] = first[slot];
        first[slot] = place;
        marks[slot] |= (int32_t)(0x80000000U >> (longer & 31));
    }
    return 32 - bits;
}

#endif
