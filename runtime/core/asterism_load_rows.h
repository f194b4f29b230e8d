/* Which entities a loaded world has, and the row of each. */
#ifndef ASTERISM_LOAD_ROWS_H
#define ASTERISM_LOAD_ROWS_H

#include "asterism_load_values.h"

static inline bool ast_is_despawned(const ast_table *table)
{
    return table->despawn_offset != AST_NOWHERE;
}

/* The source has such an entity, so it can always be given its references. */
static inline bool ast_is_pinned(const ast_arrival *arrival)
{
    return arrival->is_named && arrival->fresh_row >= 0;
}

/* Reads the number of rows in each table, and makes room for their arrivals. */
AST_HELPER void ast_open_intakes(ast_loader *loader)
{
    ast_saved *saved = &loader->saved;
    const ast_game *game = loader->game;
    for (int32_t at = 0; at < saved->table_count; at++) {
        ast_saved_table *table = &saved->tables[at];
        table->rows = ast_get_count(&saved->in);
        if (table->id.match >= 0)
            loader->intakes[table->id.match].saved = table;
        else if (table->rows > 0 && ast_is_news(&table->id, AST_LOSS_GONE))
            ast_report_say(loader->report, "the kind `%s` is no longer in the game; entities dropped: %d",
                           table->id.name, (int64_t)table->rows);
    }
    for (int32_t at = 0; at < game->entity_count; at++)
        loader->intakes[game->entities[at].table].named_count++;
    for (int32_t at = 0; at < game->table_count; at++) {
        ast_intake *intake = &loader->intakes[at];
        int32_t fresh_count = ast_table_count(&game->tables[at], loader->fresh);
        intake->count = intake->saved ? intake->saved->rows : 0;
        int32_t room = intake->saved ? intake->count + intake->named_count : fresh_count;
        intake->arrivals = (ast_arrival *)ast_take(saved, &room, sizeof *intake->arrivals);
        intake->fresh = (ast_arrival **)ast_take_array(saved, fresh_count, sizeof *intake->fresh);
        for (int32_t row = 0; row < room; row++)
            intake->arrivals[row].fresh_row = -1;
    }
}

AST_HELPER void ast_name_arrival(ast_loader *loader, int32_t number, ast_arrival *arrival)
{
    const ast_named_entity *named = &loader->game->entities[number];
    loader->named[number] = arrival;
    arrival->is_named = true;
    arrival->fresh_row = ast_named_row(loader->game, named, loader->fresh);
    if (arrival->fresh_row >= 0)
        loader->intakes[named->table].fresh[arrival->fresh_row] = arrival;
}

/* Reads the row of a named entity. Returns whether it had been despawned, and is to stay so. */
AST_HELPER bool ast_admit_saved_name(ast_loader *loader, ast_saved_entity *entity)
{
    ast_saved *saved = &loader->saved;
    const ast_saved_table *table = &saved->tables[entity->table];
    int32_t row = ast_get_up_to(&saved->in, table->rows) - 1;
    if (table->id.match < 0 || saved->in.is_broken)
        return false;
    ast_intake *intake = &loader->intakes[table->id.match];
    intake->keeps_order |= row != intake->saved_named_count++;
    if (row >= 0 && !ast_insist(&saved->in, !intake->arrivals[row].is_named && !intake->arrivals[row].is_dropped))
        return false;
    if (row >= 0 && entity->id.match >= 0) {
        ast_name_arrival(loader, entity->id.match, &intake->arrivals[row]);
    } else if (row >= 0) {
        intake->arrivals[row].is_dropped = true;
        if (ast_is_news(&entity->id, AST_LOSS_GONE))
            ast_report_say(loader->report, "the `%s` named `%s` is no longer in the game", table->id.name,
                           entity->id.name);
    } else if (entity->id.match >= 0 && ast_is_despawned(&loader->game->tables[table->id.match])) {
        return true;
    } else if (entity->id.match >= 0 && ast_is_news(&entity->id, AST_LOSS_GONE)) {
        ast_report_say(loader->report, "`%s` is back, as nothing can despawn it now", entity->id.name);
    }
    return false;
}

/* What the save does not know of comes from the new game: named entities, and whatever `start` spawns of a new kind. */
AST_HELPER void ast_admit(ast_loader *loader)
{
    ast_saved *saved = &loader->saved;
    const ast_game *game = loader->game;
    bool *stays_gone = (bool *)ast_take_array(saved, game->entity_count, sizeof *stays_gone);
    for (int32_t at = 0; at < saved->entity_count && !saved->in.is_broken; at++)
        if (ast_admit_saved_name(loader, &saved->entities[at]))
            stays_gone[saved->entities[at].id.match] = true;
    for (int32_t at = 0; at < game->table_count && !saved->in.is_broken; at++) {
        ast_intake *intake = &loader->intakes[at];
        for (; !intake->saved && intake->count < ast_table_count(&game->tables[at], loader->fresh); intake->count++) {
            intake->fresh[intake->count] = &intake->arrivals[intake->count];
            intake->arrivals[intake->count].fresh_row = intake->count;
        }
        intake->keeps_order = (intake->keeps_order || !intake->saved) && ast_is_despawned(&game->tables[at]);
    }
    for (int32_t at = 0; at < game->entity_count && !saved->in.is_broken; at++) {
        ast_intake *intake = &loader->intakes[game->entities[at].table];
        int32_t fresh_row = ast_named_row(game, &game->entities[at], loader->fresh);
        if (!loader->named[at] && !stays_gone[at] && fresh_row >= 0)
            ast_name_arrival(loader, at, &intake->arrivals[intake->saved ? intake->count++ : fresh_row]);
    }
}

/* Gives a row to each arrival that has none yet, and drops those that there is no room for. */
AST_HELPER void ast_seat_table(ast_loader *loader, const ast_table *table, ast_intake *intake)
{
    int32_t room = table->is_spawned ? table->capacity - intake->named_count : 0, dropped = 0;
    for (int32_t at = 0; at < intake->count; at++) {
        ast_arrival *arrival = &intake->arrivals[at];
        if (arrival->is_dropped || (arrival->is_named && !intake->keeps_order))
            continue;
        arrival->is_dropped = !arrival->is_named && room-- <= 0;
        if (arrival->is_dropped)
            dropped++;
        else
            arrival->row = intake->rows++;
    }
    if (dropped > 0 && intake->saved && ast_is_news(&intake->saved->id, AST_LOSS_ROOM))
        ast_report_say(loader->report, "the kind `%s` %s; entities dropped: %d", table->name,
                       table->is_spawned ? "has a smaller capacity now" : "is no longer spawned", (int64_t)dropped);
    ast_table_resize(table, loader->world, intake->rows);
}

AST_HELPER void ast_seat_arrivals(ast_loader *loader)
{
    const ast_game *game = loader->game;
    for (int32_t at = 0; at < game->table_count; at++)
        loader->intakes[at].named_count = loader->intakes[at].rows = 0;
    for (int32_t at = 0; at < game->entity_count; at++) {
        const ast_named_entity *named = &game->entities[at];
        ast_intake *intake = &loader->intakes[named->table];
        if (!loader->named[at] || loader->named[at]->is_dropped)
            continue;
        loader->named[at]->row = ast_is_despawned(&game->tables[named->table]) ? intake->rows : named->first_row;
        intake->named_count++;
        intake->rows += !intake->keeps_order;
    }
    for (int32_t at = 0; at < game->table_count; at++)
        ast_seat_table(loader, &game->tables[at], &loader->intakes[at]);
    for (int32_t at = 0; at < game->entity_count; at++) {
        const ast_named_entity *named = &game->entities[at];
        const ast_arrival *arrival = loader->named[at];
        if (named->offset != AST_NOWHERE)
            ast_set_int_at(loader->world, named->offset,
                           ast_entity_of(game, ast_role_of(game, ast_int_at(loader->fresh, named->offset)),
                                         arrival && !arrival->is_dropped ? arrival->row : ast_gone_row(game, named)));
    }
}

/* Drops all that depend on an arrival, however indirectly. Their lists are joined into the one list of work to do. */
AST_HELPER void ast_drop_dependants(ast_arrival *dropped)
{
    while (dropped->dependants) {
        ast_arrival *arrival = dropped->dependants->arrival;
        dropped->dependants = dropped->dependants->next;
        arrival->is_dropped = true;
        while (arrival != dropped && arrival->dependants) {
            ast_dependant *moved = arrival->dependants;
            arrival->dependants = moved->next;
            moved->next = dropped->dependants;
            dropped->dependants = moved;
        }
    }
}

AST_HELPER void ast_spread_drops(ast_loader *loader)
{
    const ast_game *game = loader->game;
    for (int32_t table = 0; table < game->table_count; table++)
        for (int32_t at = 0; at < loader->intakes[table].count; at++)
            if (loader->intakes[table].arrivals[at].is_dropped)
                ast_drop_dependants(&loader->intakes[table].arrivals[at]);
    for (int32_t table = 0; table < game->table_count; table++) {
        const ast_intake *intake = &loader->intakes[table];
        int32_t dropped = intake->rows;
        for (int32_t at = 0; at < intake->count; at++)
            dropped -= !intake->arrivals[at].is_dropped;
        if (dropped > 0 && intake->saved && ast_is_news(&intake->saved->id, AST_LOSS_REFERENCE))
            ast_report_say(loader->report, "the kind `%s` needs a reference that cannot be given; entities dropped: %d",
                           game->tables[table].name, (int64_t)dropped);
    }
}

#endif
