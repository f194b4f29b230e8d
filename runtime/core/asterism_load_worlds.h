/* Building a state from a save: its own world, what lies outside any world, and then its checkpoints. */
#ifndef ASTERISM_LOAD_WORLDS_H
#define ASTERISM_LOAD_WORLDS_H

#include "asterism_load_rows.h"

/* Columns */

typedef struct ast_filling {
    const ast_field *field;
    const ast_column *column;
    bool holds_entities;
    ast_saved_type *from; /* NULL if the save has nothing for the column */
    ast_cursor old_default;
} ast_filling;

AST_HELPER bool ast_comes_next(const ast_cursor *in, const ast_cursor *bytes)
{
    size_t size = ast_bytes_left(bytes);
    for (size_t at = 0; at < size; at++)
        if (at == ast_bytes_left(in) || in->next[at] != bytes->next[at])
            return false;
    return size > 0;
}

/* What no code assigns is level data, and follows the source: all of a named entity's, and a spawned one's defaults. */
AST_HELPER bool ast_follows_source(const ast_loader *loader, const ast_filling *filling, const ast_arrival *arrival)
{
    uint32_t flags = filling->column->flags;
    return (flags & AST_COLUMN_FIXED) != 0 &&
           (arrival->fresh_row >= 0 ||
            ((flags & AST_COLUMN_DEFAULT) != 0 && ast_comes_next(&loader->saved.in, &filling->old_default)));
}

AST_HELPER void ast_lack_reference(ast_loader *loader, const ast_field *field)
{
    if (loader->holder) {
        loader->holder->is_dropped = loader->has_dropped = true;
    } else if (!loader->saved.in.is_broken) {
        ast_report_clear(loader->report);
        ast_report_say(loader->report, "the game has changed too much: it has no entity for `%s%s%s` to refer to",
                       loader->owner, *loader->owner != '\0' ? "." : "", field->name);
        loader->is_refused = true;
        (void)ast_insist(&loader->saved.in, false);
    }
}

AST_HELPER void ast_fill_cell(ast_loader *loader, const ast_filling *filling, ast_arrival *arrival, bool is_saved)
{
    const ast_game *game = loader->game;
    const ast_field *field = filling->field;
    const ast_column *column = filling->column;
    loader->holder = ast_is_pinned(arrival) ? NULL : arrival;
    if (arrival->fresh_row >= 0)
        ast_column_read(game, field, column, loader->fresh, arrival->fresh_row, loader->value);
    else
        ast_column_initial(field, column, loader->value);
    if (filling->holds_entities && (arrival->fresh_row >= 0 || !is_saved))
        ast_follow_fresh(loader, field->type, loader->value);
    if (is_saved && ast_follows_source(loader, filling, arrival))
        ast_skip_component(&loader->saved.in, filling->from);
    else if (is_saved && field->type->kind == AST_TYPE_STRING && (column->flags & AST_COLUMN_LOCKED) != 0)
        *(const char **)loader->value = ast_get_text(&loader->saved.in); /* it is not among the literals */
    else if (is_saved)
        ast_load_component(loader, filling->from, field->type, (column->flags & AST_COLUMN_LITERALS) != 0,
                           loader->value);
    if (filling->holds_entities && !ast_references_fit(loader, field->type, loader->value)) {
        ast_lack_reference(loader, field);
    } else if ((column->flags & AST_COLUMN_LOCKED) == 0) {
        (void)ast_column_write(game, field, column, loader->world, arrival->row, loader->value);
    } else if (is_saved) {
        ast_column_read(game, field, column, loader->world, arrival->row, loader->other);
        if (!ast_same_values(game, field->type, loader->value, loader->other, 1))
            ast_note_loss(loader, AST_LOSS_LOCKED, "");
    }
}

/* Whether a spawned row's saved number can go straight into its cell, as nearly all of a large save can. */
AST_HELPER bool ast_is_plain(const ast_filling *filling)
{
    ast_form form = ast_component_form(ast_form_of(filling->field->type));
    ast_cursor old_default = filling->old_default;
    return filling->from && ast_component_form(filling->from->form) == form &&
           (ast_is_number_form(form) || form == AST_FORM_COLOR) && (filling->column->flags & AST_COLUMN_LOCKED) == 0 &&
           (ast_bytes_left(&old_default) == 0 || ast_get_bits(&old_default, form) == filling->column->bits);
}

/* With no default written, an enum has its first value. Reordering the enum must not pass for a new default. */
AST_HELPER bool ast_default_is_still_zero(const ast_column *column, ast_cursor old_default)
{
    while (old_default.next < old_default.end && *old_default.next == 0)
        old_default.next++;
    return ast_bytes_left(&old_default) == 0 && column->bits == 0 && !column->initial;
}

/* `saved` is NULL if the save has nothing for this column. */
AST_HELPER void ast_fill_column(ast_loader *loader, const ast_intake *intake, int32_t saved_rows,
                                const ast_field *field, int32_t component, const ast_saved_field *saved)
{
    ast_cursor *in = &loader->saved.in;
    ast_filling filling = {
        field, &field->columns[component], ast_holds_entities(field->type), NULL, {NULL, NULL, false}};
    filling.from = saved ? saved->type : NULL;
    if (saved && !ast_default_is_still_zero(filling.column, saved->defaults[component]))
        filling.old_default = saved->defaults[component];
    bool is_plain = saved && ast_is_plain(&filling);
    ast_form form = ast_component_form(ast_form_of(field->type));
    for (int32_t at = 0; at < intake->count && !in->is_broken; at++) {
        ast_arrival *arrival = &intake->arrivals[at];
        bool is_saved = saved && at < saved_rows;
        if (arrival->is_dropped && is_saved)
            ast_skip_component(in, saved->type);
        else if (is_plain && is_saved && arrival->fresh_row < 0)
            ast_set_int_at(loader->world, ast_cell_offset(filling.column, arrival->row),
                           (int32_t)ast_get_bits(in, form));
        else if (!arrival->is_dropped)
            ast_fill_cell(loader, &filling, arrival, is_saved);
    }
}

/* Fields: those of a table, the vars or the latches. */

typedef struct ast_field_load {
    const char *owner;
    ast_saved_fields *saved; /* or NULL */
    int32_t saved_rows;
    const ast_field *fields;
    int32_t field_count;
    const ast_intake *intake;
} ast_field_load;

static inline bool ast_is_in_world(const ast_loader *loader, bool is_keep)
{
    return !is_keep || loader->world == loader->draft;
}

AST_HELPER void ast_load_field(ast_loader *loader, const ast_field_load *load, ast_saved_field *saved)
{
    const ast_field *field = saved->id.match >= 0 ? &load->fields[saved->id.match] : NULL;
    bool is_stored = field && field->column_count > 0;
    bool is_wanted = is_stored && ast_is_in_world(loader, field->is_keep);
    int32_t width = ast_is_in_world(loader, saved->is_keep) ? ast_form_width(saved->type->form) : 0, filled = 0;
    loader->subject = &saved->id;
    if (load->saved_rows == 0)
        width = 0;
    if (!is_stored && load->intake && width > 0)
        ast_note_loss(loader, field ? AST_LOSS_LOCKED : AST_LOSS_GONE, "");
    for (int32_t at = 0; at < width; at++) {
        if (is_wanted && ast_can_carry(loader, saved->type, field->type, at)) {
            ast_fill_column(loader, load->intake, load->saved_rows, field, filled++, saved);
            continue;
        }
        for (int32_t row = 0; row < load->saved_rows && !loader->saved.in.is_broken; row++)
            ast_skip_component(&loader->saved.in, saved->type);
    }
    for (; is_wanted && filled < field->column_count; filled++)
        ast_fill_column(loader, load->intake, 0, field, filled, NULL);
}

AST_HELPER void ast_load_fields(ast_loader *loader, const ast_field_load *load)
{
    loader->owner = load->owner;
    for (int32_t at = 0; load->saved && at < load->saved->count && !loader->saved.in.is_broken; at++)
        ast_load_field(loader, load, &load->saved->items[at]);
    for (int32_t at = 0; at < load->field_count && !loader->saved.in.is_broken; at++) {
        const ast_field *field = &load->fields[at];
        bool is_new = !(load->saved && load->saved->taken[at]) && ast_is_in_world(loader, field->is_keep);
        for (int32_t component = 0; is_new && component < field->column_count; component++)
            ast_fill_column(loader, load->intake, 0, field, component, NULL);
    }
}

/* Either may be NULL, if only the save or only the game has the kind. */
AST_HELPER void ast_load_table(ast_loader *loader, ast_saved_table *saved, const ast_table *table)
{
    ast_field_load load = {"", NULL, 0, NULL, 0, NULL};
    if (saved) {
        load.saved = &saved->fields;
        load.saved_rows = saved->rows;
    }
    if (table) {
        load.owner = table->name;
        load.fields = table->fields;
        load.field_count = table->field_count;
        load.intake = &loader->intakes[table - loader->game->tables];
    }
    ast_load_fields(loader, &load);
    for (int32_t row = 0; saved && saved->fields.count == 0 && row < saved->rows && !loader->saved.in.is_broken; row++)
        (void)ast_get_up_to(&loader->saved.in, 0);
}

/* They are as the fields of one named entity. */
AST_HELPER void ast_load_vars(ast_loader *loader, ast_saved_fields *saved, const ast_field *vars, int32_t count)
{
    ast_arrival only = {NULL, 0, 0, true, false};
    ast_intake intake = {NULL, &only, 1, NULL, 1, 1, 1, false};
    ast_field_load load = {"", saved, 1, vars, count, &intake};
    ast_load_fields(loader, &load);
}

/* Events */

/* Reads a row into the loader's value. False if it is to be left out. */
AST_HELPER bool ast_load_event_row(ast_loader *loader, ast_saved_type *from, const ast_type *to, bool has_only_literals)
{
    loader->holder = NULL;
    loader->is_useless = loader->is_spoilt = false;
    ast_value_clear(to, loader->value);
    ast_load_value(loader, from, to, has_only_literals, loader->value);
    bool is_wanted = !loader->is_useless && !loader->is_spoilt;
    loader->is_useless = false;
    if (is_wanted && !ast_references_fit(loader, to, loader->value)) {
        ast_note_loss(loader, AST_LOSS_REFERENCE, "");
        return false;
    }
    return is_wanted;
}

/* Returns the number of rows in the queue after it. */
AST_HELPER int32_t ast_load_waiting_row(ast_loader *loader, ast_saved_type *from, const ast_queue *queue, int32_t count)
{
    if (!ast_load_event_row(loader, from, ast_row_type(queue), queue->has_only_literals))
        return count;
    if (count == 2 * queue->capacity) {
        ast_note_loss(loader, AST_LOSS_ROOM, "");
        return count;
    }
    if (queue->row)
        ast_memcpy((char *)loader->world + queue->rows_offset + (size_t)count * queue->row->size, loader->value,
                   queue->row->size);
    return count + 1;
}

/* A rule that the save does not list has seen every row. */
AST_HELPER void ast_end_queue(const ast_queue *queue, void *world, int32_t count)
{
    ast_queue_resize(queue, world, count);
    for (int32_t at = 0; at < queue->reader_count; at++)
        ast_set_int_at(world, queue->readers[at].cursor_offset, count);
}

AST_HELPER void ast_load_queue(ast_loader *loader, ast_saved_queue *saved)
{
    ast_cursor *in = &loader->saved.in;
    const ast_queue *queue = saved->id.match >= 0 ? &loader->game->queues[saved->id.match] : NULL;
    int32_t rows = ast_get_count(in), first = rows;
    int32_t *places = (int32_t *)ast_take_array(&loader->saved, rows + 1, sizeof *places);
    if (rows == 0 || in->is_broken)
        return;
    ast_cursor cursors = *in;
    for (int32_t at = 0; at < saved->reader_count; at++) {
        int32_t cursor = ast_get_up_to(in, rows);
        first = saved->readers[at].match >= 0 && cursor < first ? cursor : first;
    }
    loader->subject = &saved->id;
    if (!queue)
        ast_note_loss(loader, AST_LOSS_GONE, "");
    for (int32_t row = 0; row < rows && !in->is_broken; row++) {
        if (!queue || row < first)
            ast_skip_value(in, saved->row);
        else
            places[row + 1] = ast_load_waiting_row(loader, saved->row, queue, places[row]);
    }
    if (!queue || first == rows || in->is_broken)
        return;
    ast_end_queue(queue, loader->world, places[rows]);
    for (int32_t at = 0; at < saved->reader_count; at++) {
        int32_t cursor = ast_get_up_to(&cursors, rows);
        if (saved->readers[at].match >= 0)
            ast_set_int_at(loader->world, queue->readers[saved->readers[at].match].cursor_offset, places[cursor]);
    }
}

AST_HELPER void ast_load_queues(ast_loader *loader)
{
    const ast_game *game = loader->game;
    for (int32_t at = 0; at < game->queue_count; at++)
        if (game->queues[at].count_offset != AST_NOWHERE)
            ast_end_queue(&game->queues[at], loader->world, 0);
    loader->owner = "";
    loader->is_event = true;
    for (int32_t at = 0; at < loader->saved.queue_count && !loader->saved.in.is_broken; at++)
        ast_load_queue(loader, &loader->saved.queues[at]);
    loader->is_event = false;
}

AST_HELPER void ast_load_lasting_row(ast_loader *loader)
{
    const ast_game *game = loader->game;
    ast_saved_name id = {"", "", -1, 0};
    ast_get_name(&loader->saved, &id, false);
    ast_saved_type *row = ast_get_type(&loader->saved, 0);
    for (int32_t at = game->event_count - 1; at >= 0; at--)
        id.match = ast_same_chars(id.name, game->events[at].name) ? at : id.match;
    if (row && id.match < 0)
        ast_skip_value(&loader->saved.in, row);
    if (!row || id.match < 0)
        return;
    const ast_list *event = &game->events[id.match];
    loader->subject = &id;
    if (ast_load_event_row(loader, row, event->row, true)) {
        ast_memcpy((char *)loader->draft + event->rows_offset, loader->value, event->row->size);
        ast_set_int_at(loader->draft, event->count_offset, 1);
    }
    loader->subject = NULL;
}

/* Worlds */

AST_HELPER void ast_try_world(ast_loader *loader)
{
    ast_saved *saved = &loader->saved;
    const ast_game *game = loader->game;
    if (loader->world == loader->draft)
        game->copy(loader->world, loader->fresh);
    else
        game->copy_world(loader->world, loader->fresh);
    loader->has_dropped = false;
    ast_seat_arrivals(loader);
    for (int32_t at = 0; at < saved->table_count && !saved->in.is_broken; at++) {
        int32_t match = saved->tables[at].id.match;
        ast_load_table(loader, &saved->tables[at], match >= 0 ? &game->tables[match] : NULL);
    }
    for (int32_t at = 0; at < game->table_count; at++)
        if (!loader->intakes[at].saved)
            ast_load_table(loader, NULL, &game->tables[at]);
}

/* Whether an entity must be dropped shows only as its fields are read. If any must, the tables are read again. */
AST_HELPER void ast_load_world(ast_loader *loader, void *world)
{
    ast_saved *saved = &loader->saved;
    const ast_game *game = loader->game;
    loader->world = world;
    loader->intakes = (ast_intake *)ast_take_array(saved, game->table_count, sizeof *loader->intakes);
    loader->named = (ast_arrival **)ast_take_array(saved, game->entity_count, sizeof *loader->named);
    if (!saved->in.is_broken)
        ast_open_intakes(loader);
    ast_admit(loader);
    const unsigned char *columns = saved->in.next;
    for (loader->is_first_try = true; !saved->in.is_broken; loader->is_first_try = false) {
        saved->in.next = columns;
        ast_try_world(loader);
        if (!loader->has_dropped)
            break;
        ast_spread_drops(loader);
    }
    ast_load_vars(loader, &saved->vars, game->vars, game->var_count);
    if (!saved->in.is_broken)
        ast_load_queues(loader);
}

AST_HELPER void ast_load_outside_world(ast_loader *loader)
{
    ast_saved *saved = &loader->saved;
    const ast_game *game = loader->game;
    uint64_t ticks = ast_get_number(&saved->in, INT64_MAX / 2), random = ast_get_64(&saved->in);
    ast_memcpy((char *)loader->draft + game->ticks_offset, &ticks, sizeof ticks);
    ast_memcpy((char *)loader->draft + game->random_offset, &random, sizeof random);
    /* Nobody misses the last input of an action that is gone. */
    for (int32_t at = 0; at < saved->latches.count; at++)
        saved->latches.items[at].id.noted = UINT32_MAX;
    ast_load_vars(loader, &saved->latches, game->latches, game->latch_count);
    /* These rows were the new game's. */
    for (int32_t at = 0; at < game->event_count; at++)
        ast_set_int_at(loader->draft, game->events[at].count_offset, 0);
    if (game->firing_count_offset != AST_NOWHERE)
        ast_set_int_at(loader->draft, game->firing_count_offset, 0);
    loader->is_event = true;
    for (int32_t left = ast_get_count(&saved->in); left > 0 && !saved->in.is_broken; left--)
        ast_load_lasting_row(loader);
    loader->is_event = false;
}

AST_HELPER void ast_load_state(ast_loader *loader)
{
    ast_saved *saved = &loader->saved;
    const ast_checkpoints *ring = &loader->game->checkpoints;
    unsigned char *spare = saved->spare;
    ast_load_world(loader, loader->draft);
    ast_load_outside_world(loader);
    int32_t count = ast_get_up_to(&saved->in, INT32_MAX), kept = count < ring->capacity ? count : ring->capacity;
    if (ring->capacity > 0) {
        ast_set_int_at(loader->draft, ring->count_offset, kept);
        ast_set_int_at(loader->draft, ring->count_offset + sizeof kept, kept);
    }
    for (int32_t age = 0; age < kept && !saved->in.is_broken; age++) {
        saved->spare = spare;
        ast_load_world(loader, (char *)loader->draft + ast_checkpoint_offset(loader->game, loader->draft, age));
    }
    if (kept == count)
        (void)ast_insist(&saved->in, ast_bytes_left(&saved->in) == 0);
    else if (!saved->in.is_broken)
        ast_report_say(loader->report, "the game keeps fewer checkpoints now; the oldest are dropped: %d",
                       (int64_t)(count - kept));
}

#endif
