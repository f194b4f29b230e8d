/* The words of a command, as in CC and CFLAGS. */
#ifndef DRIVER_WORDS_H
#define DRIVER_WORDS_H

#include "base/buffer.h"

/* Appends the words of `text`. Quotes and backslashes mean what they do to a shell, and nothing is expanded.
 * Returns false if a quote is not closed. */
bool words_split(Arena *arena, const char *text, Strings *words);
/* As `words_split`, for a variable of the environment, or for `fallback` if that holds no word. It complains. */
bool words_from_environment(Arena *arena, const char *variable, const char *fallback, Strings *words);
void words_append(Arena *arena, Strings *words, Strings more);

/* A list that lives as long as the enclosing block, and is only read. */
#define WORDS(...)                                                                                                     \
    ((Strings){.items = (const char *[]){__VA_ARGS__}, .count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)})

#endif
