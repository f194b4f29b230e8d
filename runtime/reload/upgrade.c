#include "upgrade.h"

#include "arrivals.h"
#include "library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A game's functions take no context, so this cannot be passed to them. */
static struct {
    bool (*step)(void *state, const void *input);
    bool (*draw)(void *state, void *frame);
    bool is_waiting;
    char path[PATH_MAX];
    void *library;
} current;

static void load_library(void)
{
    static const char *const names[] = {"ast_copy_step", "ast_copy_draw"};
    void *functions[2];
    const char *problem = NULL;
    current.is_waiting = false;
    current.library = ast_library_open(current.path, names, functions, 2, &problem);
    if (current.library == NULL) {
        (void)fprintf(stderr, "asterismc: warning: the game stays unoptimised: %s\n", problem);
        return;
    }
    /* ISO C has no cast from a pointer to data to a pointer to a function. */
    memcpy(&current.step, &functions[0], sizeof current.step);
    memcpy(&current.draw, &functions[1], sizeof current.draw);
}

static bool step_with_best(void *state, const void *input)
{
    if (current.is_waiting && access(current.path, F_OK) == 0)
        load_library();
    return current.step(state, input);
}

static bool draw_with_best(void *state, void *frame)
{
    return current.draw(state, frame);
}

void ast_upgrade_when_ready(ast_game *game, const char *path)
{
    if (current.library != NULL)
        (void)dlclose(current.library);
    current.library = NULL;
    current.step = game->step;
    current.draw = game->draw;
    current.is_waiting = snprintf(current.path, sizeof current.path, "%s" AST_RELOAD_FASTER, path) < PATH_MAX;
    game->step = step_with_best;
    game->draw = draw_with_best;
}
