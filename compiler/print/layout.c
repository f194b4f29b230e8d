/* Lines become the text of a file: indented, wrapped, and each under the right `#line`. */
#include "print/printer.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_HANG = 5, RANKS = 16 };

typedef struct Page {
    Buffer text;
    const char *name;
    size_t line_count;
    const char *origin; /* the `#line` of the code being added, or NULL for the printer's own */
} Page;

/* A space at which a line may break. */
typedef struct Gap {
    const char *at;
    int depth; /* in brackets */
    int cost;
} Gap;

static void add_row(Page *page, int indent, const char *text, size_t size)
{
    /* One statement of the game is often many lines of C, and all of them should point to it. */
    if (page->origin != NULL && size > 0 && !is_comment(text)) {
        buffer_format(&page->text, "%s\n", page->origin);
        page->line_count++;
    }
    static const char spaces[] = "                                ";
    for (size_t left = size > 0 ? (size_t)indent : 0, some = 0; left > 0; left -= some) {
        some = left < sizeof spaces ? left : sizeof spaces - 1;
        buffer_add_bytes(&page->text, spaces, some);
    }
    buffer_add_bytes(&page->text, text, size);
    buffer_add_bytes(&page->text, "\n", 1);
    page->line_count++;
}

/* How tightly the operator before a space binds, or -1 if a line does not break there. */
static int rank_before(const char *start, const char *space)
{
    static const char operators[][4] = {";",  ",",  " :", " ?", " ||", " &&", " |", " &",
                                        " =", "==", "!=", " +", " -",  " *",  " /"};
    for (size_t rank = 0; rank < COUNT_OF(operators) && space > start && ispunct((unsigned char)space[-1]); rank++) {
        size_t size = strlen(operators[rank]);
        if ((size_t)(space - start) >= size && memcmp(space - size, operators[rank], size) == 0)
            return (int)rank;
    }
    return -1;
}

/* The last of the loosest gaps that fit, or else the first. A break near the start is worth making only if it ends
 * what the previous one split. */
static Gap best_gap(const char *text, size_t width, Gap previous)
{
    Gap best = {0};
    int depth = previous.depth;
    for (const char *at = text; *at != '\0' && (best.at == NULL || (size_t)(at - text) <= width); at++) {
        if (at[0] == '/' && at[1] == '*')
            break;
        at = skip_quoted(at);
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        int rank = *at == ' ' && at[1] != '/' ? rank_before(text, at) : -1;
        Gap gap = {at, depth, depth * RANKS + rank};
        bool is_worth_it = (size_t)(at - text) > width / 4 || gap.cost < previous.cost;
        if (rank >= 0 && is_worth_it && (best.at == NULL || gap.cost <= best.cost))
            best = gap;
    }
    return best;
}

static void add_wrapped(Page *page, int depth, const char *text)
{
    const char *end = text + strlen(text);
    int indent = INDENT * depth;
    for (Gap gap = {0}; !is_comment(text); text = gap.at + 1) {
        size_t width = indent < LINE_WIDTH / 2 ? (size_t)(LINE_WIDTH - indent) : LINE_WIDTH / 2;
        gap = (size_t)(end - text) > width ? best_gap(text, width, gap) : (Gap){0};
        if (gap.at == NULL)
            break;
        add_row(page, indent, text, (size_t)(gap.at - text));
        indent = INDENT * (depth + 1 + (gap.depth < DEEPEST_HANG ? gap.depth : DEEPEST_HANG));
    }
    add_row(page, text[0] == '#' ? 0 : indent, text, (size_t)(end - text));
}

/* Where the statement starts in a line of the form `if (...) { statement; }`. NULL for any other line. */
static const char *guarded_statement(const char *text)
{
    if (text[0] != 'i' || !string_starts_with(text, "if (") || text[strlen(text) - 1] != '}')
        return NULL;
    while (*text != '{')
        text = skip_quoted(text) + 1;
    return text + 2;
}

static void add_code(Page *page, Line code)
{
    Arena *arena = page->text.arena;
    const char *statement = guarded_statement(code.text);
    if (statement == NULL) {
        add_wrapped(page, code.depth, code.text);
        return;
    }
    add_wrapped(page, code.depth, string_format(arena, "%.*s", (int)(statement - 1 - code.text), code.text));
    add_wrapped(page, code.depth + 1, string_format(arena, "%.*s", (int)strlen(statement) - 2, statement));
    add_wrapped(page, code.depth, "}");
}

/* The end of a function is the end of the game's own code. */
static void end_origin(Page *page)
{
    page->origin = NULL;
    page->line_count++;
    buffer_format(&page->text, "#line %zu \"%s\"\n", page->line_count + 1, page->name);
}

const char *render_output(Printer *printer, const Output *output, const char *name)
{
    Page page = {.text = {.arena = printer->arena}, .name = name};
    EACH (Line, each, output->lines) {
        if (each.text[0] == '#' && string_starts_with(each.text, "#line "))
            page.origin = each.text;
        else if (each.text[0] != '\0' || each_index + 1 < output->lines.count)
            add_code(&page, each);
        if (page.origin != NULL && each.depth == 0 && string_equal(each.text, "}"))
            end_origin(&page);
    }
    return buffer_text(&page.text);
}
