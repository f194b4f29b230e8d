/* What the search and the exploration share. */
#ifndef ASTERISM_PLAYTEST_TRIAL_H
#define ASTERISM_PLAYTEST_TRIAL_H

#include "crew.h"
#include "findings.h"
#include "layout.h"

typedef struct ast_trial {
    const ast_game *game;
    const ast_settings *settings;
    const void *first_state;
    ast_layout layout;
    ast_crew *crew;
    ast_findings findings;
} ast_trial;

typedef struct ast_effort {
    uint64_t states, ticks, nanoseconds;
} ast_effort;

#endif
