/* One edit: the pieces of one file that it replaces, and what to tell the author. */
#ifndef EDIT_CHANGE_H
#define EDIT_CHANGE_H

#include "edit/document.h"

typedef struct Splice {
    Span span;
    const char *text;
} Splice;

/* Start one with `Change change = {.document = document}`. */
typedef struct Change {
    const Document *document;
    VECTOR(Splice) splices; /* in any order, and none overlapping */
    const char *summary;
    const char *caveat;  /* what it lost that the author might miss; may be NULL */
    const char *refusal; /* why it cannot be made, or NULL */
} Change;

void change_replace(Change *change, Span span, const char *text);
void change_insert(Change *change, uint32_t offset, const char *text);
/* Keeps the first reason. */
void change_refuse(Change *change, const char *format, ...) PRINTF_LIKE(2);

/* These two need a change with a splice. */
const Source *change_source(const Change *change);
const char *change_result(Change *change);

#endif
