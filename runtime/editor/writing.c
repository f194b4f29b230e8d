#include "writing.h"

#include "host/allocate.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    char **texts;
    size_t count, capacity;
} phrases;

void ast_add_bytes(ast_writing *writing, const char *bytes, size_t size)
{
    writing->chars = ast_grow(writing->chars, &writing->capacity, writing->size + size + 1, 1);
    memcpy(writing->chars + writing->size, bytes, size);
    writing->size += size;
    writing->chars[writing->size] = '\0';
}

void ast_add(ast_writing *writing, const char *text)
{
    ast_add_bytes(writing, text, strlen(text));
}

char *ast_duplicate(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(ast_allocate(size, 1), text, size);
}

const char *ast_adopt_phrase(char *text)
{
    phrases.texts = ast_grow((void *)phrases.texts, &phrases.capacity, phrases.count + 1, sizeof text);
    phrases.texts[phrases.count++] = text;
    return text;
}

const char *ast_phrase(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = ast_allocate(size, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return ast_adopt_phrase(text);
}

void ast_forget_phrases(void)
{
    while (phrases.count > 0)
        free(phrases.texts[--phrases.count]);
}
