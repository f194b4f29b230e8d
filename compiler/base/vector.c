#include "base/vector.h"

#include <string.h>

void *vector_enlarge(Arena *arena, const void *items, size_t count, size_t *capacity, size_t item_size)
{
    *capacity = count < 2 ? 2 : count < 64 ? 4 * count : 2 * count;
    void *larger = arena_allocate(arena, *capacity * item_size);
    if (count > 0)
        memcpy(larger, items, count * item_size);
    return larger;
}
