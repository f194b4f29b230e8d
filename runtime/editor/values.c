#include "values.h"

#include "asterism_load_values.h"
#include "host/allocate.h"
#include "protocol.h"
#include "writing.h"

#include <string.h>

typedef struct speller {
    const ast_game *game;
    const void *state;
    ast_writing text;
    size_t most;
    bool is_for_source, has_nameless;
} speller;

ast_value ast_value_copy(const ast_type *type, const void *bytes)
{
    ast_value value = {.bytes = memcpy(ast_allocate(1, type->size + 1), bytes, type->size)};
    if (type->kind == AST_TYPE_STRING)
        *(const char **)value.bytes = value.chars = ast_duplicate(*(const char *const *)bytes);
    return value;
}

ast_value ast_value_stored(const ast_game *game, const ast_field *field, const void *state, int32_t row)
{
    ast_value value = {.bytes = ast_allocate(1, field->type->size + 1)};
    ast_field_stored(game, field, state, row, value.bytes);
    if (field->type->kind == AST_TYPE_STRING) {
        const char **chars = value.bytes;
        *chars = value.chars = ast_duplicate(field->column_count > 0 ? *chars : "");
    }
    return value;
}

void ast_value_free(ast_value *value)
{
    free(value->bytes);
    free(value->chars);
    *value = (ast_value){0};
}

ast_member ast_item_of(const ast_type *type, int32_t at)
{
    if (type->kind == AST_TYPE_STRUCT)
        return type->members[at];
    return (ast_member){type->names != NULL ? type->names[at] : NULL, type->element, (size_t)at * type->element->size};
}

const char *ast_chars_of(const ast_game *game, const ast_type *type, const void *value)
{
    return type->kind == AST_TYPE_STRING ? *(const char *const *)value : game->text_chars(value);
}

bool ast_values_equal(const ast_game *game, const ast_type *type, const void *left, const void *right)
{
    return ast_same_values(game, type, left, right, ast_form_width(ast_form_of(type)));
}

static bool has_only_literals(const ast_game *game, const ast_type *type, const void *value)
{
    if (type->kind == AST_TYPE_TEXT)
        return ast_find_literal(game, game->text_chars(value)) >= 0;
    for (int32_t at = 0; ast_has_parts(type) && at < type->count; at++)
        if (!has_only_literals(game, ast_item_of(type, at).type, (const char *)value + ast_item_of(type, at).offset))
            return false;
    return true;
}

bool ast_value_store(const ast_game *game, const ast_field *field, void *state, int32_t row, const void *value)
{
    if (field->column_count == 0 ||
        ((field->columns[0].flags & AST_COLUMN_LITERALS) && !has_only_literals(game, field->type, value)))
        return false;
    bool is_stored = ast_field_write(game, field, state, row, value);
    game->forget_indexes(state);
    return is_stored;
}

const ast_field *ast_fields_of(const ast_game *game, int32_t table, int32_t *count)
{
    *count = table == AST_VARS ? game->var_count : game->tables[table].field_count;
    return table == AST_VARS ? game->vars : game->tables[table].fields;
}

const ast_named_entity *ast_named_at(const ast_game *game, const void *state, ast_row row)
{
    for (int32_t at = 0; at < game->entity_count; at++)
        if (game->entities[at].table == row.table && ast_named_row(game, &game->entities[at], state) == row.row)
            return &game->entities[at];
    return NULL;
}

const ast_named_entity *ast_named_called(const ast_game *game, const char *name)
{
    for (int32_t at = game->entity_count - 1; at >= 0; at--)
        if (strcmp(game->entities[at].name, name) == 0)
            return &game->entities[at];
    return NULL;
}

ast_row ast_row_in(const ast_game *game, const void *state, ast_entity entity)
{
    if (entity == AST_NONE || ast_role_of(game, entity) >= game->role_count)
        return (ast_row){AST_NOTHING, 0};
    ast_row row = {game->roles[ast_role_of(game, entity)].table, ast_row_of(game, entity)};
    return row.row < ast_table_count(&game->tables[row.table], state) ? row : (ast_row){AST_NOTHING, 0};
}

const char *ast_row_title(const ast_game *game, const void *state, ast_row row)
{
    if (row.table == AST_NOTHING)
        return "gone";
    const ast_named_entity *named = ast_named_at(game, state, row);
    return named != NULL ? named->name : ast_phrase("%s %d", game->tables[row.table].name, row.row);
}

static void spell_scalar(speller *spelling, ast_type_kind kind, const void *value)
{
    char chars[64] = {0};
    ast_writer writer = ast_write_to(chars, sizeof chars - 1);
    if (kind == AST_TYPE_BOOL)
        ast_write_bool(&writer, *(const bool *)value);
    else if (kind == AST_TYPE_INT)
        ast_write_int(&writer, *(const int32_t *)value);
    else if (kind == AST_TYPE_COLOR)
        ast_write_color(&writer, *(const ast_color *)value);
    else
        ast_write_float(&writer, *(const float *)value);
    ast_add(&spelling->text, chars);
    if (kind == AST_TYPE_FLOAT && spelling->is_for_source && strpbrk(chars, ".en") == NULL)
        ast_add(&spelling->text, ".0");
}

static void spell_vector(speller *spelling, const ast_type *type, const void *value)
{
    for (int32_t at = 0; at < (type->kind == AST_TYPE_VEC3 ? 3 : 2); at++) {
        ast_add(&spelling->text, at == 0 ? "(" : ", ");
        spell_scalar(spelling, type->kind == AST_TYPE_IVEC2 ? AST_TYPE_INT : AST_TYPE_FLOAT, ast_component(value, at));
    }
    ast_add(&spelling->text, ")");
}

static void spell_text(speller *spelling, const char *text)
{
    ast_add(&spelling->text, "\"");
    for (; *text != '\0' && spelling->text.size <= spelling->most; text++) {
        if (ast_escape_of(*text) != NULL)
            ast_add(&spelling->text, ast_escape_of(*text));
        else
            ast_add_bytes(&spelling->text, text, 1);
    }
    ast_add(&spelling->text, "\"");
}

static void spell_entity(speller *spelling, ast_entity entity)
{
    const ast_game *game = spelling->game;
    ast_row row = ast_row_in(game, spelling->state, entity);
    spelling->has_nameless |= entity != AST_NONE && ast_named_at(game, spelling->state, row) == NULL;
    ast_add(&spelling->text, entity == AST_NONE ? "none" : ast_row_title(game, spelling->state, row));
    if (row.table != AST_NOTHING && game->roles[ast_role_of(game, entity)].part != NULL)
        ast_add(&spelling->text, ast_phrase(".%s", game->roles[ast_role_of(game, entity)].part));
}

static void spell(speller *spelling, const ast_type *type, const void *value);

static void spell_items(speller *spelling, const ast_type *type, const void *value)
{
    bool is_round = type->kind == AST_TYPE_STRUCT && !spelling->is_for_source;
    ast_add(&spelling->text, is_round ? "(" : "[");
    for (int32_t at = 0; at < type->count && spelling->text.size <= spelling->most; at++) {
        ast_member item = ast_item_of(type, at);
        ast_add(&spelling->text, at > 0 ? ", " : "");
        if (item.name != NULL && !spelling->is_for_source)
            ast_add(&spelling->text, ast_phrase("%s: ", item.name));
        spell(spelling, item.type, (const char *)value + item.offset);
    }
    ast_add(&spelling->text, is_round ? ")" : "]");
}

static void spell(speller *spelling, const ast_type *type, const void *value)
{
    switch (type->kind) {
    case AST_TYPE_VEC2:
    case AST_TYPE_VEC3:
    case AST_TYPE_IVEC2:
        spell_vector(spelling, type, value);
        break;
    case AST_TYPE_STRING:
    case AST_TYPE_TEXT:
        spell_text(spelling, ast_chars_of(spelling->game, type, value));
        break;
    case AST_TYPE_ENUM: {
        const char *name =
            (uint32_t)ast_int_at(value, 0) < (uint32_t)type->count ? type->names[ast_int_at(value, 0)] : "";
        if (spelling->is_for_source)
            spell_text(spelling, name);
        else
            ast_add(&spelling->text, name);
        break;
    }
    case AST_TYPE_STRUCT:
    case AST_TYPE_ARRAY:
        spell_items(spelling, type, value);
        break;
    case AST_TYPE_ENTITY:
        spell_entity(spelling, ast_int_at(value, 0));
        break;
    default:
        spell_scalar(spelling, type->kind, value);
    }
}

const char *ast_spell_briefly(const ast_game *game, const void *state, const ast_type *type, const void *value,
                              size_t most)
{
    speller spelling = {.game = game, .state = state, .most = most};
    spell(&spelling, type, value);
    if (spelling.text.size > most) {
        for (spelling.text.size = most; ast_continues_character(spelling.text.chars[spelling.text.size]);)
            spelling.text.size--;
        ast_add(&spelling.text, "…");
    }
    return ast_adopt_phrase(spelling.text.chars);
}

const char *ast_spell_for_source(const ast_game *game, const void *state, const ast_type *type, const void *value)
{
    speller spelling = {.game = game, .state = state, .most = SIZE_MAX, .is_for_source = true};
    spell(&spelling, type, value);
    const char *text = ast_adopt_phrase(spelling.text.chars);
    return spelling.has_nameless ? NULL : text;
}
