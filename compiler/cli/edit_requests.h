/* Answering the editor. runtime/editor/protocol.h lists what it asks. */
#ifndef CLI_EDIT_REQUESTS_H
#define CLI_EDIT_REQUESTS_H

#include "cli/watcher.h"
#include "edit/session.h"

/* The answer lies in `arena`, or in the session until its next request. */
Strings answer_request(EditSession *session, Arena *arena, Strings request);

/* False once the editor has closed the socket. */
bool serve_request(EditSession *session, Watcher *watcher, int socket);

#endif
