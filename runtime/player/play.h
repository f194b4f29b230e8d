/* Playing in a window, in real time. */
#ifndef ASTERISM_PLAYER_PLAY_H
#define ASTERISM_PLAYER_PLAY_H

#include "host/run.h"

/* Plays until the window is closed or --ticks have passed. The display is open. False after a fault or another failure,
 * which has been reported. */
bool ast_play(ast_run *run);

#endif
