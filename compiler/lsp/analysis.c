#include "lsp/analysis.h"

#include "base/path.h"
#include "compile.h"
#include "parse/parse.h"

enum { MOST_MENDINGS = 8 };

Analysis *analyse(View view, const char *root, Aim aim)
{
    Analysis *analysis = NEW(view.arena, Analysis);
    *analysis = (Analysis){.view = view, .root = root};
    CompileOptions options = {
        .path = root, .folders = view.workspace->folders, .purpose = PURPOSE_TEST, .skips_compose = aim == FOR_NAMES};
    for (int round = 0;; round++) {
        analysis->diagnostics = new_diagnostics(view);
        analysis->file = load_program(view.arena, root, options.folders, analysis->diagnostics);
        if (analysis->file != NULL)
            compile_check_loaded(view.arena, &options, analysis->file, analysis->diagnostics);
        if (analysis->flaw == NULL)
            analysis->flaw = diagnostics_first_error(analysis->diagnostics);
        if (analysis->file != NULL || aim == FOR_MISTAKES || round == MOST_MENDINGS)
            break;
        view = without_errors(view, analysis->diagnostics);
    }
    EACH (const Source *, source, analysis->diagnostics->sources)
        PUSH(view.arena, analysis->paths, path_resolve(view.arena, source->path));
    return analysis;
}

bool does_without(View view, const char *root, const char *path)
{
    Diagnostics *diagnostics = new_diagnostics(view);
    if (load_program(view.arena, root, view.workspace->folders, diagnostics) == NULL)
        return false;
    EACH (const Source *, source, diagnostics->sources)
        if (string_equal(path_resolve(view.arena, source->path), path))
            return false;
    return true;
}

const Source *source_at_path(const Analysis *analysis, const char *path)
{
    EACH (const char *, known, analysis->paths)
        if (string_equal(known, path))
            return analysis->diagnostics->sources.items[known_index];
    return NULL;
}

const Source *source_at_offset(const Analysis *analysis, uint32_t offset, const char **path)
{
    EACH (const Source *, source, analysis->diagnostics->sources) {
        if (offset < source->base || offset > source->base + source->size)
            continue;
        if (path != NULL)
            *path = analysis->paths.items[source_index];
        return source;
    }
    return NULL;
}

cJSON *location_of_span(const Analysis *analysis, Span span)
{
    const char *path = NULL;
    const Source *source = source_at_offset(analysis, span.start, &path);
    if (source == NULL)
        return NULL;
    cJSON *location = cJSON_CreateObject();
    cJSON_AddStringToObject(location, "uri", uri_in_view(analysis->view, path));
    cJSON_AddItemToObject(location, "range", range_of_span(source, span));
    return location;
}
