#include "parameters.h"

#include <string.h>

static const ast_member *find_member(const ast_type *row, const ast_parameter *wanted)
{
    for (int32_t i = 0; i < row->count; i++) {
        if (strcmp(row->members[i].name, wanted->name) == 0 && row->members[i].type->kind == wanted->kind)
            return &row->members[i];
    }
    return NULL;
}

static bool find_members(ast_match *match, const ast_type *row)
{
    const ast_parameter *parameters = match->signature->parameters;
    for (int i = 0; i < AST_MOST_PARAMETERS && parameters[i].name != NULL; i++) {
        match->members[i] = find_member(row, &parameters[i]);
        if (match->members[i] == NULL)
            return false;
    }
    return true;
}

ast_match ast_match_list(const ast_list *list, const ast_signature *signatures, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ast_match match = {.signature = &signatures[i]};
        if (signatures[i].name != NULL && strcmp(list->name, signatures[i].name) == 0 &&
            find_members(&match, list->row))
            return match;
    }
    return (ast_match){0};
}

void ast_read_row(const ast_match *match, const ast_game *game, const char *row, void *into)
{
    for (int i = 0; i < AST_MOST_PARAMETERS && match->members[i] != NULL; i++) {
        const ast_member *member = match->members[i];
        void *place = (char *)into + match->signature->parameters[i].offset;
        if (member->type->kind == AST_TYPE_TEXT)
            *(const char **)place = game->text_chars(row + member->offset);
        else
            memcpy(place, row + member->offset, member->type->size);
    }
}
