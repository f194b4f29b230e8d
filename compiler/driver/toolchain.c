#include "driver/toolchain.h"

#include "driver/words.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

static const char REFUSAL[] = "changes how floats round, and a game must give the same results everywhere";

bool flag_changes_results(const char *flag)
{
    /* gcc also takes `--NAME` for `-fNAME`. */
    static const char *const patterns[] = {
        "-Ofast",
        "--optimize=fast",
        "-[f-]fast-math",
        "-[f-]unsafe-math-optimizations",
        "-[f-]associative-math",
        "-[f-]reciprocal-math",
        "-[f-]finite-math-only",
        "-[f-]no-signed-zeros",
        "-[f-]single-precision-constant",
        "-[f-]fp-contract=fast*",
        "-[f-]fp-contract=on",
        "-fno-honor-nans",
        "-fno-honor-infinit*",
        "-fapprox-func",
        "-ffp-model=fast",
        "-ffp-model=aggressive",
        "-ffp-eval-method=double",
        "-ffp-eval-method=extended",
        "-fdenormal-fp-math*=p*",
        "-mfpmath=*387*",
        "-mfpmath=both",
        "-mdaz-ftz",
        "-mlow-precision-*",
        "-menable-unsafe-fp-math",
        "-menable-no-nans",
        "-menable-no-infs",
        "-mreassociate",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], flag, 0) == 0)
            return true;
    return false;
}

static bool read_flags(Arena *arena, const char *prefix, const char *name, const char *fallback, Strings *words)
{
    const char *variable = string_format(arena, "%s%s", prefix, name);
    if (!words_from_environment(arena, variable, fallback, words))
        return false;
    EACH (const char *, word, *words)
        if (flag_changes_results(word))
            return complain("`%s` in %s %s. Remove it", word, variable, REFUSAL);
    return true;
}

static bool defines(Arena *arena, const Toolchain *toolchain, const char *start)
{
    return strstr(toolchain->macros, string_format(arena, "#define %s", start)) != NULL;
}

/* Catches what no word shows: a wrapper script, a response file, or a target that computes on the x87. */
static bool check_macros(Arena *arena, const Toolchain *toolchain)
{
    static const char *const signs[] = {
        "__FAST_MATH__",       "__FINITE_MATH_ONLY__ 1", "__ASSOCIATIVE_MATH__",   "__RECIPROCAL_MATH__",
        "__NO_SIGNED_ZEROS__", "__FLT_EVAL_METHOD__ 2",  "__FLT_EVAL_METHOD__ -1",
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (defines(arena, toolchain, signs[i]))
            return complain("with these CC and CFLAGS, `%s` works in a mode (%s) that %s", toolchain->compiler.items[0],
                            signs[i], REFUSAL);
    return true;
}

static bool read_macros(Workshop *workshop, const ToolchainChoice *choice, Toolchain *toolchain)
{
    Arena *arena = workshop->arena;
    Strings command = toolchain_command(arena, toolchain, (Strings){0});
    words_append(arena, &command, WORDS("-E", "-dM", workshop_path(workshop, "empty.c")));
    Buffer macros = {.arena = arena};
    if (!workshop_write(workshop, "empty.c", "\n"))
        return false;
    if (workshop_capture(workshop, command, STDOUT_FILENO, &macros) != 0)
        return workshop->interruption == 0 &&
               complain("the C compiler `%s` does not work. Install %s, or correct %sCC and %sCFLAGS",
                        toolchain->compiler.items[0], choice->advice, choice->prefix, choice->prefix);
    toolchain->macros = buffer_text(&macros);
    return true;
}

Status toolchain_find(Workshop *workshop, Toolchain *toolchain)
{
    return toolchain_choose(workshop, &(ToolchainChoice){"", "cc", "gcc or clang", {0}}, toolchain);
}

Status toolchain_choose(Workshop *workshop, const ToolchainChoice *choice, Toolchain *toolchain)
{
    Arena *arena = workshop->arena;
    *toolchain = (Toolchain){0};
    if (!read_flags(arena, choice->prefix, "CC", choice->fallback, &toolchain->compiler) ||
        !read_flags(arena, choice->prefix, "CFLAGS", "", &toolchain->compile_flags) ||
        !read_flags(arena, choice->prefix, "LDFLAGS", "", &toolchain->link_flags))
        return STATUS_USAGE;
    words_append(arena, &toolchain->compiler, choice->target);
    if (!read_macros(workshop, choice, toolchain))
        return STATUS_FAILURE;
    toolchain->is_gnu = defines(arena, toolchain, "__GNUC__ ") && !defines(arena, toolchain, "__TINYC__ ");
    toolchain->is_x86_64 = defines(arena, toolchain, "__x86_64__ ");
    toolchain->is_elf = defines(arena, toolchain, "__ELF__ ");
    return check_macros(arena, toolchain) ? STATUS_SUCCESS : STATUS_USAGE;
}

Strings toolchain_command(Arena *arena, const Toolchain *toolchain, Strings flags)
{
    Strings command = {0};
    words_append(arena, &command, toolchain->compiler);
    words_append(arena, &command, WORDS("-std=c11", "-fno-math-errno", "-fno-trapping-math"));
    words_append(arena, &command, flags);
    words_append(arena, &command, toolchain->compile_flags);
    PUSH(arena, command, "-ffp-contract=off");
    return command;
}

Job *toolchain_compile(Workshop *workshop, Strings command, const char *source, const char *object)
{
    Strings whole = {0};
    words_append(workshop->arena, &whole, command);
    words_append(workshop->arena, &whole, WORDS("-c", source, "-o", object));
    return workshop_start(workshop, whole);
}

bool toolchain_link(Workshop *workshop, const Toolchain *toolchain, Strings inputs, const char *program)
{
    Strings command = {0};
    words_append(workshop->arena, &command, toolchain->compiler);
    words_append(workshop->arena, &command, toolchain->compile_flags);
    /* Otherwise half of the link goes to reading the libraries that SDL itself needs. */
    if (toolchain->is_gnu && toolchain->is_elf)
        PUSH(workshop->arena, command, "-Wl,--allow-shlib-undefined");
    words_append(workshop->arena, &command, inputs);
    words_append(workshop->arena, &command, toolchain->link_flags);
    words_append(workshop->arena, &command, WORDS("-lm", "-o", program));
    if (toolchain->is_gnu)
        return workshop_run(workshop, command) == 0;

    /* tcc links well, but prints pages about those of SDL's own libraries that only the loader can find. */
    Buffer messages = {.arena = workshop->arena};
    if (workshop_capture(workshop, command, STDERR_FILENO, &messages) == 0)
        return true;
    (void)fputs(buffer_text(&messages), stderr);
    return false;
}
