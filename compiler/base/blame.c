#include "base/blame.h"

static Span users_span(const Sources *sources, Span span)
{
    while (lies_in_library(sources, span))
        span = source_holding(sources, span.start)->named_at;
    return span;
}

/* The error has `notes` notes after it. */
static void move_error(Diagnostics *diagnostics, const Diagnostic *error, size_t notes, Map *blamed)
{
    Arena *arena = diagnostics->arena;
    const Diagnostic *cause = error + notes;
    for (const Diagnostic *note = cause; note > error; note--)
        cause = lies_in_library(&diagnostics->sources, note->span) ? cause : note;
    Span span = users_span(&diagnostics->sources, cause->span);
    const char *place = string_format(arena, "%u", span.start);
    if (map_get(blamed, place) != NULL) {
        diagnostics->error_count--;
        return;
    }
    map_put(arena, blamed, place, diagnostics);
    const char *message = string_format(arena, "this causes an error in the library: %s", error->message);
    PUSH(arena, diagnostics->list, (Diagnostic){SEVERITY_ERROR, span, message, cause != error ? cause->message : NULL});
    PUSH(arena, diagnostics->list, (Diagnostic){SEVERITY_NOTE, error->span, "the library's code is here", NULL});
}

void blame_users_lines(Diagnostics *diagnostics)
{
    const Diagnostic *at = diagnostics->list.items;
    size_t left = diagnostics->list.count;
    Map blamed = {0};
    diagnostics->list.items = NULL;
    diagnostics->list.count = diagnostics->list.capacity = 0;
    for (size_t size = 1; left > 0; at += size, left -= size) {
        for (size = 1; size < left && at[size].severity == SEVERITY_NOTE;)
            size++;
        if (at->severity == SEVERITY_ERROR && lies_in_library(&diagnostics->sources, at->span))
            move_error(diagnostics, at, size - 1, &blamed);
        else
            for (size_t index = 0; index < size; index++)
                PUSH(diagnostics->arena, diagnostics->list, at[index]);
    }
}
