/* One thread's copy of the game, which can be turned into a key and set from one.
 *
 * Two states with one key go on alike, with one exception: a key says only whether there is a checkpoint. A machine
 * that is set from a key has a stand-in for it, and says so when a tick returns to that. Values that no tick reads are
 * left over from other states, so such a machine must not be drawn or hashed. */
#ifndef ASTERISM_PLAYTEST_MACHINE_H
#define ASTERISM_PLAYTEST_MACHINE_H

#include "layout.h"
#include "pieces.h"

typedef struct ast_key {
    const uint8_t *bytes; /* NULL if there was no memory for it */
    size_t size;
} ast_key;

typedef struct ast_machine {
    const ast_game *game;
    const ast_layout *layout;
    ast_pieces *pieces;
    const void *first_state;
    void *state;
    uint8_t *key, *gathered;
    const ast_piece **held; /* what each piece of the state was before `has_stepped` */
    bool has_stepped, has_stand_in;
    bool *fired; /* by rule; shared with no other thread */
} ast_machine;

typedef enum ast_outcome { AST_STEPPED, AST_FAULTED, AST_UNDONE } ast_outcome;

ast_machine *ast_machine_open(const ast_layout *layout, ast_pieces *pieces, const void *first_state);
/* Adds the rules that have fired in it to `fired`. */
void ast_machine_close(ast_machine *machine, bool *fired);

/* Makes it a true game at its beginning. After AST_FAULTED, nothing else may be done to it. */
void ast_machine_reset(ast_machine *machine);
ast_outcome ast_machine_step(ast_machine *machine, const void *input);

/* Good until the next call of this. */
ast_key ast_machine_key(ast_machine *machine);
void ast_machine_set(ast_machine *machine, const uint8_t *key);

#endif
