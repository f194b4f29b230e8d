/* One use of the command line, and the steps that several commands share. */
#ifndef CLI_INVOCATION_H
#define CLI_INVOCATION_H

#include "cli/arguments.h"
#include "driver/home.h"
#include "driver/native.h"
#include "driver/status.h"

typedef struct Invocation {
    Arena *arena;
    Arguments arguments;
    Home home;
} Invocation;

typedef struct CompiledGame {
    Generated generated;
    Strings inputs; /* every file that it is made from */
} CompiledGame;

CompileOptions invocation_options(const Invocation *invocation, const char *path, Purpose purpose);

NativeBuild invocation_build(const Invocation *invocation, const Toolchain *toolchain, const Generated *game,
                             Entry entry, Audience audience);
/* Each of these says what went wrong. */

bool invocation_compile(const Invocation *invocation, const char *path, Purpose purpose, CompiledGame *game);
/* False if one of the outputs, or the depfile, would take the place of a source or of another output. */
bool invocation_may_write(const Invocation *invocation, const CompiledGame *game, Strings outputs);
/* Does nothing without --depfile. */
bool invocation_write_depfile(const Invocation *invocation, const CompiledGame *game, Strings outputs);

#endif
