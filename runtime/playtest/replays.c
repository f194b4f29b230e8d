#include "replays.h"

#include "asterism_files.h"
#include "asterism_replay.h"
#include "host/allocate.h"

#include <inttypes.h>

enum { LONGEST_NAME = 80 };

bool ast_prepare_folder(const ast_settings *settings)
{
    char *path = ast_allocate(strlen(settings->folder) + 2, 1);
    (void)sprintf(path, "%s/", settings->folder);
    int problem = 0;
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        problem = mkdir(path, 0777) != 0 && errno != EEXIST ? errno : problem;
        *slash = '/';
    }
    bool is_ready = access(path, W_OK | X_OK) == 0;
    if (!is_ready)
        ast_complain(&settings->options, "cannot keep replays in %s: %s. Name another folder with -o", settings->folder,
                     strerror(problem != 0 ? problem : errno));
    free(path);
    return is_ready;
}

/* How much of a name goes into a file's: whole characters, and few enough for any file system. */
static int short_size(const char *name)
{
    size_t size = strlen(name) < LONGEST_NAME ? strlen(name) : LONGEST_NAME;
    while (ast_continues_character(name[size]))
        size--;
    return (int)size;
}

static bool is_free(const ast_findings *findings, const char *path)
{
    for (int32_t at = 0; at < findings->count; at++)
        if (findings->items[at].path != NULL && strcmp(findings->items[at].path, path) == 0)
            return false;
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    ast_buffer content = {.grow = realloc};
    bool is_replay =
        S_ISREG(status.st_mode) && ast_read_whole(path, &content) == NULL && ast_is_replay(content.bytes, content.size);
    free(content.bytes);
    return is_replay;
}

static char *choose_path(const ast_findings *findings, const char *sort, const char *name)
{
    const ast_settings *settings = findings->referee.settings;
    const char *game = findings->referee.game->name;
    size_t size = strlen(settings->folder);
    char *path = ast_allocate(size + 4 * LONGEST_NAME, 1);
    char *end =
        path + sprintf(path, "%s%s%.*s-%s%s%.*s", settings->folder, settings->folder[size - 1] == '/' ? "" : "/",
                       short_size(game), game, sort, *name != '\0' ? "-" : "", short_size(name), name);
    if (settings->shard_count > 1)
        end += sprintf(end, "-shard-%" PRIu64, settings->shard);
    (void)sprintf(end, ".replay");
    for (int rival = 2; !is_free(findings, path); rival++)
        (void)sprintf(end, "-%d.replay", rival);
    return path;
}

static bool write_replay(ast_findings *findings, ast_finding *finding, const char *sort, const char *name)
{
    if (finding->method == AST_NOT_FOUND)
        return true;
    const ast_game *game = findings->referee.game;
    const ast_options *options = &findings->referee.settings->options;
    void *state = findings->referee.state;
    ast_recorder recorder = {.game = game, .out.grow = realloc};
    game->init(state, options->seed);
    ast_record_start(&recorder, options->seed, state);
    for (size_t tick = 0; tick < finding->route.ticks; tick++) {
        (void)game->step(state, ast_route_input(&finding->route, tick));
        ast_record_tick(&recorder, ast_route_input(&finding->route, tick), state);
    }
    if (finding->message[0] != '\0')
        ast_record_fault(&recorder, finding->message);
    size_t size = ast_record_seal(&recorder);
    char *path = choose_path(findings, sort, name);
    const char *problem = size > 0 ? ast_write_whole(path, recorder.out.bytes, size) : strerror(ENOMEM);
    free(recorder.out.bytes);
    if (problem == NULL) {
        finding->path = path;
        return true;
    }
    ast_complain(options, "cannot write %s: %s", path, problem);
    free(path);
    return false;
}

bool ast_write_replays(ast_findings *findings)
{
    const ast_game *game = findings->referee.game;
    bool is_whole = true;
    for (int32_t at = 0; at < findings->count; at++) {
        if (at < game->goal_count)
            is_whole &= write_replay(findings, &findings->items[at], "goal", game->goals[at].name);
        else if (at < findings->condition_count)
            is_whole &=
                write_replay(findings, &findings->items[at], "always", game->always[at - game->goal_count].name);
        else
            is_whole &= write_replay(findings, &findings->items[at], "fault", "");
    }
    is_whole &= write_replay(findings, &findings->dead_end, "dead-end", "");
    return write_replay(findings, &findings->setback, "setback", "") && is_whole;
}

/* Prints each condition the first time that it has something to report. Returns whether all is well. */
static bool judge_state(const ast_game *game, void *state, bool has_stepped, bool *is_told)
{
    bool is_well = true;
    for (int32_t at = 0; at < game->goal_count + (has_stepped ? game->always_count : 0); at++) {
        ast_sighting seen;
        char message[AST_FAULT_SIZE];
        if (is_told[at] || !ast_look_at(game, state, at, &seen, message))
            continue;
        is_told[at] = true;
        is_well &= seen.sight == AST_SIGHT_GOAL;
        uint64_t ticks = (uint64_t)game->ticks(state);
        if (seen.sight == AST_SIGHT_GOAL)
            printf("goal %s: reached in %" PRIu64 " tick%s\n", game->goals[at].name, ticks, ast_plural(ticks));
        else if (seen.sight == AST_SIGHT_BROKEN)
            printf("always %s: broken in %" PRIu64 " tick%s\n    %s\n", game->always[seen.number].name, ticks,
                   ast_plural(ticks), message);
        else
            printf("fault: %s\n", message);
    }
    return is_well;
}

static void pass_on(const ast_settings *settings, const ast_report *report)
{
    if (report->count > 0)
        ast_complain(&settings->options, "%s: %s", settings->replay, report->text);
}

static bool judge_play(ast_referee *referee, ast_replay *replay)
{
    const ast_game *game = referee->game;
    bool *is_told = ast_allocate((size_t)game->goal_count + (size_t)game->always_count, sizeof(bool));
    bool is_well = true;
    ast_replay_status status;
    do {
        ast_report report = {.count = 0};
        status = ast_replay_next(replay, referee->state, &report);
        pass_on(referee->settings, &report);
        if (status <= AST_REPLAY_STEPPED && game->fault(referee->state) == NULL)
            is_well &= judge_state(game, referee->state, status == AST_REPLAY_STEPPED, is_told);
    } while (status <= AST_REPLAY_STEPPED);
    free(is_told);
    if (status == AST_REPLAY_REFUSED)
        return false;
    if (game->draw(referee->state, referee->frame)) {
        uint64_t ticks = (uint64_t)game->ticks(referee->state);
        printf("played %" PRIu64 " tick%s\n", ticks, ast_plural(ticks));
        return is_well;
    }
    printf("fault: %s\n", game->fault(referee->state));
    return false;
}

int ast_judge_replay(const ast_game *game, const ast_settings *settings)
{
    ast_buffer file = {.grow = realloc};
    ast_replay replay = {.work.grow = realloc};
    ast_report report = {.count = 0};
    const char *problem = ast_read_whole(settings->replay, &file);
    bool is_well =
        problem != NULL ? ast_refuse(&report, problem) : ast_replay_open(&replay, game, file.bytes, file.size, &report);
    pass_on(settings, &report);
    if (is_well) {
        ast_referee referee = ast_referee_open(game, settings);
        is_well = judge_play(&referee, &replay);
        ast_referee_close(&referee);
    }
    free(file.bytes);
    free(replay.work.bytes);
    int status = ast_finish_output(&settings->options);
    return is_well ? status : AST_EXIT_FAILURE;
}
