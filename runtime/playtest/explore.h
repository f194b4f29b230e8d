/* Exploration by novelty: return to a state that had something new, play on at random, and keep what is new again.
 * Each round's outings are chosen beforehand and taken in order, so the number of threads makes no difference. */
#ifndef ASTERISM_PLAYTEST_EXPLORE_H
#define ASTERISM_PLAYTEST_EXPLORE_H

#include "outing.h"

typedef struct ast_explorer {
    ast_trial *trial;
    ast_effort effort;
    bool is_stuck; /* there is no memory even for the first state */

    ast_purse purse;
    ast_pieces pieces;
    ast_archive archive;
    ast_senses senses;
    ast_spots spots, drawn;
    ast_scout *scouts;
    ast_outing *outings;
    uint64_t random;
    uint64_t next_lesson; /* the tick at which the senses learn */
    uint64_t true_ticks;  /* what true outings have cost */
} ast_explorer;

void ast_explorer_open(ast_explorer *explorer, ast_trial *trial, size_t memory);
void ast_explorer_close(ast_explorer *explorer);
/* Plays one round, of about so many ticks at most. When the memory is full, it begins afresh with other luck. */
void ast_explorer_advance(ast_explorer *explorer, uint64_t most_ticks);

#endif
