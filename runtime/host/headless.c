#include "host.h"
#include "session.h"

int ast_headless_main(const ast_game *game, int argc, char **argv)
{
    ast_options options;
    if (!ast_options_parse(&options, game->name, argc, argv))
        return AST_EXIT_USAGE;
    if (options.help)
        return ast_print_help(&options);
    if (options.screenshot != NULL) {
        ast_complain(&options, "--screenshot needs a renderer, and this game was built with --headless");
        return AST_EXIT_USAGE;
    }
    if (!ast_options_check_headless(&options))
        return AST_EXIT_USAGE;
    ast_session session;
    if (ast_session_begin(&session, game, &options))
        ast_session_run(&session);
    return ast_session_end(&session);
}
