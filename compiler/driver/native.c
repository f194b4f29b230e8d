#include "driver/native.h"

#include "base/path.h"
#include "driver/runtime_cache.h"
#include "driver/words.h"
#include "reload/arrivals.h"

#include <stdio.h>

typedef struct Assembly {
    Workshop *workshop;
    const NativeBuild *build;
    VECTOR(Job *) jobs;
    Strings inputs; /* of the linker */
} Assembly;

static bool gains_from_wide_flags(const NativeBuild *build)
{
    return build->game->has_wide_loops && build->toolchain->is_gnu && build->toolchain->is_x86_64 && !build->is_tuned;
}

/* Whoever gives flags or files of their own gets the one build that they describe. */
static bool is_customised(const NativeBuild *build)
{
    return build->toolchain->compile_flags.count + build->toolchain->link_flags.count + build->host_files.count > 0;
}

static SecondCopy second_copy(const NativeBuild *build)
{
    const Toolchain *toolchain = build->toolchain;
    if (build->audience == AUDIENCE_ANY_CPU && gains_from_wide_flags(build))
        return SECOND_COPY_WIDE;
    if (build->audience == AUDIENCE_WAITING && toolchain->is_gnu && toolchain->is_elf && !is_customised(build))
        return SECOND_COPY_LATER;
    return SECOND_COPY_NONE;
}

static bool write_sources(const Workshop *workshop, const NativeBuild *build)
{
    Arena *arena = workshop->arena;
    const Generated *game = build->game;
    SecondCopy copy = second_copy(build);
    return launcher_write_game(workshop, game) &&
           workshop_write(workshop, "main.c", launcher_main(arena, game, build->entry, copy)) &&
           (copy != SECOND_COPY_WIDE || workshop_write(workshop, "copy.c", launcher_second_copy(arena, game, copy)));
}

static Strings compile_command(Arena *arena, const NativeBuild *build, const char *level, Strings more_flags)
{
    Strings flags = {0};
    words_append(arena, &flags, WORDS(level, "-I", build->home->core, "-I", build->home->runtime));
    /* The assembler then works while the compiler does. */
    if (build->toolchain->is_gnu)
        PUSH(arena, flags, "-pipe");
    words_append(arena, &flags, more_flags);
    return toolchain_command(arena, build->toolchain, flags);
}

static void start_compiling(Assembly *assembly, const char *source, const char *level, Strings more_flags)
{
    Arena *arena = assembly->workshop->arena;
    const char *object = workshop_path(assembly->workshop, string_format(arena, "%zu.o", assembly->jobs.count));
    Strings command = compile_command(arena, assembly->build, level, more_flags);
    PUSH(arena, assembly->jobs, toolchain_compile(assembly->workshop, command, source, object));
    PUSH(arena, assembly->inputs, object);
}

static Strings target_flags(Arena *arena, const NativeBuild *build)
{
    Strings flags = {0};
    if (build->is_tuned && build->toolchain->is_gnu)
        PUSH(arena, flags, build->toolchain->is_x86_64 ? "-march=native" : "-mcpu=native");
    if (build->audience != AUDIENCE_ANY_CPU && gains_from_wide_flags(build) && launcher_would_go_wide())
        return launcher_wide_flags(arena);
    return flags;
}

static void start_game(Assembly *assembly)
{
    Workshop *workshop = assembly->workshop;
    Arena *arena = workshop->arena;
    const NativeBuild *build = assembly->build;
    /* Most tests run for less time than optimising them would take. */
    const char *level = build->entry == ENTRY_TEST || second_copy(build) == SECOND_COPY_LATER ? "-O0" : "-O2";
    start_compiling(assembly, launcher_game_file(workshop, build->game, ".c"), level, target_flags(arena, build));
    if (second_copy(build) == SECOND_COPY_WIDE)
        start_compiling(assembly, workshop_path(workshop, "copy.c"), level, launcher_wide_flags(arena));
    start_compiling(assembly, workshop_path(workshop, "main.c"), "-O0", (Strings){0});
}

static void start_host(Assembly *assembly)
{
    /* With -I, a game named `time` would hide <time.h>. */
    const char *search = assembly->build->toolchain->is_gnu ? "-iquote" : "-I";
    const char *folder = workshop_path(assembly->workshop, LAUNCHER_GAME_FOLDER);
    EACH (const char *, file, assembly->build->host_files) {
        if (string_ends_with(file, ".c"))
            start_compiling(assembly, file, "-O2", WORDS("-std=gnu11", search, folder));
        else
            PUSH(assembly->workshop->arena, assembly->inputs, file);
    }
}

static bool loads_libraries(const NativeBuild *build)
{
    return build->entry == ENTRY_WATCH || build->entry == ENTRY_EDITOR || second_copy(build) == SECOND_COPY_LATER;
}

static bool add_runtime(Assembly *assembly)
{
    Arena *arena = assembly->workshop->arena;
    const NativeBuild *build = assembly->build;
    Strings parts = {0};
    PUSH(arena, parts, "host");
    if (build->entry == ENTRY_PLAYER || build->entry == ENTRY_WATCH || build->entry == ENTRY_EDITOR)
        words_append(arena, &parts, WORDS("stage", "player"));
    if (build->entry == ENTRY_WATCH)
        PUSH(arena, parts, "watch");
    if (build->entry == ENTRY_EDITOR)
        PUSH(arena, parts, "editor");
    if (build->entry == ENTRY_PLAYTEST)
        PUSH(arena, parts, "playtest");
    if (loads_libraries(build))
        PUSH(arena, parts, "reload");
    EACH (const char *, part, parts)
        if (!runtime_cache_fetch(assembly->workshop, build->toolchain, build->home, part, &assembly->inputs))
            return false;
    /* A new build finds its externs in the program. */
    if (loads_libraries(build) && build->host_files.count > 0)
        PUSH(arena, assembly->inputs, "-rdynamic");
    if (loads_libraries(build))
        PUSH(arena, assembly->inputs, "-ldl");
    if (build->entry == ENTRY_PLAYTEST)
        PUSH(arena, assembly->inputs, "-lpthread");
    return true;
}

static bool finish_compiling(Assembly *assembly)
{
    bool succeeded = true;
    EACH (Job *, job, assembly->jobs)
        succeeded = workshop_wait(assembly->workshop, job) == 0 && succeeded;
    return succeeded;
}

const char *native_build(Workshop *workshop, const NativeBuild *build)
{
    const char *name = build->game->name;
    if (build->game->has_externs && build->host_files.count == 0) {
        complain("`%s` declares an `extern fn`, so it needs a host. Add the .c, .o or .a file that defines it to this "
                 "command, or embed the game with `asterismc emit`",
                 name);
        return NULL;
    }
    if (!write_sources(workshop, build))
        return NULL;

    Assembly assembly = {.workshop = workshop, .build = build};
    start_game(&assembly);
    start_host(&assembly);
    if (!add_runtime(&assembly))
        return NULL;
    const char *program = launcher_game_file(workshop, build->game, "");
    if (finish_compiling(&assembly) && toolchain_link(workshop, build->toolchain, assembly.inputs, program))
        return program;
    if (workshop->interruption == 0)
        complain("the C compiler could not build `%s`. Unless a host file, CC, CFLAGS or LDFLAGS is the cause, this is "
                 "a bug in asterismc",
                 name);
    return NULL;
}

static Job *start_linking(Workshop *workshop, const NativeBuild *build, Strings command, const char *library)
{
    Arena *arena = workshop->arena;
    /* Otherwise it would call the functions of the same names that the program has, which are the first build's. */
    if (build->toolchain->is_elf || !build->toolchain->is_gnu)
        PUSH(arena, command, "-Wl,-Bsymbolic");
    words_append(arena, &command, build->toolchain->link_flags);
    words_append(arena, &command, WORDS("-shared", "-fPIC", "-lm", "-o", library));
    return workshop_start_optional(workshop, command);
}

Job *native_start_library(Workshop *workshop, const Workshop *place, const NativeBuild *build, const char *library)
{
    Arena *arena = workshop->arena;
    if (!launcher_write_game(place, build->game) ||
        !workshop_write(place, "library.c", launcher_library(place->arena, build->game)))
        return NULL;
    /* tcc gives the same bits and the same layout in a thirtieth of the time, and optimised code follows. */
    const char *tcc = path_of_program(arena, "tcc");
    Toolchain tiny = {.compiler = WORDS(tcc, "-w")};
    NativeBuild quick = *build;
    if (second_copy(build) == SECOND_COPY_LATER && tcc != NULL && tcc[0] == '/')
        quick.toolchain = &tiny;
    Strings command = compile_command(arena, &quick, "-O0", (Strings){0});
    words_append(arena, &command,
                 WORDS(launcher_game_file(place, build->game, ".c"), workshop_path(place, "library.c")));
    return start_linking(workshop, build, command, library);
}

Job *native_start_optimiser(Workshop *workshop, const Workshop *place, const NativeBuild *build, const char *library)
{
    Arena *arena = workshop->arena;
    if (second_copy(build) != SECOND_COPY_LATER ||
        !workshop_write(place, "copy.c", launcher_second_copy(place->arena, build->game, SECOND_COPY_LATER)))
        return NULL;
    Strings command = compile_command(arena, build, "-O2", target_flags(arena, build));
    PUSH(arena, command, workshop_path(place, "copy.c"));
    return start_linking(workshop, build, command, library);
}

/* The library gets the name that the game looks for only once it is whole. */
static void optimise_beside(Workshop *workshop, const NativeBuild *build, Job *game)
{
    const char *draft = workshop_path(workshop, "copy.so");
    Job *optimiser = native_start_optimiser(workshop, workshop, build, draft);
    if (optimiser == NULL)
        return;
    workshop_wait_for_either(workshop, game, optimiser);
    if (optimiser->status == 0)
        (void)rename(draft, string_format(workshop->arena, "%s" AST_RELOAD_FASTER, game->program));
}

Status native_run(Workshop *workshop, const NativeBuild *build, const char *program, Strings arguments)
{
    Job *game = workshop_start_program(workshop, program, arguments);
    optimise_beside(workshop, build, game);
    return status_of_program(workshop_wait(workshop, game));
}
