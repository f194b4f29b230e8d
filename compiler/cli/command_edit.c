/* `edit`: builds a game into the editor, and serves it: rebuilds as for `run --watch`, and changes to the source. */
#include "cli/commands.h"

#include "cli/disk.h"
#include "cli/edit_requests.h"
#include "cli/native.h"
#include "cli/words.h"
#include "editor/protocol.h"

#include <sys/wait.h>

static bool can_build_editor(Workshop *workshop)
{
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

/* In a process of its own, so that an edit never waits for a rebuild. It holds back the signals that would end it, as
 * the workshop does, so it finishes any write, and ends when the editor has gone. Returns -1 after complaining. */
static pid_t start_source_service(const Invocation *invocation, int *editor_socket)
{
    int sockets[2];
    pid_t service = socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0 ? fork() : -1;
    if (service < 0) {
        complain("cannot start the editor: %s", strerror(errno));
        return -1;
    }
    (void)close(sockets[service == 0]);
    if (service > 0) {
        *editor_socket = sockets[1];
        (void)setenv(AST_SOCKET_VARIABLE, string_format(invocation->arena, "%d", sockets[1]), 1);
        return service;
    }
    EditSession session = {.options =
                               invocation_options(invocation, invocation->arguments.files.items[0], PURPOSE_EDIT),
                           .library = disk_resolve(invocation->arena, invocation->home.engines)};
    session_read(&session);
    serve_requests(&session, sockets[0]);
    _exit(STATUS_SUCCESS);
}

static Status build_and_edit(const Invocation *invocation, Workshop *workshop, CompiledGame *game)
{
    Toolchain toolchain;
    Status status = toolchain_find(workshop, &toolchain);
    if (status != STATUS_SUCCESS)
        return status;
    NativeBuild build = {
        .home = &invocation->home,
        .toolchain = &toolchain,
        .game = &game->generated,
        .host_files = invocation->arguments.host_files,
        .entry = ENTRY_EDITOR,
        .audience = AUDIENCE_THIS_RUN,
    };
    const char *program = can_build_editor(workshop) ? native_build(workshop, &build) : NULL;
    int socket = -1;
    pid_t service = program != NULL ? start_source_service(invocation, &socket) : -1;
    if (service < 0)
        return STATUS_FAILURE;
    int ending = native_run(workshop, &build, program, invocation->arguments.player_words);
    (void)shutdown(socket, SHUT_RDWR);
    (void)waitpid(service, NULL, 0);
    return ending == STATUS_SUCCESS || ending == STATUS_USAGE ? (Status)ending : STATUS_FAILURE;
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
