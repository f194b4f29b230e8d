#include "packing.h"

#include <string.h>

static uint8_t *pack_text(uint8_t *out, const uint8_t *text)
{
    ast_text_head head;
    memcpy(&head, text, sizeof head);
    out = ast_pack_number(ast_pack_number(ast_pack_number(out, head.literal), head.size), head.length);
    for (int32_t at = 0; at < head.size; at++)
        *out++ = text[sizeof head + (size_t)at];
    return out;
}

static const uint8_t *unpack_text(const uint8_t *in, uint8_t *text)
{
    ast_text_head head;
    in = ast_unpack_number(ast_unpack_number(ast_unpack_number(in, &head.literal), &head.size), &head.length);
    memcpy(text, &head, sizeof head);
    for (int32_t at = 0; at < head.size; at++)
        text[sizeof head + (size_t)at] = *in++;
    text[sizeof head + (size_t)head.size] = '\0';
    return in;
}

static uint8_t *pack_bools(uint8_t *out, const uint8_t *bools, size_t count)
{
    for (size_t first = 0; first < count; first += 8) {
        unsigned bits = 0;
        for (size_t at = first; at < count && at < first + 8; at++)
            bits |= (unsigned)bools[at] << at % 8;
        *out++ = (uint8_t)bits;
    }
    return out;
}

static const uint8_t *unpack_bools(const uint8_t *in, uint8_t *bools, size_t count)
{
    for (size_t at = 0; at < count; at++)
        bools[at] = (uint8_t)(in[at / 8] >> at % 8 & 1);
    return in + (count + 7) / 8;
}

uint8_t *ast_pack_rows(uint8_t *out, const ast_strips *strips, const void *state, int32_t first, int32_t end)
{
    for (size_t number = 0; number < strips->count; number++) {
        const ast_strip strip = strips->items[number];
        const uint8_t *place = (const uint8_t *)state + strip.offset + (size_t)first * strip.stride;
        for (int32_t row = first; row < end; row++, place += strip.stride) {
            if (strip.kind != AST_STRIP_WORDS) {
                out = strip.kind == AST_STRIP_BOOLS ? pack_bools(out, place, strip.size) : pack_text(out, place);
                continue;
            }
            for (size_t at = 0; at < strip.size; at += sizeof(int32_t))
                out = ast_pack_number(out, ast_int_at(place, at));
        }
    }
    return out;
}

const uint8_t *ast_unpack_rows(const uint8_t *in, const ast_strips *strips, void *state, int32_t count)
{
    for (size_t number = 0; number < strips->count; number++) {
        const ast_strip strip = strips->items[number];
        uint8_t *place = (uint8_t *)state + strip.offset;
        for (int32_t row = 0; row < count; row++, place += strip.stride) {
            if (strip.kind != AST_STRIP_WORDS) {
                in = strip.kind == AST_STRIP_BOOLS ? unpack_bools(in, place, strip.size) : unpack_text(in, place);
                continue;
            }
            for (size_t at = 0; at < strip.size; at += sizeof(int32_t)) {
                int32_t value;
                in = ast_unpack_number(in, &value);
                ast_set_int_at(place, at, value);
            }
        }
    }
    return in;
}
