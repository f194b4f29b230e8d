/* Growable typed arrays in an arena. A zeroed vector is empty. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "base/arena.h"

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): the arguments are types and declarators. */
#define VECTOR(type)                                                                                                   \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/* Appends a value, whose evaluation must not push to the same vector. */
#define PUSH(arena, vector, ...)                                                                                       \
    ((vector).items =                                                                                                  \
         vector_grow((arena), (vector).items, (vector).count, &(vector).capacity, sizeof *(vector).items),             \
     (vector).items[(vector).count] = (__VA_ARGS__), (void)(vector).count++)

/* Visits each item as `name`, at position `name_index`, including those pushed meanwhile. The inner loop runs once
 * and only declares the item; `name_going` carries a `break` to the outer one. */
#define EACH(type, name, vector)                                                                                       \
    for (size_t name##_index = 0, name##_going = 1; name##_going && name##_index < (vector).count;                     \
         name##_going = !name##_going, name##_index++)                                                                 \
        for (type name = (vector).items[name##_index]; name##_going; name##_going = 0)
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */

#define LAST(vector) ((vector).items[(vector).count - 1])

typedef VECTOR(const char *) Strings;

void *vector_enlarge(Arena *arena, const void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/* Returns `items`, or a larger copy if there is no room for one more. */
__attribute__((returns_nonnull)) static inline void *vector_grow(Arena *arena, void *items, size_t count,
                                                                 size_t *capacity, size_t item_size)
{
    return items != NULL && count < *capacity ? items : vector_enlarge(arena, items, count, capacity, item_size);
}

#endif
