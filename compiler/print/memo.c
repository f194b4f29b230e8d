#include "print/memo.h"

#include "base/map.h"

#include <stdbool.h>
#include <string.h>

typedef struct MemoEntry {
    MemoKey key;
    const char *value;
} MemoEntry;

static bool same_key(MemoKey left, MemoKey right)
{
    return left.scope == right.scope && left.thing == right.thing && strcmp(left.word, right.word) == 0;
}

static MemoEntry *find(const Memo *memo, MemoKey key)
{
    uint64_t sum = (uint64_t)(uintptr_t)key.scope * 31 + (uintptr_t)key.thing + string_hash(key.word);
    size_t slot = (size_t)(sum * 0x9E3779B97F4A7C15U >> 32) & (memo->capacity - 1);
    while (memo->entries[slot].value != NULL && !same_key(memo->entries[slot].key, key))
        slot = (slot + 1) & (memo->capacity - 1);
    return &memo->entries[slot];
}

const char *memo_get(const Memo *memo, MemoKey key)
{
    return memo->count == 0 ? NULL : find(memo, key)->value;
}

void memo_put(Arena *arena, Memo *memo, MemoKey key, const char *value)
{
    if (2 * memo->count >= memo->capacity) {
        Memo old = *memo;
        memo->capacity = old.capacity == 0 ? 1024 : 4 * old.capacity;
        memo->entries = NEW_ARRAY(arena, MemoEntry, memo->capacity);
        for (size_t slot = 0; slot < old.capacity; slot++)
            if (old.entries[slot].value != NULL)
                *find(memo, old.entries[slot].key) = old.entries[slot];
    }
    MemoEntry *entry = find(memo, key);
    memo->count += entry->value == NULL;
    *entry = (MemoEntry){key, value};
}
