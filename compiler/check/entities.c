/* Making entities: `entity name = Kind(...)` and `spawn Kind(...)`. */
#include "check/checker.h"

#include <string.h>

Shape *require_kind(Checker *checker, const SyntaxExpression *syntax)
{
    const Type *type = check_type(checker, syntax);
    if (type->kind == TYPE_ERROR)
        return NULL;
    if (type->shapes.count == 1 && !type->shapes.items[0]->composition->is_ident)
        return type->shapes.items[0];
    fail_hinting(checker, syntax->span, type->kind == TYPE_ENTITY ? "declare a synthesis that plays it" : NULL,
                 "`%s` is not a synthesis, so it has no entities of its own", type->name);
    return NULL;
}

/* The place among the kind's fields of `name` or `part.name`; or -1 after an error. */
static int32_t labelled_slot(Checker *checker, const Shape *kind, const SyntaxItem *item)
{
    if (item->kind == ITEM_PLAIN || item->kind == ITEM_IN) {
        fail(checker, item->span, "name the field of `%s` that this is for, as in `field: value`", kind->name);
        hint_choices(checker, "", slot_names(checker, kind, 0));
        return -1;
    }
    Name name = item->name;
    const char *dot = strchr(name.text, '.');
    size_t part =
        dot != NULL ? find_part(kind, string_format(checker->arena, "%.*s", (int)(dot - name.text), name.text)) : 0;
    name.text = part != 0 ? dot + 1 : name.text;
    const Composition *composition = kind->composition;
    if (part != 0)
        record_slot(checker, (Span){name.span.start, name.span.start},
                    find_slot(kind, 0, composition->parts.items[part - 1].name, NULL));
    const Slot *wanted = require_slot(checker, kind, part, name,
                                      part != 0 ? composition->parts.items[part - 1].ident->name : kind->name);
    if (wanted != NULL && wanted->definition->leads_to_part != 0)
        fail_hinting(checker, name.span,
                     string_format(checker->arena, "set its fields, as in `%s.field: value`", name.text),
                     "`%s` is a part", name.text);
    else if (wanted != NULL && wanted->definition->is_computed && item->kind != ITEM_LET)
        fail(checker, name.span, "`%s` is computed, so it takes no value", name.text);
    else
        EACH (Slot *, slot, composition->slots)
            if (slot == wanted)
                return (int32_t)slot_index;
    return -1;
}

static void add_own_let(Checker *checker, Shape *kind, NamedEntity *entity, Slot *slot, const SyntaxItem *item)
{
    if (entity == NULL || slot->part != 0) {
        fail(checker, item->span, "only a named entity can have a `let` of its own, and only for its own fields");
        return;
    }
    Function *function =
        check_computed(checker, kind, item->name, item->value, definition_type(checker, slot->definition));
    function->name = string_format(checker->arena, "%s.%s", entity->variable->name, slot->name);
    PUSH(checker->arena, slot->field->own_lets, (OwnLet){entity, function});
}

/* Checks the arguments into `values`, by field. `entity` is NULL for a spawn. */
static Numbers check_given(Checker *checker, Shape *kind, const SyntaxList *arguments, NamedEntity *entity,
                           Expression **values)
{
    Numbers given = {0};
    if (!require_plain_list(checker, arguments))
        return given;
    EACH (SyntaxItem *, item, arguments->items) {
        int32_t at = labelled_slot(checker, kind, item);
        if (at < 0)
            continue;
        Slot *slot = kind->composition->slots.items[at];
        const Type *type = definition_type(checker, slot->definition);
        if (values[at] != NULL) {
            fail(checker, item->name.span, "`%s` is given twice", item->name.text);
        } else if (item->kind == ITEM_LET) {
            add_own_let(checker, kind, entity, slot, item);
            values[at] = make_zero(checker->program, type);
        } else {
            values[at] = check_value(checker, item->value, type);
            PUSH(checker->arena, given, (uint32_t)at);
        }
    }
    return given;
}

static Expression *default_value(Checker *checker, const Shape *kind, const Slot *slot, Span span)
{
    Expression *initial = definition_initial(checker, slot->definition);
    if (initial != NULL)
        return clone_expression(checker->program, initial);
    return fail_hinting(checker, span, "give it one, or let it be `none` with a `?` after its type",
                        "the field `%s` of `%s` holds an entity, so it needs a value", slot->name, kind->name);
}

void check_entity(Checker *checker, Symbol *symbol)
{
    NamedEntity *entity = symbol->variable->entity;
    if (entity == NULL)
        return;
    Shape *kind = entity->table->type->shapes.items[0];
    const SyntaxExpression *call = symbol->entry.syntax->as.variable.value;
    enter_routine(checker, symbol->layer, FUNCTION_HELPER,
                  string_format(checker->arena, "entity %s", symbol->name.text));
    entity->values = NEW_ARRAY(checker->arena, Expression *, entity->table->fields.count);
    entity->written = check_given(checker, kind, call->as.call.arguments, entity, entity->values);
    EACH (Slot *, slot, kind->composition->slots)
        if (entity->values[slot_index] == NULL && !slot->definition->is_computed)
            default_value(checker, kind, slot, call->span);
}

Expression *check_spawn(Checker *checker, Block *block, const SyntaxExpression *syntax, const Block *otherwise)
{
    Program *program = checker->program;
    Shape *kind = require_kind(checker, syntax->as.call.callee);
    if (kind == NULL || !may_change(checker, syntax->span, "`spawn`"))
        return error_value(checker);
    kind->composition->is_spawned = true;
    Table *table = kind->composition->table;
    Expression **values = NEW_ARRAY(checker->arena, Expression *, table->fields.count);
    Numbers given = check_given(checker, kind, syntax->as.call.arguments, NULL, values);
    EACH (uint32_t, at, given)
        values[at] = add_temporary(program, block, table->fields.items[at]->name, values[at]);
    Expressions stored = {0};
    EACH (Slot *, slot, kind->composition->slots) {
        if (slot->definition->is_computed)
            continue;
        Expression *value = values[slot_index];
        if (value == NULL)
            value = add_temporary(program, block, slot->name, default_value(checker, kind, slot, syntax->span));
        PUSH(checker->arena, stored, value);
    }
    if (otherwise != NULL)
        add_if(program, block, make_not(program, make_of_table(program, EXPRESSION_ROOM, table)))->body = *otherwise;
    Statement *spawn = add_statement(program, block, STATEMENT_SPAWN, stored);
    spawn->table = table;
    spawn->span = syntax->span;
    spawn->site = site_named(checker, syntax->span, string_format(checker->arena, "spawn %s", kind->name));
    Local *row = local_new(program, "row", &type_int);
    row->is_temporary = true;
    PUSH(checker->arena, spawn->locals, row);
    return make_entity(program, table->first_role, make_local(program, row));
}
