#include "play.h"

#include "controls.h"
#include "quick.h"
#include "stage/cues.h"
#include "stage/pacer.h"
#include "stage/scene.h"
#include "window.h"

#include <limits.h>
#include <stdio.h>

typedef struct player {
    ast_session *session;
    const ast_supplier *supplier; /* or NULL */
    ast_scene *scene;
    ast_controls *controls;
    ast_cues *cues;
    ast_picture picture;
    ast_window window;
    ast_pacer pacer;
    char fault[AST_FAULT_SIZE];
    bool is_closed;
} player;

static void show_fault(player *playing)
{
    char text[AST_FAULT_SIZE + PATH_MAX];
    const char *replay = playing->session->fault_replay;
    if (playing->supplier != NULL) {
        (void)snprintf(text, sizeof text, "fault: %s\n\nThe game goes on once that is corrected. F8 restarts it.",
                       playing->fault);
        ast_notice_set(&playing->window.notice, AST_NOTICE_ERRORS, text);
    } else {
        (void)snprintf(text, sizeof text, "%s%s%s", playing->fault, replay != NULL ? "\n\nA replay of this is in " : "",
                       replay != NULL ? replay : "");
        ast_paint_fault(&playing->picture, text);
    }
}

/* Paints the game, or its fault. */
static void paint(player *playing)
{
    ast_session *session = playing->session;
    const char *fault = ast_scene_paint(playing->scene, session->run.state, &playing->picture);
    /* A replay goes on past a fault if the recording did, by a load. */
    if (fault == NULL || session->has_faulted || (session->is_replaying && ast_session_tick(session)))
        return;
    (void)snprintf(playing->fault, sizeof playing->fault, "%s", fault);
    ast_session_fault(session, fault);
    show_fault(playing);
}

static void show_new_state(player *playing)
{
    ast_cues_perform(playing->cues, playing->session->run.state);
    paint(playing);
}

static bool take_quick_key(player *playing, const SDL_Event *event)
{
    ast_session *session = playing->session;
    ast_quick_key key = ast_quick_key_of(session->run.game, event);
    if (key == AST_QUICK_SAVE)
        ast_quick_save(session, &playing->window.notice);
    if (key == AST_QUICK_LOAD && ast_quick_load(session, &playing->window.notice))
        show_new_state(playing);
    if (key == AST_QUICK_RESTART && playing->supplier != NULL) {
        ast_session_restart(session);
        ast_notice_set(&playing->window.notice, AST_NOTICE_NEWS, "Restarted");
        show_new_state(playing);
    }
    return key != AST_QUICK_NONE;
}

static void take_events(player *playing)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool is_escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE && event.key.repeat == 0;
        if (event.type == SDL_QUIT || (is_escape && playing->session->has_faulted && playing->supplier == NULL))
            playing->is_closed = true;
        else if (!ast_window_take_event(&playing->window, &event) && !take_quick_key(playing, &event))
            ast_controls_take_event(playing->controls, &event);
    }
}

/* The last picture may show the old build's bitmaps, so it is not kept. */
static void take_new_build(player *playing)
{
    const ast_game *game = playing->session->run.game;
    ast_cues_destroy(playing->cues);
    ast_controls_destroy(playing->controls);
    ast_scene_destroy(playing->scene);
    ast_atlas_clear(&playing->window.atlas);
    ast_picture_clear(&playing->picture, playing->picture.size, playing->picture.background);
    playing->scene = ast_scene_create(game);
    playing->controls = ast_controls_create(game);
    playing->cues = ast_cues_create(game, playing->controls);
    SDL_SetWindowTitle(playing->window.window, game->name);
    show_new_state(playing);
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
    const ast_session *session = playing->session;
    const ast_options *options = session->run.options;
    bool has_stopped = session->has_faulted && playing->supplier == NULL;
    return playing->is_closed || (options->has_ticks && (has_stopped || session->run.ticks >= options->ticks));
}

static void advance(player *playing, uint64_t ticks)
{
    ast_session *session = playing->session;
    bool was_replaying = session->is_replaying, had_differed = session->replay.has_differed;
    ast_vec2 pointer = ast_window_to_picture(&playing->window, ast_controls_mouse(playing->controls));
    for (; ticks > 0 && !is_over(playing); ticks--) {
        ast_controls_fill(playing->controls, pointer, session->run.input);
        if (!ast_session_tick(session))
            break;
        ast_cues_perform(playing->cues, session->run.state);
    }
    if (session->replay.has_differed && !had_differed)
        ast_notice_set(&playing->window.notice, AST_NOTICE_TROUBLE, "From here on, the game differs from the replay");
    else if (was_replaying && !session->is_replaying && session->replay.fault == NULL)
        ast_notice_set(&playing->window.notice, AST_NOTICE_NEWS, "The replay is over. Play on");
    paint(playing);
}

/* False if the window fails. */
static bool play_frames(player *playing)
{
    const ast_supplier *supplier = playing->supplier;
    if (playing->session->has_faulted)
        show_fault(playing);
    /* The first frame can be slow, and the game should not begin by catching up. */
    bool is_shown = ast_window_show(&playing->window, &playing->picture);
    playing->cues = ast_cues_create(playing->session->run.game, playing->controls);
    ast_cues_perform(playing->cues, playing->session->run.state);
    playing->pacer = (ast_pacer){.then = ast_nanoseconds()};
    while (is_shown && !is_over(playing)) {
        uint64_t due = wait_for_ticks(&playing->pacer);
        take_events(playing);
        if (supplier != NULL && supplier->supply(supplier->context, playing->session, &playing->window.notice))
            take_new_build(playing);
        if (!playing->session->has_faulted)
            advance(playing, due);
        is_shown = ast_window_show(&playing->window, &playing->picture);
    }
    ast_cues_destroy(playing->cues);
    return is_shown;
}

void ast_play(ast_session *session, const ast_supplier *supplier)
{
    const ast_game *game = session->run.game;
    player playing = {.session = session,
                      .supplier = supplier,
                      .scene = ast_scene_create(game),
                      .controls = ast_controls_create(game)};
    session->keeps_no_evidence = supplier != NULL;
    /* For a game that faults before its first frame. */
    ast_picture_clear(&playing.picture, (ast_ivec2){256, 256}, 0x000000FF);
    paint(&playing);
    ast_notice_set(&playing.window.notice, AST_NOTICE_NEWS, NULL);
    if (!ast_window_open(&playing.window, game->name, playing.picture.size) || !play_frames(&playing)) {
        ast_complain(session->run.options, "cannot show the window: %s", SDL_GetError());
        session->has_failed = true;
    }
    ast_window_close(&playing.window);
    ast_picture_free(&playing.picture);
    ast_controls_destroy(playing.controls);
    ast_scene_destroy(playing.scene);
}
