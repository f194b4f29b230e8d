/* `playtest`: builds a game with the playtester in place of the player, and runs it. */
#include "cli/commands.h"

#include "driver/native.h"
#include "driver/words.h"

static Status build_and_play(const Invocation *invocation, Workshop *workshop, const Generated *game)
{
    const Arguments *arguments = &invocation->arguments;
    Toolchain toolchain;
    Status status = toolchain_find(workshop, &toolchain);
    if (status != STATUS_SUCCESS)
        return status;
    NativeBuild build = invocation_build(invocation, &toolchain, game, ENTRY_PLAYTEST, AUDIENCE_THIS_RUN);
    const char *program = native_build(workshop, &build);
    if (program == NULL)
        return STATUS_FAILURE;
    Strings words = {0};
    /* Nothing says that a host's functions can be called from several threads, unless the user does. */
    if (game->has_externs)
        words_append(invocation->arena, &words, WORDS("--threads", "1"));
    words_append(invocation->arena, &words, arguments->player_words);
    return native_run(workshop, &build, program, words);
}

Status command_playtest(const Invocation *invocation)
{
    Invocation headless = *invocation;
    headless.arguments.headless = true;
    CompiledGame game;
    Workshop workshop;
    if (!invocation_compile(&headless, invocation->arguments.files.items[0], PURPOSE_PLAYTEST, &game) ||
        !workshop_open(invocation->arena, &workshop))
        return STATUS_FAILURE;
    Status status = build_and_play(invocation, &workshop, &game.generated);
    workshop_close(&workshop);
    return status;
}
