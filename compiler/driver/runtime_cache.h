/* The runtime's objects, compiled once and kept under XDG_CACHE_HOME, so that a build compiles only the game. */
#ifndef DRIVER_RUNTIME_CACHE_H
#define DRIVER_RUNTIME_CACHE_H

#include "driver/home.h"
#include "driver/toolchain.h"

/* Adds to `inputs` what linking needs of one folder of the runtime: its objects, then the libraries that its file
 * `packages` names, if it has one. A cache that cannot be written only costs time. */
bool runtime_cache_fetch(Workshop *workshop, const Toolchain *toolchain, const Home *home, const char *part,
                         Strings *inputs);

#endif
