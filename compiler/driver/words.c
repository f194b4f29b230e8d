#include "driver/words.h"

#include "driver/status.h"

#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n";

static bool escapes_next(const char *at, char quote)
{
    return at[0] == '\\' && at[1] != '\0' && quote != '\'' && (quote == '\0' || strchr("\"\\$`", at[1]) != NULL);
}

/* Returns the end of the word, or NULL if the text ends inside quotes. */
static const char *read_word(const char *at, Buffer *word)
{
    char quote = '\0';
    for (; *at != '\0' && (quote != '\0' || strchr(BLANKS, *at) == NULL); at++) {
        if (escapes_next(at, quote))
            buffer_add_bytes(word, ++at, 1);
        else if (*at == quote)
            quote = '\0';
        else if (quote == '\0' && (*at == '"' || *at == '\''))
            quote = *at;
        else
            buffer_add_bytes(word, at, 1);
    }
    return quote == '\0' ? at : NULL;
}

bool words_split(Arena *arena, const char *text, Strings *words)
{
    for (text += strspn(text, BLANKS); *text != '\0'; text += strspn(text, BLANKS)) {
        Buffer word = {.arena = arena};
        text = read_word(text, &word);
        if (text == NULL)
            return false;
        PUSH(arena, *words, buffer_text(&word));
    }
    return true;
}

bool words_from_environment(Arena *arena, const char *variable, const char *fallback, Strings *words)
{
    const char *text = getenv(variable);
    if (text == NULL || text[strspn(text, BLANKS)] == '\0')
        text = fallback;
    return words_split(arena, text, words) || complain("%s has a quote that is not closed: %s", variable, text);
}

void words_append(Arena *arena, Strings *words, Strings more)
{
    EACH (const char *, word, more)
        PUSH(arena, *words, word);
}
