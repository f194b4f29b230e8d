/* The editor's view of the game's source, which only asterismc reads and writes. */
#ifndef ASTERISM_EDITOR_SOURCE_H
#define ASTERISM_EDITOR_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct ast_answer {
    bool is_granted;
    const char **words; /* after the first; there are always two, which may be empty */
    size_t count;
    char *bytes;
} ast_answer;

/* What the source says of one field. See `fields` in protocol.h. */
typedef struct ast_note {
    const char *doc, *obstacle, *expression, *constant;
    bool is_private;
} ast_note;

/* The request ends with NULL. */
ast_answer ast_ask(int socket, const char *const *request);
void ast_answer_free(ast_answer *answer);

ast_note ast_note_in(const ast_answer *fields, const char *field);

#endif
