/* `test`: builds each file's tests into a program, runs it, and adds up the results. */
#include "cli/commands.h"

#include "driver/native.h"
#include "driver/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Tally {
    unsigned long passed, failed;
} Tally;

static const Tally ONE_FAILURE = {.failed = 1};

/* Takes a closing `N passed, N failed` off the report. */
static bool take_tally(Buffer *report, Tally *tally)
{
    const char *text = buffer_text(report);
    size_t start = report->size > 0 ? report->size - 1 : 0;
    while (start > 0 && text[start - 1] != '\n')
        start--;
    char *rest = NULL;
    tally->passed = strtoul(text + start, &rest, 10);
    if (!string_starts_with(rest, " passed, "))
        return false;
    tally->failed = strtoul(rest + strlen(" passed, "), &rest, 10);
    if (!string_equal(rest, " failed\n"))
        return false;
    report->size = start;
    return true;
}

static Tally run_tests(Workshop *workshop, const char *path, const char *program, bool with_hashes)
{
    Buffer report = {.arena = workshop->arena};
    int status =
        workshop_capture(workshop, with_hashes ? WORDS(program, "--hash") : WORDS(program), STDOUT_FILENO, &report);
    Tally tally;
    bool finished = take_tally(&report, &tally);
    (void)fwrite(buffer_text(&report), 1, report.size, stdout);
    if (finished && (status == 0 || tally.failed > 0))
        return tally;
    if (workshop->interruption == 0)
        complain("the tests of %s did not end properly", path);
    return ONE_FAILURE;
}

static Tally test_file(const Invocation *invocation, const Toolchain *toolchain, const char *path)
{
    const Arguments *arguments = &invocation->arguments;
    CompiledGame game;
    if (!invocation_compile(invocation, path, PURPOSE_TEST, &game))
        return ONE_FAILURE;
    if (game.generated.test_count == 0) {
        (void)printf("%s has no tests\n", path);
        return (Tally){0};
    }
    Workshop workshop;
    if (!workshop_open(invocation->arena, &workshop))
        return ONE_FAILURE;
    NativeBuild build = invocation_build(invocation, toolchain, &game.generated, ENTRY_TEST, AUDIENCE_THIS_RUN);
    const char *program = native_build(&workshop, &build);
    Tally tally = program != NULL ? run_tests(&workshop, path, program, arguments->hash) : ONE_FAILURE;
    workshop_close(&workshop);
    return tally;
}

Status command_test(const Invocation *invocation)
{
    Workshop workshop;
    if (!workshop_open(invocation->arena, &workshop))
        return STATUS_FAILURE;
    Toolchain toolchain;
    Status status = toolchain_find(&workshop, &toolchain);
    workshop_close(&workshop);
    if (status != STATUS_SUCCESS)
        return status;

    Tally total = {0};
    EACH (const char *, path, invocation->arguments.files) {
        if (invocation->arguments.files.count > 1)
            (void)printf("%s:\n", path);
        /* An arena for each file, so that memory does not grow with their number. */
        Arena arena = {0};
        Invocation own = *invocation;
        own.arena = &arena;
        Tally tally = test_file(&own, &toolchain, path);
        arena_free(&arena);
        total.passed += tally.passed;
        total.failed += tally.failed;
    }
    (void)printf("%lu passed, %lu failed\n", total.passed, total.failed);
    return total.failed == 0 ? STATUS_SUCCESS : STATUS_FAILURE;
}
