/* Memory for a running game and for the player. If there is none, these say so and end the program. */
#ifndef ASTERISM_HOST_ALLOCATE_H
#define ASTERISM_HOST_ALLOCATE_H

#include <stddef.h>

/* Zeroed and page-aligned. A page costs nothing until it is written, so a game may have gigabytes of spare capacity. */
void *ast_reserve_pages(size_t size);
void ast_release_pages(void *pages, size_t size);

/* Zeroed, and released with `free`. */
void *ast_allocate(size_t count, size_t item_size);

/* Returns `items`, moved if need be, with room for at least `count`. */
void *ast_grow(void *items, size_t *capacity, size_t count, size_t item_size);

#endif
