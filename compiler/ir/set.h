/* Small sets of numbers, as sorted arrays. A Set is a value: no operation changes one. A zeroed Set is empty. */
#ifndef IR_SET_H
#define IR_SET_H

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Set {
    const uint32_t *items;
    size_t count;
} Set;

typedef VECTOR(uint32_t) Numbers;

/* Sorts the vector's own storage, which must not be used afterwards. */
Set set_from(Numbers numbers);
Set set_of(Arena *arena, uint32_t number);
Set set_union(Arena *arena, Set left, Set right);
Set set_intersection(Arena *arena, Set left, Set right);
Set set_difference(Arena *arena, Set left, Set right);
Set set_below(Set set, uint32_t limit);
bool set_has(Set set, uint32_t number);
bool set_meets(Set left, Set right);
bool set_covers(Set whole, Set part);

#endif
