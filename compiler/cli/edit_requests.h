/* Answering the editor. runtime/editor/protocol.h lists what it asks. */
#ifndef CLI_EDIT_REQUESTS_H
#define CLI_EDIT_REQUESTS_H

#include "cli/edit_session.h"

/* The answer lies in `arena`, or in the session until its next request. */
Strings answer_request(EditSession *session, Arena *arena, Strings request);

/* Until the editor closes the socket. */
void serve_requests(EditSession *session, int socket);

#endif
