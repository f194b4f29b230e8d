/* One spell of random play from a camp. It only reads the archive, so many go on at once. */
#ifndef ASTERISM_PLAYTEST_OUTING_H
#define ASTERISM_PLAYTEST_OUTING_H

#include "archive.h"
#include "trial.h"
#include "whims.h"

/* A state with features that the archive wants, which follow it and are followed by its key. Or else a sighting. */
typedef struct ast_souvenir {
    ast_camp camp; /* its `ticks`, `entered`, `situation` and `key_size` */
    size_t feature_count;
    ast_sighting sighting;
} ast_souvenir;

typedef struct ast_outing {
    ast_pick pick;
    uint64_t seed;
    /* It plays its way to the camp from the start. Only then can it draw frames, and undo all that went before. */
    bool is_true;

    ast_route trail; /* from the camp on */
    ast_pile souvenirs;
    uint64_t ticks;
    bool is_full, has_drifted;
} ast_outing;

/* What one thread takes along. */
typedef struct ast_scout {
    const ast_trial *trial;
    const ast_archive *archive;
    const ast_spots *spots;
    ast_machine *machine;
    ast_observer observer;
    void *frame;
} ast_scout;

/* A true outing adds what it draws to `drawn`, unless that is NULL. */
void ast_outing_play(ast_outing *outing, ast_scout *scout, ast_spots *drawn);

#endif
