/* Changing a field: in the running game at once, and in the source when the user lets go. And undoing that. */
#include "editor.h"

#include "host/allocate.h"

#include <stdlib.h>
#include <string.h>

enum { SUMMARY_BYTES = 60, MOST_HELD = 2 };

static const char *spell_briefly(const ast_editor *editor, const ast_field *field, const void *value)
{
    return ast_spell_briefly(editor->build.game, editor->build.timeline.state, field->type, value, SUMMARY_BYTES);
}

/* It may have been despawned by `start`, and is then as it is now. */
static ast_value value_at_start(const ast_editor *editor, const ast_field *field)
{
    const ast_build *build = &editor->build;
    ast_row row = ast_subject_row(build->game, build->start, &editor->subject);
    if (row.table == AST_NOTHING)
        return ast_value_stored(build->game, field, build->timeline.state, ast_selected_row(editor).row);
    return ast_value_stored(build->game, field, build->start, row.row);
}

/* The source has first values. To put a later one there by accident, such as where the ball has flown to, would lose
 * what the author wrote. */
const char *ast_obstacle(const ast_editor *editor, const ast_field *field)
{
    const ast_build *build = &editor->build;

    ast_note note = ast_note_in(&editor->fields, field->name);
    if (note.obstacle[0] != '\0')
        return ast_phrase("%s", note.obstacle);
    if (!editor->writes_source)
        return "edits are set to go to the running game only";
    ast_value first = value_at_start(editor, field);
    ast_value now = ast_value_stored(build->game, field, build->timeline.state, ast_selected_row(editor).row);
    const char *obstacle = NULL;
    if (!editor->awaits_build && note.constant[0] != '\0' &&
        strcmp(note.constant, ast_spell_briefly(build->game, build->start, field->type, first.bytes, SIZE_MAX)) != 0)
        obstacle = "the game sets it as it starts, whatever its declaration says";
    else if (!ast_values_equal(build->game, field->type, first.bytes, now.bytes))
        obstacle = "it has changed since the start, and the source holds only its first value";
    ast_value_free(&first);
    ast_value_free(&now);
    return obstacle;
}

static bool store_in(const ast_editor *editor, void *state, const ast_alteration *alteration, const ast_value *value)
{
    ast_row row = ast_subject_row(editor->build.game, state, &alteration->subject);
    return row.table != AST_NOTHING &&
           ast_value_store(editor->build.game, alteration->field, state, row.row, value->bytes);
}

static bool store(ast_editor *editor, const ast_alteration *alteration, const ast_value *value)
{
    ast_state_changed(editor);
    return store_in(editor, editor->build.timeline.state, alteration, value);
}

static void free_alteration(ast_alteration *alteration)
{
    ast_value_free(&alteration->before);
    ast_value_free(&alteration->after);
    free(alteration->obstacle);
    *alteration = (ast_alteration){0};
}

void ast_hold(ast_editor *editor, const ast_field *field, const void *value)
{
    ast_value after = ast_value_copy(field->type, value);
    ast_alteration *held = editor->holding;
    if (held->field != NULL && held->field != field && !editor->view.is_dragging)
        ast_let_go(editor);
    held += held->field != NULL && held->field != field;
    if (held->field == NULL) {
        const char *obstacle = ast_obstacle(editor, field);
        *held = (ast_alteration){.subject = editor->subject,
                                 .field = field,
                                 .before = ast_value_stored(editor->build.game, field, editor->build.timeline.state,
                                                            ast_selected_row(editor).row),
                                 .obstacle = obstacle != NULL ? ast_duplicate(obstacle) : NULL};
    }
    ast_value_free(&held->after);
    held->after = after;
    held->is_stored = store(editor, held, &held->after);
}

const ast_alteration *ast_held(const ast_editor *editor, const ast_field *field)
{
    for (int at = 0; at < MOST_HELD; at++)
        if (editor->holding[at].field == field)
            return &editor->holding[at];
    return NULL;
}

void ast_cancel_hold(ast_editor *editor)
{
    for (ast_alteration *held = editor->holding; held < editor->holding + MOST_HELD; held++) {
        if (held->field != NULL)
            (void)store(editor, held, &held->before);
        free_alteration(held);
    }
}

static void drop_deed(ast_editor *editor, size_t at)
{
    free(editor->deeds[at].summary);
    free_alteration(&editor->deeds[at].alteration);
    memmove(&editor->deeds[at], &editor->deeds[at + 1], (--editor->deed_count - at) * sizeof(ast_deed));
    editor->done_count -= at < editor->done_count;
}

void ast_forget_deeds(ast_editor *editor, bool all)
{
    for (size_t at = editor->deed_count; at-- > 0;)
        if (all || !editor->deeds[at].is_in_source)
            drop_deed(editor, at);
}

static ast_deed *add_deed(ast_editor *editor, bool is_in_source, const char *summary)
{
    while (editor->deed_count > editor->done_count)
        drop_deed(editor, editor->deed_count - 1);
    editor->deeds = ast_grow(editor->deeds, &editor->deed_capacity, editor->deed_count + 1, sizeof(ast_deed));
    editor->done_count++;
    editor->deeds[editor->deed_count] =
        (ast_deed){is_in_source, .summary = ast_duplicate(summary), .tick = editor->build.timeline.now};
    return &editor->deeds[editor->deed_count++];
}

/* NULL unless a file was written, and otherwise what was done, as a phrase. */
static const char *ask_for_change(ast_editor *editor, const char *const *request, const char *verb, bool *is_granted)
{
    ast_answer answer = ast_ask(editor->socket, request);
    const char *summary = ast_phrase("%s", answer.words[0]);
    *is_granted = answer.is_granted;
    if (!answer.is_granted)
        ast_say(editor, AST_ERROR_INK, ast_phrase("Refused: %s", summary));
    else if (summary[0] != '\0')
        ast_say(editor, AST_SOURCE_INK,
                ast_phrase("%s %s%s%s", verb, summary, answer.words[1][0] != '\0' ? ".  " : "", answer.words[1]));
    ast_answer_free(&answer);
    /* The cause may be a saved comment, of which no new build would tell. */
    if (!*is_granted)
        ast_read_source(editor);
    ast_expect_rebuild(editor);
    ast_refresh_notes(editor);
    return *is_granted && summary[0] != '\0' ? summary : NULL;
}

bool ast_change_source(ast_editor *editor, const char *const *request)
{
    bool is_granted;
    const char *summary = ask_for_change(editor, request, "Wrote", &is_granted);
    if (summary != NULL)
        add_deed(editor, true, summary);
    return is_granted;
}

static bool write_value(ast_editor *editor, const ast_alteration *alteration, const char *before)
{
    const ast_build *build = &editor->build;
    const ast_field *field = alteration->field;
    const char *after = ast_spell_for_source(build->game, build->timeline.state, field->type, alteration->after.bytes);
    if (before == NULL || after == NULL) {
        ast_say(editor, AST_ERROR_INK, "Refused: the source can refer only to entities that have names");
        return false;
    }
    if (!ast_change_source(editor, AST_REQUEST("set", alteration->subject.name, field->name, before, after)))
        return false;
    /* So that the next change, if it comes before the next build, starts from this one. */
    (void)store_in(editor, build->start, alteration, &alteration->after);
    return true;
}

void ast_write_present_value(ast_editor *editor, const ast_field *field)
{
    const ast_build *build = &editor->build;
    ast_alteration alteration = {
        editor->subject, field, value_at_start(editor, field),
        .after = ast_value_stored(build->game, field, build->timeline.state, ast_selected_row(editor).row)};
    (void)write_value(editor, &alteration,
                      ast_spell_for_source(build->game, build->start, field->type, alteration.before.bytes));
    free_alteration(&alteration);
}

/* The deed takes the alteration. */
static void keep_in_game(ast_editor *editor, ast_alteration *held)
{
    const ast_build *build = &editor->build;
    ast_row row = ast_subject_row(build->game, build->timeline.state, &held->subject);
    const char *owner = row.table >= 0 ? ast_phrase("%s.", ast_row_title(build->game, build->timeline.state, row)) : "";
    const char *summary =
        ast_phrase("%s%s = %s", owner, held->field->name, spell_briefly(editor, held->field, held->after.bytes));
    ast_timeline_alter(&editor->build.timeline);
    ast_say(editor, AST_LIVE_INK, ast_phrase("%s in the running game only: %s", summary, held->obstacle));
    add_deed(editor, false, summary)->alteration = *held;
    *held = (ast_alteration){0};
}

static void settle(ast_editor *editor, ast_alteration *held)
{
    const ast_build *build = &editor->build;
    const ast_type *type = held->field->type;
    if (ast_values_equal(build->game, type, held->before.bytes, held->after.bytes))
        return;
    if (held->obstacle != NULL && held->is_stored) {
        keep_in_game(editor, held);
        return;
    }
    if (held->obstacle != NULL)
        ast_say(editor, AST_ERROR_INK,
                ast_phrase("Refused: in the running game `%s` can hold only %s", held->field->name,
                           held->field->columns[0].flags & AST_COLUMN_LITERALS
                               ? "texts that are written in the source"
                               : ast_phrase("%d bytes. See `capacity text`", build->game->text_capacity)));
    if (held->obstacle != NULL ||
        !write_value(editor, held, ast_spell_for_source(build->game, build->timeline.state, type, held->before.bytes)))
        (void)store(editor, held, &held->before);
}

void ast_let_go(ast_editor *editor)
{
    size_t done = editor->done_count;
    for (ast_alteration *held = editor->holding; held < editor->holding + MOST_HELD; held++) {
        if (held->field != NULL)
            settle(editor, held);
        free_alteration(held);
    }
    if (editor->done_count > done + 1)
        editor->deeds[done + 1].is_sequel = true;
}

/* False if the deed is as it was. */
static bool repeat_deed(ast_editor *editor, size_t at, bool undoes)
{
    const ast_deed *deed = &editor->deeds[at];
    const ast_alteration *alteration = &deed->alteration;
    const char *verb = undoes ? "Undid" : "Redid";
    bool is_granted = false;
    if (deed->is_in_source) {
        (void)ask_for_change(editor, AST_REQUEST(undoes ? "undo" : "redo"), verb, &is_granted);
        return is_granted;
    }
    /* At another tick, a row with no name may be another entity. */
    if (alteration->subject.row.table >= 0 && alteration->subject.name[0] == '\0')
        ast_go_to_tick(editor, deed->tick);
    if (!store(editor, alteration, undoes ? &alteration->before : &alteration->after)) {
        ast_say(editor, AST_ERROR_INK, ast_phrase("Refused: the entity of `%s` is gone", deed->summary));
        drop_deed(editor, at);
        return false;
    }
    ast_timeline_alter(&editor->build.timeline);
    ast_say(editor, AST_LIVE_INK, ast_phrase("%s %s in the running game", verb, deed->summary));
    return true;
}

void ast_undo(ast_editor *editor)
{
    if (editor->done_count == 0)
        ast_say(editor, AST_FAINT, "There is nothing to undo");
    while (editor->done_count > 0 && repeat_deed(editor, editor->done_count - 1, true))
        if (!editor->deeds[--editor->done_count].is_sequel)
            return;
}

void ast_redo(ast_editor *editor)
{
    if (editor->done_count == editor->deed_count)
        ast_say(editor, AST_FAINT, "There is nothing to redo");
    while (editor->done_count < editor->deed_count && repeat_deed(editor, editor->done_count, false))
        if (++editor->done_count == editor->deed_count || !editor->deeds[editor->done_count].is_sequel)
            return;
}
