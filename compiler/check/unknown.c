/* What to say of a name that means nothing where it stands. */
#include "check/checker.h"

enum { MOST_OFFERS = 3 };

const char *foreign_name_cure(const char *name, unsigned spaces)
{
    static const struct {
        unsigned spaces;
        const char *names, *cure;
    } HABITS[] = {
        {SPACE_VALUE, "True TRUE", "write `true`"},
        {SPACE_VALUE, "False FALSE", "write `false`"},
        {SPACE_VALUE, "None NULL null nullptr nil undefined", "write `none`"},
        {SPACE_VALUE, "self this", "a variable needs nothing before it, and a rule names its entity: `when b in Ball`"},
        {SPACE_VALUE, "tick", "`tick` only works inside a `test`, and `ticks()` says how many have ended"},
        {SPACE_VALUE, "pass", "a block may be empty: `{ }`"},
        {SPACE_VALUE, "Math math", "write `floor(x)` or `sqrt(x)` with nothing before it, and `3.14159` for pi"},
        {SPACE_VALUE, "PI pi M_PI", "declare it: `const PI = 3.14159`"},
        {SPACE_VALUE, "dt delta delta_time deltaTime", "leave it out: every tick is 1/60 of a second"},
        {SPACE_VALUE, "key keys keyboard pad mouse",
         "bind it to an action in an `input` block, and use the action here"},
        {SPACE_VALUE | SPACE_CALLABLE, "print println printf puts console alert",
         "a game has no console: draw a text from a `show`, or check a value with `expect` in a `test`"},
        {SPACE_VALUE | SPACE_CALLABLE, "random rand randint randrange", "write `random(0, 6)`, which gives 0 to 5"},
        {SPACE_CALLABLE, "range", "write `0..10`, which counts from 0 to 9"},
        {SPACE_CALLABLE, "str String tostring toString", "put the value in a text: \"{x}\""},
        {SPACE_CALLABLE, "pow", "multiply: `x * x`"},
        {SPACE_CALLABLE, "sleep wait delay setTimeout", "a tick never waits: count ticks in a `var`, 60 to a second"},
        {SPACE_CALLABLE, "destroy delete remove kill free", "write `despawn` before the entity, with no brackets"},
        {SPACE_CALLABLE, "append push pop insert", "an array has a fixed size; for things that come and go, `spawn`"},
        {SPACE_TYPE, "string String str char", "write `text`"},
        {SPACE_TYPE, "double real f32 f64", "write `float`"},
        {SPACE_TYPE, "number Number long short i32", "write `int`, or `float` if it can have a fraction"},
        {SPACE_TYPE, "Vector2 vector Vector Point", "write `vec2`"},
        {SPACE_TYPE, "list List array Array", "an array is written `int[8]`"},
        {SPACE_TYPE, "void", "leave out the result's type"},
    };
    for (size_t at = 0; at < COUNT_OF(HABITS); at++)
        if ((HABITS[at].spaces & spaces) != 0 && is_among_words(name, HABITS[at].names))
            return HABITS[at].cure;
    return NULL;
}

/* The innermost local that is an entity with such a field. */
static const Variable *likely_owner(Checker *checker, const char *field)
{
    const Routine *routine = checker->routine;
    for (size_t at = routine->variables.count; at-- > 0;) {
        const Type *type = routine->variables.items[at]->local->type;
        if (type->kind == TYPE_ENTITY && type != &type_none && has_field(checker, type, field))
            return routine->variables.items[at];
    }
    return NULL;
}

const char *seat_cure(Checker *checker, const char *name)
{
    const Type *seats = checker->program->input.seat_type;
    if (seats == NULL || !strings_contain(seats->values, name))
        return NULL;
    return string_format(checker->arena,
                         "`%s` is a seat: name an entity that it controls, or test `is_down(.%s, .ACTION)` in an `if`",
                         name, name);
}

/* The name is declared, but as something that does not fit. */
static const char *misfit_cure(Checker *checker, Name name, unsigned spaces)
{
    Arena *arena = checker->arena;
    bool wants_value = (spaces & SPACE_VALUE) != 0;
    const Symbol *other =
        find_symbol(checker, checker->routine->layer, name, SPACE_VALUE | SPACE_TYPE | SPACE_CALLABLE | SPACE_RULE);
    bool is_routine = other != NULL ? is_declared_as(other, DECLARE_FN) || is_declared_as(other, DECLARE_REACTION)
                                    : strings_contain(builtin_function_names(checker), name.text) &&
                                          foreign_name_cure(name.text, spaces) == NULL;
    if (wants_value && is_routine)
        return string_format(arena, "to call the function, add brackets: `%s()`", name.text);
    if (other == NULL)
        return wants_value ? seat_cure(checker, name.text) : NULL;
    if (other->space == SPACE_RULE)
        return string_format(arena, "`%s` is a rule, which runs by itself; what can be called is a `reaction`",
                             name.text);
    if (wants_value && other->shape != NULL)
        return string_format(arena, "`%s` is a kind, not one entity: name one, or write `for x in %s`", name.text,
                             name.text);
    return string_format(arena, "`%s` is %s", name.text, describe_symbol(other));
}

static const char *how_to_get(Checker *checker, const SyntaxDeclaration *layer)
{
    const Layer *from = checker->routine->layer;
    if (layer == from->syntax)
        return NULL;
    if (layer->kind == DECLARE_LOGIC)
        return string_format(checker->arena, "add `use %s`", layer->name.text);
    if (is_logic(from) || from->base != NULL)
        return NULL;
    return string_format(checker->arena, "start with `%s %s: %s`", syntax_declaration_word(from->syntax->kind),
                         from->name, layer->name.text);
}

static bool is_in_program(const Checker *checker, const SyntaxDeclaration *logic)
{
    EACH (Layer *, instance, checker->instances)
        if (string_equal(instance->syntax->name.text, logic->name.text))
            return true;
    return false;
}

/* An unknown value is far likelier to be the author's own than the library's, unless it is a constant of a logic that
   another has already brought in. */
static bool is_likely(const Checker *checker, Offer offer, unsigned spaces)
{
    return spaces != SPACE_VALUE || (offer.declaration->kind == DECLARE_CONST && is_in_program(checker, offer.layer));
}

static const char *library_cure(Checker *checker, const char *name, unsigned spaces)
{
    if (is_enclosed(checker->routine->layer))
        return NULL;
    if (!checker->has_catalogue)
        checker->catalogue = read_catalogue(checker->arena, checker->file);
    checker->has_catalogue = true;
    Strings ways = {0};
    EACH (Offer, offer, checker->catalogue) {
        bool has_it = spaces == SPACE_INSTANCE ? string_equal(offer.layer->name.text, name)
                                               : (space_of(offer.declaration->kind) & spaces) != 0 &&
                                                     string_equal(offer.declaration->name.text, name);
        const char *way = has_it && is_likely(checker, offer, spaces) ? how_to_get(checker, offer.layer) : NULL;
        if (way != NULL && ways.count < MOST_OFFERS && !strings_contain(ways, way))
            PUSH(checker->arena, ways, way);
    }
    return ways.count > 0 ? string_format(checker->arena, "to get it, %s", string_join(checker->arena, ways, ", or "))
                          : NULL;
}

static bool is_before_dot(const Checker *checker, Name name)
{
    const Source *source = source_holding(&checker->diagnostics->sources, name.span.start);
    return source != NULL && source->text[name.span.end - source->base] == '.';
}

/* One declaration or one `use` cures every place, so only the first is reported. */
static bool is_first_time(Checker *checker, const char *key)
{
    bool is_first = map_get(&checker->missing, key) == NULL;
    map_put(checker->arena, &checker->missing, key, checker);
    return is_first;
}

void report_missing(Checker *checker, Name name, unsigned spaces, const char *what)
{
    Diagnostics *diagnostics = checker->diagnostics;
    bool seeks_cure = diagnostics->error_count < LIMIT_SHOWN_MESSAGES && !is_probe(diagnostics, name.text);
    const Variable *owner = (spaces & SPACE_VALUE) != 0 ? likely_owner(checker, name.text) : NULL;
    const char *cure = owner == NULL ? misfit_cure(checker, name, spaces) : NULL, *root = NULL;
    if (cure != NULL && (spaces & (SPACE_RULE | SPACE_SHOW)) == 0) {
        fail_hinting(checker, name.span, cure, "`%s` cannot be used here", name.text);
        return;
    }
    if (owner != NULL)
        cure = string_format(checker->arena, "a field needs its entity: `%s.%s`", owner->name, name.text);
    if (seeks_cure) {
        if (cure == NULL)
            cure = root = library_cure(checker, name.text, spaces);
        if (cure == NULL && spaces == SPACE_VALUE && is_before_dot(checker, name))
            cure = root = library_cure(checker, name.text, SPACE_INSTANCE);
        if (cure == NULL)
            cure = foreign_name_cure(name.text, spaces);
    }
    const char *nearest =
        seeks_cure && cure == NULL ? nearest_spelling(name.text, names_in_sight(checker, spaces)) : NULL;
    if (cure == NULL && nearest == NULL)
        root = string_format(checker->arena, "%u %s", spaces, name.text);
    if (root != NULL && !is_first_time(checker, root))
        return;
    report_error(diagnostics, name.span, "unknown %s `%s`", what, name.text);
    if (nearest != NULL)
        report_hint(diagnostics, "did you mean `%s`?", nearest);
    else if (cure != NULL)
        report_hint(diagnostics, "%s", cure);
    else if (spaces == SPACE_INSTANCE)
        report_hint(diagnostics, "name one that a `use` line adds");
}
