/* Playing in a window, in real time. */
#ifndef ASTERISM_PLAYER_PLAY_H
#define ASTERISM_PLAYER_PLAY_H

#include "host/session.h"
#include "notice.h"

/* Where new builds of the game come from. */
typedef struct ast_supplier {
    /* Called before each frame. True if it has moved the session to a new build; the old one lasts until its next call.
     */
    bool (*supply)(void *context, ast_session *session, ast_notice *notice);
    void *context;
} ast_supplier;

/* Plays until the window is closed or --ticks have passed. The display is open. With a `supplier`, a fault only pauses
 * the game. */
void ast_play(ast_session *session, const ast_supplier *supplier);

#endif
