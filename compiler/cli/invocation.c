#include "cli/invocation.h"

#include "base/disk.h"
#include "base/path.h"
#include "cli/depfile.h"
#include "driver/words.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

CompileOptions invocation_options(const Invocation *invocation, const char *path, Purpose purpose)
{
    Arena *arena = invocation->arena;
    const char *engines = invocation->home.engines;
    const char *logics = path_in(arena, engines, "logics");
    CompileOptions options = invocation->arguments.compile;
    options.path = path;
    options.purpose = purpose;
    options.omits_assets = invocation->arguments.headless && !invocation->arguments.screenshot;
    options.sets_files_aside = invocation->arguments.web;
    options.is_reloaded = invocation->arguments.watch;
    options.folders = (Strings){0};
    words_append(arena, &options.folders, invocation->arguments.compile.folders);
    words_append(arena, &options.folders, WORDS(engines, logics));
    return options;
}

bool invocation_compile(const Invocation *invocation, const char *path, Purpose purpose, CompiledGame *game)
{
    Arena *arena = invocation->arena;
    CompileOptions options = invocation_options(invocation, path, purpose);
    Diagnostics diagnostics = {.arena = arena};
    *game = (CompiledGame){0};
    bool compiled = compile_generate(arena, &options, &diagnostics, &game->generated);
    print_diagnostics(&diagnostics);
    /* The value of a -D is a source too, but no file. */
    EACH (const Source *, source, diagnostics.sources)
        if (access(source->path, F_OK) == 0)
            PUSH(arena, game->inputs, source->path);
    words_append(arena, &game->inputs, invocation->arguments.host_files);
    return compiled;
}

NativeBuild invocation_build(const Invocation *invocation, const Toolchain *toolchain, const Generated *game,
                             Entry entry, Audience audience)
{
    return (NativeBuild){
        .home = &invocation->home,
        .toolchain = toolchain,
        .game = game,
        .host_files = invocation->arguments.host_files,
        .entry = entry,
        .audience = audience,
        .is_tuned = invocation->arguments.native,
    };
}

static bool is_among(const char *path, Strings others)
{
    EACH (const char *, other, others)
        if (string_equal(path, other) || disk_is_same_file(path, other))
            return true;
    return false;
}

static bool spares_sources(const CompiledGame *game, const char *output)
{
    if (string_ends_with(output, ".ast") || is_among(output, game->inputs))
        return complain("%s is the name of a source file, and will not be written. Choose another", output);
    return true;
}

bool invocation_may_write(const Invocation *invocation, const CompiledGame *game, Strings outputs)
{
    EACH (const char *, output, outputs)
        if (!spares_sources(game, output))
            return false;
    const char *depfile = invocation->arguments.depfile;
    if (depfile != NULL && is_among(depfile, outputs))
        return complain("%s cannot be both an output and the depfile", depfile);
    return depfile == NULL || spares_sources(game, depfile);
}

bool invocation_write_depfile(const Invocation *invocation, const CompiledGame *game, Strings outputs)
{
    const char *path = invocation->arguments.depfile, *target = invocation->arguments.depfile_target;
    if (path == NULL)
        return true;
    Buffer rules = {.arena = invocation->arena};
    const char *unwritable = depfile_format(target != NULL ? WORDS(target) : outputs, game->inputs, &rules);
    if (unwritable != NULL)
        return complain(
            "a depfile cannot name `%s`: make would misread its line break, tab, `;`, `=`, `|` or last `\\`",
            unwritable);
    return disk_write(invocation->arena, path, buffer_text(&rules), rules.size, PERMISSION_PLAIN) ||
           complain("cannot write %s: %s", path, strerror(errno));
}
