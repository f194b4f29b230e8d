/* The pane that shows which rules fired in the last tick, and on which rows. */
#include "editor.h"

#include "host/allocate.h"

#include <stdlib.h>
#include <string.h>

enum { NAMED_IN_FIRING = sizeof((ast_firing){0}.entities) / sizeof(ast_entity), MOST_LISTED = 8 };

typedef struct listing {
    ast_editor *editor;
    int32_t *counts; /* for each rule */
    int32_t *places; /* of rules or of firings, for each line */
} listing;

static bool fired_on(const ast_editor *editor, const ast_firing *firing, ast_row row)
{
    const ast_game *game = editor->build.game;
    for (size_t at = 0; at < NAMED_IN_FIRING; at++) {
        ast_entity entity = firing->entities[at];
        if (entity != AST_NONE && ast_row_of(game, entity) == row.row &&
            game->roles[ast_role_of(game, entity)].table == row.table)
            return true;
    }
    return false;
}

const char *ast_rules_fired_on(const ast_editor *editor, ast_row row)
{
    int32_t count, last = -1, listed = 0;
    const ast_firing *firings = ast_firings(&editor->build, &count);
    const char *names = "";
    for (int32_t at = 0; at < count && listed < MOST_LISTED; at++) {
        if (firings[at].rule == last || !fired_on(editor, &firings[at], row))
            continue;
        last = firings[at].rule;
        names = ast_phrase("%s%s%s", names, listed++ > 0 ? ", " : "", editor->build.game->rules[last].name);
    }
    return listed == MOST_LISTED ? ast_phrase("%s…", names) : names;
}

static void draw_rule(void *context, int32_t line)
{
    const listing *list = context;
    ast_editor *editor = list->editor;
    int32_t number = list->places[line], count = list->counts[number];
    const ast_rule *rule = &editor->build.game->rules[number];
    ast_rule_record *record = &editor->build.rules[number];
    ast_ui_cell();
    if (ast_ui_link(count > 0 ? AST_FIRED_INK : AST_INK,
                    ast_phrase("%s%s", editor->rule == number ? "→ " : "", rule->name)))
        editor->rule = number;
    ast_ui_tooltip(rule->header);
    ast_ui_cell();
    ast_ui_text(AST_FAINT, rule->layer);
    ast_ui_cell();
    ast_ui_text(AST_FIRED_INK, count > 0 ? ast_phrase("%d", count) : "");
    ast_ui_cell();
    if (record->last_tick > 0 && ast_ui_link(AST_LIVE_INK, ast_phrase("tick %lld", (long long)record->last_tick))) {
        editor->rule = number;
        editor->wanted_tick = record->last_tick;
    }
    ast_ui_cell();
    if (ast_ui_link(record->pauses ? AST_SOURCE_INK : AST_FAINT, record->pauses ? "● on" : "○ off"))
        record->pauses = !record->pauses;
    ast_ui_tooltip("Pause the game when this rule fires");
}

static void draw_firing(void *context, int32_t line)
{
    const listing *list = context;
    ast_editor *editor = list->editor;
    const ast_game *game = editor->build.game;
    int32_t count;
    const ast_firing *firing = &ast_firings(&editor->build, &count)[list->places[line]];
    ast_ui_text(AST_FAINT, editor->rule < 0 ? game->rules[firing->rule].name : ast_phrase("%d.", line + 1));
    for (size_t at = 0; at < NAMED_IN_FIRING; at++) {
        if (firing->entities[at] == AST_NONE)
            continue;
        ast_row row = ast_row_in(game, editor->build.timeline.state, firing->entities[at]);
        ast_ui_same_line();
        if (ast_ui_link(AST_INK, ast_row_title(game, editor->build.timeline.state, row)) && row.table >= 0)
            ast_select(editor, row);
    }
}

static void draw_firings(listing *list)
{
    ast_editor *editor = list->editor;
    if (editor->rule >= 0) {
        const ast_rule *rule = &editor->build.game->rules[editor->rule];
        const char *slash = strrchr(rule->file, '/');
        ast_ui_code(AST_INK, rule->header);
        ast_ui_text(AST_FAINT, ast_phrase("%s:%d", slash != NULL ? slash + 1 : rule->file, rule->line));
        ast_ui_same_line();
        if (ast_ui_link(AST_LIVE_INK, "Show all rules"))
            editor->rule = -1;
        ast_ui_separator();
    }
    int32_t count, lines = 0;
    const ast_firing *firings = ast_firings(&editor->build, &count);
    for (int32_t at = 0; at < count; at++)
        if (editor->rule < 0 || firings[at].rule == editor->rule)
            list->places[lines++] = at;
    ast_ui_text(AST_FIRED_INK, ast_phrase(lines == 1 ? "%d row in the last tick" : "%d rows in the last tick", lines));
    ast_ui_lines(lines, -1, draw_firing, list);
}

void ast_draw_rules(ast_editor *editor)
{
    static const char *const headings[] = {"rule", "of", "rows", "last fired", "pause"};
    const ast_game *game = editor->build.game;
    int32_t count, lines = 0;
    const ast_firing *firings = ast_firings(&editor->build, &count);
    listing list = {editor, ast_allocate((size_t)game->rule_count + 1, sizeof(int32_t)),
                    ast_allocate((size_t)game->rule_count + (size_t)count + 1, sizeof(int32_t))};
    for (int32_t at = 0; at < count; at++)
        list.counts[firings[at].rule]++;
    /* The game's own come first. */
    for (int32_t at = 0; at < 2 * game->rule_count; at++)
        if (game->rules[at % game->rule_count].is_own == (at < game->rule_count))
            list.places[lines++] = at % game->rule_count;
    ast_box room = ast_ui_room();
    ast_ui_part_begin("rules", 0.58F * (room.right - room.left), false);
    if (ast_ui_table_begin("rules", headings, sizeof headings / sizeof *headings)) {
        ast_ui_lines(lines, -1, draw_rule, &list);
        ast_ui_table_end();
    }
    ast_ui_pane_end();
    ast_ui_same_line();
    ast_ui_part_begin("firings", 0, false);
    draw_firings(&list);
    ast_ui_pane_end();
    free(list.counts);
    free(list.places);
}
