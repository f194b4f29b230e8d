#include "library.h"

#include <dlfcn.h>

void *ast_library_open(const char *path, const char *const *names, void **symbols, size_t count, const char **problem)
{
    void *library = dlopen(path, RTLD_NOW);
    if (library == NULL) {
        *problem = dlerror();
        return NULL;
    }
    for (size_t at = 0; at < count; at++) {
        symbols[at] = dlsym(library, names[at]);
        if (symbols[at] == NULL) {
            *problem = "the library is not of a game";
            (void)dlclose(library);
            return NULL;
        }
    }
    return library;
}
