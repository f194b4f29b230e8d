/* For MAP_ANONYMOUS and MAP_NORESERVE. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "allocate.h"

#include "asterism_text.h"

#include <stdio.h>
#include <stdlib.h>

static void *require(void *memory, size_t size)
{
    if (memory == NULL) {
        /* Without printf, which would be a tenth of a small game's web page. */
        char message[128];
        ast_writer text = ast_write_to(message, sizeof message - 1);
        ast_write_chars(&text, "out of memory: the system refused ");
        ast_write_int(&text, (int64_t)size);
        ast_write_chars(&text, " bytes; a smaller `capacity` needs less\n");
        (void)fputs(message, stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

/* Neither mmap nor calloc need give anything for a size of 0. */
static size_t at_least_one(size_t size)
{
    return size > 0 ? size : 1;
}

#ifdef __wasm__
/* WebAssembly's memory only grows. */
void *ast_reserve_pages(size_t size)
{
    const size_t page = 65536;
    /* The first malloc takes all the memory that there is by then for its heap. */
    void *volatile earlier = malloc(1);
    free(earlier);
    size_t first = __builtin_wasm_memory_grow(0, size / page + 1);
    return require(first == (size_t)-1 ? NULL : (void *)(first * page), size);
}

void ast_release_pages(void *pages, size_t size)
{
    (void)pages;
    (void)size;
}
#else
#include <sys/mman.h>

void *ast_reserve_pages(size_t size)
{
    void *pages =
        mmap(NULL, at_least_one(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return require(pages == MAP_FAILED ? NULL : pages, size);
}

void ast_release_pages(void *pages, size_t size)
{
    munmap(pages, at_least_one(size));
}
#endif

void *ast_allocate(size_t count, size_t item_size)
{
    return require(calloc(at_least_one(count), at_least_one(item_size)), count * item_size);
}

void *ast_grow(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (count <= *capacity)
        return items;
    *capacity = 2 * count;
    return require(realloc(items, *capacity * item_size), *capacity * item_size);
}
