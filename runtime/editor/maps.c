/* The pane in which text maps are painted. Each stroke is one change to the source. */
#include "editor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TOOL_PEN, TOOL_BOX, TOOL_FILL, TOOL_COUNT };
enum { MAP_WORDS = 3, SWATCH = 26, SIDE_WIDTH = 222, SMALLEST_CELL = 16, LARGEST_CELL = 40, MOST_CELLS = 1 << 20 };

/* See `maps` in protocol.h. */
typedef struct text_map {
    const char *title, *owner, *text;
} text_map;

static size_t map_count(const ast_editor *editor)
{
    return editor->maps.is_granted ? editor->maps.count / MAP_WORDS : 0;
}

static text_map map_at(const ast_editor *editor, size_t at)
{
    const char **words = editor->maps.words + 1 + at * MAP_WORDS;
    return (text_map){words[0], words[1], words[2]};
}

static void show_map(ast_editor *editor, const char *title)
{
    free(editor->map.title);
    editor->map.title = ast_duplicate(title);
}

void ast_show_own_map(ast_editor *editor)
{
    for (size_t at = 0; at < map_count(editor) && editor->subject.name[0] != '\0'; at++) {
        if (strcmp(map_at(editor, at).owner, editor->subject.name) == 0) {
            show_map(editor, map_at(editor, at).title);
            editor->tab = editor->tab == AST_TAB_TABLE ? AST_TAB_MAPS : editor->tab;
            return;
        }
    }
}

static text_map present_map(const ast_editor *editor)
{
    for (size_t at = 0; at < map_count(editor) && editor->map.title != NULL; at++)
        if (strcmp(map_at(editor, at).title, editor->map.title) == 0)
            return map_at(editor, at);
    return map_at(editor, 0);
}

static void draw_palette(ast_editor *editor, const ast_legend *legend)
{
    for (int32_t at = 0; at < legend->count; at++) {
        const ast_symbol *symbol = &legend->symbols[at];
        if (at > 0)
            ast_ui_flow(SWATCH);
        ast_touch touch = ast_ui_area(ast_phrase("swatch %d", at), SWATCH, SWATCH);
        ast_ui_tooltip(
            ast_phrase("\"%s\"  %s", ast_glyph_text(symbol->glyph), symbol->name != NULL ? symbol->name : ""));
        ast_draw_symbol(editor, legend, symbol->glyph, touch.box);
        ast_ui_border(touch.box, symbol->glyph == editor->map.brush ? AST_SOURCE_INK : 0xFFFFFF18);
        if (touch.is_pressed)
            editor->map.brush = symbol->glyph;
    }
}

static void offer_map(void *context, int32_t line)
{
    ast_editor *editor = context;
    const char *title = map_at(editor, (size_t)line).title;
    if (ast_ui_item(AST_INK, title, editor->map.title != NULL && strcmp(title, editor->map.title) == 0))
        show_map(editor, title);
}

static void draw_tools(ast_editor *editor, text_map map)
{
    static const char *const tools[TOOL_COUNT] = {"Pen", "Box", "Fill"};
    ast_map_pane *pane = &editor->map;
    ast_ui_width(-1);
    if (ast_ui_combo_begin(map.title)) {
        ast_ui_lines((int32_t)map_count(editor), -1, offer_map, editor);
        ast_ui_combo_end();
    }
    for (int32_t tool = 0; tool < TOOL_COUNT; tool++) {
        if (ast_ui_toggle(tools[tool], pane->tool == tool, AST_INK))
            pane->tool = tool;
        ast_ui_same_line();
    }
    ast_ui_width(-1);
    (void)ast_ui_line("##glyph", "other", pane->typed, sizeof pane->typed, false);
    ast_ui_tooltip("Type any character to paint with it");
    const char *typed = pane->typed;
    if (typed[0] != '\0' && ast_ui_is_active())
        pane->brush = ast_next_glyph(&typed);
}

static void paint_map(ast_editor *editor, text_map map, const ast_grid *grid)
{
    (void)ast_change_source(editor, AST_REQUEST("paint", map.title, map.text, ast_grid_text(grid)));
}

/* True if the map was changed, which ends the life of its texts. */
static bool draw_cropping(ast_editor *editor, text_map map, ast_ivec2 size)
{
    ast_ivec2 wanted = size;
    ast_ui_caption(AST_FAINT, ast_phrase("%d × %d", size.x, size.y));
    ast_ui_same_line();
    wanted.x -= ast_ui_button("− column", 0) && size.x > 1;
    ast_ui_tooltip("Take away the last column. To add one, paint beside the map");
    ast_ui_same_line();
    wanted.y -= ast_ui_button("− row", 0) && size.y > 1;
    ast_ui_tooltip("Take away the last row. To add one, paint below the map");
    if (wanted.x == size.x && wanted.y == size.y)
        return false;
    ast_grid grid = ast_grid_read(map.text, wanted);
    paint_map(editor, map, &grid);
    free(grid.cells);
    return true;
}

static ast_box box_of(ast_box whole, ast_ivec2 cell, float side)
{
    float left = whole.left + (float)cell.x * side, top = whole.top + (float)cell.y * side;
    return (ast_box){left, top, left + side, top + side};
}

static void draw_cells(ast_editor *editor, const ast_legend *legend, const ast_grid *grid, ast_ivec2 size,
                       ast_box whole)
{
    float side = (whole.right - whole.left) / (float)grid->size.x;
    ast_box seen = ast_ui_visible();
    ast_ivec2 from = {(int32_t)fmaxf(0, (seen.left - whole.left) / side),
                      (int32_t)fmaxf(0, (seen.top - whole.top) / side)};
    for (ast_ivec2 at = from; at.y < grid->size.y && box_of(whole, at, side).top < seen.bottom; at.y++) {
        for (at.x = from.x; at.x < grid->size.x && box_of(whole, at, side).left < seen.right; at.x++) {
            uint32_t glyph = *ast_grid_cell(grid, at);
            ast_box box = box_of(whole, at, side);
            box = (ast_box){box.left, box.top, box.right - 1, box.bottom - 1};
            if (glyph != 0 || (at.x < size.x && at.y < size.y))
                ast_draw_symbol(editor, legend, glyph != 0 ? glyph : ' ', box);
            else
                ast_ui_fill(box, 0xFFFFFF08);
        }
    }
}

static void continue_stroke(ast_map_pane *pane, text_map map, ast_ivec2 cell)
{
    ast_ivec2 room = pane->stroke.size;
    cell = (ast_ivec2){SDL_clamp(cell.x, -1, room.x), SDL_clamp(cell.y, -1, room.y)};
    if (pane->tool == TOOL_PEN) {
        ast_grid_line(&pane->stroke, pane->from, cell, pane->brush);
        pane->from = cell;
    } else if (pane->tool == TOOL_BOX) {
        free(pane->stroke.cells);
        pane->stroke = ast_grid_read(map.text, room);
        ast_grid_box(&pane->stroke, pane->from, cell, pane->brush);
    } else {
        ast_grid_fill(&pane->stroke, pane->from, ast_grid_measure(map.text), pane->brush);
    }
}

/* The map has a margin, in which painting makes it larger. */
static void draw_canvas(ast_editor *editor, const ast_legend *legend, text_map map, ast_ivec2 size)
{
    ast_map_pane *pane = &editor->map;
    ast_ivec2 room = {SDL_max(size.x + 1, 8), SDL_max(size.y + 1, 6)};
    ast_box space = ast_ui_room();
    float side = floorf(fminf((space.right - space.left) / (float)room.x, (space.bottom - space.top) / (float)room.y));
    side = SDL_clamp(side, SMALLEST_CELL, LARGEST_CELL);
    ast_touch touch = ast_ui_area("cells", side * (float)room.x, side * (float)room.y);
    ast_ivec2 cell = {(int32_t)floorf((touch.x - touch.box.left) / side),
                      (int32_t)floorf((touch.y - touch.box.top) / side)};
    ast_grid grid = ast_grid_read(map.text, room);
    const uint32_t *under = touch.is_over ? ast_grid_cell(&grid, cell) : NULL;
    if (touch.is_other_pressed && under != NULL)
        pane->brush = *under != 0 ? *under : ' ';
    if (touch.is_pressed && !editor->writes_source)
        ast_say(editor, AST_ERROR_INK, "Maps are painted in the source. Let edits go there first");
    if (touch.is_pressed && editor->writes_source) {
        pane->stroke = ast_grid_read(map.text, room);
        pane->from = cell;
    }
    if (pane->stroke.cells != NULL)
        continue_stroke(pane, map, cell);
    draw_cells(editor, legend, pane->stroke.cells != NULL ? &pane->stroke : &grid, size, touch.box);
    if (under != NULL) {
        const ast_symbol *symbol = ast_symbol_in(legend, *under);
        ast_ui_border(box_of(touch.box, cell, side), AST_SOURCE_INK);
        ast_ui_tooltip(
            ast_phrase("(%d, %d)  %s", cell.x, cell.y, symbol != NULL && symbol->name != NULL ? symbol->name : ""));
    }
    free(grid.cells);
    if (pane->stroke.cells != NULL && !touch.is_held) {
        paint_map(editor, map, &pane->stroke);
        ast_drop_stroke(editor);
    }
}

void ast_drop_stroke(ast_editor *editor)
{
    free(editor->map.stroke.cells);
    editor->map.stroke = (ast_grid){0};
}

void ast_draw_maps(ast_editor *editor)
{
    if (map_count(editor) == 0) {
        ast_ui_paragraph(AST_FAINT, editor->maps.is_granted
                                        ? "This game's files have no maps: texts of several lines that are not prose."
                                        : ast_phrase("Maps cannot be painted now: %s.", editor->maps.words[0]));
        return;
    }
    text_map map = present_map(editor);
    ast_ivec2 size = ast_grid_measure(map.text);
    ast_legend legend = {.count = 0};
    ast_legend_add(&legend, " ");
    ast_legend_add_entities(&legend, editor);
    ast_legend_add(&legend, editor->maps.words[0]);
    for (size_t at = 0; at < map_count(editor); at++)
        ast_legend_add(&legend, map_at(editor, at).text);
    const char *first = map.text + strspn(map.text, " \n");
    if (editor->map.brush == 0)
        editor->map.brush = *first != '\0' ? ast_next_glyph(&first) : ' ';
    ast_legend_add(&legend, ast_glyph_text(editor->map.brush));
    bool is_too_large = (int64_t)size.x * size.y > MOST_CELLS;

    ast_ui_part_begin("tools", SIDE_WIDTH, false);
    draw_tools(editor, map);
    draw_palette(editor, &legend);
    bool is_cropped = !is_too_large && editor->writes_source && draw_cropping(editor, map, size);
    ast_ui_pane_end();
    ast_ui_same_line();
    ast_ui_part_begin("canvas", 0, true);
    if (is_too_large)
        ast_ui_paragraph(AST_FAINT, ast_phrase("A map of more than %d cells cannot be painted.", MOST_CELLS));
    else if (!is_cropped)
        draw_canvas(editor, &legend, map, size);
    ast_ui_pane_end();
}
