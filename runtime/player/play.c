#include "play.h"

#include "controls.h"
#include "stage/cues.h"
#include "stage/pacer.h"
#include "stage/scene.h"
#include "window.h"

typedef struct player {
    ast_run *run;
    ast_scene *scene;
    ast_controls *controls;
    ast_cues *cues;
    ast_picture picture;
    ast_window window;
    ast_pacer pacer;
    bool has_faulted, is_closed;
} player;

/* Paints the game, or its fault from then on. */
static void paint(player *playing)
{
    const ast_run *run = playing->run;
    const char *fault = ast_scene_paint(playing->scene, run->state, &playing->picture);
    if (fault == NULL)
        return;
    ast_report_fault(run->options, fault);
    ast_paint_fault(&playing->picture, fault);
    playing->has_faulted = true;
}

static void take_events(player *playing)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool is_escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE && event.key.repeat == 0;
        if (event.type == SDL_QUIT || (is_escape && playing->has_faulted))
            playing->is_closed = true;
        else if (!ast_window_take_event(&playing->window, &event))
            ast_controls_take_event(playing->controls, &event);
    }
}

/* Sleeps until a tick is due, so that the loop is idle even where presenting a frame does not wait. */
static uint64_t wait_for_ticks(ast_pacer *pacer)
{
    for (;;) {
        uint64_t due = ast_pacer_take(pacer, ast_nanoseconds());
        if (due > 0)
            return due;
        SDL_Delay((Uint32)(ast_pacer_wait(pacer) / 1000000 + 1));
    }
}

/* With --ticks a script is waiting, so a fault does not stay on the screen. */
static bool is_over(const player *playing)
{
    const ast_options *options = playing->run->options;
    return playing->is_closed ||
           (options->has_ticks && (playing->has_faulted || playing->run->ticks >= options->ticks));
}

static void advance(player *playing, uint64_t ticks)
{
    ast_run *run = playing->run;
    ast_vec2 pointer = ast_window_to_picture(&playing->window, ast_controls_mouse(playing->controls));
    for (; ticks > 0 && !is_over(playing); ticks--) {
        ast_controls_fill(playing->controls, pointer, run->input);
        ast_run_step(run, 1);
        ast_cues_perform(playing->cues, run->state);
    }
    paint(playing);
}

/* False if the window fails. */
static bool play_frames(player *playing)
{
    /* The first frame can be slow, and the game should not begin by catching up. */
    bool is_shown = ast_window_show(&playing->window, &playing->picture);
    playing->cues = ast_cues_create(playing->run->game, playing->controls);
    ast_cues_perform(playing->cues, playing->run->state);
    playing->pacer = (ast_pacer){.then = ast_nanoseconds()};
    while (is_shown && !is_over(playing)) {
        uint64_t due = wait_for_ticks(&playing->pacer);
        take_events(playing);
        if (!playing->has_faulted)
            advance(playing, due);
        is_shown = ast_window_show(&playing->window, &playing->picture);
    }
    ast_cues_destroy(playing->cues);
    return is_shown;
}

bool ast_play(ast_run *run)
{
    player playing = {.run = run, .scene = ast_scene_create(run->game), .controls = ast_controls_create(run->game)};
    paint(&playing);
    bool is_shown = ast_window_open(&playing.window, run->game->name, playing.picture.size) && play_frames(&playing);
    if (!is_shown)
        ast_complain(run->options, "cannot show the window: %s", SDL_GetError());
    ast_window_close(&playing.window);
    ast_picture_free(&playing.picture);
    ast_controls_destroy(playing.controls);
    ast_scene_destroy(playing.scene);
    return is_shown && !playing.has_faulted;
}
