/* `check`, `explain` and `dump`. */
#include "cli/commands.h"

#include <stdio.h>

static bool inspect(const Invocation *invocation, const char *path)
{
    const Arguments *arguments = &invocation->arguments;
    CompileOptions options = invocation_options(invocation, path, PURPOSE_EMBED);
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Buffer output = {.arena = &arena};
    bool succeeded;
    if (arguments->command == COMMAND_CHECK) {
        /* A mistake in a test is a mistake too. */
        options.purpose = PURPOSE_TEST;
        succeeded = compile_check(&arena, &options, &diagnostics);
    } else if (arguments->command == COMMAND_EXPLAIN) {
        succeeded = compile_explain(&arena, &options, arguments->dot, &diagnostics, &output);
    } else {
        succeeded = compile_dump(&arena, &options, arguments->pass, &diagnostics, &output);
    }
    print_diagnostics(&diagnostics);
    (void)fwrite(buffer_text(&output), 1, output.size, stdout);
    arena_free(&arena);
    return succeeded;
}

Status command_inspect(const Invocation *invocation)
{
    Status status = STATUS_SUCCESS;
    EACH (const char *, path, invocation->arguments.files)
        if (!inspect(invocation, path))
            status = STATUS_FAILURE;
    return status;
}
