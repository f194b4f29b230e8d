#include "base/vector.h"

#include <string.h>

void *vector_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count < 2 ? 2 : 2 * count;
    void *larger = arena_allocate(arena, *capacity * item_size);
    if (count > 0)
        memcpy(larger, items, count * item_size);
    return larger;
}
