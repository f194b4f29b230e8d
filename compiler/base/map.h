/* A hash map from strings to pointers. A zeroed Map is empty. It cannot be iterated, so no output depends on it. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

#include <stdint.h>

typedef struct MapEntry MapEntry;

typedef struct Map {
    MapEntry *entries;
    size_t count, capacity;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, const char *key);
/* The key is not copied. */
void map_put(Arena *arena, Map *map, const char *key, void *value);
uint32_t string_hash(const char *text);

#endif
