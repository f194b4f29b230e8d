/* What is selected, and what the source says about it. */
#include "editor.h"

#include <stdlib.h>

void ast_say(ast_editor *editor, uint32_t color, const char *text)
{
    free(editor->message);
    editor->message = ast_duplicate(text);
    editor->message_color = color;
}

ast_row ast_subject_row(const ast_game *game, const void *state, const ast_subject *subject)
{
    ast_row row = subject->row;
    if (subject->name[0] != '\0') {
        const ast_named_entity *named = ast_named_called(game, subject->name);
        row = named != NULL ? (ast_row){named->table, ast_named_row(game, named, state)} : (ast_row){AST_NOTHING, 0};
    }
    bool is_gone = row.table >= 0 && (row.row < 0 || row.row >= ast_table_count(&game->tables[row.table], state));
    return is_gone ? (ast_row){AST_NOTHING, 0} : row;
}

ast_row ast_selected_row(const ast_editor *editor)
{
    return ast_subject_row(editor->build.game, editor->build.timeline.state, &editor->subject);
}

bool ast_read_safely(ast_editor *editor, const ast_field *field, int32_t row, void *value)
{
    const ast_build *build = &editor->build;
    ast_field_read(build->game, field, build->shown, row, value);
    if (field->compute == NULL || build->game->fault(build->shown) == NULL)
        return true;
    build->game->copy(build->shown, build->timeline.state);
    return false;
}

static void ask_fields(ast_editor *editor)
{
    const ast_subject *subject = &editor->subject;
    bool is_spawned = subject->name[0] == '\0' && subject->row.table >= 0;
    const char *owner = is_spawned ? editor->build.game->tables[subject->row.table].name : subject->name;
    ast_answer_free(&editor->fields);
    editor->fields = ast_ask(editor->socket, AST_REQUEST("fields", owner));
}

void ast_show_table(ast_editor *editor, int32_t table)
{
    editor->table = table;
    ast_answer_free(&editor->columns);
    editor->columns =
        ast_ask(editor->socket, AST_REQUEST("fields", table >= 0 ? editor->build.game->tables[table].name : ""));
}

void ast_refresh_notes(ast_editor *editor)
{
    ask_fields(editor);
    ast_show_table(editor, editor->table);
    ast_answer_free(&editor->maps);
    editor->maps = ast_ask(editor->socket, AST_REQUEST("maps"));
}

void ast_read_source(ast_editor *editor)
{
    ast_answer answer = ast_ask(editor->socket, AST_REQUEST("read"));
    ast_answer_free(&answer);
}

static void select_subject(ast_editor *editor, ast_row row, const char *name)
{
    ast_let_go(editor);
    editor->subject.row = row;
    SDL_strlcpy(editor->subject.name, name, sizeof editor->subject.name);
    if (row.table >= 0 && row.table != editor->table)
        ast_show_table(editor, row.table);
    editor->reveals_row = editor->reveals_name = true;
    editor->view.is_handle_stale = true;
    editor->view.next_probe = 0;
    ask_fields(editor);
    ast_show_own_map(editor);
}

void ast_select(ast_editor *editor, ast_row row)
{
    const ast_named_entity *named = ast_named_at(editor->build.game, editor->build.timeline.state, row);
    select_subject(editor, row, named != NULL ? named->name : "");
}

void ast_select_name(ast_editor *editor, const char *name)
{
    const ast_named_entity *named = ast_named_called(editor->build.game, name);
    select_subject(editor, (ast_row){named != NULL ? named->table : AST_NOTHING, 0}, name);
}
