/* What a piece of the core IR reads and writes: the one summary that every pass goes by. */
#ifndef IR_EFFECTS_H
#define IR_EFFECTS_H

#include "ir/program.h"

/* Locals that the block itself declares are left out. */
Effects block_effects(Program *program, Block block);
Effects statement_effects(Program *program, Statement *statement);
Effects expression_effects(Program *program, Expression *expression);
/* Kept until `forget_effects`. Passes that only remove code need not call that. */
Effects function_effects(Program *program, Function *function);
void forget_effects(Program *program);
/* For each id, the positions of the turns that write it, in order. */
Numbers *writers_among(Program *program, Turns turns);
/* By `start`, tests and exported reactions. */
Set writes_between_ticks(Program *program);

/* Leaves out what touches only the row of `own`, an entity or a row number, here or in the routines that get it. */
Effects effects_beyond(Program *program, Block block, const Local *own);

/* Whether nothing is lost if it is never evaluated: it changes nothing and cannot fault. */
bool is_droppable(Program *program, const Expression *expression);

/* Whether running `writer` can change what `reader` computes. */
bool effects_disturb(Effects writer, Effects reader);
/* Whether the two can run in either order. */
bool effects_commute(Effects first, Effects second);
bool effects_are_pure(Effects effects);
/* Its writes, but for locals. */
Set state_writes(Effects effects);

#endif
