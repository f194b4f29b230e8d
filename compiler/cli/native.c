#include "cli/native.h"

#include "cli/runtime_cache.h"
#include "cli/words.h"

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

static bool has_wide_copy(const NativeBuild *build)
{
    return build->audience == AUDIENCE_ANY_CPU && gains_from_wide_flags(build);
}

static const char *game_file(Arena *arena, const Generated *game, const char *suffix)
{
    return string_format(arena, LAUNCHER_GAME_FOLDER "/%s%s", game->name, suffix);
}

static bool write_sources(const Workshop *workshop, const NativeBuild *build)
{
    Arena *arena = workshop->arena;
    const Generated *game = build->game;
    return workshop_write(workshop, game_file(arena, game, ".h"), game->header) &&
           workshop_write(workshop, game_file(arena, game, ".c"), game->source) &&
           workshop_write(workshop, game_file(arena, game, "_reflect.c"), game->reflection) &&
           workshop_write(workshop, "main.c", launcher_main(arena, game, build->entry, has_wide_copy(build))) &&
           (!has_wide_copy(build) || workshop_write(workshop, "wide.c", launcher_wide_copy(arena, game)));
}

static void start_compiling(Assembly *assembly, const char *source, const char *level, Strings more_flags)
{
    Arena *arena = assembly->workshop->arena;
    const Home *home = assembly->build->home;
    Strings flags = {0};
    words_append(arena, &flags, WORDS(level, "-I", home->core, "-I", home->runtime));
    /* The assembler then works while the compiler does. */
    if (assembly->build->toolchain->is_gnu)
        PUSH(arena, flags, "-pipe");
    words_append(arena, &flags, more_flags);
    const char *object = workshop_path(assembly->workshop, string_format(arena, "%zu.o", assembly->jobs.count));
    Strings command = toolchain_command(arena, assembly->build->toolchain, flags);
    PUSH(arena, assembly->jobs, toolchain_compile(assembly->workshop, command, source, object));
    PUSH(arena, assembly->inputs, object);
}

static Strings target_flags(Arena *arena, const NativeBuild *build)
{
    Strings flags = {0};
    if (build->is_tuned && build->toolchain->is_gnu)
        PUSH(arena, flags, build->toolchain->is_x86_64 ? "-march=native" : "-mcpu=native");
    if (build->audience == AUDIENCE_THIS_RUN && gains_from_wide_flags(build) && launcher_would_go_wide())
        return launcher_wide_flags(arena);
    return flags;
}

static void start_game(Assembly *assembly)
{
    Workshop *workshop = assembly->workshop;
    Arena *arena = workshop->arena;
    const NativeBuild *build = assembly->build;
    /* Most tests run for less time than optimising them would take. */
    const char *level = build->entry == ENTRY_TEST ? "-O0" : "-O2";
    start_compiling(assembly, workshop_path(workshop, game_file(arena, build->game, ".c")), level,
                    target_flags(arena, build));
    if (has_wide_copy(build))
        start_compiling(assembly, workshop_path(workshop, "wide.c"), level, launcher_wide_flags(arena));
    start_compiling(assembly, workshop_path(workshop, "main.c"), "-O0", (Strings){0});
}

static void start_host(Assembly *assembly)
{
    /* With -I, a game named `time` would hide <time.h>. */
    const char *search = assembly->build->toolchain->is_gnu ? "-iquote" : "-I";
    const char *folder = workshop_path(assembly->workshop, LAUNCHER_GAME_FOLDER);
    EACH (const char *, file, assembly->build->host_files) {
        if (word_ends_with(file, ".c"))
            start_compiling(assembly, file, "-O2", WORDS("-std=gnu11", search, folder));
        else
            PUSH(assembly->workshop->arena, assembly->inputs, file);
    }
}

static bool add_runtime(Assembly *assembly, const char *part)
{
    const NativeBuild *build = assembly->build;
    return runtime_cache_fetch(assembly->workshop, build->toolchain, build->home, part, &assembly->inputs);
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
    if (!add_runtime(&assembly, "host") || (build->entry == ENTRY_PLAYER && !add_runtime(&assembly, "player")))
        return NULL;
    const char *program = workshop_path(workshop, game_file(workshop->arena, build->game, ""));
    if (finish_compiling(&assembly) && toolchain_link(workshop, build->toolchain, assembly.inputs, program))
        return program;
    if (workshop->interruption == 0)
        complain("the C compiler could not build `%s`. Unless a host file, CC, CFLAGS or LDFLAGS is the cause, this is "
                 "a bug in asterismc",
                 name);
    return NULL;
}
