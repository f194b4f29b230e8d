/* A widget for each type of value. */
#include "editor.h"

enum { GROUP = 32, BRIEF_BYTES = 40 };

typedef struct choice {
    const ast_editor *editor;
    const ast_type *type;
    int32_t *value;
    int32_t role;
    bool is_made;
} choice;

static void offer(choice *choosing, const char *text, int32_t value)
{
    if (ast_ui_item(AST_INK, text, *choosing->value == value)) {
        *choosing->value = value;
        choosing->is_made = true;
    }
}

static void offer_name(void *context, int32_t line)
{
    choice *choosing = context;
    offer(choosing, choosing->type->names[line], line);
}

static const char *brief(const ast_editor *editor, const ast_type *type, const void *value)
{
    return ast_spell_briefly(editor->build.game, editor->build.timeline.state, type, value, BRIEF_BYTES);
}

static void offer_row(void *context, int32_t line)
{
    choice *choosing = context;
    ast_entity entity = ast_entity_of(choosing->editor->build.game, choosing->role, line);
    offer(choosing, brief(choosing->editor, choosing->type, &entity), entity);
}

static bool choose(const ast_editor *editor, const ast_type *type, void *value)
{
    const ast_game *game = editor->build.game;
    choice choosing = {editor, type, .value = value};
    if (!ast_ui_combo_begin(brief(editor, type, value)))
        return false;
    if (type->kind == AST_TYPE_ENUM)
        ast_ui_lines(type->count, ast_ui_is_new() ? *choosing.value : -1, offer_name, &choosing);
    if (type->kind == AST_TYPE_ENTITY && type->is_optional)
        offer(&choosing, "none", AST_NONE);
    for (int32_t at = 0; type->kind == AST_TYPE_ENTITY && at < type->count; at++) {
        choosing.role = type->roles[at];
        ast_ui_id_begin(at);
        ast_ui_lines(ast_table_count(&game->tables[game->roles[choosing.role].table], editor->build.timeline.state), -1,
                     offer_row, &choosing);
        ast_ui_id_end();
    }
    ast_ui_combo_end();
    return choosing.is_made;
}

static bool edit_text(ast_editor *editor, const ast_type *type, void *value)
{
    const ast_game *game = editor->build.game;
    const char *typed = ast_ui_text_field(ast_chars_of(game, type, value));
    if (typed == NULL)
        return false;
    if (type->kind == AST_TYPE_STRING)
        *(const char **)value = ast_phrase("%s", typed);
    else if (!ast_text_set(game, value, typed, false))
        ast_say(editor, AST_ERROR_INK,
                ast_phrase("Refused: this text can hold only %d bytes. See `capacity text`", game->text_capacity));
    return true;
}

static void begin_row(int32_t id, const char *name, int depth)
{
    ast_ui_id_begin(id);
    ast_ui_cell();
    ast_ui_caption(AST_FAINT, ast_phrase("%*s%s", 3 * depth + 2, "", name));
    ast_ui_cell();
}

static bool edit_value(ast_editor *editor, const ast_type *type, void *value, int depth);

/* A long array opens in groups, so that only what is looked at costs anything. */
static bool edit_items(ast_editor *editor, const ast_type *type, char *value, ast_ivec2 range, int depth)
{
    int32_t stride = 1;
    while (type->names == NULL && type->kind == AST_TYPE_ARRAY && (range.y - range.x - 1) / stride >= GROUP)
        stride *= GROUP;
    bool is_changed = false;
    for (int32_t at = range.x; at < range.y; at += stride) {
        ast_member item = ast_item_of(type, at);
        int32_t end = range.y - at > stride ? at + stride : range.y;
        const char *place = stride > 1 ? ast_phrase("[%d..%d]", at, end) : ast_phrase("[%d]", at);
        begin_row(at, item.name != NULL ? item.name : place, depth);
        if (stride == 1)
            is_changed |= edit_value(editor, item.type, value + item.offset, depth);
        else if (ast_ui_fold("…"))
            is_changed |= edit_items(editor, type, value, (ast_ivec2){at, end}, depth + 1);
        ast_ui_id_end();
    }
    return is_changed;
}

static bool edit_value(ast_editor *editor, const ast_type *type, void *value, int depth)
{
    ast_ui_width(-1);
    switch (type->kind) {
    case AST_TYPE_BOOL:
        return ast_ui_checkbox("##value", value);
    case AST_TYPE_INT:
    case AST_TYPE_IVEC2:
        return ast_ui_ints(value, (int)(type->size / sizeof(int32_t)));
    case AST_TYPE_FLOAT:
    case AST_TYPE_VEC2:
    case AST_TYPE_VEC3:
        return ast_ui_floats(value, (int)(type->size / sizeof(float)));
    case AST_TYPE_COLOR:
        return ast_ui_color(value);
    case AST_TYPE_STRING:
    case AST_TYPE_TEXT:
        return edit_text(editor, type, value);
    case AST_TYPE_STRUCT:
    case AST_TYPE_ARRAY:
        return ast_ui_fold(brief(editor, type, value)) &&
               edit_items(editor, type, value, (ast_ivec2){0, type->count}, depth + 1);
    default:
        return choose(editor, type, value);
    }
}

bool ast_value_widget(ast_editor *editor, const ast_type *type, void *value)
{
    return edit_value(editor, type, value, 0);
}
