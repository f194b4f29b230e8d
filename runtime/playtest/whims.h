/* The input of one outing: taps, long holds or chords, on some of the actions. */
#ifndef ASTERISM_PLAYTEST_WHIMS_H
#define ASTERISM_PLAYTEST_WHIMS_H

#include "asterism_reflect.h"

enum { AST_MOST_SPOTS = 512 };

/* Places at which the game has drawn something, for a pointer to go to. */
typedef struct ast_spots {
    ast_vec2 items[AST_MOST_SPOTS];
    uint32_t count;
} ast_spots;

void ast_spots_add_frame(ast_spots *spots, const ast_game *game, const void *frame, uint64_t *random);

typedef enum ast_style { AST_STYLE_TAPS, AST_STYLE_HOLDS, AST_STYLE_CHORDS, AST_STYLE_COUNT } ast_style;

typedef struct ast_whim {
    const ast_game *game;
    const ast_spots *spots;
    uint64_t random;
    ast_style style;
    uint64_t ignored; /* a bit for each action, and around again */
    uint64_t habit;   /* the dice of the last choice, to make it again */
    uint32_t pause, longest;
    bool is_pressing;
} ast_whim;

ast_whim ast_whim_of(const ast_game *game, const ast_spots *spots, uint64_t seed);
/* Changes the input, and returns for how many ticks to keep it. */
uint32_t ast_whim_next(ast_whim *whim, void *input);

#endif
