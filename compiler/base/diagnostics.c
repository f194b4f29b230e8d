#include "base/diagnostics.h"

#include "base/editing.h"
#include "base/excerpt.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/spelling.h"

#include <stdlib.h>

static void add(Diagnostics *diagnostics, Severity severity, Span span, const char *format, va_list arguments)
{
    Buffer message = {.arena = diagnostics->arena};
    buffer_format_list(&message, format, arguments);
    if (severity != SEVERITY_NOTE) {
        const char *key = string_format(diagnostics->arena, "%u %d %s", span.start, severity, buffer_text(&message));
        diagnostics->last_was_dropped = map_get(&diagnostics->reported, key) != NULL;
        map_put(diagnostics->arena, &diagnostics->reported, key, diagnostics);
    }
    if (diagnostics->last_was_dropped)
        return;
    PUSH(diagnostics->arena, diagnostics->list, (Diagnostic){severity, span, buffer_text(&message), NULL});
    diagnostics->error_count += severity == SEVERITY_ERROR;
}

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
}

void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_WARNING, span, format, arguments);
    va_end(arguments);
}

void report_note(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_NOTE, span, format, arguments);
    va_end(arguments);
}

static Diagnostic *last_message(const Diagnostics *diagnostics)
{
    Diagnostic *last = &LAST(diagnostics->list);
    while (last > diagnostics->list.items && last->severity == SEVERITY_NOTE)
        last--;
    return last;
}

void report_weak_hint(Diagnostics *diagnostics, size_t earlier_errors, const char *hint)
{
    if (diagnostics->error_count > earlier_errors && last_message(diagnostics)->hint == NULL)
        report_hint(diagnostics, "%s", hint);
}

void report_hint(Diagnostics *diagnostics, const char *format, ...)
{
    if (diagnostics->last_was_dropped || diagnostics->list.count == 0)
        return;
    Buffer hint = {.arena = diagnostics->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&hint, format, arguments);
    va_end(arguments);
    last_message(diagnostics)->hint = buffer_text(&hint);
}

bool report_near_name(Diagnostics *diagnostics, const char *name, Strings candidates)
{
    offer_names(diagnostics, name, candidates);
    /* Past those that are shown, the search would only make the time grow with the square of the mistakes. */
    const char *nearest = diagnostics->error_count <= LIMIT_SHOWN_MESSAGES ? nearest_spelling(name, candidates) : NULL;
    if (nearest != NULL)
        report_hint(diagnostics, "did you mean `%s`?", nearest);
    return nearest != NULL;
}

const char *diagnostics_first_error(const Diagnostics *diagnostics)
{
    EACH (Diagnostic, diagnostic, diagnostics->list) {
        if (diagnostic.severity != SEVERITY_ERROR)
            continue;
        Location at = source_locate(&diagnostics->sources, diagnostic.span.start);
        if (at.source == NULL)
            return diagnostic.message;
        return string_format(diagnostics->arena, "%s:%u: %s", path_last_name(at.source->path), at.line,
                             diagnostic.message);
    }
    return NULL;
}

static void render_one(const Diagnostics *diagnostics, const Diagnostic *diagnostic, bool colour, Buffer *output)
{
    static const char *const WORDS[] = {"error", "warning", "note"};
    static const char *const TINTS[] = {"\033[1;31m", "\033[1;35m", "\033[1;36m"};
    const char *tint = colour ? TINTS[diagnostic->severity] : "";
    const char *plain = colour ? "\033[0m" : "";

    Location location = source_locate(&diagnostics->sources, diagnostic->span.start);
    if (location.source == NULL) {
        buffer_add(output, "asterismc");
    } else {
        add_printable(output, location.source->path);
        buffer_format(output, ":%u:%u", location.line, location.column);
    }
    buffer_format(output, ": %s%s:%s ", tint, WORDS[diagnostic->severity], plain);
    add_printable(output, diagnostic->message);
    buffer_add(output, "\n");
    if (location.source == NULL && diagnostic->hint == NULL)
        return;

    if (location.source == NULL) {
        buffer_format(output, "  %s", tint);
    } else {
        Excerpt excerpt = excerpt_of(output->arena, location.source, diagnostic->span);
        const char *number = string_format(output->arena, "%u", location.line);
        buffer_format(output, "  %s | %s\n  ", number, excerpt.line);
        for (const char *digit = number; *digit != '\0'; digit++)
            buffer_add(output, " ");
        buffer_format(output, " | %s%s%s", tint, excerpt.carets, diagnostic->hint != NULL ? " " : "");
    }
    if (diagnostic->hint != NULL)
        add_printable(output, diagnostic->hint);
    buffer_format(output, "%s\n", plain);
}

/* A message and the notes after it. */
typedef struct Group {
    const Diagnostic *first;
    size_t count;
} Group;

static int compare_groups(const void *left_group, const void *right_group)
{
    const Diagnostic *left = ((const Group *)left_group)->first;
    const Diagnostic *right = ((const Group *)right_group)->first;
    if (left->span.start != right->span.start)
        return left->span.start < right->span.start ? -1 : 1;
    return (left > right) - (left < right);
}

void diagnostics_render(const Diagnostics *diagnostics, bool colour, Buffer *output)
{
    VECTOR(Group) groups = {0};
    for (size_t index = 0; index < diagnostics->list.count; index++) {
        const Diagnostic *diagnostic = &diagnostics->list.items[index];
        if (diagnostic->severity == SEVERITY_NOTE && groups.count > 0)
            LAST(groups).count++;
        else
            PUSH(output->arena, groups, (Group){diagnostic, 1});
    }
    if (groups.count > 1)
        qsort(groups.items, groups.count, sizeof(Group), compare_groups);

    /* Each severity has its own allowance, so that warnings never crowd out the error that failed the build. */
    size_t seen[SEVERITY_NOTE + 1] = {0};
    size_t hidden = 0;
    EACH (Group, group, groups) {
        if (++seen[group.first->severity] > LIMIT_SHOWN_MESSAGES) {
            hidden++;
            continue;
        }
        for (size_t index = 0; index < group.count; index++)
            render_one(diagnostics, &group.first[index], colour, output);
    }
    if (hidden > 0)
        buffer_format(output, "asterismc: note: %zu more not shown\n", hidden);
}
