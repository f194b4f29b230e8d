#include "driver/web.h"

#include "base/disk.h"
#include "driver/launcher.h"
#include "driver/runtime_cache.h"
#include "driver/web_unicode.h"
#include "driver/words.h"

static const char *main_source(Arena *arena, const Generated *game)
{
    return string_format(arena,
                         "#include \"" LAUNCHER_GAME_FOLDER "/%s_reflect.c\"\n#include \"web/web.h\"\n\n"
                         "const ast_game *const ast_web_game = &%s_reflection;\n\n%s",
                         game->name, game->prefix,
                         web_unicode_source(arena, web_unicode_tabulate(arena, game->assets)));
}

static bool check_hosts(const WebBuild *build)
{
    EACH (const char *, file, build->host_files)
        if (!string_ends_with(file, ".c"))
            return complain("%s is compiled already, and not for the web. Give its .c files instead", file);
    if (build->game->has_externs && build->host_files.count == 0)
        return complain("`%s` declares an `extern fn`, so it needs a host. Add the .c file that defines it to this "
                        "command",
                        build->game->name);
    return true;
}

/* The stage draws every frame. The rest is mostly loading and saving, where size counts for more than speed. */
static bool add_runtime(Workshop *workshop, const Toolchain *toolchain, const Home *home, Strings *inputs)
{
    Toolchain for_size = *toolchain;
    for_size.compile_flags = (Strings){0};
    PUSH(workshop->arena, for_size.compile_flags, "-Oz");
    words_append(workshop->arena, &for_size.compile_flags, toolchain->compile_flags);
    return runtime_cache_fetch(workshop, toolchain, home, "stage", inputs) &&
           runtime_cache_fetch(workshop, &for_size, home, "web", inputs);
}

/* The stack is as large as a native one. It comes first in memory, so that overflowing it traps. */
static bool link_module(Workshop *workshop, const Toolchain *toolchain, Strings inputs, Buffer *module)
{
    const char *path = workshop_path(workshop, "game.wasm");
    words_append(
        workshop->arena, &inputs,
        WORDS("-mexec-model=reactor", "-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=8388608"));
    return toolchain_link(workshop, toolchain, inputs, path) && disk_read(path, module);
}

bool web_build_module(Workshop *workshop, const Toolchain *toolchain, const WebBuild *build, Buffer *module)
{
    Arena *arena = workshop->arena;
    if (!check_hosts(build) || !launcher_write_game(workshop, build->game) ||
        !workshop_write(workshop, "main.c", main_source(arena, build->game)))
        return false;

    Strings sources = {0}, inputs = {0};
    const char *folder = workshop_path(workshop, LAUNCHER_GAME_FOLDER);
    PUSH(arena, sources, launcher_game_file(workshop, build->game, ".c"));
    PUSH(arena, sources, workshop_path(workshop, "main.c"));
    words_append(arena, &sources, build->host_files);
    VECTOR(Job *) jobs = {0};
    EACH (const char *, source, sources) {
        Strings flags = {0};
        words_append(arena, &flags,
                     WORDS("-O2", "-Wfatal-errors", "-I", build->home->core, "-I", build->home->runtime));
        if (strings_contain(build->host_files, source))
            words_append(arena, &flags, WORDS("-std=gnu11", "-iquote", folder));
        PUSH(arena, inputs, workshop_path(workshop, string_format(arena, "%zu.o", jobs.count)));
        PUSH(arena, jobs,
             toolchain_compile(workshop, toolchain_command(arena, toolchain, flags), source, LAST(inputs)));
    }
    if (!add_runtime(workshop, toolchain, build->home, &inputs))
        return false;
    bool is_compiled = true;
    EACH (Job *, job, jobs)
        is_compiled = workshop_wait(workshop, job) == 0 && is_compiled;
    if (is_compiled && link_module(workshop, toolchain, inputs, module))
        return true;
    return workshop->interruption == 0 &&
           complain("clang could not build `%s` for the web. Unless a host file, a state of more than 4 GiB, WEB_CC, "
                    "WEB_CFLAGS or WEB_LDFLAGS is the cause, this is a bug in asterismc",
                    build->game->name);
}
