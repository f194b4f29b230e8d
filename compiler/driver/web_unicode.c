/* No rule of line breaking is known here. Characters that the library treats alike become one class, and beginnings of
 * a text that it continues alike become one state. */
#include "driver/web_unicode.h"

#include <string.h>

/* One character of each class in Unicode's annex 14, in the order of its table. */
static const int32_t PROBES[] = {
    0x2028, '\r',   '\n',   0x0301, 0x0085, 0x2060, 0x200B, 0x00A0, ' ',    0x200D, 0x2014,  '\t',    0x00B4, '-',
    0xFFFC, '}',    ')',    '!',    0x2026, 0x3005, '(',    '"',    ',',    '0',    '%',     '$',     '/',    0x00A7,
    'a',    0x3041, 0x261D, 0xAC00, 0xAC01, 0x05D0, 0x4E00, 0x1100, 0x1160, 0x11A8, 0x1F3FB, 0x1F1E6, 0x0E01, 0x300C};

/* Far more states than the library has. Each is reached by a text shorter than their number. */
enum { MOST_STATES = 256, TRIAL_LENGTH = 7 };

typedef struct Beginning {
    int32_t code_points[MOST_STATES + 4];
    size_t count;
} Beginning;

typedef struct Tabulator {
    Arena *arena;
    Map class_numbers, state_numbers; /* by their answers, as text */
    VECTOR(int32_t) examples;         /* of each class */
    VECTOR(Beginning) beginnings;     /* of each state */
    VECTOR(ast_unicode_range) ranges;
    VECTOR(ast_unicode_step) steps;
} Tabulator;

/* The number that these answers have, which is `next` if they are new. */
static size_t number_of(Arena *arena, Map *numbers, char *answers, size_t count, size_t next)
{
    for (size_t i = 0; i < count; i++)
        answers[i] += '0';
    answers[count] = '\0';
    const size_t *known = map_get(numbers, answers);
    if (known == NULL)
        map_put(arena, numbers, arena_copy(arena, answers, count + 1), arena_copy(arena, &next, sizeof next));
    return known != NULL ? *known : next;
}

static uint8_t class_of(Tabulator *tabulator, int32_t code)
{
    int32_t text[COUNT_OF(PROBES) * TRIAL_LENGTH];
    char answers[COUNT_OF(text) + 1];
    for (size_t i = 0; i < COUNT_OF(PROBES); i++) {
        const int32_t trial[TRIAL_LENGTH] = {PROBES[i], code, PROBES[i], ' ', code, ' ', PROBES[i]};
        memcpy(text + i * TRIAL_LENGTH, trial, sizeof trial);
    }
    ast_find_breaks(text, COUNT_OF(text), answers);
    size_t number =
        number_of(tabulator->arena, &tabulator->class_numbers, answers, COUNT_OF(text), tabulator->examples.count);
    if (number == tabulator->examples.count)
        PUSH(tabulator->arena, tabulator->examples, code);
    return (uint8_t)number;
}

/* A host's text may hold anything, but only what has a glyph, or is not seen, comes out as more than a box. */
static Alphabet shown_characters(Arena *arena, const Assets *assets)
{
    Alphabet shown = {0};
    alphabet_add(arena, &shown, player_characters);
    for (int32_t i = 0; assets->alphabet.bits != NULL && i <= assets->alphabet.highest / 8; i++)
        shown.bits[i] |= assets->alphabet.bits[i];
    EACH (ast_glyph, glyph, assets->glyphs)
        shown.bits[glyph.code_point / 8] |= (unsigned char)(1U << glyph.code_point % 8);
    return shown;
}

static void find_ranges(Tabulator *tabulator, const Assets *assets)
{
    Alphabet shown = shown_characters(tabulator->arena, assets);
    uint8_t letter = class_of(tabulator, 'a');
    for (int32_t code = 0; code < CODE_POINTS; code++) {
        bool is_known = code < ' ' || alphabet_has(&shown, code) ||
                        (assets->alphabet.has_everything && ast_ink_of(code) != AST_INK_GLYPH);
        ast_unicode_range range = {code, letter, AST_INK_GLYPH};
        if (is_known)
            range = (ast_unicode_range){code, class_of(tabulator, code), (uint8_t)ast_ink_of(code)};
        if (code == 0 || range.break_class != LAST(tabulator->ranges).break_class ||
            range.ink != LAST(tabulator->ranges).ink)
            PUSH(tabulator->arena, tabulator->ranges, range);
    }
}

static char break_before(Beginning *text, int32_t code)
{
    char breaks[COUNT_OF(text->code_points)];
    text->code_points[text->count] = code;
    ast_find_breaks(text->code_points, text->count + 1, breaks);
    return (char)(text->count > 0 ? breaks[text->count - 1] : AST_BREAK_NEVER);
}

static uint8_t state_of(Tabulator *tabulator, Beginning text)
{
    /* The rules look past spaces and accents. */
    static const int32_t sequels[][2] = {{0, 0}, {' ', 0}, {0x0301, ' '}};
    char answers[COUNT_OF(sequels) * (UINT8_MAX + 1) + 1];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(sequels); i++) {
        Beginning longer = text;
        for (size_t at = 0; at < 2 && sequels[i][at] != 0; at++)
            longer.code_points[longer.count++] = sequels[i][at];
        EACH (int32_t, example, tabulator->examples)
            answers[count++] = break_before(&longer, example);
    }
    size_t state = number_of(tabulator->arena, &tabulator->state_numbers, answers, count, tabulator->beginnings.count);
    if (state == tabulator->beginnings.count && state < MOST_STATES)
        PUSH(tabulator->arena, tabulator->beginnings, text);
    return (uint8_t)(state < MOST_STATES ? state : 0);
}

static void find_steps(Tabulator *tabulator)
{
    PUSH(tabulator->arena, tabulator->beginnings, (Beginning){0});
    for (size_t state = 0; state < tabulator->beginnings.count; state++) {
        EACH (int32_t, example, tabulator->examples) {
            Beginning text = tabulator->beginnings.items[state];
            char before = break_before(&text, example);
            text.count++;
            ast_unicode_step step = {state_of(tabulator, text), (uint8_t)before};
            PUSH(tabulator->arena, tabulator->steps, step);
        }
    }
}

ast_unicode web_unicode_tabulate(Arena *arena, const Assets *assets)
{
    Tabulator tabulator = {.arena = arena};
    find_ranges(&tabulator, assets);
    find_steps(&tabulator);
    return (ast_unicode){tabulator.ranges.count, tabulator.examples.count, tabulator.beginnings.count,
                         tabulator.ranges.items, tabulator.steps.items};
}

const char *web_unicode_source(Arena *arena, ast_unicode table)
{
    Buffer text = {.arena = arena};
    buffer_format(&text, "const ast_unicode ast_web_unicode = {%zu, %zu, %zu, (const ast_unicode_range[]){\n",
                  table.range_count, table.class_count, table.state_count);
    for (size_t i = 0; i < table.range_count; i++)
        buffer_format(&text, "{%d, %d, %d},\n", table.ranges[i].first, table.ranges[i].break_class,
                      table.ranges[i].ink);
    buffer_add(&text, "}, (const ast_unicode_step[]){\n");
    for (size_t i = 0; i < table.state_count * table.class_count; i++)
        buffer_format(&text, "{%d, %d},\n", table.steps[i].state, table.steps[i].before);
    buffer_add(&text, "}};\n");
    return buffer_text(&text);
}
