/* Finding what each name in a save means in the game as it is now. */
#ifndef ASTERISM_LOAD_MATCH_H
#define ASTERISM_LOAD_MATCH_H

#include "asterism_load_names.h"

/* An array of structs. The save's begin with an ast_saved_name. The game's begin with a name, and some with a layer. */
typedef struct ast_roster {
    const void *items;
    int32_t count;
    size_t item_size;
} ast_roster;

static inline ast_roster ast_roster_of(const void *items, int32_t count, size_t item_size)
{
    ast_roster roster = {items, count, item_size};
    return roster;
}

#define AST_ROSTER(items, count) ast_roster_of((const void *)(items), count, sizeof *(items))

static inline void *ast_roster_item(ast_roster roster, int32_t at)
{
    return (char *)ast_component(roster.items, 0) + (size_t)at * roster.item_size;
}

/* Whether a saved name is the one that `own` begins with. */
typedef bool ast_likeness(const ast_saved_name *saved, const char *const *own);

AST_HELPER bool ast_has_same_name(const ast_saved_name *saved, const char *const *own)
{
    return ast_same_chars(saved->name, own[0]);
}

/* Passes over "layer." if `name` begins with it. */
AST_HELPER const char *ast_past_layer(const char *name, const char *layer)
{
    const char *rest = name;
    while (*layer != '\0' && *rest == *layer)
        rest++, layer++;
    return *layer == '\0' && *rest == '.' ? rest + 1 : name;
}

/* A name gains its layer as a prefix when another layer takes it too, and loses it again. */
AST_HELPER bool ast_has_same_origin(const ast_saved_name *saved, const char *const *own)
{
    const char *layer = own[1], *left = saved->name, *right = own[0];
    if (!ast_same_chars(saved->layer, layer))
        return false;
    while (!ast_same_chars(ast_past_layer(left, layer), ast_past_layer(right, layer))) {
        /* The name of a part comes before the layer. */
        while (*left == *right && *left != '.' && *left != '\0')
            left++, right++;
        if (*left++ != '.' || *right++ != '.')
            return false;
    }
    return true;
}

AST_HELPER bool ast_is_prefixed(const char *longer, const char *name)
{
    for (; *longer != '\0'; longer++)
        if (*longer == '.' && ast_same_chars(longer + 1, name))
            return true;
    return false;
}

/* The same for a kind, whose layer is not known. */
AST_HELPER bool ast_differs_by_prefix(const ast_saved_name *saved, const char *const *own)
{
    return ast_is_prefixed(saved->name, own[0]) || ast_is_prefixed(own[0], saved->name);
}

/* Pairs off those that have no match yet. Each search begins after the last match, so an unedited game costs little. */
AST_HELPER void ast_match_names(ast_roster saved, ast_roster own, bool *taken, ast_likeness *is_like)
{
    int32_t next = 0;
    for (int32_t at = 0; taken && at < saved.count; at++) {
        ast_saved_name *id = (ast_saved_name *)ast_roster_item(saved, at);
        for (int32_t tried = 0; id->match < 0 && tried < own.count; tried++, next = (next + 1) % own.count) {
            if (!taken[next] && is_like(id, (const char *const *)ast_roster_item(own, next))) {
                id->match = next;
                taken[next] = true;
            }
        }
    }
}

/* By one likeness, and then by another unless that is NULL. Returns which of the game's have a match. */
AST_HELPER bool *ast_match_all(ast_saved *saved, ast_roster names, ast_roster own, ast_likeness *best,
                               ast_likeness *next_best)
{
    bool *taken = (bool *)ast_take_array(saved, own.count, sizeof *taken);
    ast_match_names(names, own, taken, best);
    if (next_best)
        ast_match_names(names, own, taken, next_best);
    return taken;
}

/* The members of a struct, the keys of an array or the values of an enum. */
AST_HELPER void ast_match_parts(ast_saved *saved, ast_saved_type *type, const ast_type *own)
{
    if (type->matched == own)
        return;
    for (int32_t at = 0; at < type->count; at++)
        type->parts[at].id.match = -1;
    unsigned char *spare = saved->spare;
    (void)ast_match_all(saved, AST_ROSTER(type->parts, type->count),
                        own->kind == AST_TYPE_STRUCT ? AST_ROSTER(own->members, own->count)
                                                     : AST_ROSTER(own->names, own->count),
                        ast_has_same_name, NULL);
    saved->spare = spare;
    type->matched = own;
}

AST_HELPER void ast_match_fields(ast_saved *saved, ast_saved_fields *fields, const ast_field *own, int32_t count)
{
    fields->taken = ast_match_all(saved, AST_ROSTER(fields->items, fields->count), AST_ROSTER(own, count),
                                  ast_has_same_origin, ast_has_same_name);
}

AST_HELPER void ast_match_entities(ast_saved *saved, const ast_game *game)
{
    for (int32_t at = 0; at < saved->role_count; at++) {
        ast_saved_entity *role = &saved->roles[at];
        for (int32_t own = 0; own < game->role_count && role->id.match < 0; own++)
            if (game->roles[own].table == saved->tables[role->table].id.match &&
                ast_same_chars(role->id.name, game->roles[own].part ? game->roles[own].part : ""))
                role->id.match = own;
    }
    (void)ast_match_all(saved, AST_ROSTER(saved->entities, saved->entity_count),
                        AST_ROSTER(game->entities, game->entity_count), ast_has_same_name, NULL);
    for (int32_t at = 0; at < saved->entity_count; at++) {
        ast_saved_entity *entity = &saved->entities[at];
        if (entity->id.match >= 0 && game->entities[entity->id.match].table != saved->tables[entity->table].id.match)
            entity->id.match = -1;
    }
}

AST_HELPER void ast_match_game(ast_saved *saved, const ast_game *game)
{
    (void)ast_match_all(saved, AST_ROSTER(saved->tables, saved->table_count),
                        AST_ROSTER(game->tables, game->table_count), ast_has_same_name, ast_differs_by_prefix);
    for (int32_t at = 0; at < saved->table_count; at++) {
        int32_t match = saved->tables[at].id.match;
        if (match >= 0)
            ast_match_fields(saved, &saved->tables[at].fields, game->tables[match].fields,
                             game->tables[match].field_count);
    }
    ast_match_entities(saved, game);
    ast_match_fields(saved, &saved->vars, game->vars, game->var_count);
    ast_match_fields(saved, &saved->latches, game->latches, game->latch_count);
    (void)ast_match_all(saved, AST_ROSTER(saved->queues, saved->queue_count),
                        AST_ROSTER(game->queues, game->queue_count), ast_has_same_origin, ast_has_same_name);
    for (int32_t at = 0; at < saved->queue_count; at++) {
        const ast_saved_queue *queue = &saved->queues[at];
        const ast_queue *own = queue->id.match >= 0 ? &game->queues[queue->id.match] : NULL;
        /* Plans list different readers, so a rule of another layer must not stand in for a missing one. */
        if (own)
            (void)ast_match_all(saved, AST_ROSTER(queue->readers, queue->reader_count),
                                AST_ROSTER(own->readers, own->reader_count), ast_has_same_origin, NULL);
    }
}

#endif
