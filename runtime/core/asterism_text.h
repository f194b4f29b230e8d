/* Reading and writing UTF-8 text in buffers of a fixed size. */
#ifndef ASTERISM_TEXT_H
#define ASTERISM_TEXT_H

#include "asterism_decimal.h"
#include "asterism_support.h"

/* Text that lives elsewhere. It need not end in a NUL. */
typedef struct ast_view {
    const char *bytes;
    int32_t size;   /* in bytes */
    int32_t length; /* in code points */
} ast_view;

/* A walk over the characters of a multi-line text. `x`, `y` and `character` hold after each `ast_text_cells_next`. */
typedef struct ast_text_cells {
    ast_view text;
    int32_t offset, x, y;
    ast_view character;
} ast_text_cells;

/* Appends to a buffer, and always leaves a NUL after the text. */
typedef struct ast_writer {
    char *bytes;
    int32_t size, length, capacity;
    bool overflowed; /* the text stops at the last whole code point that fitted, and later writes do nothing */
} ast_writer;

AST_INLINE ast_view ast_make_view(const char *bytes, int32_t size, int32_t length)
{
    ast_view view = {bytes, size, length};
    return view;
}

AST_INLINE bool ast_continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

static inline ast_view ast_view_of(const char *chars)
{
    ast_view view = {chars, 0, 0};
    for (; chars[view.size] != '\0'; view.size++) {
        if (view.size == 0 || !ast_continues_character(chars[view.size]))
            view.length++;
    }
    return view;
}

static inline bool ast_view_equal(ast_view left, ast_view right)
{
    if (left.size != right.size)
        return false;
    for (int32_t i = 0; i < left.size; i++) {
        if (left.bytes[i] != right.bytes[i])
            return false;
    }
    return true;
}

/* The code point that starts at byte `offset`, which is inside the text. */
static inline ast_view ast_view_character(ast_view text, int32_t offset)
{
    int32_t end = offset + 1;
    while (end < text.size && ast_continues_character(text.bytes[end]))
        end++;
    return ast_make_view(text.bytes + offset, end - offset, 1);
}

/* The number of the first code point, or 0 for the empty text. A host's bytes that are not UTF-8 give some number. */
static inline int32_t ast_view_code_point(ast_view text)
{
    if (text.size == 0)
        return 0;
    int32_t size = ast_view_character(text, 0).size;
    uint32_t code = (unsigned char)text.bytes[0];
    if (size > 1 && size <= 4) {
        code &= 0x7FU >> size;
        for (int32_t i = 1; i < size; i++)
            code = code << 6 | ((unsigned char)text.bytes[i] & 0x3FU);
    }
    return (int32_t)code;
}

/* One code point, or the empty text if `index` is out of range. */
static inline ast_view ast_view_at(ast_view text, int32_t index)
{
    if (index < 0 || index >= text.length)
        return ast_make_view("", 0, 0);
    if (text.size == text.length)
        return ast_make_view(text.bytes + index, 1, 1);
    int32_t offset = 0;
    for (; index > 0 && offset < text.size; index--)
        offset += ast_view_character(text, offset).size;
    return offset < text.size ? ast_view_character(text, offset) : ast_make_view("", 0, 0);
}

static inline ast_text_cells ast_text_cells_begin(ast_view text)
{
    ast_text_cells cells;
    cells.text = text;
    cells.offset = 0;
    cells.x = -1;
    cells.y = 0;
    cells.character = ast_make_view("", 0, 0);
    return cells;
}

/* Moves to the next cell, if there is one. Spaces are cells, and line breaks (LF or CRLF) are not. */
static inline bool ast_text_cells_next(ast_text_cells *cells)
{
    for (; cells->offset < cells->text.size; cells->offset++) {
        const char *next = cells->text.bytes + cells->offset;
        if (next[0] == '\n') {
            cells->x = -1;
            cells->y++;
        } else if (next[0] != '\r' || cells->offset + 1 == cells->text.size || next[1] != '\n') {
            cells->character = ast_view_character(cells->text, cells->offset);
            cells->offset += cells->character.size;
            cells->x++;
            return true;
        }
    }
    return false;
}

/* `bytes` has room for `capacity + 1`. */
static inline ast_writer ast_write_to(char *bytes, int32_t capacity)
{
    ast_writer writer = {bytes, 0, 0, capacity, false};
    bytes[0] = '\0';
    return writer;
}

/* The longest run of whole code points at the start of `text` that fits in `room` bytes. The whole text does not. */
static inline ast_view ast_view_cut(ast_view text, int32_t room)
{
    ast_view start = {text.bytes, 0, 0};
    for (;; start.length++) {
        int32_t size = ast_view_character(text, start.size).size;
        if (size > room - start.size)
            return start;
        start.size += size;
    }
}

AST_OUTLINE void ast_write_view(ast_writer *writer, ast_view text)
{
    if (writer->overflowed || text.size == 0)
        return;
    if (AST_RARELY(text.size > writer->capacity - writer->size)) {
        text = ast_view_cut(text, writer->capacity - writer->size);
        writer->overflowed = true;
    }
    ast_memmove(writer->bytes + writer->size, text.bytes, (size_t)text.size);
    writer->size += text.size;
    writer->length += text.length;
    writer->bytes[writer->size] = '\0';
}

AST_OUTLINE void ast_write_chars(ast_writer *writer, const char *chars)
{
    ast_write_view(writer, ast_view_of(chars));
}

AST_INLINE void ast_write_ascii(ast_writer *writer, const char *bytes, int32_t size)
{
    ast_write_view(writer, ast_make_view(bytes, size, size));
}

AST_OUTLINE void ast_write_int(ast_writer *writer, int64_t value)
{
    char digits[20];
    int32_t start = 20;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0);
    if (value < 0)
        digits[--start] = '-';
    ast_write_ascii(writer, digits + start, 20 - start);
}

static inline void ast_write_bool(ast_writer *writer, bool value)
{
    ast_write_chars(writer, value ? "true" : "false");
}

/* #rrggbb, or #rrggbbaa if it is not opaque. */
AST_OUTLINE void ast_write_color(ast_writer *writer, ast_color color)
{
    char digits[9] = {'#'};
    for (int32_t i = 1; i < 9; i++)
        digits[i] = "0123456789abcdef"[color >> (32 - 4 * i) & 0xFU];
    ast_write_ascii(writer, digits, (color & 0xFFU) == 0xFFU ? 7 : 9);
}

/* Writes the digits with a decimal point after `point` of them, and whatever zeros that takes. */
static inline void ast_write_digits(ast_writer *writer, const ast_decimal *decimal, int32_t point)
{
    const char *zeros = "00000000000000000000";
    if (point <= 0) {
        ast_write_ascii(writer, "0.00000", 2 - point);
        ast_write_ascii(writer, decimal->digits, decimal->count);
    } else if (point < decimal->count) {
        ast_write_ascii(writer, decimal->digits, point);
        ast_write_ascii(writer, ".", 1);
        ast_write_ascii(writer, decimal->digits + point, decimal->count - point);
    } else {
        ast_write_ascii(writer, decimal->digits, decimal->count);
        ast_write_ascii(writer, zeros, point - decimal->count);
    }
}

/* The shortest decimal that reads back as `value`. Below 1e-6 and from 1e21 up it has an exponent, as in 1.5e-7. */
AST_OUTLINE void ast_write_float(ast_writer *writer, float value)
{
    const uint32_t infinity = 0x7F800000U;
    uint32_t magnitude = ast_float_bits(value) & 0x7FFFFFFFU;
    if (magnitude == 0 || magnitude > infinity) {
        ast_write_chars(writer, magnitude == 0 ? "0" : "nan");
        return;
    }
    if (magnitude != ast_float_bits(value))
        ast_write_chars(writer, "-");
    if (magnitude == infinity) {
        ast_write_chars(writer, "inf");
        return;
    }
    ast_decimal decimal = ast_shortest_decimal(value);
    bool is_plain = decimal.point > -6 && decimal.point <= 21;
    ast_write_digits(writer, &decimal, is_plain ? decimal.point : 1);
    if (!is_plain) {
        ast_write_chars(writer, "e");
        ast_write_int(writer, decimal.point - 1);
    }
}

#endif
