/* training [THREADS]: evolves a Breakout player. Each generation plays many games on several threads, with no lock,
 * since a game is only its own struct. The result is the same for any number of threads. */
#include "breakout.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { GENERATIONS = 6, POPULATION = 64, SEEDS = 4, MOST_TICKS = 3000, MOST_THREADS = 64, SENSES = 3 };

typedef struct Player {
    float weights[SENSES];
    int32_t score;
} Player;

typedef struct Worker {
    pthread_t thread;
    long first;
    breakout_state game;
} Worker;

static Player players[POPULATION];
static long thread_count = 4;

static breakout_input decide(const Player *player, const breakout_state *game)
{
    int32_t ball = breakout_ball(game), paddle = breakout_paddle(game);
    float lead = breakout_Ball_pos(game, ball).x - breakout_Paddle_pos(game, paddle).x;
    float urge =
        player->weights[0] * lead / 16 + player->weights[1] * breakout_Ball_vel(game, ball).x + player->weights[2];
    return (breakout_input){
        .player = {.left = (urge < 0), .right = (urge > 0), .serve = breakout_ticks(game) % 2 == 0}};
}

static int32_t play(const Player *player, breakout_state *game, uint64_t seed)
{
    breakout_init(game, seed);
    while (breakout_ticks(game) < MOST_TICKS && breakout_phase(game) < breakout_Phase_won) {
        breakout_input input = decide(player, game);
        if (!breakout_step(game, &input)) {
            (void)fprintf(stderr, "%s\n", breakout_fault(game));
            abort();
        }
    }
    return breakout_Score_value(game, breakout_score(game));
}

static void *work(void *argument)
{
    Worker *worker = argument;
    for (long at = worker->first; at < POPULATION; at += thread_count)
        for (uint64_t seed = 1; seed <= SEEDS; seed++)
            players[at].score += play(&players[at], &worker->game, seed);
    return NULL;
}

/* The first child is the parent itself, so no generation is worse than the last. */
static void breed(Player parent, uint32_t *dice)
{
    for (int at = 0; at < POPULATION; at++) {
        players[at].score = 0;
        for (int sense = 0; sense < SENSES; sense++) {
            *dice = *dice * 1664525U + 1013904223U;
            players[at].weights[sense] = parent.weights[sense] + (at > 0 ? (float)(*dice >> 16) / 65536 - 0.5F : 0);
        }
    }
}

static void play_generation(Worker *workers)
{
    for (long at = 0; at < thread_count; at++) {
        workers[at].first = at;
        if (pthread_create(&workers[at].thread, NULL, work, &workers[at]) != 0)
            abort();
    }
    for (long at = 0; at < thread_count; at++)
        pthread_join(workers[at].thread, NULL);
}

int main(int argc, char **argv)
{
    static Worker workers[MOST_THREADS];
    thread_count = argc > 1 ? strtol(argv[1], NULL, 10) : thread_count;
    if (thread_count < 1 || thread_count > MOST_THREADS) {
        (void)fprintf(stderr, "usage: training [THREADS], from 1 to %d\n", MOST_THREADS);
        return 2;
    }
    Player best = {.weights = {-1}}; /* it starts by fleeing the ball */
    uint32_t dice = 1;
    for (int generation = 1; generation <= GENERATIONS; generation++) {
        breed(best, &dice);
        play_generation(workers);
        for (int at = 0; at < POPULATION; at++)
            best = players[at].score > best.score ? players[at] : best;
        printf("generation %d: the best player scores %d\n", generation, best.score / SEEDS);
    }
    return 0;
}
