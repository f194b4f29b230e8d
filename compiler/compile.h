/* The compiler as a library: the six passes in order. It reads source files, and writes and prints nothing. */
#ifndef COMPILE_H
#define COMPILE_H

#include "base/diagnostics.h"
#include "parse/syntax.h"

typedef enum Purpose {
    PURPOSE_EMBED,    /* `emit` and `explain`: no tests, and no file or line in the output */
    PURPOSE_PLAY,     /* `run` and `build`: faults give their source line */
    PURPOSE_TEST,     /* `test`: as PLAY, with the tests and `always` conditions in the reflection table */
    PURPOSE_PLAYTEST, /* as PLAY, with the goals, the `always` conditions and which rules have fired */
    PURPOSE_EDIT,     /* as PLAYTEST, with a log of each tick's firings, and no field folded */
} Purpose;

typedef struct CompileOptions {
    const char *path;
    Strings folders;         /* each -I, then the library's folders */
    Strings defines;         /* each -D, as "NAME=VALUE" */
    Strings disabled_passes; /* planner passes to skip, by name */
    const char *prefix;      /* of every C name; NULL for the game's name */
    Purpose purpose;
    bool plain_plan;       /* -O0 */
    bool verify;           /* checks the IR after each planner pass */
    bool omits_assets;     /* checks them, but nothing will draw or play them */
    bool sets_files_aside; /* leaves the bytes of pictures and sounds out of the C */
    bool is_reloaded;      /* a later build will take over its state */
    bool skips_compose;    /* `compile_check` stops once names and types are known */
    bool line_directives;  /* `#line` before each function */
} CompileOptions;

typedef struct Generated {
    const char *name;   /* the files are NAME.h, NAME.c and NAME_reflect.c */
    const char *prefix; /* as in PREFIX_step and PREFIX_reflection */
    const char *header, *source, *reflection;
    bool has_wide_loops; /* a copy compiled for wider vectors would be faster */
    bool has_externs;    /* it needs a host that defines its `extern fn`s */
    size_t test_count;
    const struct Assets *assets;
} Generated;

/* Each returns false after reporting errors. `diagnostics->sources` then lists every file that was read. */

/* Accepts a file of logics or engines too, and checks each of them. */
bool compile_check(Arena *arena, const CompileOptions *options, Diagnostics *diagnostics);
/* The same, for a caller that keeps what `load_program` gave. */
bool compile_check_loaded(Arena *arena, const CompileOptions *options, const SyntaxFile *file,
                          Diagnostics *diagnostics);
bool compile_generate(Arena *arena, const CompileOptions *options, Diagnostics *diagnostics, Generated *generated);
bool compile_explain(Arena *arena, const CompileOptions *options, bool as_dot, Diagnostics *diagnostics,
                     Buffer *output);
/* What the named pass leaves. */
bool compile_dump(Arena *arena, const CompileOptions *options, const char *pass, Diagnostics *diagnostics,
                  Buffer *output);

/* The names that `compile_dump` takes, and those that `disabled_passes` may hold. */
Strings compile_pass_names(Arena *arena);
Strings compile_planner_pass_names(Arena *arena);

#endif
