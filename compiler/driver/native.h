/* From generated C to a program. */
#ifndef DRIVER_NATIVE_H
#define DRIVER_NATIVE_H

#include "driver/home.h"
#include "driver/launcher.h"
#include "driver/toolchain.h"

typedef enum Audience {
    AUDIENCE_ANY_CPU,  /* the program is kept, so it chooses its loops when it starts */
    AUDIENCE_THIS_RUN, /* it runs once, here */
    AUDIENCE_WAITING,  /* the same, and starting soon matters more than the speed of the first ticks */
} Audience;

typedef struct NativeBuild {
    const Home *home;
    const Toolchain *toolchain;
    const Generated *game;
    Strings host_files;
    Entry entry;
    Audience audience;
    bool is_tuned; /* --native */
} NativeBuild;

/* Returns the program's path in the workshop, or NULL after complaining. */
const char *native_build(Workshop *workshop, const NativeBuild *build);
/* Runs that program to its end. */
Status native_run(Workshop *workshop, const NativeBuild *build, const char *program, Strings arguments);

/* For a program that takes new builds as it runs. Each of these starts making `library` from `build->game`, with its
 * sources in `place`: a copy of the workshop with a folder and an arena of its own. They return NULL on failure. */

/* The whole game, built as quickly as it can be. */
Job *native_start_library(Workshop *workshop, const Workshop *place, const NativeBuild *build, const char *library);
/* Optimised code for a game whose sources are there already. Also NULL if this kind of build gets none. */
Job *native_start_optimiser(Workshop *workshop, const Workshop *place, const NativeBuild *build, const char *library);

#endif
