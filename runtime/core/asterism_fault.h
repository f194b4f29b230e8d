/* Recording a fault. A site is the routine and the expression, as in "rule heal: p.hp += 1". */
#ifndef ASTERISM_FAULT_H
#define ASTERISM_FAULT_H

#include "asterism_text.h"

#define AST_OVERFLOWS "the result does not fit an int; keep it within 2147483647 of zero, or use a float"
#define AST_DIVIDES_BY_ZERO "division by zero; test the divisor first"
#define AST_NOT_AN_INT "the float is too large for an int, or is not a number; clamp it first"
#define AST_OUT_OF_RANGE "the index is out of range; it must be at least 0 and less than the length"
#define AST_GONE "the entity was despawned; read what you need first, or keep it in an optional and use `if let`"
#define AST_TOO_LONG "the text is too long; raise `capacity text`"
#define AST_ENDLESS "the loop passed ten million turns; check that its condition can become false"
#define AST_BAD_VALUE "the host gave a value that its type cannot hold, or an entity that is gone or of another kind"
#define AST_MOST_TURNS 10000000

/* What `ast_fault_place` adds always has room. */
#define AST_FAULT_PLACE_SIZE 160

/* A writer of the message, or one that keeps nothing if there already is a fault. */
AST_COLD ast_writer ast_fault_begin(ast_fault *fault, const char *site)
{
    ast_writer writer = fault->size == 0 ? ast_write_to(fault->message, AST_FAULT_SIZE - AST_FAULT_PLACE_SIZE)
                                         : ast_write_to(fault->message + fault->size, 0);
    ast_write_chars(&writer, site);
    ast_write_chars(&writer, ": ");
    return writer;
}

AST_COLD void ast_fault_end(ast_fault *fault, const ast_writer *writer)
{
    fault->size += writer->size;
}

AST_COLD void ast_fail(ast_fault *fault, const char *site, const char *problem)
{
    ast_writer writer = ast_fault_begin(fault, site);
    ast_write_chars(&writer, problem);
    ast_fault_end(fault, &writer);
}

AST_COLD void ast_fail_index(ast_fault *fault, int32_t index, int32_t length, const char *site)
{
    ast_writer writer = ast_fault_begin(fault, site);
    ast_write_chars(&writer, "the index is out of range: it is ");
    ast_write_int(&writer, index);
    ast_write_chars(&writer, ", and must be at least 0 and less than the length, ");
    ast_write_int(&writer, length);
    ast_fault_end(fault, &writer);
}

/* Adds the tick and, unless NULL, the routine that was running. Returns false, for the step to pass on. */
AST_COLD bool ast_fault_place(ast_fault *fault, int64_t tick, const char *routine)
{
    if (fault->has_place)
        return false;
    fault->has_place = 1;
    ast_writer writer = ast_write_to(fault->message + fault->size, AST_FAULT_SIZE - 1 - fault->size);
    ast_write_chars(&writer, " (tick ");
    ast_write_int(&writer, tick);
    if (routine) {
        ast_write_chars(&writer, ", in ");
        ast_write_chars(&writer, routine);
    }
    ast_write_chars(&writer, ")");
    ast_fault_end(fault, &writer);
    return false;
}

/* Whether there is a fault, to which it then adds its place. */
AST_INLINE bool ast_blame(ast_fault *fault, int64_t tick, const char *routine)
{
    return AST_RARELY(fault->size != 0) && !ast_fault_place(fault, tick, routine);
}

AST_INLINE void ast_copy_fault(ast_fault *to, const ast_fault *from)
{
    to->size = to->has_place = 0;
    if (AST_RARELY(from->size != 0))
        *to = *from;
}

/* For a text that the host made. */
static inline bool ast_text_is_whole(const char *bytes, int32_t size, int32_t length, int32_t capacity)
{
    return size >= 0 && size <= capacity && bytes[size] == '\0' && ast_view_of(bytes).size == size &&
           ast_view_of(bytes).length == length;
}

/* Each test is one that a flag such as -freciprocal-math, -fno-signed-zeros or -fno-honor-nans lets clang fold. */
AST_OUTLINE bool ast_takes_liberties(void)
{
    volatile float five = 5.0F;
    volatile float negative_zero = ast_bits_float(0x80000000U);
    volatile float not_a_number = ast_bits_float(0x7FC00000U);
    volatile float infinity = ast_bits_float(0x7F800000U);
    const float unordered = not_a_number;
    return ast_float_bits(five / 3.0F) != 0x3FD55555U || ast_float_bits(negative_zero + 0.0F) != 0 ||
           unordered == unordered || infinity != ast_bits_float(0x7F800000U); /* NOLINT(misc-redundant-expression) */
}

/* No macro tells of clang's -ffp-contract=fast or of flushed denormals, so they are caught by trying. */
AST_OUTLINE void ast_check_floats(ast_fault *fault)
{
    volatile float near_one = 1.0F + 1.0F / 4096.0F;
    volatile float square = -(1.0F + 1.0F / 2048.0F);
    volatile float least = 1.17549435e-38F;
    volatile float half = least * 0.5F;
    volatile float large = 16777216.0F;
    volatile float tenth = 0.1F;
    float one = near_one;
    float big = large;
    if (ast_float_bits(one * one + square) != 0)
        ast_fail(fault, "init", "multiplies and adds are fused; compile the game without -ffp-contract=fast");
    if (ast_float_bits(half + half) != ast_float_bits(least))
        ast_fail(fault, "init", "denormal floats are flushed to zero; link the program without -ffast-math");
    if (ast_float_bits((tenth + big) - big) != 0 || ast_takes_liberties())
        ast_fail(fault, "init", "floats do not follow IEEE 754; compile the game without unsafe math");
}

#endif
