/* Adding, copying and deleting named entities. */
#include "editor.h"

#include <ctype.h>
#include <string.h>

static bool may_change_entities(ast_editor *editor, bool needs_name)
{
    if (!editor->writes_source)
        ast_say(editor, AST_ERROR_INK, "Named entities exist only in the source. Let edits go there first");
    else if (needs_name && editor->subject.name[0] == '\0')
        ast_say(editor, AST_ERROR_INK, "Pick a named entity first");
    else
        return true;
    return false;
}

/* `Wall` gives "wall", then "wall2". So does "wall". */
static void propose_name(ast_editor *editor, const char *model)
{
    char stem[AST_NAME_SIZE - 16];
    SDL_utf8strlcpy(stem, model, sizeof stem);
    for (size_t end = strlen(stem); end > 1 && isdigit((unsigned char)stem[end - 1]);)
        stem[--end] = '\0';
    stem[0] = (char)tolower((unsigned char)stem[0]);
    const char *name = stem;
    for (int number = 2; ast_named_called(editor->build.game, name) != NULL || strcmp(name, model) == 0; number++)
        name = ast_phrase("%s%d", stem, number);
    SDL_strlcpy(editor->new_name, name, sizeof editor->new_name);
}

void ast_ask_name(ast_editor *editor, int32_t kind)
{
    if (!may_change_entities(editor, kind == AST_NOTHING))
        return;
    editor->new_kind = kind;
    editor->asks_name = true;
    propose_name(editor, kind == AST_NOTHING ? editor->subject.name : editor->build.game->tables[kind].name);
}

void ast_delete_selected(ast_editor *editor)
{
    if (may_change_entities(editor, true) && ast_change_source(editor, AST_REQUEST("delete", editor->subject.name)))
        ast_select(editor, (ast_row){AST_VARS, 0});
}

void ast_draw_naming(ast_editor *editor)
{
    if (editor->asks_name)
        ast_ui_popup_open("naming");
    editor->asks_name = false;
    if (!ast_ui_popup_begin("naming"))
        return;
    bool is_new = ast_ui_is_new();
    bool is_copy = editor->new_kind == AST_NOTHING;
    const char *model = is_copy ? editor->subject.name : editor->build.game->tables[editor->new_kind].name;
    ast_ui_text(AST_INK, ast_phrase(is_copy ? "The name of a copy of %s" : "The name of a new %s", model));
    ast_ui_width(-70);
    bool is_done = ast_ui_line("##name", "", editor->new_name, sizeof editor->new_name, is_new);
    ast_ui_same_line();
    is_done |= ast_ui_button("Add", -1);
    is_done = is_done && ast_change_source(editor, AST_REQUEST(is_copy ? "copy" : "add", model, editor->new_name));
    if (is_done)
        ast_select_name(editor, editor->new_name);
    ast_ui_popup_end(is_done);
}
