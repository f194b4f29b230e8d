#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise */

#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Chunks are huge pages. With small ones, page faults take a third of a compilation. */
enum { HUGE_PAGE = 2 << 20, CHUNK_SIZE = HUGE_PAGE - 64 };

struct ArenaChunk {
    ArenaChunk *previous;
    void *mapping;
    size_t mapped;
    max_align_t bytes[];
};

/* A fresh mapping is zeroed already. It is a huge page too long, so that the chunk can start on the edge of one. */
static char *add_chunk(Arena *arena, size_t size)
{
    size_t mapped = sizeof(ArenaChunk) + size + HUGE_PAGE;
    char *mapping =
        mapped > size ? mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) : NULL;
    if (mapping == NULL || mapping == MAP_FAILED) {
        (void)fputs("asterismc: out of memory\n", stderr);
        exit(1);
    }
    ArenaChunk *chunk = (ArenaChunk *)(mapping + -(uintptr_t)mapping % HUGE_PAGE);
#ifdef MADV_HUGEPAGE
    if (size == CHUNK_SIZE)
        (void)madvise(chunk, HUGE_PAGE, MADV_HUGEPAGE);
#endif
    *chunk = (ArenaChunk){arena->chunks, mapping, mapped};
    arena->chunks = chunk;
    return (char *)chunk->bytes;
}

void *arena_extend(Arena *arena, size_t size)
{
    if (size > CHUNK_SIZE / 4)
        return add_chunk(arena, size);
    arena->next = add_chunk(arena, CHUNK_SIZE);
    arena->left = CHUNK_SIZE;
    return arena_allocate(arena, size);
}

void arena_free(Arena *arena)
{
    while (arena->chunks != NULL) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        (void)munmap(chunk->mapping, chunk->mapped);
    }
    *arena = (Arena){0};
}
