/* A game's files while the editor is open: every write to them, and how to take it back. */
#ifndef EDIT_SESSION_H
#define EDIT_SESSION_H

#include "edit/change.h"

typedef struct Revision Revision;

/* Start one with its `options`, and the `library` that it must not write to. */
typedef struct EditSession {
    CompileOptions options;
    const char *library;
    Arena arena; /* of the document, and of all that is worked out from it */
    Document document;
    bool is_readable; /* the document has no errors */
    Revision *done, *undone;
} EditSession;

typedef struct Outcome {
    bool is_refused;
    const char *summary; /* or the reason; "" if there was nothing to do */
    const char *caveat;
} Outcome;

/* Reads the files again, which ends the life of the last document. */
void session_read(EditSession *session);
void session_close(EditSession *session);

/* Each of these writes one file and reads all again, or refuses and writes nothing. The outcome lies in `arena`. */
Outcome session_commit(EditSession *session, Arena *arena, Change *change);
Outcome session_undo(EditSession *session, Arena *arena);
Outcome session_redo(EditSession *session, Arena *arena);

#endif
