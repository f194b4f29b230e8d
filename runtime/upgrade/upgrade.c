#include "upgrade.h"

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
    char library[PATH_MAX];
} current;

static void load_library(void)
{
    current.is_waiting = false;
    void *library = dlopen(current.library, RTLD_NOW);
    void *step = library != NULL ? dlsym(library, "ast_copy_step") : NULL;
    void *draw = step != NULL ? dlsym(library, "ast_copy_draw") : NULL;
    if (draw == NULL) {
        (void)fprintf(stderr, "asterismc: warning: the game stays unoptimised: %s\n", dlerror());
        return;
    }
    /* ISO C has no cast from a pointer to data to a pointer to a function. */
    memcpy(&current.step, &step, sizeof current.step);
    memcpy(&current.draw, &draw, sizeof current.draw);
}

static bool step_with_best(void *state, const void *input)
{
    if (current.is_waiting && access(current.library, F_OK) == 0)
        load_library();
    return current.step(state, input);
}

static bool draw_with_best(void *state, void *frame)
{
    return current.draw(state, frame);
}

void ast_upgrade_when_ready(ast_game *game, const char *program)
{
    current.step = game->step;
    current.draw = game->draw;
    current.is_waiting = snprintf(current.library, sizeof current.library, "%s.so", program) < PATH_MAX;
    game->step = step_with_best;
    game->draw = draw_with_best;
}
