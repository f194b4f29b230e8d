/* Playing, pausing, stepping and going back. */
#include "editor.h"

#include "host/run.h"
#include "stage/fit.h"

#include <string.h>

enum { WAITING_TAPS = 8 };

void ast_state_changed(ast_editor *editor)
{
    editor->is_picture_stale = true;
    editor->view.is_handle_stale = true;
}

const ast_firing *ast_firings(const ast_build *build, int32_t *count)
{
    const ast_game *game = build->game;
    const char *state = build->timeline.state;
    *count = game->firings_offset != AST_NOWHERE ? ast_int_at(state, game->firing_count_offset) : 0;
    return *count > 0 ? (const void *)(state + game->firings_offset) : NULL;
}

static void read_input(ast_editor *editor)
{
    const ast_view_pane *view = &editor->view;
    ast_ivec2 mouse = ast_controls_mouse(editor->build.controls);
    ast_ivec2 size = {(int32_t)(view->box.right - view->box.left), (int32_t)(view->box.bottom - view->box.top)};
    ast_point point = {mouse.x + 0.5 - view->box.left, mouse.y + 0.5 - view->box.top};
    ast_vec2 pointer = size.x > 0 && size.y > 0 ? ast_nearest_pixel(view->picture.size, size, point) : (ast_vec2){0, 0};
    ast_controls_fill(editor->build.controls, pointer, editor->build.input);
}

void ast_set_playing(ast_editor *editor, bool is_playing)
{
    ast_build *build = &editor->build;
    editor->is_playing = is_playing;
    editor->pacer = (ast_pacer){.then = ast_nanoseconds()};
    /* Keys that were tapped during the pause are not for the game. */
    for (int tap = 0; is_playing && tap < WAITING_TAPS; tap++)
        read_input(editor);
    if (is_playing && build->cues == NULL) {
        build->cues = ast_cues_create(build->game, build->controls);
        build->game->copy(build->trial, build->timeline.state);
        ast_music_restore(&build->music, build->trial);
        ast_cues_perform(build->cues, build->trial);
    }
    if (!is_playing && build->cues != NULL) {
        ast_cues_destroy(build->cues);
        build->cues = NULL;
    }
}

int32_t ast_note_tick(ast_build *build)
{
    int32_t count, pausing = -1;
    const ast_firing *firings = ast_firings(build, &count);
    for (const ast_firing *firing = firings; count-- > 0; firing++) {
        build->rules[firing->rule].last_tick = build->timeline.now;
        pausing = pausing < 0 && build->rules[firing->rule].pauses ? firing->rule : pausing;
    }
    ast_music_note(&build->music, build->timeline.state);
    return pausing;
}

static void run_tick(ast_editor *editor)
{
    ast_build *build = &editor->build;
    for (int32_t rule = 0; rule < build->game->rule_count; rule++)
        if (build->rules[rule].last_tick > build->timeline.now)
            build->rules[rule].last_tick = 0;
    read_input(editor);
    ast_state_changed(editor);
    if (!ast_timeline_step(&build->timeline, build->input)) {
        ast_set_playing(editor, false);
        return;
    }
    if (build->cues != NULL)
        ast_cues_perform(build->cues, build->timeline.state);
    int32_t pausing = ast_note_tick(build);
    if (pausing >= 0 && editor->is_playing) {
        ast_set_playing(editor, false);
        editor->rule = pausing;
        ast_say(editor, AST_FIRED_INK, ast_phrase("Paused, since `%s` fired", build->game->rules[pausing].name));
    }
}

void ast_play_due_ticks(ast_editor *editor)
{
    uint64_t began = ast_nanoseconds(), due = ast_pacer_take(&editor->pacer, began);
    bool is_held = editor->holding[0].field != NULL || editor->view.is_dragging;
    /* A game that cannot keep up runs slowly, and leaves time for the widgets. */
    for (; due > 0 && editor->is_playing && !is_held && ast_nanoseconds() - began < 20000000U; due--)
        run_tick(editor);
}

void ast_go_to_tick(ast_editor *editor, int64_t tick)
{
    ast_set_playing(editor, false);
    ast_timeline_seek(&editor->build.timeline, tick);
    ast_state_changed(editor);
}

void ast_step_once(ast_editor *editor)
{
    const ast_timeline *timeline = &editor->build.timeline;
    ast_set_playing(editor, false);
    if (timeline->now < timeline->last)
        ast_go_to_tick(editor, timeline->now + 1);
    else
        run_tick(editor);
}
