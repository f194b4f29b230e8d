/* Reading the rows of an exported channel or event, whose parameters are found by their names and types. */
#ifndef ASTERISM_STAGE_PARAMETERS_H
#define ASTERISM_STAGE_PARAMETERS_H

#include "asterism_reflect.h"

enum { AST_MOST_PARAMETERS = 10 };

typedef struct ast_parameter {
    const char *name;
    ast_type_kind kind;
    size_t offset; /* in the struct that a row is read into. A text becomes a `const char *` */
} ast_parameter;

typedef struct ast_signature {
    const char *name;
    ast_parameter parameters[AST_MOST_PARAMETERS];
} ast_signature;

/* A list's member for each parameter of a signature. */
typedef struct ast_match {
    const ast_signature *signature; /* NULL for a list that is meant for someone else */
    const ast_member *members[AST_MOST_PARAMETERS];
} ast_match;

ast_match ast_match_list(const ast_list *list, const ast_signature *signatures, size_t count);
void ast_read_row(const ast_match *match, const ast_game *game, const char *row, void *into);

#endif
