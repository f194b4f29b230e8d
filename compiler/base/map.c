#include "base/map.h"

#include <string.h>

struct MapEntry {
    const char *key;
    void *value;
};

uint32_t string_hash(const char *text)
{
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (; *text != '\0'; text++)
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    return hash;
}

static MapEntry *find(const Map *map, const char *key)
{
    size_t slot = string_hash(key) & (map->capacity - 1);
    while (map->entries[slot].key != NULL && strcmp(map->entries[slot].key, key) != 0)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity == 0 ? 16 : 2 * old.capacity;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (size_t slot = 0; slot < old.capacity; slot++)
        if (old.entries[slot].key != NULL)
            *find(map, old.entries[slot].key) = old.entries[slot];
}

void *map_get(const Map *map, const char *key)
{
    return map->count == 0 ? NULL : find(map, key)->value;
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    MapEntry *entry = find(map, key);
    map->count += entry->key == NULL;
    *entry = (MapEntry){key, value};
}
