/* The game's state: how it starts, and how it steps. */
#ifndef ASTERISM_WEB_SESSION_H
#define ASTERISM_WEB_SESSION_H

#include <stdbool.h>

void ast_session_open(void);
void *ast_session_state(void);

/* False if the game has stopped. */
bool ast_session_step(const void *input);

#endif
