/* The game's state: started, loaded, saved, recorded and replayed. */
#ifndef ASTERISM_WEB_SESSION_H
#define ASTERISM_WEB_SESSION_H

#include <stdbool.h>

void ast_session_open(void);
void *ast_session_state(void);

/* A replay brings its own input. False if it has ended, or the game has faulted. */
bool ast_session_step(const void *input);

#endif
