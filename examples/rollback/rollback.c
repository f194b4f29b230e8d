/* Two peers play Pong over a slow link. Neither waits for the other: each guesses the input that it lacks, and when a
 * guess proves wrong it goes back to a snapshot and plays on from there. They end on one hash. */
#include "pong.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 3600, MOST_LAG = 8, SNAPSHOTS = MOST_LAG + 1 };
enum { UP = 1, DOWN = 2, SERVE = 4 };

typedef struct Peer {
    pong_state game;
    pong_state snapshots[SNAPSHOTS]; /* a ring: the states in which the latest ticks began */
    int buttons[2][TICKS];           /* by seat and tick. The other seat's are guesses from `heard` on */
    int seat, heard, rollbacks;
    uint32_t dice;
} Peer;

static Peer peers[2] = {{.seat = 0, .dice = 1}, {.seat = 1, .dice = 2}};

static int roll(Peer *peer, int sides)
{
    peer->dice = peer->dice * 1664525U + 1013904223U;
    return (int)(peer->dice >> 16) % sides;
}

static void step(Peer *peer, int tick)
{
    int *theirs = peer->buttons[1 - peer->seat];
    if (tick >= peer->heard)
        theirs[tick] = peer->heard > 0 ? theirs[peer->heard - 1] : 0;
    int left = peer->buttons[0][tick], right = peer->buttons[1][tick];
    pong_input input = {.player1 = {.up = left & UP, .down = left & DOWN, .serve = left & SERVE},
                        .player2 = {.up = right & UP, .down = right & DOWN, .serve = right & SERVE}};
    pong_copy(&peer->snapshots[tick % SNAPSHOTS], &peer->game);
    if (!pong_step(&peer->game, &input)) {
        (void)fprintf(stderr, "%s\n", pong_fault(&peer->game));
        exit(1);
    }
}

/* Takes the sender's buttons for the ticks before `sent`, and replays from the first that was guessed wrong. */
static void receive(Peer *peer, const Peer *sender, int sent, int now)
{
    int *theirs = peer->buttons[sender->seat];
    int wrong = now;
    for (; peer->heard < sent; peer->heard++) {
        int truth = sender->buttons[sender->seat][peer->heard];
        if (theirs[peer->heard] != truth && wrong == now)
            wrong = peer->heard;
        theirs[peer->heard] = truth;
    }
    if (wrong == now)
        return;
    peer->rollbacks++;
    pong_copy(&peer->game, &peer->snapshots[wrong % SNAPSHOTS]);
    for (int tick = wrong; tick < now; tick++)
        step(peer, tick);
}

/* The player is a bot that changes its mind now and then. */
static void play_tick(Peer *peer, int tick)
{
    int *own = peer->buttons[peer->seat];
    own[tick] = tick == 0 || roll(peer, 10) == 0 ? roll(peer, 8) : own[tick - 1];
    receive(peer, &peers[1 - peer->seat], tick - 1 - roll(peer, MOST_LAG), tick);
    step(peer, tick);
}

int main(void)
{
    for (int seat = 0; seat < 2; seat++)
        pong_init(&peers[seat].game, 1);
    for (int tick = 0; tick < TICKS; tick++)
        for (int seat = 0; seat < 2; seat++)
            play_tick(&peers[seat], tick);
    for (int seat = 0; seat < 2; seat++) {
        receive(&peers[seat], &peers[1 - seat], TICKS, TICKS);
        printf("peer %d: %016" PRIx64 " after %d rollbacks\n", seat + 1, pong_hash(&peers[seat].game),
               peers[seat].rollbacks);
    }
    return pong_hash(&peers[0].game) == pong_hash(&peers[1].game) ? 0 : 1;
}
