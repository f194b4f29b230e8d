/* What the fuzzers of saves and replays share: one game under both plans and after edits, and how to try a state. */
#ifndef FUZZ_FARMS_H
#define FUZZ_FARMS_H

#include "asterism_reflect.h"
#include "asterism_wire.h"

/* Which one follows from the size, so that a mutation can move an input from one to another. */
const ast_game *farm_for(size_t size);

/* A copy of exactly that size, to be freed, with a right size and checksum in it and in each save that it holds. */
unsigned char *with_right_checksums(const uint8_t *bytes, size_t size);

/* Requires every index and reference to be in range, in the state and its checkpoints, and then steps and draws. */
void require_playable(const ast_game *game, void *state);

#endif
