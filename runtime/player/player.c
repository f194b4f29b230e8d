#include "player.h"

#include "play.h"
#include "screenshot.h"
#include "stage/scene.h"
#include "window.h"

#include <time.h>

static void take_screenshot(ast_session *session)
{
    const ast_run *run = &session->run;
    const ast_options *options = run->options;
    ast_scene *scene = ast_scene_create(run->game);
    ast_picture picture = {0};
    const char *fault = ast_scene_paint(scene, run->state, &picture);
    const char *problem = fault == NULL ? ast_save_screenshot(&picture, options->screenshot) : NULL;
    if (fault != NULL)
        ast_session_fault(session, fault);
    if (problem != NULL)
        ast_complain(options, "cannot write the screenshot %s: %s", options->screenshot, problem);
    ast_picture_free(&picture);
    ast_scene_destroy(scene);
    session->has_failed |= problem != NULL;
}

static int run_game(const ast_game *game, const ast_options *options, const ast_supplier *supplier)
{
    ast_session session;
    if (ast_session_begin(&session, game, options)) {
        if (options->headless)
            ast_session_run(&session);
        else
            ast_play(&session, supplier);
        if (options->screenshot != NULL && !session.has_faulted)
            take_screenshot(&session);
    }
    return ast_session_end(&session);
}

int ast_player_main(const ast_game *game, int argc, char **argv)
{
    return ast_player_supplied(game, NULL, argc, argv);
}

int ast_player_supplied(const ast_game *game, const ast_supplier *supplier, int argc, char **argv)
{
    ast_options options;
    if (!ast_options_parse(&options, game->name, argc, argv))
        return AST_EXIT_USAGE;
    if (options.help)
        return ast_print_help(&options);
    if (!options.headless && !ast_display_open()) {
        if (options.screenshot == NULL) {
            ast_complain(&options,
                         "there is no display (%s). To run without one, add --headless --ticks N, and "
                         "--screenshot FILE.png to see the last frame",
                         SDL_GetError());
            return AST_EXIT_FAILURE;
        }
        options.headless = true;
    }
    if (options.headless)
        return ast_options_check_headless(&options) ? run_game(game, &options, supplier) : AST_EXIT_USAGE;
    /* A screenshot is the same with a display as without. */
    if (!options.has_seed && options.screenshot == NULL)
        options.seed = (uint64_t)time(NULL) ^ ast_nanoseconds();
    int status = run_game(game, &options, supplier);
    SDL_Quit();
    return status;
}
