/* Messages about the user's program. Passes add them; only the caller prints. */
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include "base/buffer.h"
#include "base/map.h"
#include "base/source.h"

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct Diagnostic {
    Severity severity;
    Span span;
    const char *message;
    const char *hint; /* the cure, shown beside the caret; may be NULL */
} Diagnostic;

typedef struct Editing Editing;

/* Start one with `Diagnostics diagnostics = {.arena = arena}`. */
typedef struct Diagnostics {
    Arena *arena;
    Sources sources;
    VECTOR(Diagnostic) list;
    size_t error_count;
    bool last_was_dropped;
    Map reported;     /* by place and message */
    Editing *editing; /* NULL unless an editor is asking */
} Diagnostics;

/* A repeat of an earlier message at the same place is dropped, with its hint and notes: a logic is checked once for
 * each use, and its mistake is still one mistake. */
void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3);
void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3);
/* These add to the error or warning before them. */
void report_hint(Diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2);
void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3);
/* As `report_hint`, if there is a new error since there were `earlier_errors`, and it has no better hint. */
void report_weak_hint(Diagnostics *diagnostics, size_t earlier_errors, const char *hint);

/* Hints "did you mean `x`?" and returns true if one of the candidates is near `name`. */
bool report_near_name(Diagnostics *diagnostics, const char *name, Strings candidates);

/* On one line, as `FILE:LINE: MESSAGE` without the file's folder. NULL if there is none. */
const char *diagnostics_first_error(const Diagnostics *diagnostics);
/* Each message as `FILE:LINE:COL: error: ...`, then its source line and a caret, in source order. */
void diagnostics_render(const Diagnostics *diagnostics, bool colour, Buffer *output);

#endif
