/* Changing bytes seldom gets past the parser. These changes keep words and lines whole, so they reach the later passes.
 */
#include "base/arena.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer's names. The first is absent when findings are replayed. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room) __attribute__((weak));
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *output, size_t room, unsigned seed);
/* NOLINTEND(readability-identifier-naming) */

enum { LONGEST_PIECE = 400 };

typedef struct Piece {
    const uint8_t *start;
    size_t size;
} Piece;

static const char *const VALUES[] = {
    "0",
    "1",
    "-1",
    "2147483647",
    "(-2147483647 - 1)",
    "0.5",
    "1e38",
    "(0.0 / 0)",
    "100000",
    "true",
    "none",
    "self",
    "_",
    "\"\"",
    "\"{1}\"",
    "(1, 2)",
    "(1, 2, 3.5)",
    "#fff",
    "[]",
    "[1, 2]",
    "[[1], [2]]",
    "0..0",
    "0..3",
    ".none",
    "ticks()",
    "random(0, 2)",
    "rewind()",
    "int",
    "float",
    "bool",
    "text",
    "vec2",
    "ivec2",
    "vec3",
    "color",
    "image",
    "type",
    "int[2]",
    "text[0]",
    "min",
    "len",
    "floor",
    "count",
    "any",
    "sum",
    "div",
    "abs",
    "rule",
    "show",
    "fn",
    "reaction",
    "event",
    "channel",
    "ident",
    "synthesis",
    "struct",
    "enum",
    "const",
    "var",
    "let",
    "for first",
    "export event",
    "export reaction",
    "keep var",
    "private fn",
    "logic",
    "engine",
    "break",
    "continue",
    "return",
};

static size_t below(uint64_t *random, size_t limit)
{
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*random >> 33U) % limit;
}

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_' || byte >= 0x80;
}

static bool is_in_line(uint8_t byte)
{
    return byte != '\n';
}

static bool is_in_operand(uint8_t byte)
{
    return is_in_word(byte) || byte == '.';
}

static Piece pick(Piece text, bool (*belongs)(uint8_t), uint64_t *random)
{
    size_t start = below(random, text.size);
    while (start < text.size && !belongs(text.start[start]))
        start++;
    size_t end = start;
    while (start > 0 && belongs(text.start[start - 1]))
        start--;
    while (end < text.size && belongs(text.start[end]))
        end++;
    return (Piece){text.start + start, end - start};
}

/* A line, with the rest of any block that it opens and its line end. */
static Piece pick_lines(Piece text, uint64_t *random)
{
    Piece lines = pick(text, is_in_line, random);
    size_t left = (size_t)(text.start + text.size - lines.start);
    int depth = 0;
    for (lines.size = 0; lines.size < left;) {
        uint8_t byte = lines.start[lines.size++];
        depth += (byte == '{') - (byte == '}');
        if (byte == '\n' && depth <= 0)
            break;
    }
    return lines;
}

static size_t replace(uint8_t *bytes, size_t size, size_t room, Piece old, Piece new)
{
    uint8_t copy[LONGEST_PIECE];
    if (new.size > sizeof copy || size - old.size + new.size > room)
        return size;
    size_t at = (size_t)(old.start - bytes);
    memcpy(copy, new.start, new.size);
    memmove(bytes + at + new.size, bytes + at + old.size, size - at - old.size);
    memcpy(bytes + at, copy, new.size);
    return size - old.size + new.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    uint64_t random = seed;
    size_t choice = below(&random, 10);
    if (size == 0 || choice < 2)
        return LLVMFuzzerMutate(bytes, size, room);
    Piece text = {bytes, size};
    if (choice < 5) {
        Piece old = pick_lines(text, &random), new = pick_lines(text, &random);
        *(choice == 2 ? &old.size : &new.size) = 0;
        return replace(bytes, size, room, old, new);
    }
    bool (*belongs)(uint8_t) = below(&random, 2) == 0 ? is_in_word : is_in_operand;
    Piece old = pick(text, belongs, &random);
    const char *value = VALUES[below(&random, COUNT_OF(VALUES))];
    return replace(bytes, size, room, old,
                   choice < 8 ? pick(text, belongs, &random) : (Piece){(const uint8_t *)value, strlen(value)});
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *output, size_t room, unsigned seed)
{
    if (size == 0 || other_size == 0 || size > room)
        return 0;
    uint64_t random = seed;
    memcpy(output, bytes, size);
    Piece place = {pick_lines((Piece){output, size}, &random).start, 0};
    return replace(output, size, room, place, pick_lines((Piece){other, other_size}, &random));
}
