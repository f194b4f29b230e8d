/* Loading code that asterismc has built for this process. */
#ifndef ASTERISM_RELOAD_LIBRARY_H
#define ASTERISM_RELOAD_LIBRARY_H

#include <stddef.h>

/* Finds each of the names. Returns what `dlclose` takes, or NULL with the reason in `*problem` until the next call. */
void *ast_library_open(const char *path, const char *const *names, void **symbols, size_t count, const char **problem);

#endif
