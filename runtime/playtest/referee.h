/* Plays routes from the start of a fresh game, so that no finding rests on a key. */
#ifndef ASTERISM_PLAYTEST_REFEREE_H
#define ASTERISM_PLAYTEST_REFEREE_H

#include "route.h"
#include "settings.h"
#include "sighting.h"

typedef struct ast_referee {
    const ast_game *game;
    const ast_settings *settings;
    void *state, *frame;
    char message[AST_FAULT_SIZE]; /* of what it last confirmed; empty for a goal */
} ast_referee;

ast_referee ast_referee_open(const ast_game *game, const ast_settings *settings);
void ast_referee_close(ast_referee *referee);

/* Whether the route shows this. If so, it is cut off where it first does. */
bool ast_referee_confirm(ast_referee *referee, const ast_sighting *sighting, ast_route *route);

/* Takes out ticks that a confirmed route can do without, for a bounded effort. */
void ast_referee_shorten(ast_referee *referee, const ast_sighting *sighting, ast_route *route);

#endif
