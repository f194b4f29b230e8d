/* What exploration notices of a state. It learns what each field is from how the field behaves in play.
 *
 * Fields that seldom change, such as an inventory or the score, make up a state's situation. A feature is one coarse
 * value of one field, or a coarse value that the player steers together with the situation. */
#ifndef ASTERISM_PLAYTEST_SENSES_H
#define ASTERISM_PLAYTEST_SENSES_H

#include "layout.h"

/* A field, or how many rows a table has. */
typedef struct ast_sense {
    const ast_table *table; /* NULL for a var */
    size_t offsets[3], stride;
    int32_t width;     /* how many numbers a value has; 0 if it is anything else, */
    ast_strips strips; /* and then it lies here */
    bool is_float, is_amount;

    bool is_slow, is_steered;
    int32_t grain; /* floats within this power of two of each other look the same */
} ast_sense;

typedef struct ast_tally {
    int64_t looks, changes, bursts; /* a burst is a change straight after a change */
    int64_t moves, exponents;       /* of floats */
    int64_t trials, sways;          /* changes under two inputs, and how many of them differed */
} ast_tally;

typedef struct ast_senses {
    ast_sense *items;
    ast_tally *tallies;
    size_t count, capacity;
} ast_senses;

typedef struct ast_feature {
    uint64_t hash;
    uint32_t group; /* a sense; the number of senses for the arrangement of all that has a cell; or else this: */
} ast_feature;

#define AST_OF_SITUATION UINT32_MAX

/* One thread's view, which remembers the state that it last looked at. */
typedef struct ast_observer {
    const ast_senses *senses;
    struct ast_impression *impressions;
    ast_tally *tallies;
    uint64_t situation;
    uint64_t *facts;       /* what makes up the situation, by sense */
    ast_feature *features; /* those that the last look gained */
    size_t feature_count;
} ast_observer;

ast_senses ast_senses_of(const ast_game *game);
void ast_senses_free(ast_senses *senses);
/* Takes an observer's tallies. */
void ast_senses_gather(ast_senses *senses, ast_observer *observer);
/* Returns whether it has changed its mind, in which case all features have changed their meaning. */
bool ast_senses_learn(ast_senses *senses);

ast_observer ast_observer_open(const ast_senses *senses);
void ast_observer_close(ast_observer *observer);

/* With `is_sequel`, the state follows from the last one in play. Without, all its features are gained. */
void ast_observe(ast_observer *observer, const void *state, bool is_sequel);
/* The state has been in the situation for so long. Waiting and surviving are progress too. */
void ast_observe_age(ast_observer *observer, uint32_t ticks);

/* To learn what the player steers, call this with a state (0), with what follows from it under no input (1), and
 * then with what follows from it under some input (2). */
void ast_observe_sway(ast_observer *observer, const void *state, int step);

#endif
