/* asterismc: reads the command line and hands it to a command. */
#include "cli/commands.h"
#include "cli/version.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static Status print_line(const char *text)
{
    (void)puts(text);
    return STATUS_SUCCESS;
}

static Status perform(Invocation *invocation, const char *program)
{
    static Status (*const commands[COMMAND_COUNT])(const Invocation *) = {
        [COMMAND_RUN] = command_build,         [COMMAND_BUILD] = command_build, [COMMAND_EMIT] = command_emit,
        [COMMAND_CHECK] = command_inspect,     [COMMAND_TEST] = command_test,   [COMMAND_EXPLAIN] = command_inspect,
        [COMMAND_DUMP] = command_inspect,      [COMMAND_FMT] = command_fmt,     [COMMAND_DOC] = command_doc,
        [COMMAND_LSP] = command_lsp,           [COMMAND_NEW] = command_new,     [COMMAND_EDIT] = command_edit,
        [COMMAND_PLAYTEST] = command_playtest,
    };
    const Arguments *arguments = &invocation->arguments;
    if (arguments->help) {
        (void)fputs(arguments_help(invocation->arena, arguments->command), stdout);
        return STATUS_SUCCESS;
    }
    if (arguments->version)
        return print_line("asterismc " ASTERISM_VERSION);
    if (!home_find(invocation->arena, program, &invocation->home))
        return STATUS_FAILURE;
    if (arguments->print_include_folder)
        return print_line(invocation->home.core);
    if (arguments->print_library_folder)
        return print_line(invocation->home.engines);
    return commands[arguments->command](invocation);
}

static Status refuse_usage(const char *mistake, Command command)
{
    complain("%s", mistake);
    if (command == COMMAND_NONE)
        (void)fputs("Try `asterismc --help`.\n", stderr);
    else
        (void)fprintf(stderr, "Try `asterismc %s --help`.\n", command_name(command));
    return STATUS_USAGE;
}

int main(int argc, char **argv)
{
    Arena arena = {0};
    Invocation invocation = {.arena = &arena};
    Strings words = {0};
    for (int i = 1; i < argc; i++)
        PUSH(&arena, words, argv[i]);

    const char *mistake = arguments_parse(&arena, words, &invocation.arguments);
    Status status =
        mistake != NULL ? refuse_usage(mistake, invocation.arguments.command) : perform(&invocation, argv[0]);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        status = STATUS_FAILURE;
    }
    arena_free(&arena);
    return (int)status;
}
