#include "lsp/builtins.h"

#include "base/buffer.h"

static const BuiltinHelp HELP[] = {
    {"abs(x)", "`x` without its sign; by component on a vector."},
    {"sign(x)", "-1, 0 or 1; by component on a vector."},
    {"min(a, b)", "The lesser; by component on vectors. `min(X for QUERY)` is the least of the rows."},
    {"max(a, b)", "The greater; by component on vectors. `max(X for QUERY)` is the greatest of the rows."},
    {"div(a, b)", "Integer division, rounded down."},
    {"clamp(x, lo, hi)", "`x`, or the bound that it passes; by component on vectors."},
    {"floor(x)", "Rounds down to an `int`, or a `vec2` to an `ivec2`."},
    {"ceil(x)", "Rounds up to an `int`, or a `vec2` to an `ivec2`."},
    {"round(x)", "The nearest `int` or `ivec2`. Halves go away from zero."},
    {"sqrt(x): float", "The square root."},
    {"sin(angle): float", "The sine of an angle in radians."},
    {"cos(angle): float", "The cosine of an angle in radians."},
    {"atan2(y, x): float", "The angle of a direction, in radians."},
    {"length(v): float", "The length of a vector."},
    {"normalize(v)", "The vector of length 1 in the same direction."},
    {"dot(a, b)", "The dot product of two vectors."},
    {"overlaps(pos, size, other_pos, other_size): bool", "Whether two boxes share more than an edge."},
    {"within(pos, other_pos, radius): bool", "Whether two points are at most `radius` apart."},
    {"len(x): int", "The size of an array or a vector, or the code points in a text."},
    {"code_point(t): int", "The Unicode number of a text's first character, or 0 if it is empty."},
    {"random(lo, hi)", "From `lo` up to but not including `hi`; an `int` if both are."},
    {"is_down(seat, action): bool", "Whether a button is down in this tick."},
    {"was_down(seat, action): bool", "Whether a button was down in the tick before."},
    {"axis(seat, action): float", "The value of an axis. In an `input`, `axis(negative, positive)` makes one."},
    {"pointer(seat, action): vec2", "Where a pointer is."},
    {"ticks(): int", "How many ticks have ended."},
    {"restart()", "Begins the game again when this tick ends."},
    {"checkpoint()", "Remembers the state in which this tick began."},
    {"rewind(): bool", "Returns to the latest checkpoint when this tick ends. `false` if there is none."},
    {"any(QUERY): bool", "Whether the query has a row."},
    {"count(QUERY): int", "How many rows the query has."},
    {"sum(X for QUERY)", "The total of `X` over the rows."},
    {"cells(TEXT, at: ivec2, character: text)", "A source: each character of a text, with its column and line."},
    {"zip(SOURCE, SOURCE)", "A source: the first row with the first, and so on until either ends."},
    {"int", "32 bits, signed. Overflow is a fault."},
    {"float", "IEEE binary32."},
    {"bool", "`true` or `false`."},
    {"ivec2", "Two ints, `x` and `y`."},
    {"vec2", "Two floats, `x` and `y`."},
    {"vec3", "Three floats, `x`, `y` and `z`."},
    {"color", "`r`, `g`, `b` and `a`, from 0 to 255. Written `#ff8800` or `color(r, g, b, a)`."},
    {"text", "UTF-8. `{ }` inside one inserts a value."},
    {"image", "A picture or an animation: `image(\"cat.png\")`."},
    {"sheet", "The frames and animations of one file: `sheet(\"cat.json\")`."},
    {"font", "Letters for a label: `font(\"title.ttf\")`."},
    {"sound", "An effect or a piece of music: `sound(\"meow.wav\")`."},
    {"Seat", "An enum with a value for each `input`."},
    {"Action", "An enum with a value for each action of an `input`."},
};

const BuiltinHelp *builtin_help(const char *name)
{
    for (const BuiltinHelp *help = HELP; help < HELP + COUNT_OF(HELP); help++)
        if (string_starts_with(help->signature, name) && strcspn(help->signature, "(") == strlen(name))
            return help;
    return NULL;
}

bool is_builtin_function(const BuiltinHelp *help)
{
    return strchr(help->signature, '(') != NULL;
}
