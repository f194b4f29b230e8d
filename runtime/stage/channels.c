#include "channels.h"

#define PARAMETER(name, kind, member)                                                                                  \
    {                                                                                                                  \
        name, AST_TYPE_##kind, offsetof(ast_shape, member)                                                             \
    }
#define AT(name) PARAMETER(name, VEC2, at)
#define EXTENT(name) PARAMETER(name, VEC2, extent)
#define MEASURE(name) PARAMETER(name, FLOAT, measure)
#define DEPTH PARAMETER("layer", INT, layer), PARAMETER("fixed", BOOL, fixed)
#define LOOK PARAMETER("color", COLOR, color), DEPTH

static const ast_signature signatures[AST_PRIMITIVE_COUNT] = {
    [AST_PRIMITIVE_SCREEN] = {"screen", {EXTENT("size"), PARAMETER("background", COLOR, color)}},
    [AST_PRIMITIVE_CAMERA] = {"camera", {AT("center"), MEASURE("zoom")}},
    [AST_PRIMITIVE_RECTANGLE] = {"rectangle", {AT("pos"), EXTENT("size"), LOOK}},
    [AST_PRIMITIVE_OUTLINE] = {"outline", {AT("pos"), EXTENT("size"), MEASURE("width"), LOOK}},
    [AST_PRIMITIVE_CIRCLE] = {"circle", {AT("center"), MEASURE("radius"), LOOK}},
    [AST_PRIMITIVE_LINE] = {"line", {AT("from"), EXTENT("to"), MEASURE("width"), LOOK}},
    [AST_PRIMITIVE_LABEL] = {"label",
                             {AT("pos"), PARAMETER("text", TEXT, text), MEASURE("size"),
                              PARAMETER("align", ENUM, align), PARAMETER("width", FLOAT, width),
                              PARAMETER("font", ENUM, asset), LOOK}},
    [AST_PRIMITIVE_SPRITE] = {"sprite",
                              {PARAMETER("image", ENUM, asset), AT("pos"), PARAMETER("time", FLOAT, time),
                               PARAMETER("tint", COLOR, color), PARAMETER("flip_x", BOOL, flip_x),
                               PARAMETER("flip_y", BOOL, flip_y), MEASURE("scale"), PARAMETER("tiles", IVEC2, tiles),
                               DEPTH}},
};

ast_match ast_channel_match(const ast_list *list)
{
    return ast_match_list(list, signatures, AST_PRIMITIVE_COUNT);
}

ast_shape ast_channel_read(const ast_match *channel, const ast_game *game, const char *row)
{
    ast_shape shape = {.primitive = channel->signature != NULL ? (ast_primitive)(channel->signature - signatures)
                                                               : AST_PRIMITIVE_NONE};
    ast_read_row(channel, game, row, &shape);
    return shape;
}
