#include "channels.h"

#include <string.h>

typedef struct parameter {
    const char *name;
    ast_type_kind kind;
    size_t offset; /* in a shape */
} parameter;

typedef struct signature {
    const char *name;
    parameter parameters[AST_MOST_PARAMETERS];
} signature;

#define PARAMETER(name, kind, member)                                                                                  \
    {                                                                                                                  \
        name, AST_TYPE_##kind, offsetof(ast_shape, member)                                                             \
    }
#define AT(name) PARAMETER(name, VEC2, at)
#define EXTENT(name) PARAMETER(name, VEC2, extent)
#define MEASURE(name) PARAMETER(name, FLOAT, measure)
#define LOOK PARAMETER("color", COLOR, color), PARAMETER("layer", INT, layer), PARAMETER("fixed", BOOL, fixed)

static const signature signatures[AST_PRIMITIVE_COUNT] = {
    [AST_PRIMITIVE_SCREEN] = {"screen", {EXTENT("size"), PARAMETER("background", COLOR, color)}},
    [AST_PRIMITIVE_CAMERA] = {"camera", {AT("center"), MEASURE("zoom")}},
    [AST_PRIMITIVE_RECTANGLE] = {"rectangle", {AT("pos"), EXTENT("size"), LOOK}},
    [AST_PRIMITIVE_OUTLINE] = {"outline", {AT("pos"), EXTENT("size"), MEASURE("width"), LOOK}},
    [AST_PRIMITIVE_CIRCLE] = {"circle", {AT("center"), MEASURE("radius"), LOOK}},
    [AST_PRIMITIVE_LINE] = {"line", {AT("from"), EXTENT("to"), MEASURE("width"), LOOK}},
    [AST_PRIMITIVE_LABEL] = {"label",
                             {AT("pos"), PARAMETER("text", TEXT, text), MEASURE("size"),
                              PARAMETER("align", ENUM, align), LOOK}},
};

static const ast_member *find_member(const ast_type *row, const parameter *wanted)
{
    for (int32_t i = 0; i < row->count; i++) {
        if (strcmp(row->members[i].name, wanted->name) == 0 && row->members[i].type->kind == wanted->kind)
            return &row->members[i];
    }
    return NULL;
}

static bool find_members(ast_channel *channel, const ast_type *row)
{
    const parameter *parameters = signatures[channel->primitive].parameters;
    for (int i = 0; i < AST_MOST_PARAMETERS && parameters[i].name != NULL; i++) {
        channel->members[i] = find_member(row, &parameters[i]);
        if (channel->members[i] == NULL)
            return false;
    }
    return true;
}

ast_channel ast_channel_match(const ast_list *list)
{
    for (int primitive = AST_PRIMITIVE_NONE + 1; primitive < AST_PRIMITIVE_COUNT; primitive++) {
        ast_channel channel = {.primitive = (ast_primitive)primitive};
        if (strcmp(list->name, signatures[primitive].name) == 0 && find_members(&channel, list->row))
            return channel;
    }
    return (ast_channel){.primitive = AST_PRIMITIVE_NONE};
}

ast_shape ast_channel_read(const ast_channel *channel, const ast_game *game, const char *row)
{
    const parameter *parameters = signatures[channel->primitive].parameters;
    ast_shape shape = {.primitive = channel->primitive};
    for (int i = 0; i < AST_MOST_PARAMETERS && channel->members[i] != NULL; i++) {
        const ast_member *member = channel->members[i];
        if (parameters[i].kind == AST_TYPE_TEXT)
            shape.text = game->text_chars(row + member->offset);
        else
            memcpy((char *)&shape + parameters[i].offset, row + member->offset, member->type->size);
    }
    return shape;
}
