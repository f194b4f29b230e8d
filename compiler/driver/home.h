/* Where the library and the runtime are. They are found from the executable, so an installed tree can be moved. */
#ifndef DRIVER_HOME_H
#define DRIVER_HOME_H

#include "base/buffer.h"

typedef struct Home {
    const char *engines; /* the library; its logics are in a folder below */
    const char *runtime;
    const char *core; /* the headers that generated C includes */
} Home;

/* `program` is argv[0]. It complains. */
bool home_find(Arena *arena, const char *program, Home *home);

#endif
