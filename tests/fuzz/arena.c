/* Takes the place of the compiler's arena. Each allocation is a block of its own, so a sanitiser sees its edges. */
#include "base/arena.h"

#include <stdlib.h>

struct ArenaChunk {
    ArenaChunk *previous;
    max_align_t bytes[];
};

void *arena_extend(Arena *arena, size_t size)
{
    ArenaChunk *chunk = calloc(1, sizeof(ArenaChunk) + size);
    if (chunk == NULL)
        abort();
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

void arena_free(Arena *arena)
{
    while (arena->chunks != NULL) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        free(chunk);
    }
}
