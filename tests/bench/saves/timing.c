/* timing FILE: prints what each call on saves and replays takes, for the game whose prefix is `timed`. */
#include "asterism_files.h"
#include "asterism_replay.h"

#include <time.h>

extern const ast_game timed_reflection;

enum { TICKS = 60, CALLS = 5 };

static void require(bool holds)
{
    if (!holds)
        abort();
}

/* Prints the time since the last call, for each of so many turns. */
static void lap(const char *name, int turns)
{
    static struct timespec then;
    struct timespec now;
    require(timespec_get(&now, TIME_UTC) != 0);
    if (name != NULL)
        printf("%s_us=%.2f\n", name,
               ((double)(now.tv_sec - then.tv_sec) * 1e6 + (double)(now.tv_nsec - then.tv_nsec) / 1e3) / turns);
    require(timespec_get(&then, TIME_UTC) != 0);
}

static void time_replays(const ast_game *game, void *state, const void *input)
{
    ast_recorder recorder = {.game = game, .out.grow = realloc};
    ast_replay replay = {.work.grow = realloc};
    ast_report report;
    game->init(state, 1);
    lap(NULL, 0);
    for (int tick = 0; tick < TICKS; tick++)
        require(game->step(state, input));
    lap("step", TICKS);
    game->init(state, 1);
    ast_record_start(&recorder, 1, state);
    lap(NULL, 0);
    for (int tick = 0; tick < TICKS && game->step(state, input); tick++)
        ast_record_tick(&recorder, input, state);
    lap("record", TICKS);
    size_t size = ast_record_seal(&recorder);
    require(ast_replay_open(&replay, game, recorder.out.bytes, size, &report));
    require(ast_replay_next(&replay, state, &report) == AST_REPLAY_STARTED);
    lap(NULL, 0);
    while (ast_replay_next(&replay, state, &report) == AST_REPLAY_STEPPED)
        require(!replay.has_differed);
    lap("replay", TICKS);
    free(recorder.out.bytes);
    free(replay.work.bytes);
}

static void time_saves(const ast_game *game, void *state, const char *path)
{
    ast_buffer save = {.grow = realloc}, work = {.grow = realloc};
    ast_report report;
    uint64_t hash = game->hash(state);
    lap(NULL, 0);
    for (int call = 0; call < CALLS; call++)
        require(ast_save(game, state, &save));
    lap("save", CALLS);
    for (int call = 0; call < CALLS; call++)
        require(ast_load(game, state, save.bytes, save.size, &work, &report));
    lap("load", CALLS);
    require(ast_save_file(game, state, path, &report));
    lap("save_file", 1);
    require(ast_load_file(game, state, path, &report));
    lap("load_file", 1);
    require(game->hash(state) == hash);
    printf("bytes=%zu\n", save.size);
    free(save.bytes);
    free(work.bytes);
}

int main(int argc, char **argv)
{
    const ast_game *game = &timed_reflection;
    void *state = malloc(game->state_size), *input = calloc(1, game->input_size);
    require(argc == 2 && state != NULL && input != NULL);
    time_replays(game, state, input);
    time_saves(game, state, argv[1]);
    free(state);
    free(input);
    return EXIT_SUCCESS;
}
