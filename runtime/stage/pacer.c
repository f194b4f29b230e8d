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

uint64_t ast_pacer_wait(const ast_pacer *pacer)
{
    return (TICK - pacer->owed + TICKS_A_SECOND - 1) / TICKS_A_SECOND;
}
