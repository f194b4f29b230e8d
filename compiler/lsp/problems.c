#include "lsp/problems.h"

#include "base/limits.h"
#include "base/path.h"
#include "lsp/analysis.h"
#include "lsp/transport.h"
#include "parse/parse.h"

/* The protocol's DiagnosticSeverity. */
enum { AN_ERROR = 1, A_WARNING = 2, A_REMARK = 3 };

typedef struct Report {
    View view;
    cJSON *files; /* an array of messages for each URI */
    Map said;     /* two programs may find the same mistake in a file that they share */
    Analyses done;
} Report;

static cJSON *messages_of(Report *report, const char *uri)
{
    cJSON *messages = cJSON_GetObjectItemCaseSensitive(report->files, uri);
    return messages != NULL ? messages : cJSON_AddArrayToObject(report->files, uri);
}

/* NULL if it has been said, or enough has. */
static cJSON *add_message(Report *report, const char *path, const Source *source, Span span, int severity,
                          const char *text)
{
    Arena *arena = report->view.arena;
    cJSON *messages = messages_of(report, uri_in_view(report->view, path));
    const char *key = string_format(arena, "%u %s\n%s", span.start - source->base, path, text);
    if (map_get(&report->said, key) != NULL ||
        cJSON_GetArraySize(messages) >= LIMIT_SHOWN_MESSAGES * (severity == AN_ERROR ? 2 : 1))
        return NULL;
    map_put(arena, &report->said, key, report);
    cJSON *message = json_append(messages);
    cJSON_AddItemToObject(message, "range", range_of_span(source, span));
    cJSON_AddNumberToObject(message, "severity", severity);
    cJSON_AddStringToObject(message, "source", "asterism");
    cJSON_AddStringToObject(message, "message", text);
    cJSON_AddArrayToObject(message, "relatedInformation");
    return message;
}

static void add_note(cJSON *message, const Analysis *analysis, const Diagnostic *note)
{
    cJSON *location = message != NULL ? location_of_span(analysis, note->span) : NULL;
    if (location == NULL)
        return;
    cJSON *related = json_append(cJSON_GetObjectItemCaseSensitive(message, "relatedInformation"));
    cJSON_AddItemToObject(related, "location", location);
    cJSON_AddStringToObject(related, "message", note->message);
}

static cJSON *add_at_top(Report *report, const Document *document, int severity, const char *text)
{
    Sources sources = {0};
    const Source *source =
        source_add(report->view.arena, &sources, document->path, document->text, strcspn(document->text, "\r\n"));
    return add_message(report, path_resolve(report->view.arena, document->path), source,
                       (Span){source->base, source->base + source->size}, severity, text);
}

/* An editor shows little of a file that is not open, so the document also points to the first error in one. */
static void add_analysis(Report *report, const Analysis *analysis, const Document *document)
{
    Arena *arena = report->view.arena;
    cJSON *latest = NULL;
    bool has_pointed = false;
    EACH (Diagnostic, diagnostic, analysis->diagnostics->list) {
        if (diagnostic.severity == SEVERITY_NOTE) {
            add_note(latest, analysis, &diagnostic);
            continue;
        }
        const char *path = NULL;
        const Source *source = source_at_offset(analysis, diagnostic.span.start, &path);
        int severity = diagnostic.severity == SEVERITY_ERROR ? AN_ERROR : A_WARNING;
        const char *text = diagnostic.hint != NULL ? string_format(arena, "%s\n%s", diagnostic.message, diagnostic.hint)
                                                   : diagnostic.message;
        latest = source != NULL ? add_message(report, path, source, diagnostic.span, severity, text)
                                : add_at_top(report, document, severity, text);
        if (source == NULL || severity != AN_ERROR || has_pointed || document_at_path(report->view, path) != NULL)
            continue;
        has_pointed = true;
        text = string_format(arena, "%s:%u: %s", path, source_line(source, diagnostic.span.start), diagnostic.message);
        add_note(add_at_top(report, document, AN_ERROR, text), analysis, &diagnostic);
    }
}

static Analysis *analyse_once(Report *report, const char *root)
{
    EACH (Analysis *, analysis, report->done)
        if (string_equal(analysis->root, root))
            return analysis;
    Analysis *analysis = analyse(report->view, root, FOR_MISTAKES);
    PUSH(report->view.arena, report->done, analysis);
    return analysis;
}

static void add_syntax_errors(Report *report, const Document *document)
{
    View view = report->view;
    Analysis analysis = {.view = view, .diagnostics = new_diagnostics(view)};
    const Source *source = source_in_view(analysis.diagnostics, document->path);
    if (source != NULL)
        parse_source(view.arena, source, analysis.diagnostics);
    PUSH(view.arena, analysis.paths, path_resolve(view.arena, document->path));
    add_analysis(report, &analysis, document);
}

static void add_document(Report *report, const Document *document)
{
    View view = report->view;
    const char *path = path_resolve(view.arena, document->path);
    Strings roots = nearby_programs(view, document->path);
    const Analysis *broken = NULL; /* it may be that this one would have reached the document */
    EACH (const char *, root, roots) {
        const Analysis *analysis = analyse_once(report, root);
        if (source_at_path(analysis, path) != NULL) {
            add_analysis(report, analysis, document);
            return;
        }
        broken = broken == NULL && analysis->file == NULL ? analysis : broken;
    }
    add_syntax_errors(report, document);
    if (broken != NULL)
        add_analysis(report, broken, document);
    else if (cJSON_GetArraySize(messages_of(report, document->uri)) == 0 &&
             document->text[strspn(document->text, " \t\r\n")] != '\0')
        add_at_top(
            report, document, A_REMARK,
            "only the syntax of this file is checked: it has no game, engine or logic, and none nearby includes it");
}

static void publish(View view, const char *uri, cJSON *messages)
{
    cJSON *parameters = cJSON_CreateObject();
    const Document *document = document_at_uri(view.workspace, uri);
    cJSON_AddStringToObject(parameters, "uri", uri);
    if (document != NULL)
        cJSON_AddNumberToObject(parameters, "version", document->version);
    cJSON_AddItemToObject(parameters, "diagnostics", messages);
    send_notification("textDocument/publishDiagnostics", parameters);
}

cJSON *publish_problems(View view, cJSON *shown)
{
    Report report = {.view = view, .files = cJSON_CreateObject()};
    for (const Document *document = view.workspace->documents; document != NULL; document = document->next) {
        messages_of(&report, document->uri);
        add_document(&report, document);
    }
    for (const cJSON *file = shown != NULL ? shown->child : NULL; file != NULL; file = file->next)
        if (json_member(report.files, file->string) == NULL)
            publish(view, file->string, cJSON_CreateArray());
    for (const cJSON *file = report.files->child; file != NULL; file = file->next)
        publish(view, file->string, cJSON_Duplicate(file, true));
    cJSON_Delete(shown);
    return report.files;
}
