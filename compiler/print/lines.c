/* Lines of C: collecting them, and keeping users' text as text inside comments and strings. */
#include "print/printer.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_STRING = 4000 }; /* C promises only 4095 bytes in a literal */

static const char *format_list(Printer *printer, const char *format, va_list arguments)
{
    Buffer expanded = {.arena = printer->arena};
    for (const char *mark = strchr(format, '$'); mark != NULL; mark = strchr(format, '$')) {
        buffer_add_bytes(&expanded, format, (size_t)(mark - format));
        buffer_add(&expanded, printer->prefix);
        format = mark + 1;
    }
    if (expanded.size > 0) {
        buffer_add(&expanded, format);
        format = buffer_text(&expanded);
    }
    Buffer text = {.arena = printer->arena};
    buffer_format_list(&text, format, arguments);
    return buffer_text(&text);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `text`. */
#define FORMAT_INTO(text)                                                                                              \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    const char *text = format_list(printer, format, arguments);                                                        \
    va_end(arguments)
/* NOLINTEND(bugprone-macro-parentheses) */

const char *text_of(Printer *printer, const char *format, ...)
{
    FORMAT_INTO(text);
    return text;
}

const char *file_name(Printer *printer, const void *thing, const char *use, const char *format, ...)
{
    const char *known = memo_get(&printer->names, (MemoKey){NULL, thing, use});
    if (known != NULL)
        return known;
    FORMAT_INTO(text);
    return name_in(printer, NULL, thing, use, text);
}

static void add_line(Printer *printer, const char *text)
{
    PUSH(printer->arena, printer->output->lines, (Line){printer->output->depth, text});
}

void line(Printer *printer, const char *format, ...)
{
    FORMAT_INTO(text);
    add_line(printer, text);
}

void blank_line(Printer *printer)
{
    if (printer->output->lines.count > 0 && LAST(printer->output->lines).text[0] != '\0')
        add_line(printer, "");
}

static void enter_scope(Printer *printer, const char *text)
{
    add_line(printer, text);
    printer->output->depth++;
    PUSH(printer->arena, printer->frame.scopes, printer->frame.names.count);
}

static void leave_scope(Printer *printer)
{
    printer->output->depth--;
    printer->frame.names.count = printer->frame.scopes.items[--printer->frame.scopes.count];
}

void open_brace(Printer *printer, const char *format, ...)
{
    FORMAT_INTO(text);
    enter_scope(printer, text[0] == '\0' ? "{" : string_format(printer->arena, "%s {", text));
}

void open_function(Printer *printer, const char *format, ...)
{
    FORMAT_INTO(text);
    add_line(printer, text);
    enter_scope(printer, "{");
}

void reopen_brace(Printer *printer, const char *format, ...)
{
    FORMAT_INTO(text);
    leave_scope(printer);
    enter_scope(printer, string_format(printer->arena, "} %s {", text));
}

void close_brace(Printer *printer, const char *after)
{
    leave_scope(printer);
    add_line(printer, after[0] == '\0' ? "}" : string_format(printer->arena, "}%s", after));
}

void close_function(Printer *printer)
{
    close_brace(printer, "");
    blank_line(printer);
}

/* The marks that set the direction of text, which compilers rightly distrust in source. */
static bool is_direction_mark(const char *at)
{
    const unsigned char *bytes = (const unsigned char *)at;
    return bytes[0] == 0xE2 && ((bytes[1] == 0x80 && bytes[2] >= 0xAA && bytes[2] <= 0xAE) ||
                                (bytes[1] == 0x81 && bytes[2] >= 0xA6 && bytes[2] <= 0xA9));
}

/* Spaces split whatever would end the comment, start another or form a trigraph. */
static const char *comment_line(Printer *printer, const char *text, size_t size)
{
    Buffer safe = {.arena = printer->arena};
    for (size_t at = 0; at < size; at++) {
        char letter = text[at];
        if (is_direction_mark(text + at)) {
            at += 2;
            continue;
        }
        int before = safe.size > 0 ? safe.bytes[safe.size - 1] : ' ';
        if ((before == '*' && letter == '/') || (before == '/' && letter == '*') || (before == '?' && letter == '?'))
            buffer_add(&safe, " ");
        buffer_add_bytes(&safe, (unsigned char)letter < ' ' ? " " : &letter, 1);
    }
    while (safe.size > 0 && safe.bytes[safe.size - 1] == ' ')
        safe.bytes[--safe.size] = '\0';
    if (safe.size > 0 && safe.bytes[safe.size - 1] == '\\')
        buffer_add(&safe, ".");
    return buffer_text(&safe);
}

/* How much of the text goes on one line. What an earlier line could not hold runs on into the author's next line. */
static size_t comment_break(char *text, size_t width, bool runs_on)
{
    size_t size = strcspn(text, "\n");
    if (runs_on && size < width && text[size] == '\n' && isalpha((unsigned char)text[size + 1])) {
        text[size] = ' ';
        size += strcspn(text + size, "\n");
    }
    size_t fitting = width;
    while (size > width && fitting > 0 && text[fitting] != ' ')
        fitting--;
    return size > width && fitting > 0 ? fitting : size;
}

void comment(Printer *printer, const char *text)
{
    size_t width = (size_t)(LINE_WIDTH - 6 - INDENT * (printer->output->depth < 10 ? printer->output->depth : 10));
    char *rest = text != NULL ? arena_copy(printer->arena, text, strlen(text) + 1) : NULL;
    bool runs_on = false;
    for (const char *start = "/*"; rest != NULL; start = " *") {
        size_t size = comment_break(rest, width, runs_on);
        const char *safe = comment_line(printer, rest, size);
        runs_on = rest[size] == ' ';
        rest = rest[size] == '\0' ? NULL : rest + size + 1;
        line(printer, "%s%s%s%s", start, safe[0] != '\0' ? " " : "", safe, rest == NULL ? " */" : "");
    }
}

void mark_origin(Printer *printer, Span span)
{
    Location place =
        printer->options->line_directives ? source_locate(printer->options->sources, span.start) : (Location){0};
    if (place.source != NULL)
        line(printer, "#line %u %s", place.line, c_string(printer, place.source->path));
}

void append_output(Printer *printer, const Output *more)
{
    EACH (Line, each, more->lines)
        PUSH(printer->arena, printer->output->lines, each);
}

bool is_comment(const char *text)
{
    return text[0] == '#' || ((text[0] == '/' || text[0] == ' ') && text[1] == '*');
}

const char *skip_quoted(const char *at)
{
    char quote = *at;
    if (quote != '"' && quote != '\'')
        return at;
    for (at++; *at != quote; at++)
        at += *at == '\\';
    return at;
}

size_t word_size(const char *at)
{
    size_t size = 0;
    while (isalnum((unsigned char)at[size]) || at[size] == '_')
        size++;
    return size;
}

/* The next name in a line of code from `at` on, but for members, or NULL. */
static const char *next_identifier(const char *text, const char *at)
{
    for (; *at != '\0' && !(at[0] == '/' && at[1] == '*'); at++) {
        if (!isalnum((unsigned char)*at) && *at != '_')
            at = skip_quoted(at);
        else if (isdigit((unsigned char)*at) || (at > text && (at[-1] == '.' || (at[-1] == '>' && at[-2] == '-'))))
            at += word_size(at) - 1;
        else
            return at;
    }
    return NULL;
}

Map identifiers_in(Printer *printer, const Output *output)
{
    Map found = {0};
    Buffer word = {.arena = printer->arena};
    EACH (Line, each, output->lines)
        for (const char *at = is_comment(each.text) ? "" : each.text; (at = next_identifier(each.text, at)) != NULL;) {
            size_t size = word_size(at);
            if (at[size] == '(' || at[size] == '[') {
                word.size = 0;
                buffer_add_bytes(&word, at, size);
                if (!is_among(&found, word.bytes))
                    map_put(printer->arena, &found, arena_copy(printer->arena, word.bytes, size + 1), printer);
            }
            at += size;
        }
    return found;
}

bool uses_name(const Output *output, const char *name)
{
    size_t size = strlen(name);
    EACH (Line, each, output->lines) {
        if (strstr(each.text, name) == NULL || is_comment(each.text))
            continue;
        for (const char *at = each.text; (at = next_identifier(each.text, at)) != NULL; at += word_size(at))
            if (word_size(at) == size && memcmp(at, name, size) == 0)
                return true;
    }
    return false;
}

bool is_among(const Map *identifiers, const char *name)
{
    return map_get(identifiers, name) != NULL;
}

static void add_escaped(Buffer *buffer, char letter, int before, char quote)
{
    if (letter == quote || letter == '\\' || (letter == '?' && before == '?'))
        buffer_format(buffer, "\\%c", letter);
    else if (letter == '\n' || letter == '\t')
        buffer_add(buffer, letter == '\n' ? "\\n" : "\\t");
    else if ((unsigned char)letter < ' ' || (unsigned char)letter > '~')
        buffer_format(buffer, "\\%03o", (unsigned)(unsigned char)letter);
    else
        buffer_add_bytes(buffer, &letter, 1);
}

static const char *long_string(Printer *printer, const char *text)
{
    const void *identity = identity_for(printer, text);
    /* The source's copy is its own, and the two files may be compiled as one. */
    const char *use = printer->is_in_reflection ? "reflected_chars" : "chars";
    const char *name = file_name(printer, identity, use, "$_%s_%08x", use, string_hash(text));
    if (has_fact(printer, identity, use))
        return name;
    add_fact(printer, identity, use);
    Buffer letters = {.arena = printer->arena};
    for (const char *at = text; *at != '\0'; at++) {
        buffer_add(&letters, "'");
        add_escaped(&letters, *at, ' ', '\'');
        buffer_add(&letters, "', ");
    }
    PUSH(printer->arena, printer->constants.lines,
         (Line){0, text_of(printer, "static const char %s[] = {%s0};", name, buffer_text(&letters))});
    return name;
}

const char *c_string(Printer *printer, const char *text)
{
    if (strlen(text) > LONGEST_STRING)
        return long_string(printer, text);
    const char *at = text;
    while (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\' && *at != '?')
        at++;
    Buffer quoted = {.arena = printer->arena};
    buffer_add(&quoted, "\"");
    buffer_add_bytes(&quoted, text, (size_t)(at - text));
    for (; *at != '\0'; at++)
        add_escaped(&quoted, *at, at > text ? at[-1] : ' ', '"');
    buffer_add(&quoted, "\"");
    return buffer_text(&quoted);
}
