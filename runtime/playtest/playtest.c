/* Shares the effort between the search and the exploration. It goes by ticks, so only the end depends on the clock. */
#include "playtest.h"

#include "dead_ends.h"
#include "explore.h"
#include "host/allocate.h"
#include "host/run.h"
#include "replays.h"
#include "report.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    HEAD_START = 1000000, /* ticks of search before any exploration, where the states may be few */
    LAST_LOOK = 100000,   /* ticks of exploration after a complete search, for chords, undo and frames */
    PROCESS_BYTES = 6 << 20,
    PROGRESS_NANOSECONDS = 200000000,
};

typedef struct session {
    ast_trial trial;
    ast_search search;
    ast_explorer explorer;
    uint64_t progress_due; /* UINT64_MAX unless a terminal shows it */
} session;

static bool is_settled(const session *at)
{
    return at->search.status == AST_SEARCH_COMPLETE && ast_search_proves(&at->search);
}

static bool is_turn_of_search(const session *at)
{
    uint64_t searched = at->search.effort.ticks, explored = at->explorer.effort.ticks;
    if (at->search.status != AST_SEARCH_GOES_ON || at->explorer.is_stuck)
        return at->search.status == AST_SEARCH_GOES_ON;
    bool is_hopeful = at->trial.layout.has_few_states && ast_search_proves(&at->search);
    uint64_t head_start = is_hopeful ? HEAD_START : HEAD_START / 32;
    /* Every shard would search the same states. */
    if (at->trial.settings->shard > 1)
        return searched < head_start;
    bool has_goals_left = ast_reached_goals(&at->trial.findings) < at->trial.game->goal_count;
    return searched < head_start + (is_hopeful ? explored * (has_goals_left ? 1 : 4) : explored / 16);
}

static bool is_over(const session *at)
{
    const ast_settings *settings = at->trial.settings;
    if (settings->until_goals && ast_reached_goals(&at->trial.findings) == at->trial.game->goal_count)
        return true;
    return (is_settled(at) && at->explorer.effort.ticks >= LAST_LOOK) ||
           (at->explorer.is_stuck && at->search.status != AST_SEARCH_GOES_ON) ||
           at->search.effort.ticks + at->explorer.effort.ticks >= settings->ticks || ast_is_time_up(settings);
}

static void show_progress(session *at, uint64_t now)
{
    if (now < at->progress_due)
        return;
    at->progress_due = now + PROGRESS_NANOSECONDS;
    const ast_findings *findings = &at->trial.findings;
    int32_t goals = ast_reached_goals(findings), bugs = -goals;
    for (int32_t item = 0; item < findings->count; item++)
        bugs += findings->items[item].method != AST_NOT_FOUND;
    (void)fprintf(stderr, "\r%.0f s: %" PRIu64 " ticks, %" PRIu64 " states, %d of %d goals, %d bugs\033[K",
                  (double)(now - at->trial.settings->started) / 1e9,
                  at->search.effort.ticks + at->explorer.effort.ticks,
                  at->search.effort.states + at->explorer.effort.states, goals, at->trial.game->goal_count, bugs);
}

/* Once the search has ended, the exploration has its memory. */
static void end_search(session *at)
{
    if (is_settled(at))
        ast_find_dead_ends(&at->search);
    ast_search_close(&at->search);
    at->explorer.purse.limit += at->search.purse.limit;
}

static void take_turns(session *at)
{
    for (uint64_t now = ast_nanoseconds(); !is_over(at);) {
        uint64_t before = now, left = at->trial.settings->ticks - at->search.effort.ticks - at->explorer.effort.ticks;
        bool searches = is_turn_of_search(at);
        if (searches)
            ast_search_advance(&at->search, left);
        else
            ast_explorer_advance(&at->explorer, left);
        if (searches && at->search.status != AST_SEARCH_GOES_ON)
            end_search(at);
        now = ast_nanoseconds();
        (searches ? &at->search.effort : &at->explorer.effort)->nanoseconds += now - before;
        show_progress(at, now);
    }
    if (at->progress_due != UINT64_MAX)
        (void)fputs("\r\033[K", stderr);
}

static void play(session *at)
{
    ast_trial *trial = &at->trial;
    trial->layout = ast_layout_of(trial->game, trial->first_state);
    trial->crew = ast_crew_hire(trial->settings->threads);
    /* An eighth is left for what the allocator wastes. */
    size_t eighth = (trial->settings->memory - PROCESS_BYTES) / 8;
    size_t for_search = eighth * (trial->layout.has_few_states ? 6 : 2);
    ast_search_open(&at->search, trial, for_search);
    ast_explorer_open(&at->explorer, trial, eighth * 7 - for_search);
    take_turns(at);
    if (at->explorer.is_stuck)
        ast_complain(&trial->settings->options, "the game's state is too large to explore within --memory");
    ast_search_close(&at->search);
    ast_explorer_close(&at->explorer);
    ast_crew_dismiss(trial->crew);
    ast_layout_free(&trial->layout);
}

static int conclude(session *at)
{
    const ast_settings *settings = at->trial.settings;
    bool is_written = ast_write_replays(&at->trial.findings);
    ast_verdict verdict = {
        .findings = &at->trial.findings,
        .search = at->search.effort,
        .exploration = at->explorer.effort,
        .status = at->search.status,
        .proves = at->search.trial != NULL && ast_search_proves(&at->search),
        .covers_inputs = at->search.choices.covers_inputs,
        .has_met_undo = at->search.has_met_undo,
    };
    (settings->json ? ast_print_verdict_as_json : ast_print_verdict)(&verdict);
    int status = ast_finish_output(&settings->options);
    return is_written && ast_verdict_passes(&verdict) ? status : AST_EXIT_FAILURE;
}

int ast_playtest_main(const ast_game *game, int argc, char **argv)
{
    ast_settings settings;
    if (!ast_settings_parse(&settings, argc, argv))
        return AST_EXIT_USAGE;
    if (settings.replay != NULL)
        return ast_judge_replay(game, &settings);
    if (!ast_prepare_folder(&settings))
        return AST_EXIT_FAILURE;
    ast_start_clock(&settings);
    void *first_state = ast_reserve_pages(game->state_size);
    game->init(first_state, settings.options.seed);
    session at = {
        .trial = {game, &settings, first_state, .findings = ast_findings_open(game, &settings)},
        .progress_due = isatty(STDERR_FILENO) ? 0 : UINT64_MAX,
    };
    if (game->fault(first_state) == NULL) {
        play(&at);
    } else {
        ast_sighting fault = ast_fault_sighting(AST_SIGHT_STEP_FAULT, 0, game->fault(first_state));
        ast_findings_add(&at.trial.findings, &fault, AST_BY_SEARCHING, &(ast_route){.input_size = game->input_size});
    }
    int status = conclude(&at);
    ast_findings_close(&at.trial.findings);
    ast_release_pages(first_state, game->state_size);
    return status;
}
