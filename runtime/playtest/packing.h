/* Strips of a state as few bytes, and back. Equal values give equal bytes. Each function returns where it stopped. */
#ifndef ASTERISM_PLAYTEST_PACKING_H
#define ASTERISM_PLAYTEST_PACKING_H

#include "layout.h"

/* Seven bits to a byte. One is added first, so that -1, which is also `none`, is short. */
static inline uint8_t *ast_pack_number(uint8_t *out, int32_t value)
{
    uint32_t bits = (uint32_t)value + 1;
    for (; bits >= 0x80; bits >>= 7)
        *out++ = (uint8_t)(bits | 0x80);
    *out++ = (uint8_t)bits;
    return out;
}

static inline const uint8_t *ast_unpack_number(const uint8_t *in, int32_t *value)
{
    uint32_t bits = *in & 0x7FU;
    for (unsigned shift = 7; *in++ >= 0x80; shift += 7)
        bits |= (*in & 0x7FU) << shift;
    *value = (int32_t)(bits - 1);
    return in;
}

uint8_t *ast_pack_rows(uint8_t *out, const ast_strips *strips, const void *state, int32_t first, int32_t end);
const uint8_t *ast_unpack_rows(const uint8_t *in, const ast_strips *strips, void *state, int32_t count);

#endif
