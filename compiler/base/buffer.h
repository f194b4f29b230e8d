/* Building strings in an arena. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/vector.h"

#include <stdarg.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Start one with `Buffer buffer = {.arena = arena}`. */
typedef struct Buffer {
    Arena *arena;
    char *bytes;
    size_t size, capacity;
} Buffer;

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t size);
void buffer_add(Buffer *buffer, const char *text);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments);
/* NUL-terminated, and "" while nothing has been added. */
const char *buffer_text(const Buffer *buffer);

const char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
const char *string_join(Arena *arena, Strings parts, const char *separator);
bool string_equal(const char *left, const char *right);
bool string_starts_with(const char *text, const char *start);
bool string_ends_with(const char *text, const char *end);
/* The size of its longest beginning that has at most so many bytes, and cuts no UTF-8 character. */
size_t string_size_within(const char *text, size_t most);
bool strings_contain(Strings strings, const char *text);
/* The words are separated by spaces. */
bool is_among_words(const char *word, const char *words);

#endif
