/* A game's values as JSON. Whoever owns the stream checks it for errors at the end. */
#ifndef ASTERISM_HOST_JSON_H
#define ASTERISM_HOST_JSON_H

#include "asterism_reflect.h"

#include <stdio.h>

typedef struct ast_json {
    FILE *stream;
    const ast_game *game;
    void *state;
    bool follows_value; /* so that a comma comes next */
} ast_json;

/* `bracket` is one of { [ or ] }. */
void ast_json_open(ast_json *json, char bracket);
void ast_json_close(ast_json *json, char bracket);

void ast_json_key(ast_json *json, const char *name);
void ast_json_null(ast_json *json);
void ast_json_int(ast_json *json, int64_t value);
void ast_json_value(ast_json *json, const ast_type *type, const void *value);

#endif
