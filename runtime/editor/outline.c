/* The pane that lists the kinds and their named entities. */
#include "editor.h"

#include "host/allocate.h"

#include <stdlib.h>
#include <string.h>

/* A kind, or one of its named entities. */
typedef struct entry {
    int32_t table;
    const ast_named_entity *named;
} entry;

typedef struct outline {
    ast_editor *editor;
    entry *entries;
    int32_t count;
} outline;

static void draw_kind(ast_editor *editor, int32_t number)
{
    const ast_table *table = &editor->build.game->tables[number];
    int32_t count = ast_table_count(table, editor->build.timeline.state);
    ast_box room = ast_ui_room();
    if (ast_ui_link(editor->table == number ? AST_LIVE_INK : AST_FAINT, ast_phrase("%s  %d", table->name, count))) {
        ast_show_table(editor, number);
        editor->tab = AST_TAB_TABLE;
    }
    ast_ui_tooltip("Show its table");
    ast_ui_same_line_at(room.right - 24);
    if (ast_ui_link(AST_SOURCE_INK, "  +  "))
        ast_ask_name(editor, number);
    ast_ui_tooltip(ast_phrase("Add a named %s to the source", table->name));
}

static void draw_entry(void *context, int32_t line)
{
    const outline *list = context;
    ast_editor *editor = list->editor;
    const ast_named_entity *named = list->entries[line].named;
    if (named == NULL) {
        draw_kind(editor, list->entries[line].table);
        return;
    }
    bool is_gone = ast_named_row(editor->build.game, named, editor->build.timeline.state) < 0;
    if (ast_ui_item(is_gone ? AST_FAINT : AST_INK, ast_phrase("   %s", named->name),
                    strcmp(named->name, editor->subject.name) == 0))
        ast_select_name(editor, named->name);
}

static void list_kind(outline *list, int32_t table)
{
    const ast_game *game = list->editor->build.game;
    const char *filter = list->editor->filter;
    bool is_wanted = filter[0] == '\0' || SDL_strcasestr(game->tables[table].name, filter) != NULL;
    int32_t first = list->count;
    list->entries[list->count++] = (entry){table, NULL};
    for (const ast_named_entity *named = game->entities; named < game->entities + game->entity_count; named++)
        if (named->table == table && (is_wanted || SDL_strcasestr(named->name, filter) != NULL))
            list->entries[list->count++] = (entry){table, named};
    if (!is_wanted && list->count == first + 1)
        list->count = first;
}

void ast_draw_outline(ast_editor *editor)
{
    const ast_game *game = editor->build.game;
    ast_ui_width(-1);
    (void)ast_ui_line("##filter", "Find", editor->filter, sizeof editor->filter, false);
    if (ast_ui_item(AST_INK, "Vars", editor->subject.row.table == AST_VARS))
        ast_select(editor, (ast_row){AST_VARS, 0});
    outline list = {editor, ast_allocate((size_t)game->table_count + (size_t)game->entity_count + 1, sizeof(entry)), 0};
    for (int32_t table = 0; table < game->table_count; table++)
        list_kind(&list, table);
    ast_ui_part_begin("entities", 0, false);
    int32_t reveal = -1;
    for (int32_t at = 0; editor->reveals_name && at < list.count; at++)
        if (list.entries[at].named != NULL && strcmp(list.entries[at].named->name, editor->subject.name) == 0)
            reveal = at;
    editor->reveals_name &= reveal < 0 && editor->subject.name[0] != '\0';
    ast_ui_lines(list.count, reveal, draw_entry, &list);
    ast_ui_pane_end();
    free(list.entries);
}
