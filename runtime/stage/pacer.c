#include "pacer.h"

enum { TICKS_A_SECOND = 60, TICK = 1000000000 };

uint64_t ast_pacer_take(ast_pacer *pacer, uint64_t now)
{
    pacer->owed += (now - pacer->then) * TICKS_A_SECOND;
    pacer->then = now;
    uint64_t due = pacer->owed / TICK;
    pacer->owed %= TICK;
    return due < AST_MOST_TICKS_A_FRAME ? due : AST_MOST_TICKS_A_FRAME;
}

uint64_t ast_pacer_take_for_frame(ast_pacer *pacer, uint64_t now)
{
    uint64_t usual = ((now - pacer->then) * TICKS_A_SECOND + TICK / 2) / TICK;
    uint64_t due = ast_pacer_take(pacer, now);
    /* An extra tick that has only just fallen due waits. */
    if (usual == 0 || due <= usual || pacer->owed >= TICK / 4)
        return due;
    pacer->owed += TICK;
    return due - 1;
}

uint64_t ast_pacer_wait(const ast_pacer *pacer)
{
    return (TICK - pacer->owed + TICKS_A_SECOND - 1) / TICKS_A_SECOND;
}
