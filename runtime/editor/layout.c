/* The window: a toolbar, the panes with their dividers, and a line for messages. */
#include "editor.h"

#include <math.h>

static const float GAP = 4, TOOLBAR_HEIGHT = 40, MESSAGE_HEIGHT = 48, NARROWEST = 120;

static bool tool(const char *label, float width, bool is_enabled, const char *tooltip)
{
    ast_ui_enabled_begin(is_enabled);
    bool is_used = ast_ui_button(label, width);
    ast_ui_enabled_end();
    ast_ui_tooltip(tooltip);
    ast_ui_same_line();
    return is_used;
}

static void draw_time(ast_editor *editor)
{
    const ast_timeline *timeline = &editor->build.timeline;
    if (tool(editor->is_playing ? "Pause###play" : "Play###play", 64, true, "Play or pause (Ctrl+P)"))
        ast_set_playing(editor, !editor->is_playing);
    if (tool("Back", 52, timeline->now > timeline->first, "One tick back (Ctrl+Left)"))
        ast_go_to_tick(editor, timeline->now - 1);
    if (tool("Step", 52, true, "One tick on (Ctrl+Right)"))
        ast_step_once(editor);
    if (tool("Restart", 68, true, "Begin again, without the changes that only the running game has (Ctrl+R)"))
        ast_restart(editor);
    int64_t tick = timeline->now;
    ast_ui_width(-440);
    if (ast_ui_slider("##tick", &tick, timeline->first, timeline->last))
        ast_go_to_tick(editor, tick);
    ast_ui_tooltip("Drag to go back in time. Playing from there forgets what came after");
    ast_ui_same_line();
}

static void draw_toolbar(ast_editor *editor)
{
    draw_time(editor);
    bool can_undo = editor->done_count > 0, can_redo = editor->done_count < editor->deed_count;
    if (tool("Undo", 52, can_undo,
             ast_phrase("Undo %s (Ctrl+Z)", can_undo ? editor->deeds[editor->done_count - 1].summary : "")))
        ast_undo(editor);
    if (tool("Redo", 52, can_redo,
             ast_phrase("Redo %s (Ctrl+Y)", can_redo ? editor->deeds[editor->done_count].summary : "")))
        ast_redo(editor);
    ast_ui_caption(AST_FAINT, "  Edits go to");
    ast_ui_same_line();
    editor->writes_source |= ast_ui_toggle("● Source", editor->writes_source, AST_SOURCE_INK);
    ast_ui_tooltip("A change to a field that is marked ● is written to the .ast file at once (Ctrl+E)");
    ast_ui_same_line();
    editor->writes_source &= !ast_ui_toggle("○ Running game", !editor->writes_source, AST_LIVE_INK);
    ast_ui_tooltip("Try values out, and leave the files alone (Ctrl+E)");
}

static void draw_deed(void *context, int32_t line)
{
    const ast_editor *editor = context;
    size_t at = editor->deed_count - 1 - (size_t)line;
    const ast_deed *deed = &editor->deeds[at];
    uint32_t color = deed->is_in_source ? AST_SOURCE_INK : AST_LIVE_INK;
    ast_ui_text(at < editor->done_count ? color : AST_FAINT,
                ast_phrase("%s %s%s", deed->is_in_source ? "●" : "○ running game ", deed->summary,
                           at < editor->done_count ? "" : "  (undone)"));
}

static void draw_changes(ast_editor *editor)
{
    if (editor->deed_count == 0)
        ast_ui_text(AST_FAINT, "Nothing has been changed.");
    ast_ui_part_begin("changes", 0, true);
    ast_ui_lines((int32_t)editor->deed_count, -1, draw_deed, editor);
    ast_ui_pane_end();
}

static void draw_tabs(ast_editor *editor)
{
    static const struct {
        const char *name;
        void (*draw)(ast_editor *editor);
    } tabs[AST_TAB_COUNT] = {
        {"Table", ast_draw_table}, {"Rules", ast_draw_rules}, {"Maps", ast_draw_maps}, {"Changes", draw_changes}};
    for (ast_tab tab = 0; tab < AST_TAB_COUNT; tab++) {
        if (tab > 0)
            ast_ui_same_line();
        if (ast_ui_toggle(tabs[tab].name, editor->tab == tab, AST_INK))
            editor->tab = tab;
        ast_ui_tooltip(ast_phrase("Ctrl+%d", (int)tab + 1));
    }
    tabs[editor->tab].draw(editor);
}

static void draw_message(ast_editor *editor)
{
    if (editor->awaits_build) {
        ast_ui_text(AST_FAINT, "Building…");
        ast_ui_same_line();
    }
    ast_ui_paragraph(editor->message_color, editor->message);
}

static void draw_pane(ast_editor *editor, const char *name, ast_box box, void (*draw)(ast_editor *editor))
{
    ast_ui_pane_begin(name, box);
    /* A pane before this one may have changed the state. */
    ast_update_view(editor);
    draw(editor);
    ast_ui_pane_end();
}

/* Returns where the user holds it, or else where it is. */
static float draw_divider(const char *name, ast_box box, ast_mouse_shape cursor)
{
    ast_touch touch = ast_ui_area_at(name, box);
    if (touch.is_over || touch.is_held)
        ast_ui_cursor(cursor);
    if (cursor == AST_MOUSE_ACROSS)
        return touch.is_held ? touch.x - GAP / 2 : box.left;
    return touch.is_held ? touch.y - GAP / 2 : box.top;
}

void ast_draw_layout(ast_editor *editor, ast_box window)
{
    float top = TOOLBAR_HEIGHT + GAP, bottom = window.bottom - MESSAGE_HEIGHT - GAP, end = window.right;
    float left = SDL_clamp(editor->left_width, NARROWEST, 0.3F * end);
    float right = end - SDL_clamp(editor->right_width, NARROWEST, 0.45F * end);
    float middle = roundf(bottom - SDL_clamp(editor->bottom_share, 0.1F, 0.85F) * (bottom - top));
    /* First, so that a click elsewhere ends its typing before it selects something else. */
    draw_pane(editor, "inspector", (ast_box){right + GAP, top, end, bottom}, ast_draw_inspector);
    draw_pane(editor, "toolbar", (ast_box){0, 0, end, TOOLBAR_HEIGHT}, draw_toolbar);
    draw_pane(editor, "outline", (ast_box){0, top, left, bottom}, ast_draw_outline);
    draw_pane(editor, "tabs", (ast_box){left + GAP, middle + GAP, right, bottom}, draw_tabs);
    draw_pane(editor, "view", (ast_box){left + GAP, top, right, middle}, ast_draw_view);
    draw_pane(editor, "message", (ast_box){0, bottom + GAP, end, window.bottom}, draw_message);
    ast_draw_naming(editor);

    editor->left_width = draw_divider("left", (ast_box){left, top, left + GAP, bottom}, AST_MOUSE_ACROSS);
    editor->right_width = end - draw_divider("right", (ast_box){right, top, right + GAP, bottom}, AST_MOUSE_ACROSS);
    float held = draw_divider("middle", (ast_box){left + GAP, middle, right, middle + GAP}, AST_MOUSE_DOWN);
    if (held != middle)
        editor->bottom_share = (bottom - held) / (bottom - top);
}
