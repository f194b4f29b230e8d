/* What to suggest for a value of the wrong type, and for a field that is not there. */
#include "check/checker.h"

enum { MOST_LISTED = 10, LONGEST_QUOTE = 40 };

/* As the author wrote it, or `x` if that is long. */
static const char *quoted(Checker *checker, const Expression *value)
{
    const Source *source = source_holding(&checker->diagnostics->sources, value->span.start);
    uint32_t size = value->span.end - value->span.start;
    if (source == NULL || size > LONGEST_QUOTE)
        return "x";
    return string_format(checker->arena, "%.*s", (int)size, source->text + (value->span.start - source->base));
}

/* The first field of an entity whose type is known by now and will do. */
static const char *field_that_fits(Checker *checker, const Shape *shape, const Type *wanted)
{
    EACH (Slot *, slot, shape->composition->slots) {
        if (slot->part != 0 || find_slot(shape, 0, slot->name, checker->routine->layer) != slot ||
            slot->definition->is_computed || slot->definition->typing == IN_PROGRESS)
            continue;
        const Type *type = definition_type(checker, slot->definition);
        if (type->kind != TYPE_ERROR && type_accepts(wanted, type))
            return slot->name;
    }
    return NULL;
}

const char *entity_cure(Checker *checker, const Expression *entity, const Type *wanted)
{
    const Type *type = entity->type;
    if (type->kind != TYPE_ENTITY || type->is_optional || wanted->kind == TYPE_ENTITY)
        return NULL;
    const char *field = field_that_fits(checker, type->shapes.items[0], wanted);
    return field == NULL ? NULL
                         : string_format(checker->arena, "an entity's values are in its fields, as in `%s.%s`",
                                         quoted(checker, entity), field);
}

static const char *condition_cure(const Expression *value)
{
    if (value->type == &type_int && is_constant(value))
        return "write `true` or `false`, or a whole comparison such as `x == 2`";
    return value->type->kind == TYPE_ENTITY ? "compare it with `none`, or use `if let`" : "compare it, as in `x != 0`";
}

static const char *quotes_cure(Checker *checker, const Expression *text, const Type *wanted)
{
    if (is_asset_type(checker, wanted))
        return string_format(checker->arena, "write `%s(%s)`", wanted->name, quoted(checker, text));
    if (wanted->kind == TYPE_ENUM)
        return "write a dot and no quotes, as in `.up`";
    return type_is_number(wanted) ? "a number is written with no quotes" : NULL;
}

const char *conversion_cure(Checker *checker, const Expression *value, const Type *wanted)
{
    Arena *arena = checker->arena;
    const Type *given = value->type;
    if (type_accepts(given, wanted) && given->kind != TYPE_ENTITY)
        return "round it with `floor`, `ceil` or `round`; `div(a, b)` divides ints";
    if (wanted->kind == TYPE_BOOL)
        return condition_cure(value);
    if (wanted->kind == TYPE_VECTOR && type_is_number(given))
        return string_format(arena, "a vector has brackets of its own, as in `(1, 2)`; `%s(x)` repeats one number",
                             wanted->name);
    if (wanted->kind == TYPE_VECTOR && given->kind == TYPE_ARRAY)
        return "a vector is written in round brackets: `(1, 2)`";
    if (type_is_number(wanted) && given->kind == TYPE_VECTOR)
        return "take one component, such as `.x`, or its `length(...)`";
    if (wanted->kind == TYPE_TEXT && is_printable(given))
        return "put it in a text, as in \"{x}\"";
    if (wanted->kind == TYPE_COLOR)
        return "a colour is written with no quotes, as `#ff8800` or `color(255, 136, 0)`";
    if (given->kind == TYPE_TEXT && is_constant(value))
        return quotes_cure(checker, value, wanted);
    if (wanted->kind == TYPE_ENTITY && given->is_optional && !wanted->is_optional)
        return given == &type_none ? "only a type with `?` can be `none`" : "it may be `none`: open it with `if let`";
    if (wanted->kind == TYPE_INT && (given->kind == TYPE_ENUM || given->kind == TYPE_BOOL))
        return "convert it with `int(...)`";
    return entity_cure(checker, value, wanted);
}

void hint_choices(Checker *checker, const char *name, Strings names)
{
    Strings listed = {names.items, names.count < MOST_LISTED ? names.count : MOST_LISTED, 0};
    if (!report_near_name(checker->diagnostics, name, names) && listed.count > 0)
        report_hint(checker->diagnostics, "it has `%s`%s", string_join(checker->arena, listed, "`, `"),
                    listed.count < names.count ? " and more" : "");
}

void hint_field(Checker *checker, const Shape *shape, size_t part, const char *name)
{
    bool is_component = part == 0 && shape->composition->progress == FINISHED && is_among_words(name, "x y");
    const char *vector = is_component && checker->has_shapes ? field_that_fits(checker, shape, &type_vec2) : NULL;
    if (vector != NULL)
        report_hint(checker->diagnostics, "`%s` belongs to a vector, as in `%s.%s`", name, vector, name);
    else
        hint_choices(checker, name, slot_names(checker, shape, part));
}
