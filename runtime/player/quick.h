/* The keys that save, load and restart. A game that binds one of them has it to itself. */
#ifndef ASTERISM_PLAYER_QUICK_H
#define ASTERISM_PLAYER_QUICK_H

#include "host/session.h"
#include "notice.h"

typedef enum ast_quick_key { AST_QUICK_NONE, AST_QUICK_SAVE, AST_QUICK_LOAD, AST_QUICK_RESTART } ast_quick_key;

ast_quick_key ast_quick_key_of(const ast_game *game, const SDL_Event *event);

/* Each says in the notice how it went. The second returns whether the game is now another. */
void ast_quick_save(ast_session *session, ast_notice *notice);
bool ast_quick_load(ast_session *session, ast_notice *notice);

#endif
