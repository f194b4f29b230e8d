/* `build` and `run`: one program, kept or played. */
#include "cli/commands.h"

#include "cli/disk.h"
#include "cli/native.h"
#include "cli/words.h"

#include <errno.h>
#include <string.h>

static Status build_program(const Invocation *invocation, Workshop *workshop, const CompiledGame *game,
                            const char **program)
{
    const Arguments *arguments = &invocation->arguments;
    Toolchain toolchain;
    Status status = toolchain_find(workshop, &toolchain);
    if (status != STATUS_SUCCESS)
        return status;
    NativeBuild build = {
        .home = &invocation->home,
        .toolchain = &toolchain,
        .game = &game->generated,
        .host_files = arguments->host_files,
        .entry = arguments->headless && !arguments->screenshot ? ENTRY_HEADLESS : ENTRY_PLAYER,
        .audience = arguments->command == COMMAND_RUN ? AUDIENCE_THIS_RUN : AUDIENCE_ANY_CPU,
        .is_tuned = arguments->native,
    };
    *program = native_build(workshop, &build);
    return *program != NULL ? STATUS_SUCCESS : STATUS_FAILURE;
}

static Status play(Workshop *workshop, const char *program, Strings player_words)
{
    Strings command = {0};
    PUSH(workshop->arena, command, program);
    words_append(workshop->arena, &command, player_words);
    int status = workshop_run(workshop, command);
    return status == STATUS_SUCCESS || status == STATUS_USAGE ? (Status)status : STATUS_FAILURE;
}

static Status deliver(const Invocation *invocation, const CompiledGame *game, const char *program, const char *output)
{
    bool written = invocation_write_depfile(invocation, game, WORDS(output)) &&
                   (disk_copy(invocation->arena, program, output, PERMISSION_EXECUTABLE) ||
                    complain("cannot write %s: %s", output, strerror(errno)));
    return written ? STATUS_SUCCESS : STATUS_FAILURE;
}

Status command_build(const Invocation *invocation)
{
    const Arguments *arguments = &invocation->arguments;
    CompiledGame game;
    if (!invocation_compile(invocation, arguments->files.items[0], PURPOSE_PLAY, &game))
        return STATUS_FAILURE;
    bool is_run = arguments->command == COMMAND_RUN;
    const char *output = arguments->output != NULL ? arguments->output : game.generated.name;
    if (!invocation_may_write(invocation, &game, is_run ? arguments->player_outputs : WORDS(output)))
        return STATUS_USAGE;

    Workshop workshop;
    if (!workshop_open(invocation->arena, &workshop))
        return STATUS_FAILURE;
    const char *program = NULL;
    Status status = build_program(invocation, &workshop, &game, &program);
    if (status == STATUS_SUCCESS)
        status =
            is_run ? play(&workshop, program, arguments->player_words) : deliver(invocation, &game, program, output);
    workshop_close(&workshop);
    return status;
}
