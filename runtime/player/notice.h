/* A message over the game. It is drawn at the window's own size, since a game's screen may be too small to read on. */
#ifndef ASTERISM_PLAYER_NOTICE_H
#define ASTERISM_PLAYER_NOTICE_H

#include "asterism.h"
#include "asterism_report.h"
#include "platform.h"

typedef enum ast_notice_kind {
    AST_NOTICE_NEWS,    /* goes once there has been time to read it */
    AST_NOTICE_TROUBLE, /* the same, in red */
    AST_NOTICE_ERRORS   /* stays, in red, with its letters in columns so that a caret points truly */
} ast_notice_kind;

/* All zeros at first. */
typedef struct ast_notice {
    ast_notice_kind kind;
    char *text;   /* or NULL */
    uint64_t end; /* by SDL_GetTicks64 */
    SDL_Texture *texture;
    ast_ivec2 room; /* that the texture was made for */
} ast_notice;

/* A text of NULL takes it away, and frees all that it held. */
void ast_notice_set(ast_notice *notice, ast_notice_kind kind, const char *text);
/* The same with a headline, and under it the lines of a report. */
void ast_announce(ast_notice *notice, ast_notice_kind kind, const char *headline, const ast_report *report);
void ast_notice_draw(ast_notice *notice, SDL_Renderer *renderer, ast_ivec2 window_size);

#endif
