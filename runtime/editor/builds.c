/* Taking up a build of the game: the first, and each that follows a change to the source. */
#include "editor.h"

#include "host/allocate.h"
#include "host/run.h"
#include "reload/carry.h"
#include "reload/upgrade.h"

#include <stdlib.h>

static const size_t HISTORY_BYTES = (size_t)256 << 20;
static const uint64_t REPLAY_NANOSECONDS = 2000000000U;

static ast_build open_build(const ast_game *game, uint64_t seed)
{
    ast_build build = {
        .game = game,
        .start = ast_reserve_pages(game->state_size),
        .shown = ast_reserve_pages(game->state_size),
        .trial = ast_reserve_pages(game->state_size),
        .input = ast_allocate(1, game->input_size + 1),
        .scene = ast_scene_create(game),
        .trial_scene = ast_scene_create(game),
        .rules = ast_allocate((size_t)game->rule_count + 1, sizeof(ast_rule_record)),
    };
    game->init(build.start, seed);
    build.music = ast_music_of(game);
    ast_music_note(&build.music, build.start);
    build.timeline = ast_timeline_begin(game, build.start, 0, HISTORY_BYTES);
    return build;
}

static void take_up(ast_editor *editor, ast_build build)
{
    editor->build = build;
    editor->build.controls = ast_controls_create(build.game);
    ast_refresh_notes(editor);
    ast_state_changed(editor);
    ast_set_playing(editor, editor->is_playing);
}

void ast_build_begin(ast_editor *editor, const ast_game *game)
{
    take_up(editor, open_build(game, editor->seed));
}

void ast_build_end(ast_editor *editor)
{
    ast_build *build = &editor->build;
    ast_forget_deeds(editor, false);
    ast_atlas_clear(&editor->view.atlas);
    editor->view.picture.count = 0;
    editor->view.handle = (ast_handle){0};
    if (build->cues != NULL)
        ast_cues_destroy(build->cues);
    ast_controls_destroy(build->controls);
    ast_scene_destroy(build->scene);
    ast_scene_destroy(build->trial_scene);
    ast_timeline_end(&build->timeline);
    ast_release_pages(build->start, build->game->state_size);
    ast_release_pages(build->shown, build->game->state_size);
    ast_release_pages(build->trial, build->game->state_size);
    free(build->input);
    free(build->rules);
}

/* Unlike a carried state, this shows all that `start` makes of the new source, such as a room painted from a map.
 * False if it takes too long. */
static bool replay(ast_build *build, const ast_timeline *earlier)
{
    ast_timeline *timeline = &build->timeline;
    uint64_t deadline = ast_nanoseconds() + REPLAY_NANOSECONDS;
    ast_timeline_inherit(timeline, earlier);
    while (timeline->now < earlier->now && timeline->now < timeline->last) {
        if (ast_nanoseconds() > deadline)
            return false;
        ast_timeline_seek(timeline, timeline->now + 1);
        (void)ast_note_tick(build);
    }
    return true;
}

static void carry(ast_editor *editor, ast_build *build)
{
    const ast_build *old = &editor->build;
    ast_report report = {0};
    build->game->copy(build->trial, build->start);
    bool is_carried = ast_carry_over(old->game, old->timeline.state, build->game, build->trial, &report);
    ast_timeline_end(&build->timeline);
    build->timeline = ast_timeline_begin(build->game, is_carried ? build->trial : build->start,
                                         is_carried ? old->timeline.now : 0, HISTORY_BYTES);
    build->timeline.is_altered = is_carried;
    ast_say(editor, AST_LIVE_INK,
            is_carried ? ast_phrase("Rebuilt, with the state kept. Restart to see what the game makes of the change as "
                                    "it starts. %s",
                                    report.text)
                       : ast_phrase("Rebuilt and restarted: %s", report.text));
}

static int32_t same_table(const ast_game *game, const ast_game *old, int32_t table)
{
    for (int32_t at = 0; table >= 0 && at < game->table_count; at++)
        if (SDL_strcmp(game->tables[at].name, old->tables[table].name) == 0)
            return at;
    return table < 0 ? table : AST_NOTHING;
}

static void succeed(ast_editor *editor, ast_build build)
{
    const ast_build *old = &editor->build;
    for (int32_t from = 0; from < old->game->rule_count; from++)
        for (int32_t to = 0; old->rules[from].pauses && to < build.game->rule_count; to++)
            build.rules[to].pauses |= SDL_strcmp(old->game->rules[from].name, build.game->rules[to].name) == 0 &&
                                      SDL_strcmp(old->game->rules[from].layer, build.game->rules[to].layer) == 0;
    ast_build_end(editor);
    take_up(editor, build);
}

void ast_restart(ast_editor *editor)
{
    succeed(editor, open_build(editor->build.game, editor->seed));
    ast_say(editor, AST_INK, "Restarted");
}

static void replace_build(ast_editor *editor, const ast_game *game)
{
    const ast_build *old = &editor->build;
    ast_build build = open_build(game, editor->seed);
    if (!ast_timeline_is_replayable(&old->timeline) || !replay(&build, &old->timeline))
        carry(editor, &build);
    editor->subject.row.table = same_table(game, old->game, editor->subject.row.table);
    editor->table = same_table(game, old->game, editor->table);
    editor->new_kind = same_table(game, old->game, editor->new_kind);
    editor->rule = editor->rule < game->rule_count ? editor->rule : -1;
    succeed(editor, build);
}

void ast_expect_rebuild(ast_editor *editor)
{
    ast_answer answer = ast_ask(editor->socket, AST_REQUEST("build"));
    editor->wanted_build = (unsigned)strtoul(answer.words[0], NULL, 10);
    editor->awaits_build = editor->wanted_build > editor->reloader.number;
    ast_answer_free(&answer);
}

bool ast_take_rebuild(ast_editor *editor)
{
    ast_rebuild *rebuild = ast_reloader_take(&editor->reloader);
    if (rebuild == NULL || rebuild->number < editor->wanted_build) {
        ast_rebuild_release(rebuild);
        return false;
    }
    ast_read_source(editor);
    editor->awaits_build = false;
    free(editor->errors);
    editor->errors = rebuild->errors != NULL ? ast_duplicate(rebuild->errors) : NULL;
    if (rebuild->errors != NULL) {
        ast_rebuild_release(rebuild);
        ast_refresh_notes(editor);
        return true;
    }
    ast_upgrade_when_ready(&rebuild->game, rebuild->path);
    replace_build(editor, &rebuild->game);
    ast_rebuild_release(editor->rebuild);
    editor->rebuild = rebuild;
    return true;
}
