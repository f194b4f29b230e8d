/* The values of fields and vars: holding, comparing and spelling them. */
#ifndef ASTERISM_EDITOR_VALUES_H
#define ASTERISM_EDITOR_VALUES_H

#include "asterism_state.h"

enum { AST_VARS = -1, AST_NOTHING = -2 };

/* A row of a table, or the vars, or nothing. */
typedef struct ast_row {
    int32_t table, row;
} ast_row;

/* A copy that owns its text. All zeros is none. */
typedef struct ast_value {
    void *bytes;
    char *chars;
} ast_value;

ast_value ast_value_copy(const ast_type *type, const void *bytes);
ast_value ast_value_stored(const ast_game *game, const ast_field *field, const void *state, int32_t row);
void ast_value_free(ast_value *value);
bool ast_values_equal(const ast_game *game, const ast_type *type, const void *left, const void *right);

/* A struct's member, or an array's element, which has a name only if an enum is its key. */
ast_member ast_item_of(const ast_type *type, int32_t at);
/* Of either kind of text. */
const char *ast_chars_of(const ast_game *game, const ast_type *type, const void *value);

bool ast_value_store(const ast_game *game, const ast_field *field, void *state, int32_t row, const void *value);

const ast_field *ast_fields_of(const ast_game *game, int32_t table, int32_t *count);
/* NULL if it has no name. */
const ast_named_entity *ast_named_at(const ast_game *game, const void *state, ast_row row);
const ast_named_entity *ast_named_called(const ast_game *game, const char *name);
/* AST_NOTHING if it is gone. */
ast_row ast_row_in(const ast_game *game, const void *state, ast_entity entity);

/* These give phrases: see writing.h. */

/* Its name, or else as "Brick 12". */
const char *ast_row_title(const ast_game *game, const void *state, ast_row row);
/* For people, on one line, and cut short after about so many bytes. */
const char *ast_spell_briefly(const ast_game *game, const void *state, const ast_type *type, const void *value,
                              size_t most);
/* As protocol.h says. NULL if it refers to an entity with no name. */
const char *ast_spell_for_source(const ast_game *game, const void *state, const ast_type *type, const void *value);

#endif
