/* Sixty ticks a second, whatever the display's rate. Times are in nanoseconds. */
#ifndef ASTERISM_STAGE_PACER_H
#define ASTERISM_STAGE_PACER_H

#include <stdint.h>

/* After a stall, the game makes up this many ticks at most, and forgets the rest. */
enum { AST_MOST_TICKS_A_FRAME = 6 };

typedef struct ast_pacer {
    uint64_t then;
    uint64_t owed; /* in billionths of a tick */
} ast_pacer;

/* Takes the ticks that have fallen due. */
uint64_t ast_pacer_take(ast_pacer *pacer, uint64_t now);

/* The same, for a loop that a display drives. Near 60 Hz, the unevenness of its clock does not make the game stutter.
 */
uint64_t ast_pacer_take_for_frame(ast_pacer *pacer, uint64_t now);

/* From the last `ast_pacer_take` until another tick is due. */
uint64_t ast_pacer_wait(const ast_pacer *pacer);

#endif
