/* From generated C to a program. */
#ifndef CLI_NATIVE_H
#define CLI_NATIVE_H

#include "cli/home.h"
#include "cli/launcher.h"
#include "cli/toolchain.h"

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
/* Runs that program, and returns its status. */
int native_run(Workshop *workshop, const NativeBuild *build, const char *program, Strings arguments);

#endif
