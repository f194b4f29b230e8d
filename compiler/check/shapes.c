/* Idents and syntheses: what each plays, which fields it has, and the table and roles of each kind. */
#include "check/checker.h"

static void compose_shape(Checker *checker, Shape *shape);

bool shape_plays(const Shape *shape, const Shape *other)
{
    EACH (Shape *, played, shape->composition->plays)
        if (played == other)
            return true;
    return shape == other;
}

static bool is_hidden_from(const Slot *slot, const Layer *from)
{
    const Definition *origin = slot->origins.items[0];
    return from != NULL && origin->is_private && origin->layer != from;
}

Slot *find_slot(const Shape *shape, size_t part, const char *name, const Layer *from)
{
    EACH (Slot *, slot, shape->composition->slots)
        if (slot->part == part && string_equal(slot->name, name) && !is_hidden_from(slot, from))
            return slot;
    return NULL;
}

void record_slot(Checker *checker, Span span, const Slot *slot)
{
    if (slot == NULL || checker->diagnostics->editing == NULL)
        return;
    EACH (Definition *, origin, slot->origins)
        if (string_equal(origin->name.text, slot->name))
            record_name(checker->diagnostics, FOUND_MEANING, span, origin->name.text);
}

size_t find_part(const Shape *shape, const char *name)
{
    EACH (Part, part, shape->composition->parts)
        if (string_equal(part.name, name))
            return part_index + 1;
    return 0;
}

Strings slot_names(Checker *checker, const Shape *shape, size_t part)
{
    Strings names = {0};
    EACH (Slot *, slot, shape->composition->slots)
        if (slot->part == part && !is_hidden_from(slot, checker->routine->layer))
            PUSH(checker->arena, names, slot->name);
    return names;
}

static Definition *define(Checker *checker, Shape *owner, Name name, SyntaxExpression *value)
{
    Definition *definition = NEW(checker->arena, Definition);
    *definition = (Definition){.name = name, .layer = checker->routine->layer, .owner = owner, .value_syntax = value};
    return definition;
}

static Slot *add_slot(Checker *checker, Shape *shape, const Slot *model, size_t part)
{
    Slot *slot = arena_copy(checker->arena, model, sizeof *model);
    slot->part = part;
    slot->origins.capacity = slot->origins.count;
    PUSH(checker->arena, shape->composition->slots, slot);
    return slot;
}

static void add_own_slot(Checker *checker, Shape *shape, Definition *definition)
{
    const Slot *earlier = find_slot(shape, 0, definition->name.text, definition->layer);
    if (earlier != NULL) {
        const char *hint =
            earlier->definition->owner == shape
                ? "rename one"
                : string_format(checker->arena, "to change its default, write `%s = ...`", earlier->name);
        fail_hinting(checker, definition->name.span, hint, "`%s` already has a field `%s`", shape->name, earlier->name);
        return;
    }
    Slot slot = {.name = definition->name.text, .definition = definition};
    PUSH(checker->arena, slot.origins, definition);
    add_slot(checker, shape, &slot, 0);
}

/* The shape that an `is` or a `has` names, composed. */
static Shape *require_shape(Checker *checker, const SyntaxExpression *syntax)
{
    const Type *type = check_type(checker, syntax);
    if (type->kind == TYPE_ERROR)
        return NULL;
    if (type->shapes.count != 1 || type->is_optional) {
        fail(checker, syntax->span, "`%s` is not an ident or a synthesis", type->name);
        return NULL;
    }
    Shape *shape = type->shapes.items[0];
    compose_shape(checker, shape);
    return shape->composition->progress == FINISHED ? shape : NULL;
}

static void inherit(Checker *checker, Shape *shape, const Shape *played)
{
    Composition *composition = shape->composition;
    EACH (Shape *, other, played->composition->plays)
        PUSH(checker->arena, composition->plays, other);
    EACH (Part, part, played->composition->parts)
        PUSH(checker->arena, composition->parts, part);
    EACH (Slot *, slot, played->composition->slots)
        add_slot(checker, shape, slot, slot->part);
}

static void apply_is(Checker *checker, Shape *shape, const SyntaxExpression *syntax)
{
    Composition *composition = shape->composition;
    Shape *played = require_shape(checker, syntax);
    composition->is_broken |= played == NULL || played->composition->is_broken;
    if (played == NULL)
        return;
    if (!played->composition->is_ident && composition->base != NULL) {
        fail_hinting(checker, syntax->span, "make what they have in common an ident",
                     "`%s` can extend only one synthesis, and it already extends `%s`, so not `%s`", shape->name,
                     composition->base->name, played->name);
        return;
    }
    EACH (Shape *, other, played->composition->plays)
        if (shape_plays(shape, other)) {
            fail(checker, syntax->span, "`%s` already plays `%s`", shape->name, other->name);
            return;
        }
    if (!played->composition->is_ident) {
        composition->bases = played->composition->bases + 1;
        if (composition->bases == LIMIT_CHAIN_DEPTH + 1)
            fail(checker, syntax->span, "a chain of syntheses that extend each other can be at most %d long",
                 LIMIT_CHAIN_DEPTH);
        composition->is_broken |= composition->bases > LIMIT_CHAIN_DEPTH;
        if (composition->bases > LIMIT_CHAIN_DEPTH)
            return;
        composition->base = played;
    }
    inherit(checker, shape, played);
}

Slot *require_slot(Checker *checker, const Shape *shape, size_t part, Name name, const char *owner)
{
    Slot *slot = find_slot(shape, part, name.text, checker->routine->layer);
    record_slot(checker, name.span, slot);
    if (slot != NULL)
        return slot;
    const Slot *hidden = find_slot(shape, part, name.text, NULL);
    if (hidden != NULL) {
        fail(checker, name.span, "`%s` is private to `%s`", name.text, hidden->origins.items[0]->layer->name);
        return NULL;
    }
    if (!shape->composition->is_broken) {
        fail(checker, name.span, "`%s` has no field `%s`", owner, name.text);
        hint_field(checker, shape, part, name.text);
    }
    return NULL;
}

/* A computed field wins over a stored one, and a default over none; else the first does. */
static void merge_slot(Checker *checker, Composition *composition, Slot *into, const Slot *other)
{
    EACH (Definition *, origin, other->origins)
        PUSH(checker->arena, into->origins, origin);
    if (into->definition->value_syntax == NULL || (other->definition->is_computed && !into->definition->is_computed))
        into->definition = other->definition;
    size_t kept = 0;
    EACH (Slot *, slot, composition->slots)
        if (slot != other)
            composition->slots.items[kept++] = slot;
    composition->slots.count = kept;
}

static Slot *slot_named_by(Checker *checker, Shape *shape, const SyntaxExpression *path)
{
    if (path->kind != SYNTAX_MEMBER)
        return path->kind == SYNTAX_NAME ? require_slot(checker, shape, 0, path->as.name, shape->name) : NULL;
    const Shape *ident = require_shape(checker, path->as.member.owner);
    const Slot *original = ident != NULL ? require_slot(checker, ident, 0, path->as.member.name, ident->name) : NULL;
    if (original == NULL)
        return NULL;
    EACH (Slot *, slot, shape->composition->slots)
        EACH (Definition *, origin, slot->origins)
            if (slot->part == 0 && origin == original->origins.items[0])
                return slot;
    fail(checker, path->span, "`%s` does not play `%s`", shape->name, ident->name);
    return NULL;
}

static Slot *find_twin(const Shape *shape, const Slot *first, const Layer *from)
{
    EACH (Slot *, slot, shape->composition->slots)
        if (slot != first && slot->part == 0 && string_equal(slot->name, first->name) && !is_hidden_from(slot, from))
            return slot;
    return NULL;
}

/* A `share` whose name is new gives it to a field that would otherwise clash. Only such a field, since for any other a
   misspelt name would quietly share nothing. */
static void set_apart(Checker *checker, Shape *shape, const SyntaxDeclaration *syntax)
{
    const Layer *layer = checker->routine->layer;
    VECTOR(Slot *) slots = {0};
    Strings names = {0};
    EACH (SyntaxMember *, member, syntax->as.members) {
        if (member->kind != MEMBER_SHARE || member->list.count == 0 || member->list.items[0]->kind != SYNTAX_MEMBER ||
            find_slot(shape, 0, member->name.text, layer) != NULL)
            continue;
        Slot *slot = slot_named_by(checker, shape, member->list.items[0]);
        shape->composition->is_broken |= slot == NULL;
        if (slot != NULL && find_twin(shape, slot, layer) != NULL) {
            PUSH(checker->arena, slots, slot);
            PUSH(checker->arena, names, member->name.text);
        }
    }
    EACH (Slot *, slot, slots)
        slot->name = names.items[slot_index];
}

static void apply_share(Checker *checker, Shape *shape, const SyntaxMember *member)
{
    Slot *first = require_slot(checker, shape, 0, member->name, shape->name);
    if (first == NULL)
        return;
    const Layer *layer = checker->routine->layer;
    Slot *other = member->list.count > 0 ? slot_named_by(checker, shape, member->list.items[0]) : NULL;
    if (other != NULL && other != first)
        merge_slot(checker, shape->composition, first, other);
    while ((other = find_twin(shape, first, layer)) != NULL)
        merge_slot(checker, shape->composition, first, other);
    record_slot(checker, member->name.span, first);
    if (first->origins.count == 1 && member->list.count == 0 && !shape->composition->is_broken)
        fail_hinting(checker, member->name.span, "`share` joins fields that several idents have",
                     "only one ident of `%s` has `%s`, so there is nothing to share", shape->name, first->name);
}

static void report_clashes(Checker *checker, const Shape *shape)
{
    const Layer *layer = checker->routine->layer;
    EACH (Slot *, slot, shape->composition->slots) {
        const Slot *twin = slot->part == 0 && !is_hidden_from(slot, layer) ? find_twin(shape, slot, layer) : NULL;
        if (twin == NULL)
            continue;
        fail_hinting(checker, shape->composition->symbol->name.span,
                     string_format(checker->arena,
                                   "add `share %s` to make them one, or `share other_%s = %s.%s` to keep two",
                                   slot->name, slot->name, twin->origins.items[0]->owner->name,
                                   twin->origins.items[0]->name.text),
                     "`%s` gets a field `%s` from both `%s` and `%s`", shape->name, slot->name,
                     slot->origins.items[0]->owner->name, twin->origins.items[0]->owner->name);
        merge_slot(checker, shape->composition, slot, twin);
    }
}

static void redefine(Checker *checker, Slot *slot, Definition *definition)
{
    if (slot == NULL)
        return;
    if (slot->definition->leads_to_part != 0 || (slot->definition->is_computed && !definition->is_computed)) {
        fail(checker, definition->name.span, "`%s` is not stored, so it takes no value", slot->name);
        return;
    }
    record_slot(checker, definition->name.span, slot);
    definition->replaces = slot->definition;
    slot->definition = definition;
}

static void apply_has(Checker *checker, Shape *shape, const SyntaxMember *member, Definition *definition)
{
    Composition *composition = shape->composition;
    Shape *ident = require_shape(checker, member->type);
    if (ident != NULL && !ident->composition->is_ident)
        fail(checker, member->type->span, "`has` takes an ident, but `%s` is a synthesis", ident->name);
    composition->is_broken |= ident == NULL;
    if (ident == NULL || !ident->composition->is_ident)
        return;
    PUSH(checker->arena, composition->parts, (Part){member->name.text, ident});
    size_t part = composition->parts.count;
    definition->leads_to_part = part;
    definition->is_computed = true;
    add_own_slot(checker, shape, definition);
    EACH (Slot *, slot, ident->composition->slots)
        add_slot(checker, shape, slot, part);
    if (member->arguments == NULL || !require_plain_list(checker, member->arguments))
        return;
    EACH (SyntaxItem *, item, member->arguments->items) {
        if (item->kind == ITEM_LABELLED)
            redefine(checker, require_slot(checker, shape, part, item->name, ident->name),
                     define(checker, shape, item->name, item->value));
        else
            fail(checker, item->span, "name the field that this is for, as in `field: value`");
    }
}

static void apply_default(Checker *checker, Shape *shape, Definition *definition)
{
    Name name = definition->name;
    size_t errors = checker->diagnostics->error_count;
    redefine(checker, require_slot(checker, shape, 0, name, shape->name), definition);
    if (errors == checker->diagnostics->error_count || find_slot(shape, 0, name.text, NULL) != NULL)
        return;
    if (nearest_spelling(name.text, slot_names(checker, shape, 0)) == NULL)
        report_hint(checker->diagnostics, "a new field needs a type, as in `%s: int = ...`", name.text);
    shape->composition->is_broken = true;
}

static void apply_field(Checker *checker, Shape *shape, const SyntaxMember *member)
{
    Definition *definition = define(checker, shape, member->name, member->value);
    definition->doc = member->doc;
    definition->type_syntax = member->type;
    definition->is_private = member->is_private;
    definition->is_computed = member->kind == MEMBER_COMPUTED;
    Slot *inherited = find_slot(shape, 0, member->name.text, definition->layer);
    if (member->kind == MEMBER_HAS)
        apply_has(checker, shape, member, definition);
    else if (member->kind == MEMBER_DEFAULT)
        apply_default(checker, shape, definition);
    else if (definition->is_computed && inherited != NULL && inherited->definition->owner != shape)
        redefine(checker, inherited, definition);
    else
        add_own_slot(checker, shape, definition);
}

static void apply_members(Checker *checker, Shape *shape)
{
    const SyntaxDeclaration *syntax = shape->composition->symbol->entry.syntax;
    EACH (SyntaxMember *, member, syntax->as.members) {
        if (shape->composition->is_ident && member->kind != MEMBER_FIELD && member->kind != MEMBER_COMPUTED) {
            fail_hinting(checker, member->span, "only a synthesis composes idents",
                         "the ident `%s` can hold only fields", shape->name);
            return;
        }
        if (member->kind == MEMBER_IS)
            EACH (SyntaxExpression *, played, member->list)
                apply_is(checker, shape, played);
    }
    set_apart(checker, shape, syntax);
    EACH (SyntaxMember *, member, syntax->as.members)
        if (member->kind == MEMBER_SHARE)
            apply_share(checker, shape, member);
    report_clashes(checker, shape);
    EACH (SyntaxMember *, member, syntax->as.members)
        if (member->kind != MEMBER_IS && member->kind != MEMBER_SHARE)
            apply_field(checker, shape, member);
}

static void compose_shape(Checker *checker, Shape *shape)
{
    Composition *composition = shape->composition;
    Symbol *symbol = composition->symbol;
    if (!begin_resolving(checker, &composition->progress, symbol->name))
        return;
    Routine *outer = enter_routine(checker, symbol->layer, FUNCTION_HELPER, shape->name);
    if (is_enclosed(symbol->layer))
        fail_hinting(checker, symbol->name.span, describe_offer(checker, symbol->layer),
                     "`%s` is a closed engine, so its games cannot add a kind such as `%s`", symbol->layer->base->name,
                     shape->name);
    PUSH(checker->arena, composition->plays, shape);
    apply_members(checker, shape);
    checker->routine = outer;
    end_resolving(checker, &composition->progress);
}

static void add_role(Checker *checker, Table *table, const char *part, const Shape *shape)
{
    Program *program = checker->program;
    Set role = set_of(checker->arena, (uint32_t)program->roles.count);
    EACH (Shape *, played, shape->composition->plays)
        played->roles = set_union(checker->arena, played->roles, role);
    PUSH(checker->arena, program->roles, (Role){table, table->parts.count});
    PUSH(checker->arena, table->parts, part);
    PUSH(checker->arena, program->role_type->values,
         part[0] == '\0' ? table->name : string_format(checker->arena, "%s_%s", table->name, part));
    program->role_type->length++;
}

static void add_table(Checker *checker, Shape *shape)
{
    Program *program = checker->program;
    Composition *composition = shape->composition;
    const Symbol *symbol = composition->symbol;
    Table *table = NEW(checker->arena, Table);
    *table = (Table){.name = shape->name,
                     .layer = symbol->layer->name,
                     .doc = symbol->entry.syntax->doc,
                     .span = symbol->name.span,
                     .first_role = (uint32_t)program->roles.count,
                     .type = symbol->type,
                     .declared_capacity = -1};
    table->rows_id = program_new_id(program);
    table->life_id = program_new_id(program);
    composition->table = table;
    PUSH(checker->arena, program->tables, table);
    add_role(checker, table, "", shape);
    EACH (Part, part, composition->parts)
        add_role(checker, table, part.name, part.ident);
    if (table->first_role <= LIMIT_ROLES && program->roles.count > LIMIT_ROLES)
        fail(checker, table->span, "a program may have at most %d kinds and parts", LIMIT_ROLES);
    EACH (Slot *, slot, composition->slots) {
        const Definition *origin = slot->origins.items[0];
        slot->field = NEW(checker->arena, Field);
        *slot->field = (Field){.name = slot->name,
                               .layer = origin->layer->name,
                               .doc = origin->doc,
                               .table = table,
                               .span = slot->definition->name.span,
                               .part = slot->part,
                               .is_hidden = origin->leads_to_part != 0};
        PUSH(checker->arena, table->fields, slot->field);
    }
}

void compose_shapes(Checker *checker)
{
    VECTOR(Shape *) shapes = {0};
    EACH (Layer *, layer, checker->layers)
        EACH (Symbol *, symbol, layer->symbols) {
            if (!is_declared_as(symbol, DECLARE_IDENT) && !is_declared_as(symbol, DECLARE_SYNTHESIS))
                continue;
            symbol->shape = NEW(checker->arena, Shape);
            *symbol->shape = (Shape){.name = symbol->name.text, .composition = NEW(checker->arena, Composition)};
            *symbol->shape->composition =
                (Composition){.symbol = symbol, .is_ident = is_declared_as(symbol, DECLARE_IDENT)};
            symbol->type = shape_type(checker->arena, symbol->shape);
            PUSH(checker->arena, shapes, symbol->shape);
        }
    EACH (Shape *, shape, shapes)
        compose_shape(checker, shape);
    EACH (Shape *, shape, shapes)
        if (!shape->composition->is_ident)
            add_table(checker, shape);
}
