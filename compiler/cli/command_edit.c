/* `edit`: builds a game into the editor, and serves it: rebuilds as for `run --watch`, and changes to the source. */
#include "cli/commands.h"

#include "base/path.h"
#include "cli/edit_requests.h"
#include "driver/native.h"
#include "driver/words.h"
#include "editor/protocol.h"

#include <fcntl.h>
#include <poll.h>

enum { TURN_MILLISECONDS = 20 };

static bool can_build_editor(Workshop *workshop, const Toolchain *toolchain)
{
    if (!toolchain->is_gnu)
        return complain("`%s` cannot link the editor's C++. Set CC to gcc or clang", toolchain->compiler.items[0]);
    static const struct {
        const char *module, *package;
    } needs[] = {{"imgui", "libimgui-dev"}, {"fontconfig", "libfontconfig-dev"}, {"freetype2", "libfreetype-dev"}};
    Arena *arena = workshop->arena;
    Strings finder = {0}, compiler = {0};
    if (!words_from_environment(arena, "PKG_CONFIG", "pkg-config", &finder) ||
        !words_from_environment(arena, "CXX", "c++", &compiler))
        return false;
    for (size_t at = 0; at < COUNT_OF(needs); at++) {
        Strings command = {0};
        words_append(arena, &command, finder);
        words_append(arena, &command, WORDS("--exists", needs[at].module));
        if (workshop_run(workshop, command) != 0)
            return complain("the editor needs pkg-config and the library `%s`. On Debian, install %s", needs[at].module,
                            needs[at].package);
    }
    PUSH(arena, compiler, "--version");
    return workshop_capture(workshop, compiler, STDOUT_FILENO, &(Buffer){.arena = arena}) == 0 ||
           complain("the editor needs a C++ compiler. On Debian, install g++, or name one in CXX");
}

static void serve_editor(const Invocation *invocation, Workshop *workshop, Watcher *watcher, Job *editor, int socket)
{
    EditSession session = {.options =
                               invocation_options(invocation, invocation->arguments.files.items[0], PURPOSE_EDIT),
                           .library = path_resolve(invocation->arena, invocation->home.engines)};
    session_read(&session);
    struct pollfd wanted = {.fd = socket, .events = POLLIN};
    while (!workshop_has_ended(workshop, editor)) {
        if (poll(&wanted, 1, TURN_MILLISECONDS) <= 0)
            (void)watcher_turn(watcher);
        else if (!serve_request(&session, watcher, socket))
            wanted.fd = -1;
    }
    session_close(&session);
}

static Status run_editor(const Invocation *invocation, Workshop *workshop, Watcher *watcher, const char *program)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0 || fcntl(sockets[0], F_SETFD, FD_CLOEXEC) != 0) {
        complain("cannot start the editor: %s", strerror(errno));
        return STATUS_FAILURE;
    }
    (void)setenv(AST_SOCKET_VARIABLE, string_format(invocation->arena, "%d", sockets[1]), 1);
    Job *editor = workshop_start_program(workshop, program, invocation->arguments.player_words);
    (void)close(sockets[1]);
    serve_editor(invocation, workshop, watcher, editor, sockets[0]);
    (void)close(sockets[0]);
    return status_of_program(editor->status);
}

static Status build_and_edit(const Invocation *invocation, Workshop *workshop, CompiledGame *game)
{
    Toolchain toolchain;
    Status status = toolchain_find(workshop, &toolchain);
    if (status != STATUS_SUCCESS)
        return status;
    NativeBuild build = invocation_build(invocation, &toolchain, &game->generated, ENTRY_EDITOR, AUDIENCE_WAITING);
    const char *program = can_build_editor(workshop, &toolchain) ? native_build(workshop, &build) : NULL;
    if (program == NULL)
        return STATUS_FAILURE;
    Watcher *watcher = watcher_open(invocation, workshop, &build, PURPOSE_EDIT, game, program);
    status = run_editor(invocation, workshop, watcher, program);
    watcher_close(watcher);
    return status;
}

Status command_edit(const Invocation *invocation)
{
    CompiledGame game;
    Workshop workshop;
    if (!invocation_compile(invocation, invocation->arguments.files.items[0], PURPOSE_EDIT, &game) ||
        !workshop_open(invocation->arena, &workshop))
        return STATUS_FAILURE;
    Status status = build_and_edit(invocation, &workshop, &game);
    workshop_close(&workshop);
    return status;
}
