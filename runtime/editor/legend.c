/* What a map's character stands for, as far as types can tell: a named entity with a very short text that holds it.
 * That entity's first image or colour is then its look. */
#include "editor.h"

#include <string.h>

enum { LONGEST_GLYPH_LIST = 4 };

/* Its first text that is short enough to be a list of glyphs, and no word; or "". */
static const char *glyphs_of(const ast_game *game, const void *state, ast_row row)
{
    const ast_table *table = &game->tables[row.table];
    for (const ast_field *field = table->fields; field < table->fields + table->field_count; field++) {
        const char *text = "";
        if (field->type->kind == AST_TYPE_STRING && field->column_count > 0)
            ast_field_stored(game, field, state, row.row, (void *)&text);
        size_t length = SDL_utf8strlen(text);
        if (length == 1 || (length > 1 && length <= LONGEST_GLYPH_LIST && !SDL_isalpha((unsigned char)text[1])))
            return text;
    }
    return "";
}

/* An asset's type is an enum with a value for each asset of its kind. */
static bool is_image(const ast_game *game, const ast_type *type)
{
    return type->kind == AST_TYPE_ENUM && game->assets != NULL && type->count == game->assets->image_count &&
           type->count > 1 && strcmp(type->names[0], "none") == 0;
}

static ast_bitmap *first_frame(const ast_editor *editor, int32_t image)
{
    ast_picture sketch = {.size = {AST_PICTURE_LIMIT, AST_PICTURE_LIMIT}};
    ast_shape sprite = {AST_PRIMITIVE_SPRITE, .measure = 1,   .tiles = {1, 1},
                        .color = 0xFFFFFFFF,  .asset = image, .fixed = true};
    ast_scene_paint_shape(editor->build.scene, &sprite, &sketch);
    ast_bitmap *bitmap = sketch.count > 0 ? sketch.quads[0].bitmap : NULL;
    ast_picture_free(&sketch);
    return bitmap;
}

static void find_look(const ast_editor *editor, ast_row row, ast_symbol *symbol)
{
    const ast_game *game = editor->build.game;
    const ast_table *table = &game->tables[row.table];
    for (const ast_field *field = table->fields + table->field_count; field-- > table->fields;) {
        uint32_t value = 0;
        if (field->column_count == 0 || (field->type->kind != AST_TYPE_COLOR && !is_image(game, field->type)))
            continue;
        ast_field_stored(game, field, editor->build.start, row.row, &value);
        if (value != 0 && field->type->kind == AST_TYPE_COLOR)
            symbol->color = value;
        else if (value != 0)
            symbol->bitmap = first_frame(editor, (int32_t)value);
    }
}

/* A dark colour that differs from its neighbours'. */
static uint32_t color_for(uint32_t glyph)
{
    static const uint32_t colors[] = {0x3F4A73FF, 0x5B3F73FF, 0x733F55FF, 0x73553FFF,
                                      0x66733FFF, 0x3F734AFF, 0x3F6E73FF};
    return glyph == ' ' ? 0x14151CFF : colors[glyph % (sizeof colors / sizeof *colors)];
}

static ast_symbol *add_symbol(ast_legend *legend, uint32_t glyph)
{
    const ast_symbol *known = ast_symbol_in(legend, glyph);
    if (known != NULL)
        return &legend->symbols[known - legend->symbols];
    if (glyph == '\n' || legend->count == AST_MOST_SYMBOLS)
        return NULL;
    legend->symbols[legend->count] = (ast_symbol){glyph, .color = color_for(glyph)};
    return &legend->symbols[legend->count++];
}

const ast_symbol *ast_symbol_in(const ast_legend *legend, uint32_t glyph)
{
    for (int32_t at = 0; at < legend->count; at++)
        if (legend->symbols[at].glyph == glyph)
            return &legend->symbols[at];
    return NULL;
}

void ast_legend_add(ast_legend *legend, const char *glyphs)
{
    while (*glyphs != '\0')
        add_symbol(legend, ast_next_glyph(&glyphs));
}

void ast_legend_add_entities(ast_legend *legend, const ast_editor *editor)
{
    const ast_game *game = editor->build.game;
    for (const ast_named_entity *named = game->entities; named < game->entities + game->entity_count; named++) {
        ast_row row = {named->table, ast_named_row(game, named, editor->build.start)};
        for (const char *glyphs = row.row >= 0 ? glyphs_of(game, editor->build.start, row) : ""; *glyphs != '\0';) {
            ast_symbol *symbol = add_symbol(legend, ast_next_glyph(&glyphs));
            if (symbol == NULL || symbol->name != NULL)
                continue;
            symbol->name = named->name;
            find_look(editor, row, symbol);
        }
    }
}

void ast_draw_symbol(ast_editor *editor, const ast_legend *legend, uint32_t glyph, ast_box box)
{
    const ast_symbol *symbol = ast_symbol_in(legend, glyph);
    ast_bitmap *bitmap = symbol != NULL ? symbol->bitmap : NULL;
    const ast_page *page = bitmap != NULL ? ast_atlas_find(&editor->view.atlas, editor->renderer, bitmap) : NULL;
    uint32_t color = symbol != NULL && page == NULL ? symbol->color : color_for(page != NULL ? ' ' : glyph);
    ast_ui_fill(box, color);
    if (page != NULL) {
        ast_vec2 corner = {(float)bitmap->place.x, (float)bitmap->place.y};
        ast_vec2 size = {(float)page->size.x, (float)page->size.y};
        ast_ui_image(box, page->texture,
                     (ast_box){corner.x / size.x, corner.y / size.y, (corner.x + (float)bitmap->size.x) / size.x,
                               (corner.y + (float)bitmap->size.y) / size.y});
    } else if (glyph != ' ') {
        ast_pixel pixel = ast_pixel_of(color);
        ast_ui_stamp(box, pixel.r + 2 * pixel.g + pixel.b > 600 ? 0x14151CFF : AST_INK, ast_glyph_text(glyph));
    }
}
