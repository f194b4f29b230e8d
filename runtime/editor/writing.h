/* Building texts. */
#ifndef ASTERISM_EDITOR_WRITING_H
#define ASTERISM_EDITOR_WRITING_H

#include <stddef.h>

/* All zeros at first. `chars` is to be freed, and is NUL-terminated once anything has been added. */
typedef struct ast_writing {
    char *chars;
    size_t size, capacity;
} ast_writing;

void ast_add_bytes(ast_writing *writing, const char *bytes, size_t size);
void ast_add(ast_writing *writing, const char *text);

/* To be freed. */
char *ast_duplicate(const char *text);

/* A text that lasts until `ast_forget_phrases`, which is called once a frame. */
const char *ast_phrase(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Makes one of a text that was to be freed. */
const char *ast_adopt_phrase(char *text);
void ast_forget_phrases(void);

#endif
