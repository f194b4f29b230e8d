/* A hash map whose key is two addresses and a word, so that a look-up builds no string. A zeroed Memo is empty. */
#ifndef PRINT_MEMO_H
#define PRINT_MEMO_H

#include "base/arena.h"

typedef struct MemoKey {
    const void *scope, *thing;
    const char *word; /* not copied */
} MemoKey;

typedef struct Memo {
    struct MemoEntry *entries;
    size_t count, capacity;
} Memo;

/* NULL if the key is absent. */
const char *memo_get(const Memo *memo, MemoKey key);
void memo_put(Arena *arena, Memo *memo, MemoKey key, const char *value);

#endif
