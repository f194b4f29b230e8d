/* `build` and `run`: one program, kept or played. */
#include "cli/commands.h"

#include "base/disk.h"
#include "cli/watcher.h"
#include "driver/native.h"
#include "driver/web.h"
#include "driver/words.h"

#include <errno.h>
#include <string.h>

static Audience audience_of(const Arguments *arguments)
{
    if (arguments->command == COMMAND_BUILD)
        return AUDIENCE_ANY_CPU;
    bool is_timed = strings_contain(arguments->player_words, "--time");
    return is_timed ? AUDIENCE_THIS_RUN : AUDIENCE_WAITING;
}

static Entry entry_of(const Arguments *arguments)
{
    if (arguments->watch)
        return ENTRY_WATCH;
    return arguments->headless && !arguments->screenshot ? ENTRY_HEADLESS : ENTRY_PLAYER;
}

static Status deliver(const Invocation *invocation, const CompiledGame *game, const char *program, const char *output)
{
    bool written = invocation_write_depfile(invocation, game, WORDS(output)) &&
                   (disk_copy(invocation->arena, program, output, PERMISSION_EXECUTABLE) ||
                    complain("cannot write %s: %s", output, strerror(errno)));
    return written ? STATUS_SUCCESS : STATUS_FAILURE;
}

static Status build_and_use(const Invocation *invocation, Workshop *workshop, const CompiledGame *game,
                            const char *output)
{
    const Arguments *arguments = &invocation->arguments;
    Toolchain toolchain;
    Status status = toolchain_find(workshop, &toolchain);
    if (status != STATUS_SUCCESS)
        return status;
    NativeBuild build =
        invocation_build(invocation, &toolchain, &game->generated, entry_of(arguments), audience_of(arguments));
    const char *program = native_build(workshop, &build);
    if (program == NULL)
        return STATUS_FAILURE;
    if (arguments->command == COMMAND_BUILD)
        return deliver(invocation, game, program, output);
    return arguments->watch ? watch_run(invocation, workshop, &build, game, program)
                            : native_run(workshop, &build, program, arguments->player_words);
}

static Status build_page(const Invocation *invocation, Workshop *workshop, const CompiledGame *game, const char *output)
{
    const Arguments *arguments = &invocation->arguments;
    Toolchain toolchain;
    Status status = web_find_tools(workshop, &toolchain);
    if (status != STATUS_SUCCESS)
        return status;
    WebBuild build = {&invocation->home, &game->generated, arguments->host_files,
                      arguments->title != NULL ? arguments->title : game->generated.name};
    Buffer module = {.arena = invocation->arena}, page = {.arena = invocation->arena};
    bool written = web_build_module(workshop, &toolchain, &build, &module) && web_write_page(&build, &module, &page) &&
                   invocation_write_depfile(invocation, game, WORDS(output)) &&
                   (disk_write(invocation->arena, output, page.bytes, page.size, PERMISSION_PLAIN) ||
                    complain("cannot write %s: %s", output, strerror(errno)));
    return written ? STATUS_SUCCESS : STATUS_FAILURE;
}

Status command_build(const Invocation *invocation)
{
    const Arguments *arguments = &invocation->arguments;
    CompiledGame game;
    if (!invocation_compile(invocation, arguments->files.items[0], PURPOSE_PLAY, &game) &&
        !(arguments->watch && watch_until_mended(invocation, &game)))
        return STATUS_FAILURE;
    const char *output = arguments->output;
    if (output == NULL)
        output = string_format(invocation->arena, "%s%s", game.generated.name, arguments->web ? ".html" : "");
    Strings outputs = arguments->command == COMMAND_RUN ? arguments->player_outputs : WORDS(output);
    if (!invocation_may_write(invocation, &game, outputs))
        return STATUS_USAGE;

    Workshop workshop;
    if (!workshop_open(invocation->arena, &workshop))
        return STATUS_FAILURE;
    Status status = (arguments->web ? build_page : build_and_use)(invocation, &workshop, &game, output);
    workshop_close(&workshop);
    return status;
}
