/* Where in a state lies all that a later tick can read. Padding, and the bytes after a text's end, are left out. */
#ifndef ASTERISM_PLAYTEST_LAYOUT_H
#define ASTERISM_PLAYTEST_LAYOUT_H

#include "asterism_state.h"

typedef enum ast_strip_kind { AST_STRIP_WORDS, AST_STRIP_BOOLS, AST_STRIP_TEXT } ast_strip_kind;

/* Values that lie side by side, in row 0. Each later row is `stride` bytes further on. */
typedef struct ast_strip {
    size_t offset, size, stride;
    ast_strip_kind kind;
} ast_strip;

typedef struct ast_strips {
    ast_strip *items;
    size_t count, capacity;
} ast_strips;

typedef struct ast_layout {
    const ast_game *game;
    ast_strips loose; /* small values that are always there */
    /* What is large or seldom changes, such as a map. States share these, and a key holds only their numbers. */
    ast_strips *pieces;
    size_t piece_count, piece_capacity;
    ast_strips *tables, *queues; /* a row of each; none for a table whose rows never come or go */
    size_t largest_key, largest_piece;
    bool outlasts_undo;  /* a tick can read something, besides the input, that `rewind` does not put back */
    bool has_few_states; /* a guess, from what the values are */
} ast_layout;

static inline bool ast_table_varies(const ast_table *table)
{
    return table->is_spawned || table->despawn_offset != AST_NOWHERE;
}

/* Adds one row of a column. */
void ast_strips_add_column(ast_strips *strips, const ast_field *field, const ast_column *column);

ast_layout ast_layout_of(const ast_game *game, const void *first_state);
void ast_layout_free(ast_layout *layout);

#endif
