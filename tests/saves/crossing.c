/* Plays each game with seeded input under two plans, and keeps handing it from one to the other through a save. It must
 * go on as a run that was never stopped does, and a replay of all that must play back under both plans.
 *
 * `games` lists each game twice. With a folder, it also writes each game's last save there, or with `read` after the
 * folder, requires those bytes. */
#include "asterism_files.h"
#include "asterism_replay.h"

#include "asterism_random.h"

extern const ast_game *const games[];

enum { TICKS = 240 };

typedef struct crossing {
    const ast_game *const *plans;
    void *unbroken, *states[2], *input;
    int side;
    uint64_t random;
    ast_buffer save, work;
    ast_recorder recorder;
    ast_report report;
} crossing;

static void require(const crossing *trial, bool holds, const char *what)
{
    if (holds)
        return;
    printf("%s, tick %lld: %s\n%s\n", trial->plans[0]->name, (long long)trial->plans[0]->ticks(trial->unbroken), what,
           trial->report.text);
    exit(EXIT_FAILURE);
}

static void *allocate(size_t size)
{
    void *memory = calloc(1, size + 1);
    if (memory == NULL)
        abort();
    return memory;
}

/* Each action keeps its value for a few ticks. */
static void stir_input(crossing *trial)
{
    const ast_game *game = trial->plans[0];
    for (int32_t at = 0; at < game->action_count; at++) {
        uint64_t bits = ast_random_bits(&trial->random);
        void *value = (char *)trial->input + game->actions[at].offset;
        if (bits % 4 != 0)
            continue;
        if (game->actions[at].kind == AST_ACTION_BUTTON)
            *(bool *)value = (bits >> 8) % 3 == 0;
        else if (game->actions[at].kind == AST_ACTION_AXIS)
            *(float *)value = (float)((bits >> 8) % 5) / 2 - 1;
        else
            *(ast_vec2 *)value = (ast_vec2){(float)((bits >> 8) % 256), (float)((bits >> 24) % 256)};
    }
}

static void cross(crossing *trial)
{
    require(trial, ast_save(trial->plans[trial->side], trial->states[trial->side], &trial->save), "it was not saved");
    trial->side = !trial->side;
    const ast_game *game = trial->plans[trial->side];
    void *state = trial->states[trial->side];
    /* No part of a load may rest on what the memory held. */
    if (trial->work.bytes != NULL && trial->work.capacity < 1 << 20)
        memset(trial->work.bytes, 0xA5, trial->work.capacity);
    require(trial, ast_load(game, state, trial->save.bytes, trial->save.size, &trial->work, &trial->report), "refused");
    require(trial, trial->report.count == 0, "something was not carried over");
    ast_record_load(&trial->recorder, trial->save.bytes, trial->save.size, trial->unbroken);
}

/* Returns the last hash before the end, or before a fault, of which plans may disagree. */
static uint64_t play(crossing *trial)
{
    const ast_game *game = trial->plans[0];
    uint64_t hash = 0;
    for (int tick = 0; game->fault(trial->unbroken) == NULL; tick++) {
        if (tick > 0)
            ast_record_tick(&trial->recorder, trial->input, trial->unbroken);
        if (tick < 3 || ast_random_bits(&trial->random) % 12 == 0)
            cross(trial);
        const ast_game *plan = trial->plans[trial->side];
        void *state = trial->states[trial->side];
        hash = game->hash(trial->unbroken);
        require(trial, plan->fault(state) == NULL && plan->hash(state) == hash, "it differs from the unbroken run");
        if (tick == TICKS)
            break;
        stir_input(trial);
        (void)game->step(trial->unbroken, trial->input);
        (void)plan->step(state, trial->input);
    }
    return hash;
}

static void play_back(crossing *trial, uint64_t hash)
{
    const ast_game *game = trial->plans[1];
    size_t size = ast_record_seal(&trial->recorder);
    ast_replay replay = {.work = trial->work};
    require(trial, ast_replay_open(&replay, game, trial->recorder.out.bytes, size, &trial->report), "replay refused");
    while (ast_replay_next(&replay, trial->states[1], &trial->report) != AST_REPLAY_ENDED)
        require(trial, trial->report.count == 0, "the replay went wrong");
    require(trial, game->hash(trial->states[1]) == hash, "the replay ended elsewhere");
    trial->work = replay.work;
}

static void share_save(crossing *trial, const char *folder, bool reads)
{
    char path[AST_PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%d.save", folder, (int)(trial->plans - games));
    if (!reads) {
        require(trial, ast_write_whole(path, trial->save.bytes, trial->save.size) == NULL, "it was not written");
        return;
    }
    require(trial, ast_read_whole(path, &trial->work) == NULL, "it was not read");
    require(trial,
            trial->work.size == trial->save.size && !memcmp(trial->work.bytes, trial->save.bytes, trial->save.size),
            "its save has other bytes on this target");
}

static void try_game(const ast_game *const *plans, const char *folder, bool reads)
{
    const ast_game *game = plans[0];
    crossing trial = {plans,
                      allocate(game->state_size),
                      {allocate(game->state_size), allocate(plans[1]->state_size)},
                      allocate(game->input_size),
                      .save.grow = realloc,
                      .work.grow = realloc,
                      .recorder = {.game = game, .out.grow = realloc}};
    game->init(trial.unbroken, 7);
    game->init(trial.states[0], 7);
    ast_record_start(&trial.recorder, 7, trial.unbroken);
    if (game->fault(trial.unbroken) == NULL) {
        play_back(&trial, play(&trial));
        if (folder != NULL)
            share_save(&trial, folder, reads);
    }
    printf("%s: %lld ticks, %zu bytes\n", game->name, (long long)game->ticks(trial.unbroken), trial.save.size);
    void *const owned[] = {trial.unbroken,   trial.states[0],  trial.states[1],         trial.input,
                           trial.save.bytes, trial.work.bytes, trial.recorder.out.bytes};
    for (size_t at = 0; at < sizeof owned / sizeof *owned; at++)
        free(owned[at]);
}

int main(int argc, char **argv)
{
    for (const ast_game *const *plans = games; *plans != NULL; plans += 2)
        try_game(plans, argc > 1 ? argv[1] : NULL, argc > 2);
    return EXIT_SUCCESS;
}
