/* One arena holds everything that a compilation allocates, and is freed whole. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdalign.h>
#include <stddef.h>
#include <string.h>

typedef struct ArenaChunk ArenaChunk;

/* A zeroed Arena is empty and ready. */
typedef struct Arena {
    ArenaChunk *chunks;
    char *next;
    size_t left;
} Arena;

/* What `arena_allocate` does when the present chunk has no room. */
void *arena_extend(Arena *arena, size_t size) __attribute__((returns_nonnull));

/* Zeroed and aligned for any type. Never NULL: the process ends with a message if memory runs out. */
__attribute__((returns_nonnull)) static inline void *arena_allocate(Arena *arena, size_t size)
{
    if (size >= arena->left)
        return arena_extend(arena, size);
    size_t taken = size == 0 ? alignof(max_align_t) : (size + alignof(max_align_t) - 1) & -alignof(max_align_t);
    arena->left -= taken;
    arena->next += taken;
    return arena->next - taken;
}

__attribute__((returns_nonnull)) static inline void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_allocate(arena, size);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

void arena_free(Arena *arena);

#define NEW(arena, type) ((type *)arena_allocate((arena), sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_allocate((arena), sizeof(type) * (count)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
