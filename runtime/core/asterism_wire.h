/* The bytes of saves and replays: numbers and texts in one byte order, and the envelope that both files have. */
#ifndef ASTERISM_WIRE_H
#define ASTERISM_WIRE_H

#include "asterism_report.h"

/* Memory that the host lends. Give it `grow = realloc` and free `bytes` at the end, or give it `bytes` and `capacity`.
 * If it proves too small, `size` says how much was wanted. */
typedef struct ast_buffer {
    void *(*grow)(void *bytes, size_t capacity);
    unsigned char *bytes;
    size_t size, capacity;
} ast_buffer;

AST_HELPER bool ast_buffer_reserve(ast_buffer *buffer, size_t capacity)
{
    if (capacity <= buffer->capacity)
        return true;
    void *bytes = buffer->grow ? buffer->grow(buffer->bytes, capacity) : NULL;
    if (bytes) {
        buffer->bytes = (unsigned char *)bytes;
        buffer->capacity = capacity;
    }
    return bytes != NULL;
}

/* Writing. Once a byte has been lost, the rest are only counted. */

static inline bool ast_buffer_is_whole(const ast_buffer *buffer)
{
    return buffer->size <= buffer->capacity;
}

static inline void ast_put_bytes(ast_buffer *out, const void *bytes, size_t size)
{
    size_t end = out->size + size;
    if (end > out->capacity && ast_buffer_is_whole(out))
        (void)ast_buffer_reserve(out, end + end / 2 + 4096);
    if (end <= out->capacity && out->bytes && size > 0)
        ast_memcpy(out->bytes + out->size, bytes, size);
    out->size = end;
}

static inline void ast_put_byte(ast_buffer *out, uint32_t value)
{
    unsigned char byte = (unsigned char)value;
    ast_put_bytes(out, &byte, 1);
}

static inline void ast_put_32(ast_buffer *out, uint32_t value)
{
    const unsigned char bytes[4] = {(unsigned char)value, (unsigned char)(value >> 8), (unsigned char)(value >> 16),
                                    (unsigned char)(value >> 24)};
    ast_put_bytes(out, bytes, sizeof bytes);
}

static inline void ast_put_64(ast_buffer *out, uint64_t value)
{
    ast_put_32(out, (uint32_t)value);
    ast_put_32(out, (uint32_t)(value >> 32));
}

/* Seven bits to a byte, lowest first. */
static inline void ast_put_number(ast_buffer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        ast_put_byte(out, (uint32_t)value | 0x80U);
    ast_put_byte(out, (uint32_t)value);
}

static inline void ast_put_count(ast_buffer *out, int32_t count)
{
    ast_put_number(out, (uint32_t)count);
}

/* 0, -1, 1, -2 and so on, so that small negative numbers are short too. */
static inline void ast_put_int(ast_buffer *out, uint32_t bits)
{
    ast_put_number(out, bits << 1 ^ (0U - (bits >> 31)));
}

/* Machines differ in a NaN's bits, which no game can see. */
static inline void ast_put_float(ast_buffer *out, uint32_t bits)
{
    ast_put_32(out, (bits & 0x7FFFFFFFU) > 0x7F800000U ? 0x7FC00000U : bits);
}

/* Of the character that `bytes` begins with, or 0 if it is not UTF-8. A NUL stops it from reading on. */
AST_HELPER size_t ast_character_size(const unsigned char *bytes)
{
    uint32_t first = bytes[0];
    if (first < 0x80)
        return 1;
    if (first < 0xC2 || first > 0xF4)
        return 0;
    size_t size = (size_t)2 + (first >= 0xE0) + (first >= 0xF0);
    uint32_t point = first & (0x7FU >> size);
    for (size_t at = 1; at < size; at++) {
        if (!ast_continues_character((char)bytes[at]))
            return 0;
        point = point << 6 | (bytes[at] & 0x3FU);
    }
    bool is_overlong = (size == 3 && point < 0x800) || (size == 4 && point < 0x10000);
    return is_overlong || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF) ? 0 : size;
}

/* A host can give a game bytes that are not UTF-8. They become `?`, so that the file can still be read. */
AST_HELPER void ast_put_text(ast_buffer *out, const char *chars)
{
    for (const unsigned char *next = (const unsigned char *)chars; *next != '\0';) {
        size_t size = ast_character_size(next);
        if (size > 0)
            ast_put_bytes(out, next, size);
        else
            ast_put_byte(out, '?');
        next += size > 0 ? size : 1;
    }
    ast_put_byte(out, 0);
}

/* Reading. After anything that cannot be so, a cursor is broken, and gives zeros and empty texts. */

typedef struct ast_cursor {
    const unsigned char *next, *end;
    bool is_broken;
} ast_cursor;

static inline bool ast_insist(ast_cursor *in, bool holds)
{
    if (AST_RARELY(!holds)) {
        in->is_broken = true;
        in->next = in->end;
    }
    return holds;
}

static inline size_t ast_bytes_left(const ast_cursor *in)
{
    return (size_t)(in->end - in->next);
}

static inline uint32_t ast_get_byte(ast_cursor *in)
{
    return ast_insist(in, in->next < in->end) ? *in->next++ : 0U;
}

static inline uint32_t ast_32_at(const unsigned char *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint32_t ast_get_32(ast_cursor *in)
{
    if (!ast_insist(in, ast_bytes_left(in) >= 4))
        return 0;
    in->next += 4;
    return ast_32_at(in->next - 4);
}

static inline uint64_t ast_get_64(ast_cursor *in)
{
    uint64_t low = ast_get_32(in);
    return low | (uint64_t)ast_get_32(in) << 32;
}

static inline uint64_t ast_get_number(ast_cursor *in, uint64_t most)
{
    uint64_t value = 0;
    uint32_t byte = 0x80;
    for (int shift = 0; byte >= 0x80 && shift < 63; shift += 7) {
        byte = ast_get_byte(in);
        value |= (uint64_t)(byte & 0x7FU) << shift;
    }
    return ast_insist(in, byte < 0x80 && value <= most) ? value : 0;
}

/* From 0 to `most`. */
static inline int32_t ast_get_up_to(ast_cursor *in, int32_t most)
{
    return ast_insist(in, most >= 0) ? (int32_t)ast_get_number(in, (uint32_t)most) : 0;
}

/* Of things that take a byte or more each, so that a small file cannot ask for much time or memory. */
static inline int32_t ast_get_count(ast_cursor *in)
{
    const size_t most = 1 << 30;
    return ast_get_up_to(in, (int32_t)(ast_bytes_left(in) < most ? ast_bytes_left(in) : most));
}

static inline uint32_t ast_get_int(ast_cursor *in)
{
    uint32_t folded = (uint32_t)ast_get_number(in, UINT32_MAX);
    return folded >> 1 ^ (0U - (folded & 1U));
}

/* It stays where it is in the file. */
AST_HELPER const char *ast_get_text(ast_cursor *in)
{
    const unsigned char *start = in->next;
    while (in->next < in->end && *in->next != '\0')
        in->next++;
    if (!ast_insist(in, in->next < in->end && in->next - start < INT32_MAX))
        return "";
    for (const unsigned char *next = start; next < in->next; next += ast_character_size(next))
        if (!ast_insist(in, ast_character_size(next) > 0))
            return "";
    in->next++;
    return (const char *)start;
}

static inline bool ast_same_chars(const char *left, const char *right)
{
    while (*left != '\0' && *left == *right)
        left++, right++;
    return *left == *right;
}

/* The envelope: a mark, the format, the file's size, the game's name, a body, and a checksum. */

#define AST_SAVE_MARK "\211ASTSAVE"
#define AST_REPLAY_MARK "\211ASTPLAY"
#define AST_FORMAT 1
enum { AST_MARK_SIZE = 8, AST_FILE_SIZE_OFFSET = 12, AST_CHECKSUM_SIZE = 4 };

/* CRC-32, as in zlib and PNG, taken four bytes at a time. The tables are made here, as the core has no globals. */
AST_HELPER uint32_t ast_checksum(const unsigned char *bytes, size_t size)
{
    uint32_t tables[4][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t bits = byte;
        for (int bit = 0; bit < 32; bit++)
            tables[bit / 8][byte] = bits = bits >> 1 ^ (0xEDB88320U & (0U - (bits & 1U)));
    }
    uint32_t sum = 0xFFFFFFFFU;
    for (; size >= 4; size -= 4, bytes += 4) {
        sum ^= ast_32_at(bytes);
        sum = tables[3][sum & 0xFF] ^ tables[2][sum >> 8 & 0xFF] ^ tables[1][sum >> 16 & 0xFF] ^ tables[0][sum >> 24];
    }
    for (; size > 0; size--)
        sum = tables[0][(sum ^ *bytes++) & 0xFF] ^ sum >> 8;
    return ~sum;
}

AST_HELPER void ast_envelope_begin(ast_buffer *out, const char *mark, const char *game)
{
    out->size = 0;
    ast_put_bytes(out, mark, AST_MARK_SIZE);
    ast_put_32(out, AST_FORMAT);
    ast_put_64(out, 0);
    ast_put_text(out, game);
}

AST_HELPER bool ast_envelope_end(ast_buffer *out)
{
    uint64_t size = (uint64_t)out->size + AST_CHECKSUM_SIZE;
    for (int at = 0; at < 8 && ast_buffer_is_whole(out); at++)
        out->bytes[AST_FILE_SIZE_OFFSET + at] = (unsigned char)(size >> (8 * at));
    ast_put_32(out, ast_buffer_is_whole(out) ? ast_checksum(out->bytes, out->size) : 0);
    return ast_buffer_is_whole(out);
}

AST_HELPER bool ast_has_mark(const void *bytes, size_t size, const char *mark)
{
    for (size_t at = 0; at < AST_MARK_SIZE; at++)
        if (at == size || ((const char *)bytes)[at] != mark[at])
            return false;
    return true;
}

static inline bool ast_is_save(const void *bytes, size_t size)
{
    return ast_has_mark(bytes, size, AST_SAVE_MARK);
}

static inline bool ast_is_replay(const void *bytes, size_t size)
{
    return ast_has_mark(bytes, size, AST_REPLAY_MARK);
}

static inline bool ast_refuse(ast_report *report, const char *reason)
{
    ast_report_clear(report);
    ast_report_say(report, "%s", reason);
    return false;
}

#define AST_MALFORMED "it is damaged: its checksum is right, but its contents do not follow the format"
#define AST_NO_MEMORY "there is not enough memory"

AST_HELPER bool ast_refuse_stranger(const void *bytes, size_t size, const char *mark, ast_report *report)
{
    if (size == 0)
        return ast_refuse(report, "it is empty");
    if (ast_is_save(mark, AST_MARK_SIZE))
        return ast_refuse(report, ast_is_replay(bytes, size) ? "it is a replay, not a save"
                                                             : "it is not a save, or its first bytes are damaged");
    return ast_refuse(report, ast_is_save(bytes, size) ? "it is a save, not a replay"
                                                       : "it is not a replay, or its first bytes are damaged");
}

/* Sets `in` to the body, or says why not. */
AST_HELPER bool ast_envelope_open(ast_cursor *in, const void *bytes, size_t size, const char *mark, const char *game,
                                  ast_report *report)
{
    ast_report_clear(report);
    if (!ast_has_mark(bytes, size, mark))
        return ast_refuse_stranger(bytes, size, mark, report);
    const unsigned char *start = (const unsigned char *)bytes;
    in->next = start + AST_MARK_SIZE;
    in->end = start + size;
    in->is_broken = false;
    uint32_t format = ast_get_32(in);
    uint64_t stated_size = ast_get_64(in);
    if (format > AST_FORMAT) {
        ast_report_say(report,
                       "it is in format %d, which is newer than this game's format %d; it needs a later version",
                       (int64_t)format, (int64_t)AST_FORMAT);
        return false;
    }
    if (ast_bytes_left(in) < AST_CHECKSUM_SIZE || size < stated_size)
        return ast_refuse(report, "it is damaged: its end is missing");
    in->end -= AST_CHECKSUM_SIZE;
    if (size > stated_size || ast_32_at(in->end) != ast_checksum(start, size - AST_CHECKSUM_SIZE))
        return ast_refuse(report, "it is damaged: its checksum is wrong");
    const char *owner = ast_get_text(in);
    if (format == 0 || in->is_broken)
        return ast_refuse(report, AST_MALFORMED);
    if (!ast_same_chars(owner, game))
        ast_report_say(report, "it belongs to the game `%s`, and this is `%s`", owner, game);
    return report->count == 0;
}

#endif
