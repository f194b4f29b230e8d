#include "base/buffer.h"

#include "asterism_text.h"

#include <stdio.h>
#include <string.h>

static void reserve(Buffer *buffer, size_t extra)
{
    size_t needed = buffer->size + extra + 1;
    if (buffer->bytes != NULL && needed <= buffer->capacity)
        return;
    buffer->capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
    char *larger = arena_allocate(buffer->arena, buffer->capacity);
    if (buffer->bytes != NULL)
        memcpy(larger, buffer->bytes, buffer->size);
    buffer->bytes = larger;
}

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t size)
{
    reserve(buffer, size);
    if (size > 0)
        memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
}

void buffer_add(Buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

static bool has_only_strings(const char *format)
{
    for (format = strchr(format, '%'); format != NULL; format = strchr(format + 2, '%'))
        if (format[1] != 's')
            return false;
    return true;
}

/* Nearly all of the generated C is made by such formats, and vsnprintf would take a tenth of a compilation. */
static void add_strings(Buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = strlen(format);
    for (const char *mark = strchr(format, '%'); mark != NULL; mark = strchr(mark + 2, '%'))
        size += strlen(va_arg(again, const char *));
    va_end(again);
    reserve(buffer, size);
    char *end = buffer->bytes + buffer->size;
    for (; *format != '\0'; format++) {
        if (*format != '%') {
            *end++ = *format;
            continue;
        }
        end = stpcpy(end, va_arg(arguments, const char *));
        format++;
    }
    *end = '\0';
    buffer->size = (size_t)(end - buffer->bytes);
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments)
{
    if (has_only_strings(format)) {
        add_strings(buffer, format, arguments);
        return;
    }
    char small[256];
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(small, sizeof small, format, arguments);
    if (size < sizeof small) {
        buffer_add_bytes(buffer, small, size);
    } else {
        reserve(buffer, size);
        (void)vsnprintf(buffer->bytes + buffer->size, size + 1, format, again);
        buffer->size += size;
    }
    va_end(again);
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes != NULL ? buffer->bytes : "";
}

const char *string_format(Arena *arena, const char *format, ...)
{
    Buffer buffer = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&buffer, format, arguments);
    va_end(arguments);
    return buffer_text(&buffer);
}

const char *string_join(Arena *arena, Strings parts, const char *separator)
{
    Buffer buffer = {.arena = arena};
    EACH (const char *, part, parts) {
        if (part_index > 0)
            buffer_add(&buffer, separator);
        buffer_add(&buffer, part);
    }
    return buffer_text(&buffer);
}

bool string_equal(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

bool string_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool string_ends_with(const char *text, const char *end)
{
    size_t size = strlen(text), end_size = strlen(end);
    return size >= end_size && string_equal(text + size - end_size, end);
}

size_t string_size_within(const char *text, size_t most)
{
    size_t size = strnlen(text, most);
    while (size > 0 && ast_continues_character(text[size]))
        size--;
    return size;
}

bool strings_contain(Strings strings, const char *text)
{
    EACH (const char *, candidate, strings)
        if (string_equal(candidate, text))
            return true;
    return false;
}

bool is_among_words(const char *word, const char *words)
{
    for (size_t size = 0; *words != '\0'; words += size + (words[size] == ' ')) {
        size = strcspn(words, " ");
        if (strncmp(word, words, size) == 0 && word[size] == '\0')
            return true;
    }
    return false;
}
