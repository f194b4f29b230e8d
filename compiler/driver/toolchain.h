/* The C compiler, as CC, CFLAGS and LDFLAGS give it. */
#ifndef DRIVER_TOOLCHAIN_H
#define DRIVER_TOOLCHAIN_H

#include "driver/status.h"
#include "driver/workshop.h"

typedef struct Toolchain {
    Strings compiler, compile_flags, link_flags;
    const char *macros; /* all that it predefines, which tells its maker, its version and its target */
    bool is_gnu;        /* gcc or clang */
    bool is_x86_64, is_elf;
} Toolchain;

typedef struct ToolchainChoice {
    const char *prefix;   /* of CC, CFLAGS and LDFLAGS */
    const char *fallback; /* for CC */
    const char *advice;   /* what to install if it does not work */
    Strings target;       /* flags that follow the compiler's name */
} ToolchainChoice;

/* Refuses a compiler that would change a game's results. It complains. */
Status toolchain_find(Workshop *workshop, Toolchain *toolchain);
/* The same, for another machine. */
Status toolchain_choose(Workshop *workshop, const ToolchainChoice *choice, Toolchain *toolchain);
bool flag_changes_results(const char *flag);

/* The command that compiles one file, less its name. CFLAGS may override `flags`, but not how floats round. */
Strings toolchain_command(Arena *arena, const Toolchain *toolchain, Strings flags);
Job *toolchain_compile(Workshop *workshop, Strings command, const char *source, const char *object);
bool toolchain_link(Workshop *workshop, const Toolchain *toolchain, Strings inputs, const char *program);

#endif
