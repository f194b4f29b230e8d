#include "carry.h"

#include "asterism_save.h"
#include "host/allocate.h"
#include "host/saving.h"

#include <stdlib.h>
#include <string.h>

/* How the old build and the new one start, both in the new one's layout. Where they differ, the author has edited. */
typedef struct edit {
    const ast_game *game;
    void *before, *after;
    void *values[3];
} edit;

/* The same place in those two, and in the running game. */
typedef struct rows {
    int32_t before, after, running;
} rows;

/* A reference would need its entity followed, and is left as the running game has it. */
static void apply_to_value(const ast_game *game, const ast_type *type, const char *before, const char *after,
                           char *running, int32_t width)
{
    for (int32_t at = 0; ast_has_parts(type) && at < type->count; at++) {
        const ast_type *part = ast_part_type(type, at);
        size_t offset = ast_part_offset(type, at);
        apply_to_value(game, part, before + offset, after + offset, running + offset,
                       ast_form_width(ast_form_of(part)));
    }
    if (!ast_has_parts(type) && type->kind != AST_TYPE_ENTITY && !ast_same_values(game, type, before, after, width))
        ast_memcpy(running, after, type->size);
}

/* A vector changes whole, as it is written whole. */
static void apply_to_fields(const edit *change, const ast_field *fields, int32_t count, rows row, void *world,
                            bool is_state)
{
    const ast_game *game = change->game;
    for (const ast_field *field = fields; field < fields + count; field++) {
        if (field->column_count == 0 || (field->is_keep && !is_state))
            continue;
        ast_field_stored(game, field, change->before, row.before, change->values[0]);
        ast_field_stored(game, field, change->after, row.after, change->values[1]);
        if (ast_same_values(game, field->type, change->values[0], change->values[1], field->column_count))
            continue;
        ast_field_stored(game, field, world, row.running, change->values[2]);
        apply_to_value(game, field->type, change->values[0], change->values[1], change->values[2], field->column_count);
        (void)ast_field_write(game, field, world, row.running, change->values[2]);
    }
}

static int32_t named_count(const ast_game *game, int32_t table)
{
    int32_t count = 0;
    for (int32_t at = 0; at < game->entity_count; at++)
        count += game->entities[at].table == table;
    return count;
}

/* What `start` spawned has no name, and is known by its row for as long as no row can have moved. */
static void apply_to_spawned(const edit *change, int32_t number, void *world)
{
    const ast_table *table = &change->game->tables[number];
    int32_t count = ast_table_count(table, change->after), running = ast_table_count(table, world);
    if (count != ast_table_count(table, change->before) || running < count ||
        (running > count && table->despawn_offset != AST_NOWHERE))
        return;
    for (int32_t row = named_count(change->game, number); row < count; row++)
        apply_to_fields(change, table->fields, table->field_count, (rows){row, row, row}, world, false);
}

static void apply_to_world(const edit *change, void *world, bool is_state)
{
    const ast_game *game = change->game;
    apply_to_fields(change, game->vars, game->var_count, (rows){0, 0, 0}, world, is_state);
    for (int32_t at = 0; at < game->entity_count; at++) {
        const ast_named_entity *named = &game->entities[at];
        rows row = {ast_named_row(game, named, change->before), ast_named_row(game, named, change->after),
                    ast_named_row(game, named, world)};
        if (row.before >= 0 && row.after >= 0 && row.running >= 0)
            apply_to_fields(change, game->tables[named->table].fields, game->tables[named->table].field_count, row,
                            world, false);
    }
    for (int32_t at = 0; at < game->table_count; at++)
        apply_to_spawned(change, at, world);
}

static void apply(edit *change, void *state, ast_report *report)
{
    const ast_game *game = change->game;
    for (size_t at = 0; at < 3; at++)
        change->values[at] = ast_allocate(1, ast_value_room(game));
    apply_to_world(change, state, true);
    for (int32_t age = 0; age < ast_checkpoint_count(game, state); age++)
        apply_to_world(change, (char *)state + ast_checkpoint_offset(game, state, age), false);
    game->forget_indexes(state);
    for (size_t at = 0; at < 3; at++)
        free(change->values[at]);
    for (const ast_table *table = game->tables; table < game->tables + game->table_count; table++)
        if (ast_table_count(table, change->before) != ast_table_count(table, change->after))
            ast_report_say(report, "the game starts with another number of `%s` now, which only a restart shows",
                           table->name);
}

/* NULL unless the game has an entity of that name with such a text. */
static const char *named_text(const ast_game *game, const void *state, const char *entity, const char *name)
{
    const char *text = NULL;
    for (const ast_named_entity *named = game->entities; named < game->entities + game->entity_count; named++) {
        const ast_table *table = &game->tables[named->table];
        int32_t row = strcmp(named->name, entity) == 0 ? ast_named_row(game, named, state) : -1;
        for (const ast_field *field = table->fields; row >= 0 && field < table->fields + table->field_count; field++)
            if (field->type->kind == AST_TYPE_STRING && field->column_count > 0 && strcmp(field->name, name) == 0)
                ast_field_stored(game, field, state, row, (void *)&text);
    }
    return text;
}

/* A game usually builds a level from its map once, so the edit would seem to have been ignored. */
static void note_edited_maps(const ast_game *old_game, const void *old_start, const edit *change, ast_report *report)
{
    const ast_game *game = change->game;
    for (const ast_named_entity *named = game->entities; named < game->entities + game->entity_count; named++) {
        const ast_table *table = &game->tables[named->table];
        for (const ast_field *field = table->fields; field < table->fields + table->field_count; field++) {
            if (field->type->kind != AST_TYPE_STRING)
                continue;
            const char *text = named_text(game, change->after, named->name, field->name);
            if (text == NULL || strchr(text, '\n') == NULL)
                continue;
            const char *old_text = named_text(old_game, old_start, named->name, field->name);
            if (old_text != NULL && strcmp(old_text, text) != 0)
                ast_report_say(report, "anything already built from `%s.%s` stays as it was until a restart",
                               named->name, field->name);
        }
    }
}

static bool start_as_before(const ast_game *old_game, const void *old_start, const ast_game *game, void *state)
{
    ast_buffer save = {.grow = realloc};
    ast_report unwanted;
    bool is_started =
        ast_save(old_game, old_start, &save) && ast_host_load(game, state, save.bytes, save.size, &unwanted);
    free(save.bytes);
    return is_started;
}

bool ast_carry_save(const ast_game *old_game, const void *bytes, size_t size, const ast_game *game, void *state,
                    ast_report *report)
{
    /* It is the same game even if its name was edited. */
    ast_game renamed = *game;
    renamed.name = old_game->name;
    if (!ast_host_load(&renamed, state, bytes, size, report))
        return false;
    edit change = {game, ast_reserve_pages(game->state_size), ast_reserve_pages(game->state_size), {NULL}};
    game->init(change.after, AST_FRESH_SEED);
    void *old_start = ast_reserve_pages(old_game->state_size);
    old_game->init(old_start, AST_FRESH_SEED);
    if (start_as_before(old_game, old_start, &renamed, change.before)) {
        apply(&change, state, report);
        note_edited_maps(old_game, old_start, &change, report);
    }
    ast_release_pages(old_start, old_game->state_size);
    ast_release_pages(change.before, game->state_size);
    ast_release_pages(change.after, game->state_size);
    return true;
}

bool ast_carry_over(const ast_game *old_game, const void *old_state, const ast_game *game, void *state,
                    ast_report *report)
{
    ast_buffer save = {.grow = realloc};
    bool is_carried = ast_save(old_game, old_state, &save)
                          ? ast_carry_save(old_game, save.bytes, save.size, game, state, report)
                          : ast_refuse(report, old_game->fault(old_state) ? "the game has faulted" : AST_NO_MEMORY);
    free(save.bytes);
    return is_carried;
}
