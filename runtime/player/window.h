/* The window. A picture is drawn at its own size, and then scaled to fit between black bars. */
#ifndef ASTERISM_PLAYER_WINDOW_H
#define ASTERISM_PLAYER_WINDOW_H

#include "atlas.h"
#include "notice.h"

typedef struct ast_window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *canvas;   /* the picture at its own size */
    SDL_Texture *enlarged; /* and at a whole multiple of it */
    ast_atlas atlas;
    ast_notice notice;
    ast_ivec2 picture_size;
} ast_window;

/* Starts SDL, if there is a display that someone could see. These all leave a failure's cause in SDL_GetError. */
bool ast_display_open(void);

/* Close the window even if it failed to open. */
bool ast_window_open(ast_window *window, const char *title, ast_ivec2 picture_size);
void ast_window_close(ast_window *window);

bool ast_window_show(ast_window *window, const ast_picture *picture);

/* True if the event was meant for the window, and so not for the game. */
bool ast_window_take_event(ast_window *window, const SDL_Event *event);

/* The pixel of the picture that is nearest to a place in the window. */
ast_vec2 ast_window_to_picture(const ast_window *window, ast_ivec2 place);

#endif
