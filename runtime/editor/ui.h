/* The editor's widgets, in C. ui.cpp makes them with Dear ImGui, and knows nothing of games.
 *
 * They are drawn afresh in each frame. A `label` is also the widget's identity, and shows only up to a "##". Any other
 * text is shown as it is. Each `_begin` that returns true needs its `_end`. */
#ifndef ASTERISM_EDITOR_UI_H
#define ASTERISM_EDITOR_UI_H

#include "player/platform.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ast_box {
    float left, top, right, bottom;
} ast_box;

/* Colours are 0xRRGGBBAA. */
#define AST_INK 0xE4E7F0FFU
#define AST_FAINT 0x8D93A8FFU
#define AST_SOURCE_INK 0xFFC24DFFU
#define AST_LIVE_INK 0x6CC4FFFFU
#define AST_ERROR_INK 0xFF8585FFU
#define AST_FIRED_INK 0x7BE3A4FFU

/* The system's font for a character, as a path to be freed and the face's place in that file. NULL if none has it. */
char *ast_find_font(uint32_t code_point, bool is_monospaced, int *face);

void ast_ui_open(SDL_Window *window, SDL_Renderer *renderer);
void ast_ui_close(void);
/* After the renderer has lost its textures. */
void ast_ui_reset_textures(void);
/* False if the event must wait for the next frame, since the widgets would miss one before it. */
bool ast_ui_can_take(const SDL_Event *event);
void ast_ui_take(const SDL_Event *event);
/* Returns the whole window. */
ast_box ast_ui_frame_begin(void);
/* While a game plays, an input method must not take its keys. Otherwise text is always listened for, so that none is
 * lost between a click and the frame that sees it. */
void ast_ui_frame_end(bool is_game_playing);

bool ast_ui_is_typing(void);
/* Whether a widget is being held or typed in. */
bool ast_ui_is_busy(void);
/* The same, of the last widget. */
bool ast_ui_is_active(void);

/* Layout */
void ast_ui_pane_begin(const char *label, ast_box box);
/* A scrolling part of a pane. With a width of 0 it takes what is left. */
void ast_ui_part_begin(const char *label, float width, bool scrolls_across);
void ast_ui_pane_end(void);
ast_box ast_ui_room(void);
void ast_ui_same_line(void);
void ast_ui_same_line_at(float left);
/* Stays on the line only if so much more fits there. */
void ast_ui_flow(float width);
void ast_ui_separator(void);
/* Of the next widget. Below 0, it is what to leave over. */
void ast_ui_width(float width);
void ast_ui_id_begin(int32_t id);
void ast_ui_id_end(void);
void ast_ui_enabled_begin(bool is_enabled);
void ast_ui_enabled_end(void);
/* Calls `draw` for only those of `count` equal lines that can be seen, and first scrolls to `reveal` unless it is -1.
 */
void ast_ui_lines(int32_t count, int32_t reveal, void (*draw)(void *context, int32_t line), void *context);

/* Text */
void ast_ui_text(uint32_t color, const char *text);
/* Level with the widgets beside it. */
void ast_ui_caption(uint32_t color, const char *text);
void ast_ui_paragraph(uint32_t color, const char *text);
void ast_ui_code(uint32_t color, const char *text);
/* For the last widget. An empty one is not shown. */
void ast_ui_tooltip(const char *text);

/* These return whether they were used. */
bool ast_ui_button(const char *label, float width);
bool ast_ui_link(uint32_t color, const char *text);
/* Makes a link of the last widget. */
bool ast_ui_is_clicked(void);
bool ast_ui_toggle(const char *label, bool is_on, uint32_t color);
bool ast_ui_checkbox(const char *label, bool *value);
bool ast_ui_item(uint32_t color, const char *text, bool is_selected);
bool ast_ui_slider(const char *label, int64_t *value, int64_t low, int64_t high);
bool ast_ui_ints(int32_t *values, int count);
bool ast_ui_floats(float *values, int count);
bool ast_ui_color(uint32_t *color);
/* The new text once typing ends, good until the next frame; or NULL. */
const char *ast_ui_text_field(const char *text);
/* Changes `text` at each key, and returns true at Enter. */
bool ast_ui_line(const char *label, const char *hint, char *text, size_t size, bool takes_focus);

bool ast_ui_combo_begin(const char *text);
/* Whether the present combo or popup has only just opened. */
bool ast_ui_is_new(void);
void ast_ui_combo_end(void);
/* Whether it is open. */
bool ast_ui_fold(const char *text);
void ast_ui_popup_open(const char *label);
bool ast_ui_popup_begin(const char *label);
void ast_ui_popup_end(bool closes);

/* A table that scrolls under its headings, of at most 64 columns. */
bool ast_ui_table_begin(const char *label, const char *const *headings, int count);
/* Names beside values, with no headings. */
bool ast_ui_form_begin(const char *label);
/* Moves to the next, and returns whether its column can be seen. */
bool ast_ui_cell(void);
void ast_ui_table_end(void);

/* An area that the caller draws and handles. */
typedef struct ast_touch {
    ast_box box;
    float x, y;
    bool is_over, is_pressed, is_held, is_other_pressed;
} ast_touch;

typedef enum ast_mouse_shape { AST_MOUSE_ARROW, AST_MOUSE_MOVE, AST_MOUSE_ACROSS, AST_MOUSE_DOWN } ast_mouse_shape;

ast_touch ast_ui_area(const char *label, float width, float height);
ast_touch ast_ui_area_at(const char *label, ast_box box);
void ast_ui_cursor(ast_mouse_shape cursor);
/* What can be seen of the present pane. */
ast_box ast_ui_visible(void);
void ast_ui_fill(ast_box box, uint32_t color);
void ast_ui_border(ast_box box, uint32_t color);
/* `part` is in fractions of the texture. */
void ast_ui_image(ast_box box, SDL_Texture *texture, ast_box part);
/* In the middle of the box, shrunk to its height if need be. */
void ast_ui_stamp(ast_box box, uint32_t color, const char *text);

#ifdef __cplusplus
}
#endif

#endif
