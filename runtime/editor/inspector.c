/* The pane with the fields of what is selected. */
#include "editor.h"

#include <string.h>

enum { COMPUTED_BYTES = 200 };

/* NULL if what the game sees is what is stored. Otherwise that value, as a phrase. */
static const char *computed_text(ast_editor *editor, const ast_field *field, int32_t row, const ast_value *stored)
{
    const ast_build *build = &editor->build;
    if (field->compute == NULL)
        return NULL;
    ast_value value = ast_value_stored(build->game, field, build->shown, row);
    const char *text = "fault";
    if (ast_read_safely(editor, field, row, value.bytes))
        text = field->column_count > 0 && ast_values_equal(build->game, field->type, value.bytes, stored->bytes)
                   ? NULL
                   : ast_spell_briefly(build->game, build->shown, field->type, value.bytes, COMPUTED_BYTES);
    ast_value_free(&value);
    return text;
}

static void draw_source_popup(ast_editor *editor, const ast_field *field, bool is_computed)
{
    if (!ast_ui_popup_begin("source"))
        return;
    bool is_new = ast_ui_is_new();
    const char *written = ast_note_in(&editor->fields, field->name).expression;
    bool is_typable = strlen(written) < sizeof editor->expression && strpbrk(written, "\r\n") == NULL, is_done = false;
    if (is_new)
        SDL_strlcpy(editor->expression, written, sizeof editor->expression);
    ast_ui_text(AST_SOURCE_INK, ast_phrase("%s, as the source has it", field->name));
    ast_ui_width(-1);
    if (!is_typable)
        ast_ui_paragraph(AST_FAINT, "It is too long to type here.");
    else if (ast_ui_line("##expression", "the default", editor->expression, sizeof editor->expression, is_new))
        is_done =
            ast_change_source(editor, AST_REQUEST("write", editor->subject.name, field->name, editor->expression));
    if (!is_computed && ast_ui_button("Write the present value to the source", -1)) {
        ast_write_present_value(editor, field);
        is_done = true;
    }
    ast_ui_popup_end(is_done);
}

static const char *explain_mark(const char *obstacle, bool is_computed, bool has_source)
{
    const char *more = has_source ? "\nClick to see or type its expression in the source." : "";
    if (is_computed)
        return ast_phrase("It is computed.%s", more);
    if (obstacle == NULL)
        return ast_phrase("A change is written to the source.%s", more);
    return ast_phrase("A change goes to the running game only: %s.%s", obstacle, more);
}

static void draw_name(ast_editor *editor, const ast_field *field, bool is_computed)
{
    const ast_alteration *held = ast_held(editor, field);
    const char *obstacle = held != NULL ? held->obstacle : ast_obstacle(editor, field);
    ast_note note = ast_note_in(&editor->fields, field->name);
    bool has_source = note.obstacle[0] == '\0';
    uint32_t color = obstacle == NULL ? AST_SOURCE_INK : AST_LIVE_INK;
    const char *mark = obstacle == NULL ? "●" : "○";
    ast_ui_caption(is_computed ? AST_FAINT : color, is_computed ? "ƒ " : mark);
    bool is_clicked = has_source && ast_ui_is_clicked();
    ast_ui_tooltip(explain_mark(obstacle, is_computed, has_source));
    ast_ui_same_line();
    ast_ui_text(is_computed ? AST_FAINT : AST_INK, field->name);
    ast_ui_tooltip(note.doc[0] != '\0' ? ast_phrase("%s\n%s", field->name, note.doc) : field->name);
    if (is_clicked)
        ast_ui_popup_open("source");
    draw_source_popup(editor, field, is_computed);
}

/* A literal would only repeat the widget. */
static bool is_worth_showing(const ast_field *field, const char *expression)
{
    ast_type_kind kind = field->type->kind;
    if (kind == AST_TYPE_COLOR)
        return expression[0] != '#' && expression[0] != '\0';
    return kind >= AST_TYPE_INT && kind <= AST_TYPE_IVEC2 && expression[strspn(expression, "0123456789.-(), ")] != '\0';
}

static void draw_field(ast_editor *editor, const ast_field *field, ast_row row)
{
    const ast_build *build = &editor->build;
    const ast_alteration *held = ast_held(editor, field);
    ast_value value = held != NULL ? ast_value_copy(field->type, held->after.bytes)
                                   : ast_value_stored(build->game, field, build->timeline.state, row.row);
    const char *computed = held == NULL ? computed_text(editor, field, row.row, &value) : NULL;
    ast_ui_cell();
    draw_name(editor, field, computed != NULL);
    ast_ui_cell();
    if (computed != NULL) {
        ast_ui_caption(AST_FAINT, computed);
        ast_ui_tooltip(computed);
    } else if (ast_value_widget(editor, field->type, value.bytes)) {
        ast_hold(editor, field, value.bytes);
    }
    const char *expression = ast_note_in(&editor->fields, field->name).expression;
    if (is_worth_showing(field, expression))
        ast_ui_code(AST_FAINT, expression);
    ast_value_free(&value);
}

typedef enum section { SECTION_OWN, SECTION_LIBRARY, SECTION_PRIVATE } section;

static section section_of(const ast_editor *editor, const ast_field *field)
{
    ast_note note = ast_note_in(&editor->fields, field->name);
    if (note.is_private)
        return SECTION_PRIVATE;
    return editor->subject.row.table == AST_VARS && note.obstacle[0] != '\0' ? SECTION_LIBRARY : SECTION_OWN;
}

static bool has_section(const ast_editor *editor, ast_row row, section wanted)
{
    int32_t count;
    const ast_field *fields = ast_fields_of(editor->build.game, row.table, &count);
    while (count > 0 && section_of(editor, &fields[count - 1]) != wanted)
        count--;
    return count > 0;
}

static void draw_fields(ast_editor *editor, ast_row row, section wanted)
{
    int32_t count;
    const ast_field *fields = ast_fields_of(editor->build.game, row.table, &count);
    if (!has_section(editor, row, wanted) || !ast_ui_form_begin(ast_phrase("section %d", (int)wanted)))
        return;
    for (int32_t at = 0; at < count; at++) {
        ast_ui_id_begin(at);
        if (section_of(editor, &fields[at]) == wanted)
            draw_field(editor, &fields[at], row);
        ast_ui_id_end();
    }
    ast_ui_table_end();
}

static void draw_heading(ast_editor *editor, ast_row row)
{
    const ast_game *game = editor->build.game;
    if (row.table == AST_VARS) {
        ast_ui_caption(AST_INK, "Vars");
        return;
    }
    bool is_named = editor->subject.name[0] != '\0';
    ast_ui_caption(AST_INK, ast_row_title(game, editor->build.timeline.state, row));
    ast_ui_same_line();
    ast_ui_text(AST_FAINT, is_named ? ast_phrase("%s   %s", game->tables[row.table].name,
                                                 editor->fields.is_granted ? editor->fields.words[0] : "")
                                    : "spawned");
    if (!is_named)
        return;
    if (ast_ui_button("Duplicate", 0))
        ast_ask_name(editor, AST_NOTHING);
    ast_ui_tooltip("Add a copy to the source (Ctrl+D)");
    ast_ui_same_line();
    if (ast_ui_button("Delete", 0))
        ast_delete_selected(editor);
    ast_ui_tooltip("Delete it from the source (Ctrl+Delete)");
}

static const char *absence(const ast_editor *editor)
{
    const char *name = editor->subject.name;
    if (name[0] == '\0')
        return "Pick an entity in the picture, in a table or in the list.";
    if (ast_named_called(editor->build.game, name) != NULL)
        return ast_phrase("%s has been despawned. Go back in time to see it.", name);
    return ast_phrase(editor->awaits_build ? "%s is being built…" : "The game has no %s now.", name);
}

void ast_draw_inspector(ast_editor *editor)
{
    ast_row row = ast_selected_row(editor);
    if (row.table == AST_NOTHING) {
        ast_ui_paragraph(AST_FAINT, absence(editor));
        return;
    }
    draw_heading(editor, row);
    ast_ui_separator();
    row = ast_selected_row(editor);
    ast_ui_id_begin(row.table);
    draw_fields(editor, row, SECTION_OWN);
    draw_fields(editor, row, SECTION_LIBRARY);
    if (has_section(editor, row, SECTION_PRIVATE) && ast_ui_fold("Private to the library"))
        draw_fields(editor, row, SECTION_PRIVATE);
    ast_ui_id_end();
    const char *fired = row.table >= 0 ? ast_rules_fired_on(editor, row) : "";
    if (fired[0] != '\0') {
        ast_ui_separator();
        ast_ui_text(AST_FAINT, "Fired on it in the last tick");
        ast_ui_paragraph(AST_FIRED_INK, fired);
    }
}
