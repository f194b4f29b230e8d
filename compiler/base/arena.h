/* One arena holds everything that a compilation allocates, and is freed whole. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

/* A zeroed Arena is empty and ready. */
typedef struct Arena {
    ArenaChunk *chunks;
    char *next;
    size_t left;
} Arena;

/* Zeroed and aligned for any type. Never NULL: the process ends with a message if memory runs out. */
void *arena_allocate(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *bytes, size_t size) __attribute__((returns_nonnull));
void arena_free(Arena *arena);

#define NEW(arena, type) ((type *)arena_allocate((arena), sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_allocate((arena), sizeof(type) * (count)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
