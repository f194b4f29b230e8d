/* The editor's state, and what its files offer each other. */
#ifndef ASTERISM_EDITOR_EDITOR_H
#define ASTERISM_EDITOR_EDITOR_H

#include "grid.h"
#include "host/music.h"
#include "player/atlas.h"
#include "player/controls.h"
#include "probe.h"
#include "reload/reload.h"
#include "source.h"
#include "stage/cues.h"
#include "stage/pacer.h"
#include "timeline.h"
#include "ui.h"
#include "writing.h"

enum { AST_NAME_SIZE = 256, AST_EXPRESSION_SIZE = 4096 };

/* What is selected. A name follows its entity as rows move, and through a rebuild. */
typedef struct ast_subject {
    ast_row row;
    char name[AST_NAME_SIZE]; /* "" if it has none */
} ast_subject;

/* A change to one field, from when a widget or an entity is taken hold of. */
typedef struct ast_alteration {
    ast_subject subject;
    const ast_field *field;
    ast_value before, after;
    char *obstacle; /* why it stays out of the source, or NULL */
    bool is_stored; /* the running game could take `after` */
} ast_alteration;

/* What can be undone: a change to the source, which asterismc remembers, or one to the running game. */
typedef struct ast_deed {
    bool is_in_source;
    bool is_sequel; /* of the one before, in one drag */
    char *summary;
    ast_alteration alteration;
    int64_t tick;
} ast_deed;

typedef struct ast_rule_record {
    int64_t last_tick; /* at which it fired; 0 if it has not */
    bool pauses;
} ast_rule_record;

/* All that points into one build of the game. */
typedef struct ast_build {
    const ast_game *game;
    ast_timeline timeline;
    void *start; /* as the source begins it */
    void *shown; /* a copy of the present, since showing it may fault */
    void *trial, *input;
    ast_scene *scene, *trial_scene;
    ast_controls *controls;
    ast_cues *cues; /* only while it plays */
    ast_music music;
    ast_rule_record *rules;
} ast_build;

typedef struct ast_view_pane {
    ast_picture picture;
    ast_atlas atlas;
    SDL_Texture *canvas;
    char *fault; /* why there is no picture, or NULL */
    ast_box box; /* where it is in the window */
    ast_handle handle, grip;
    uint64_t next_probe;
    ast_point pressed_at;
    bool is_handle_stale, is_dragging, takes_mouse;
    bool has_moved, is_shrunk;
    bool owes_pick;   /* if the press turns out to be a click */
    double origin[3]; /* of each axis of the grip */
} ast_view_pane;

typedef struct ast_map_pane {
    char *title;
    uint32_t brush;
    int32_t tool;
    ast_grid stroke; /* the map with the stroke that is being made; no cells if there is none */
    ast_ivec2 from;
    char typed[8];
} ast_map_pane;

typedef enum ast_tab { AST_TAB_TABLE, AST_TAB_RULES, AST_TAB_MAPS, AST_TAB_CHANGES, AST_TAB_COUNT } ast_tab;

typedef struct ast_editor {
    SDL_Renderer *renderer;
    int socket;
    uint64_t seed;
    ast_build build;
    ast_reloader reloader;
    ast_rebuild *rebuild;  /* that holds the game; NULL for the first */
    unsigned wanted_build; /* any earlier one lacks an edit */
    ast_pacer pacer;
    bool is_playing, writes_source, awaits_build, is_picture_stale, is_closed;
    char *errors; /* of the source as it is on disk, or NULL */

    ast_subject subject;
    int32_t table;                    /* that is shown */
    bool reveals_row, reveals_name;   /* the table and the list have yet to scroll to it */
    ast_answer fields, columns, maps; /* of what is selected, of the table, and of the game */

    ast_alteration holding[2]; /* a drag may change two fields */
    ast_deed *deeds;
    size_t deed_count, done_count, deed_capacity;
    char *message;
    uint32_t message_color;

    ast_view_pane view;
    ast_map_pane map;
    ast_tab tab;
    int32_t rule;        /* whose firings are listed, or -1 for all */
    int64_t wanted_tick; /* to go to between frames, or -1 */
    float left_width, right_width, bottom_share;
    char filter[AST_NAME_SIZE], new_name[AST_NAME_SIZE], expression[AST_EXPRESSION_SIZE];
    int32_t new_kind; /* of the entity that is being named, or AST_NOTHING for a copy */
    bool asks_name;
} ast_editor;

/* builds.c */
void ast_build_begin(ast_editor *editor, const ast_game *game);
/* Brings a new build, if there is one, to where the old one was. Returns whether there was one, or errors. */
bool ast_take_rebuild(ast_editor *editor);
/* To call when a file may have changed. */
void ast_expect_rebuild(ast_editor *editor);
void ast_restart(ast_editor *editor);
void ast_build_end(ast_editor *editor);

/* clock.c */
void ast_set_playing(ast_editor *editor, bool is_playing);
void ast_play_due_ticks(ast_editor *editor);
void ast_step_once(ast_editor *editor);
void ast_go_to_tick(ast_editor *editor, int64_t tick);
const ast_firing *ast_firings(const ast_build *build, int32_t *count);
/* Keeps what the last tick fired and played. Returns a rule that fired and should pause the game, or -1. */
int32_t ast_note_tick(ast_build *build);
/* To call when the state has changed. */
void ast_state_changed(ast_editor *editor);

/* subject.c */
void ast_select(ast_editor *editor, ast_row row);
void ast_select_name(ast_editor *editor, const char *name);
void ast_show_table(ast_editor *editor, int32_t table);
/* Where it is in that state, or AST_NOTHING. */
ast_row ast_subject_row(const ast_game *game, const void *state, const ast_subject *subject);
ast_row ast_selected_row(const ast_editor *editor);
/* What the game sees, which may be computed. False if that faults. */
bool ast_read_safely(ast_editor *editor, const ast_field *field, int32_t row, void *value);
/* Has asterismc read the files again. */
void ast_read_source(ast_editor *editor);
/* Asks again what the source says. */
void ast_refresh_notes(ast_editor *editor);
void ast_say(ast_editor *editor, uint32_t color, const char *text);

/* changes.c. All are about what is selected. */
/* Why a change to this field would stay out of the source, or NULL. */
const char *ast_obstacle(const ast_editor *editor, const ast_field *field);
/* Shows a value in the game. It is written when the user lets go. */
void ast_hold(ast_editor *editor, const ast_field *field, const void *value);
/* What is being held for this field, or NULL. */
const ast_alteration *ast_held(const ast_editor *editor, const ast_field *field);
void ast_let_go(ast_editor *editor);
void ast_cancel_hold(ast_editor *editor);
void ast_write_present_value(ast_editor *editor, const ast_field *field);
/* One of protocol.h's changes. False if it was refused. */
bool ast_change_source(ast_editor *editor, const char *const *request);
void ast_undo(ast_editor *editor);
void ast_redo(ast_editor *editor);
/* Those that only the running game had, and with `all` the others too. */
void ast_forget_deeds(ast_editor *editor, bool all);

/* naming.c */
void ast_ask_name(ast_editor *editor, int32_t kind);
void ast_delete_selected(ast_editor *editor);
void ast_draw_naming(ast_editor *editor);

/* widgets.c: true if the value was changed. It fills the form's present row, and may add more. */
bool ast_value_widget(ast_editor *editor, const ast_type *type, void *value);

/* legend.c */
typedef struct ast_symbol {
    uint32_t glyph;
    const char *name; /* of the entity that it stands for, or NULL */
    ast_bitmap *bitmap;
    uint32_t color;
} ast_symbol;

enum { AST_MOST_SYMBOLS = 128 };

typedef struct ast_legend {
    ast_symbol symbols[AST_MOST_SYMBOLS];
    int32_t count;
} ast_legend;

void ast_legend_add(ast_legend *legend, const char *glyphs);
void ast_legend_add_entities(ast_legend *legend, const ast_editor *editor);
/* NULL if it has none. */
const ast_symbol *ast_symbol_in(const ast_legend *legend, uint32_t glyph);
void ast_draw_symbol(ast_editor *editor, const ast_legend *legend, uint32_t glyph, ast_box box);

/* The panes, a file each. */
void ast_draw_layout(ast_editor *editor, ast_box window);
void ast_draw_outline(ast_editor *editor);
void ast_draw_inspector(ast_editor *editor);
void ast_draw_table(ast_editor *editor);
void ast_draw_rules(ast_editor *editor);
void ast_draw_maps(ast_editor *editor);
void ast_draw_view(ast_editor *editor);
/* Paints the game afresh if it has changed. To call before the widgets are drawn. */
void ast_update_view(ast_editor *editor);
/* The rules that fired on a row in the last tick, as a phrase. */
const char *ast_rules_fired_on(const ast_editor *editor, ast_row row);
/* Shows the first map of the selected entity, if it has one. */
void ast_show_own_map(ast_editor *editor);
void ast_drop_stroke(ast_editor *editor);

#define AST_REQUEST(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
