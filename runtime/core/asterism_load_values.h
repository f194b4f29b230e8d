/* Turning a saved value into one of the type that the game has now.
 *
 * A saved value is laid over the one that its place would otherwise have, so whatever cannot be carried keeps that. */
#ifndef ASTERISM_LOAD_VALUES_H
#define ASTERISM_LOAD_VALUES_H

#include "asterism_load_match.h"

typedef struct ast_arrival ast_arrival;

typedef struct ast_dependant {
    ast_arrival *arrival;
    struct ast_dependant *next;
} ast_dependant;

/* An entity on its way into the world being built, from the save or else from a new game. */
struct ast_arrival {
    ast_dependant *dependants; /* those that cannot do without it */
    int32_t row;               /* in that world */
    int32_t fresh_row;         /* in the new game, or -1 */
    bool is_named, is_dropped;
};

/* The arrivals of one of the game's tables. The save's rows come first. */
typedef struct ast_intake {
    ast_saved_table *saved; /* or NULL */
    ast_arrival *arrivals;
    int32_t count;
    ast_arrival **fresh; /* for each row of the new game, or NULL */
    int32_t named_count, rows;
    int32_t saved_named_count;
    bool keeps_order; /* a despawn has moved its named entities from the order of the source */
} ast_intake;

typedef struct ast_loader {
    ast_saved saved;
    const ast_game *game;
    ast_report *report;
    void *fresh, *draft; /* two states: a new game, and the one being built */
    void *value, *other; /* room for any one value */
    bool is_refused;

    /* The world being built. */
    void *world;
    ast_intake *intakes;
    ast_arrival **named; /* for each named entity of the game; NULL if it is gone */
    bool is_first_try, has_dropped;

    /* What the value being read belongs to. */
    const char *owner;       /* a kind's name, or "" */
    ast_saved_name *subject; /* a field, var or event */
    ast_arrival *holder;     /* the entity, if it can be dropped */
    bool is_event;
    bool is_useless; /* an event's row that no rule could act on */
    bool is_spoilt;  /* one that cannot be carried */
} ast_loader;

typedef enum ast_loss {
    AST_LOSS_GONE,
    AST_LOSS_TYPE,
    AST_LOSS_FRACTION,
    AST_LOSS_ENUM,
    AST_LOSS_PART,
    AST_LOSS_LENGTH,
    AST_LOSS_TEXT,
    AST_LOSS_REFERENCE,
    AST_LOSS_LOCKED,
    AST_LOSS_ROOM
} ast_loss;

/* Each is reported once, however many rows and checkpoints suffer it. */
static inline bool ast_is_news(ast_saved_name *id, ast_loss loss)
{
    bool is_news = (id->noted >> loss & 1U) == 0;
    id->noted |= 1U << loss;
    return is_news;
}

AST_HELPER void ast_note_loss(ast_loader *loader, ast_loss loss, const char *name)
{
    static const char *const reasons[][2] = {
        {"is no longer in the game", ""},
        {"has another type now, so its saved value is dropped", ""},
        {"is an int now, so its saved value is rounded", ""},
        {"held `", "`, which is no longer one of its values"},
        {"no longer has `", "`"},
        {"is shorter now, so its last elements are dropped", ""},
        {"held a text that the game no longer has, or has no room for", ""},
        {"referred to an entity that is gone, or that it can no longer refer to", ""},
        {"can only have the value that the source gives it now", ""},
        {"had more rows waiting than its capacity allows now", ""},
    };
    if (ast_is_news(loader->subject, loss) && !loader->saved.in.is_broken)
        ast_report_say(loader->report, "%s`%s%s%s` %s%s%s", loader->is_event ? "the event " : "", loader->owner,
                       *loader->owner != '\0' ? "." : "", loader->subject->name, reasons[loss][0], name,
                       reasons[loss][1]);
}

/* Entities */

AST_HELPER void ast_depend_on(ast_loader *loader, ast_arrival *needed)
{
    ast_dependant *dependant = (ast_dependant *)ast_take_array(&loader->saved, 1, sizeof *dependant);
    if (dependant) {
        dependant->arrival = loader->holder;
        dependant->next = needed->dependants;
        needed->dependants = dependant;
    }
}

/* False, with `place` unchanged, if it cannot refer to that arrival. */
AST_HELPER bool ast_refer(ast_loader *loader, const ast_type *type, int32_t role, ast_arrival *target, void *place)
{
    if (!target || target->is_dropped)
        return false;
    ast_entity entity = ast_entity_of(loader->game, role, target->row);
    if (!ast_entity_fits(loader->game, type, loader->world, entity))
        return false;
    if (!type->is_optional && loader->holder && loader->is_first_try)
        ast_depend_on(loader, target);
    ast_set_int_at(place, 0, entity);
    return true;
}

/* `name` is 0, or one more than the number of a named entity in the save. */
AST_HELPER bool ast_refer_to_gone(ast_loader *loader, const ast_type *type, int32_t role, int32_t name, void *place)
{
    const ast_game *game = loader->game;
    int32_t match = name > 0 ? loader->saved.entities[name - 1].id.match : -1;
    if (match >= 0 && game->entities[match].table != game->roles[role].table)
        match = -1;
    if (match >= 0 && ast_refer(loader, type, role, loader->named[match], place))
        return true;
    ast_entity gone = ast_entity_of(game, role, ast_gone_row(game, match >= 0 ? &game->entities[match] : NULL));
    bool fits = ast_entity_fits(game, type, loader->world, gone);
    if (fits || type->is_optional)
        ast_set_int_at(place, 0, fits ? gone : AST_NONE);
    return fits || type->is_optional;
}

static inline bool ast_takes_role(const ast_type *type, int32_t role)
{
    for (int32_t at = 0; at < type->count; at++)
        if (type->roles[at] == role)
            return true;
    return false;
}

AST_HELPER bool ast_load_reference(ast_loader *loader, const ast_type *type, const ast_saved_entity *role, void *place)
{
    ast_saved *saved = &loader->saved;
    const ast_saved_table *table = &saved->tables[role->table];
    uint64_t code = ast_get_number(&saved->in, UINT32_MAX);
    bool is_gone = code % 2 != 0;
    int32_t number = (int32_t)(code / 2);
    if (!ast_insist(&saved->in, is_gone ? number <= saved->entity_count : number < table->rows) || role->id.match < 0)
        return false;
    loader->is_useless |= loader->is_event && !ast_takes_role(type, role->id.match);
    if (is_gone)
        return ast_refer_to_gone(loader, type, role->id.match, number, place);
    return ast_refer(loader, type, role->id.match, &loader->intakes[table->id.match].arrivals[number], place);
}

AST_HELPER void ast_load_entity(ast_loader *loader, const ast_type *type, void *place)
{
    int32_t role = ast_get_up_to(&loader->saved.in, loader->saved.role_count);
    if (role > 0 && ast_load_reference(loader, type, &loader->saved.roles[role - 1], place))
        return;
    if (!loader->is_useless && (role > 0 || !type->is_optional))
        ast_note_loss(loader, AST_LOSS_REFERENCE, "");
    /* What cannot be dropped keeps the entity that the source gives it. */
    if (type->is_optional || loader->holder || loader->is_event)
        ast_set_int_at(place, 0, AST_NONE);
}

AST_HELPER bool ast_holds_entities(const ast_type *type)
{
    for (int32_t at = 0; type->kind == AST_TYPE_STRUCT && at < type->count; at++)
        if (ast_holds_entities(type->members[at].type))
            return true;
    return type->kind == AST_TYPE_ARRAY ? ast_holds_entities(type->element) : type->kind == AST_TYPE_ENTITY;
}

/* Makes the references in a value of the new game follow their entities into the world being built. */
AST_HELPER void ast_follow_fresh(ast_loader *loader, const ast_type *type, void *value)
{
    const ast_game *game = loader->game;
    for (int32_t at = 0; ast_has_parts(type) && at < type->count; at++)
        ast_follow_fresh(loader, ast_part_type(type, at), (char *)value + ast_part_offset(type, at));
    if (type->kind != AST_TYPE_ENTITY || ast_int_at(value, 0) == AST_NONE)
        return;
    int32_t role = ast_role_of(game, ast_int_at(value, 0)), row = ast_row_of(game, ast_int_at(value, 0));
    int32_t table = game->roles[role].table;
    bool lived = row < ast_table_count(&game->tables[table], loader->fresh);
    if (lived && ast_refer(loader, type, role, loader->intakes[table].fresh[row], value))
        return;
    if (loader->holder || !ast_refer_to_gone(loader, type, role, 0, value))
        ast_set_int_at(value, 0, AST_NONE);
}

AST_HELPER bool ast_references_fit(const ast_loader *loader, const ast_type *type, const void *value)
{
    for (int32_t at = 0; ast_has_parts(type) && at < type->count; at++)
        if (!ast_references_fit(loader, ast_part_type(type, at), (const char *)value + ast_part_offset(type, at)))
            return false;
    return type->kind != AST_TYPE_ENTITY || ast_entity_fits(loader->game, type, loader->world, ast_int_at(value, 0));
}

/* Other values */

static inline bool ast_is_number_form(ast_form form)
{
    return ast_component_form(form) == AST_FORM_INT || ast_component_form(form) == AST_FORM_FLOAT;
}

AST_HELPER bool ast_can_become(ast_form from, ast_form to)
{
    if (ast_is_number_form(from) && ast_is_number_form(to))
        return (ast_form_width(from) > 1) == (ast_form_width(to) > 1);
    return from == to || (from >= AST_FORM_ARRAY && to >= AST_FORM_ARRAY);
}

static inline uint32_t ast_get_bits(ast_cursor *in, ast_form form)
{
    return form == AST_FORM_INT ? ast_get_int(in) : ast_get_32(in);
}

AST_HELPER void ast_load_bits(ast_loader *loader, ast_form from, ast_form to, void *place)
{
    uint32_t bits = ast_get_bits(&loader->saved.in, from);
    if (from == AST_FORM_INT && to == AST_FORM_FLOAT)
        bits = ast_float_bits((float)(int32_t)bits);
    if (from == AST_FORM_FLOAT && to == AST_FORM_INT) {
        double real = (double)ast_bits_float(bits);
        if (!(real >= INT32_MIN && real <= INT32_MAX)) {
            ast_note_loss(loader, AST_LOSS_TYPE, "");
            return;
        }
        int32_t whole = (int32_t)(real < 0 ? real - 0.5 : real + 0.5);
        if (whole < real || whole > real)
            ast_note_loss(loader, AST_LOSS_FRACTION, "");
        bits = (uint32_t)whole;
    }
    ast_memcpy(place, &bits, sizeof bits);
}

AST_HELPER void ast_load_enum(ast_loader *loader, ast_saved_type *from, const ast_type *to, void *place)
{
    int32_t value = ast_get_up_to(&loader->saved.in, from->count > 0 ? from->count - 1 : 0);
    ast_match_parts(&loader->saved, from, to);
    if (from->count > 0 && from->parts[value].id.match >= 0)
        ast_set_int_at(place, 0, from->parts[value].id.match);
    else if (from->count > 0)
        ast_note_loss(loader, AST_LOSS_ENUM, from->parts[value].id.name);
}

AST_HELPER void ast_load_text(ast_loader *loader, const ast_type *to, bool has_only_literals, void *place)
{
    const ast_game *game = loader->game;
    const char *chars = ast_get_text(&loader->saved.in);
    bool fits =
        ast_find_literal(game, chars) >= 0 || (!has_only_literals && ast_view_of(chars).size <= game->text_capacity);
    if (!fits) {
        loader->is_spoilt = true;
        ast_note_loss(loader, AST_LOSS_TEXT, "");
    } else if (to->kind == AST_TYPE_STRING) {
        *(const char **)place = chars;
    } else {
        (void)ast_text_set(game, place, chars, has_only_literals);
    }
}

AST_HELPER void ast_load_value(ast_loader *loader, ast_saved_type *from, const ast_type *to, bool has_only_literals,
                               void *value);

AST_HELPER void ast_load_parts(ast_loader *loader, ast_saved_type *from, const ast_type *to, bool has_only_literals,
                               void *value)
{
    ast_cursor *in = &loader->saved.in;
    bool is_by_name = from->form != AST_FORM_ARRAY && ast_form_of(to) != AST_FORM_ARRAY;
    if (from->count == 0)
        ast_skip_component(in, from);
    if (is_by_name)
        ast_match_parts(&loader->saved, from, to);
    for (int32_t at = 0; at < from->count && !in->is_broken; at++) {
        ast_saved_type *part = from->element ? from->element : from->parts[at].type;
        int32_t match = is_by_name ? from->parts[at].id.match : at;
        if (match >= 0 && match < to->count) {
            ast_load_value(loader, part, ast_part_type(to, match), has_only_literals,
                           (char *)value + ast_part_offset(to, match));
        } else {
            ast_note_loss(loader, is_by_name ? AST_LOSS_PART : AST_LOSS_LENGTH,
                          is_by_name ? from->parts[at].id.name : "");
            ast_skip_value(in, part);
        }
    }
}

/* A vector's component, or the whole of anything else. The one form can become the other. */
AST_HELPER void ast_load_component(ast_loader *loader, ast_saved_type *from, const ast_type *to, bool has_only_literals,
                                   void *place)
{
    if (from->form >= AST_FORM_STRUCT)
        ast_load_parts(loader, from, to, has_only_literals, place);
    else if (from->form == AST_FORM_ENUM)
        ast_load_enum(loader, from, to, place);
    else if (from->form == AST_FORM_ENTITY)
        ast_load_entity(loader, to, place);
    else if (from->form == AST_FORM_TEXT)
        ast_load_text(loader, to, has_only_literals, place);
    else if (from->form == AST_FORM_BOOL)
        *(bool *)place = ast_get_up_to(&loader->saved.in, 1) != 0;
    else
        ast_load_bits(loader, ast_component_form(from->form), ast_component_form(ast_form_of(to)), place);
}

/* Whether the component has a place in the new type. If not, it says so. */
AST_HELPER bool ast_can_carry(ast_loader *loader, const ast_saved_type *from, const ast_type *to, int32_t component)
{
    if (!ast_can_become(from->form, ast_form_of(to)))
        ast_note_loss(loader, AST_LOSS_TYPE, "");
    else if (component >= ast_form_width(ast_form_of(to)))
        ast_note_loss(loader, AST_LOSS_PART, "z");
    else
        return true;
    return false;
}

AST_HELPER void ast_load_value(ast_loader *loader, ast_saved_type *from, const ast_type *to, bool has_only_literals,
                               void *value)
{
    for (int32_t at = 0; at < ast_form_width(from->form); at++) {
        if (ast_can_carry(loader, from, to, at))
            ast_load_component(loader, from, to, has_only_literals, ast_component(value, at));
        else
            ast_skip_component(&loader->saved.in, from);
    }
}

/* Of a vector, it compares the first `width` components. */
AST_HELPER bool ast_same_values(const ast_game *game, const ast_type *type, const void *left, const void *right,
                                int32_t width)
{
    if (type->kind == AST_TYPE_BOOL)
        return *(const bool *)left == *(const bool *)right;
    if (type->kind == AST_TYPE_STRING)
        return ast_same_chars(*(const char *const *)left, *(const char *const *)right);
    if (type->kind == AST_TYPE_TEXT)
        return ast_same_chars(game->text_chars(left), game->text_chars(right));
    bool is_real = ast_component_form(ast_form_of(type)) == AST_FORM_FLOAT;
    for (int32_t at = 0; !ast_has_parts(type) && at < width; at++) {
        int32_t one = ast_int_at(ast_component(left, at), 0), other = ast_int_at(ast_component(right, at), 0);
        bool are_nans = is_real && (one & INT32_MAX) > 0x7F800000 && (other & INT32_MAX) > 0x7F800000;
        if (one != other && !are_nans)
            return false;
    }
    for (int32_t at = 0; ast_has_parts(type) && at < type->count; at++) {
        const ast_type *part = ast_part_type(type, at);
        size_t offset = ast_part_offset(type, at);
        if (!ast_same_values(game, part, (const char *)left + offset, (const char *)right + offset,
                             ast_form_width(ast_form_of(part))))
            return false;
    }
    return true;
}

#endif
