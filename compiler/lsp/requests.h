/* The questions that an editor may ask about an open document. */
#ifndef LSP_REQUESTS_H
#define LSP_REQUESTS_H

#include "lsp/mentions.h"

typedef struct Request {
    View view;
    const Document *document;
    const cJSON *parameters;
    const char *refusal; /* set by an answer that has to fail, and shown to the user */
} Request;

/* Each gives its result, or NULL for none. */
typedef cJSON *Answer(Request *request);

Answer answer_hover;
Answer answer_definition;
Answer answer_completion;
Answer answer_references;
Answer answer_prepare_rename;
Answer answer_rename;
Answer answer_symbols;
Answer answer_formatting;

/* What lies under the position of a request. */
typedef struct Cursor {
    Mentions mentions;
    const Source *source; /* NULL if the document cannot be read */
    uint32_t offset;
    const Mention *mention; /* may be NULL */
} Cursor;

Cursor find_cursor(const Request *request);

#endif
