#include "json.h"

#include "asterism_state.h"

#include "asterism_text.h"

#include <math.h>

/* Enough for any int, float or color. */
enum { SCALAR_SIZE = 31 };

static void write_token(ast_json *json, const char *token)
{
    if (json->follows_value)
        (void)fputs(", ", json->stream);
    (void)fputs(token, json->stream);
    json->follows_value = true;
}

static void write_string(ast_json *json, const char *text)
{
    write_token(json, "\"");
    for (; *text != '\0'; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n')
            (void)fprintf(json->stream, "\\%c", *text == '\n' ? 'n' : *text);
        else if ((unsigned char)*text < ' ')
            (void)fprintf(json->stream, "\\u%04x", (unsigned)*text);
        else
            (void)putc(*text, json->stream);
    }
    (void)putc('"', json->stream);
}

void ast_json_open(ast_json *json, char bracket)
{
    write_token(json, (char[]){bracket, '\0'});
    json->follows_value = false;
}

void ast_json_close(ast_json *json, char bracket)
{
    (void)putc(bracket, json->stream);
    json->follows_value = true;
}

void ast_json_key(ast_json *json, const char *name)
{
    write_string(json, name);
    (void)fputs(": ", json->stream);
    json->follows_value = false;
}

void ast_json_null(ast_json *json)
{
    write_token(json, "null");
}

void ast_json_int(ast_json *json, int64_t value)
{
    char text[SCALAR_SIZE + 1];
    ast_writer writer = ast_write_to(text, SCALAR_SIZE);
    ast_write_int(&writer, value);
    write_token(json, text);
}

/* JSON has no number for NaN or infinity, so those are strings. */
static void write_float(ast_json *json, float value)
{
    char text[SCALAR_SIZE + 1];
    ast_writer writer = ast_write_to(text, SCALAR_SIZE);
    ast_write_float(&writer, value);
    if (isfinite(value))
        write_token(json, text);
    else
        write_string(json, text);
}

static void write_color(ast_json *json, ast_color color)
{
    char text[SCALAR_SIZE + 1];
    ast_writer writer = ast_write_to(text, SCALAR_SIZE);
    ast_write_color(&writer, color);
    write_string(json, text);
}

static void write_enum(ast_json *json, const ast_type *type, int32_t value)
{
    if (value >= 0 && value < type->count)
        write_string(json, type->names[value]);
    else
        ast_json_null(json);
}

static void write_entity(ast_json *json, ast_entity entity)
{
    const ast_game *game = json->game;
    const ast_role *role = entity == AST_NONE ? NULL : &game->roles[ast_role_of(game, entity)];
    int32_t row = ast_row_of(game, entity);
    if (role == NULL || row >= ast_table_count(&game->tables[role->table], json->state)) {
        ast_json_null(json);
        return;
    }
    ast_json_open(json, '{');
    ast_json_key(json, "kind");
    write_string(json, game->tables[role->table].name);
    ast_json_key(json, "row");
    ast_json_int(json, row);
    if (role->part != NULL) {
        ast_json_key(json, "part");
        write_string(json, role->part);
    }
    ast_json_close(json, '}');
}

static void write_struct(ast_json *json, const ast_type *type, const char *bytes)
{
    ast_json_open(json, '{');
    for (int32_t i = 0; i < type->count; i++) {
        ast_json_key(json, type->members[i].name);
        ast_json_value(json, type->members[i].type, bytes + type->members[i].offset);
    }
    ast_json_close(json, '}');
}

static void write_array(ast_json *json, const ast_type *type, const char *bytes)
{
    ast_json_open(json, type->names != NULL ? '{' : '[');
    for (int32_t i = 0; i < type->count; i++) {
        if (type->names != NULL)
            ast_json_key(json, type->names[i]);
        ast_json_value(json, type->element, bytes + (size_t)i * type->element->size);
    }
    ast_json_close(json, type->names != NULL ? '}' : ']');
}

static void write_vector(ast_json *json, ast_type_kind component, int32_t count, const void *value)
{
    const ast_type element = {.kind = component, .size = sizeof(int32_t)};
    write_array(json, &(ast_type){.kind = AST_TYPE_ARRAY, .count = count, .element = &element}, value);
}

void ast_json_value(ast_json *json, const ast_type *type, const void *value)
{
    switch (type->kind) {
    case AST_TYPE_BOOL:
        write_token(json, *(const bool *)value ? "true" : "false");
        break;
    case AST_TYPE_INT:
        ast_json_int(json, *(const int32_t *)value);
        break;
    case AST_TYPE_FLOAT:
        write_float(json, *(const float *)value);
        break;
    case AST_TYPE_VEC2:
        write_vector(json, AST_TYPE_FLOAT, 2, value);
        break;
    case AST_TYPE_VEC3:
        write_vector(json, AST_TYPE_FLOAT, 3, value);
        break;
    case AST_TYPE_IVEC2:
        write_vector(json, AST_TYPE_INT, 2, value);
        break;
    case AST_TYPE_COLOR:
        write_color(json, *(const ast_color *)value);
        break;
    case AST_TYPE_STRING:
        write_string(json, *(const char *const *)value);
        break;
    case AST_TYPE_TEXT:
        write_string(json, json->game->text_chars(value));
        break;
    case AST_TYPE_ENUM:
        write_enum(json, type, *(const int32_t *)value);
        break;
    case AST_TYPE_STRUCT:
        write_struct(json, type, value);
        break;
    case AST_TYPE_ARRAY:
        write_array(json, type, value);
        break;
    case AST_TYPE_ENTITY:
        write_entity(json, *(const ast_entity *)value);
        break;
    }
}
