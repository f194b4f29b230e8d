#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise */

#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* The size of a huge page. With small ones, page faults take a third of a compilation. */
enum { HUGE_PAGE = 2 << 20, CHUNK_SIZE = HUGE_PAGE - 64 };

struct ArenaChunk {
    ArenaChunk *previous;
    max_align_t bytes[];
};

static char *add_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = size == CHUNK_SIZE ? aligned_alloc(HUGE_PAGE, HUGE_PAGE) : calloc(1, sizeof(ArenaChunk) + size);
    if (chunk == NULL) {
        (void)fputs("asterismc: out of memory\n", stderr);
        exit(1);
    }
#ifdef MADV_HUGEPAGE
    if (size == CHUNK_SIZE)
        (void)madvise(chunk, HUGE_PAGE, MADV_HUGEPAGE);
#endif
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return (char *)chunk->bytes;
}

static void *take(Arena *arena, size_t size)
{
    size = (size / alignof(max_align_t) + (size == 0 || size % alignof(max_align_t) != 0)) * alignof(max_align_t);
    if (size > CHUNK_SIZE / 4)
        return add_chunk(arena, size);
    if (size > arena->left) {
        arena->next = add_chunk(arena, CHUNK_SIZE);
        arena->left = CHUNK_SIZE;
    }
    char *bytes = arena->next;
    arena->next += size;
    arena->left -= size;
    return bytes;
}

void *arena_allocate(Arena *arena, size_t size)
{
    /* A large block is fresh from calloc, and its pages stay untouched. */
    return size > CHUNK_SIZE / 4 ? take(arena, size) : memset(take(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = take(arena, size);
    if (size > 0)
        memcpy(copy, bytes, size);
    return copy;
}

void arena_free(Arena *arena)
{
    while (arena->chunks != NULL) {
        ArenaChunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
    *arena = (Arena){0};
}
