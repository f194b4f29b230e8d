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

const ast_firing *ast_firings(const ast_editor *editor, int32_t *count)
{
    const ast_game *game = editor->build.game;
    const char *state = editor->build.timeline.state;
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

static void note_firings(ast_editor *editor)
{
    ast_build *build = &editor->build;
    int32_t count;
    const ast_firing *firings = ast_firings(editor, &count);
    for (int32_t at = 0; at < count; at++) {
        ast_rule_record *record = &build->rules[firings[at].rule];
        record->last_tick = build->timeline.now;
        if (!record->pauses || !editor->is_playing)
            continue;
        ast_set_playing(editor, false);
        editor->rule = firings[at].rule;
        ast_say(editor, AST_FIRED_INK, ast_phrase("Paused, since `%s` fired", build->game->rules[editor->rule].name));
    }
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
    ast_music_note(&build->music, build->timeline.state);
    if (build->cues != NULL)
        ast_cues_perform(build->cues, build->timeline.state);
    note_firings(editor);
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

void ast_restart(ast_editor *editor)
{
    const ast_game *game = editor->build.game;
    ast_build_end(editor);
    ast_build_begin(editor, game);
    ast_say(editor, AST_INK, "Restarted");
}
