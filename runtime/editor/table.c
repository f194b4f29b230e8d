/* The pane with one kind's rows. Only those in sight are read. */
#include "editor.h"

enum { MOST_COLUMNS = 64, CELL_BYTES = 36 };

typedef struct sheet {
    ast_editor *editor;
    const ast_field *fields[MOST_COLUMNS - 2];
    size_t count;
} sheet;

/* What says most in little room comes first: plain values, then arrays, then the library's private fields. */
static void choose_fields(sheet *shown, const ast_table *table)
{
    for (int rank = 0; rank < 3; rank++) {
        for (const ast_field *field = table->fields; field < table->fields + table->field_count; field++) {
            int own =
                ast_note_in(&shown->editor->columns, field->name).is_private ? 2 : field->type->kind == AST_TYPE_ARRAY;
            if (own == rank && shown->count < MOST_COLUMNS - 2)
                shown->fields[shown->count++] = field;
        }
    }
}

static void draw_row(void *context, int32_t line)
{
    const sheet *shown = context;
    ast_editor *editor = shown->editor;
    const ast_build *build = &editor->build;
    ast_row row = {editor->table, line}, selected = ast_selected_row(editor);
    const ast_named_entity *named = ast_named_at(build->game, build->shown, row);
    ast_ui_cell();
    if (ast_ui_item(named != NULL ? AST_INK : AST_FAINT, named != NULL ? named->name : ast_phrase("%d", line),
                    selected.table == row.table && selected.row == row.row))
        ast_select(editor, row);
    if (ast_ui_cell())
        ast_ui_text(AST_FIRED_INK, ast_rules_fired_on(editor, row));
    for (size_t at = 0; at < shown->count; at++) {
        const ast_field *field = shown->fields[at];
        if (!ast_ui_cell())
            continue;
        ast_value value = ast_value_stored(build->game, field, build->shown, line);
        bool is_read = ast_read_safely(editor, field, line, value.bytes);
        ast_ui_text(field->column_count > 0 ? AST_INK : AST_FAINT,
                    is_read ? ast_spell_briefly(build->game, build->shown, field->type, value.bytes, CELL_BYTES)
                            : "fault");
        ast_value_free(&value);
    }
}

void ast_draw_table(ast_editor *editor)
{
    if (editor->table < 0) {
        ast_ui_text(AST_FAINT, "Pick a kind in the list.");
        return;
    }
    const ast_table *table = &editor->build.game->tables[editor->table];
    const char *headings[MOST_COLUMNS] = {table->name, "rules that fired"};
    sheet shown = {.editor = editor};
    choose_fields(&shown, table);
    int count = 2;
    for (size_t at = 0; at < shown.count; at++)
        headings[count++] = shown.fields[at]->name;
    ast_row selected = ast_selected_row(editor);
    if (!ast_ui_table_begin(ast_phrase("%s %d", table->name, count), headings, count))
        return;
    int32_t reveal = editor->reveals_row && selected.table == editor->table ? selected.row : -1;
    editor->reveals_row = false;
    ast_ui_lines(ast_table_count(table, editor->build.shown), reveal, draw_row, &shown);
    ast_ui_table_end();
}
