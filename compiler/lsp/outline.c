/* A document's declarations, as a tree. */
#include "base/path.h"
#include "lsp/requests.h"
#include "parse/parse.h"

static bool is_listed(const Declared *declared)
{
    if (declared->sort == SORT_PARAMETER)
        return declared->declaration->kind == DECLARE_STRUCT;
    return declared->name.text != NULL || is_declaration_of(declared, DECLARE_START) ||
           is_declaration_of(declared, DECLARE_DURING);
}

static void add_symbol(Arena *arena, cJSON *symbols, const Source *source, const Declared *declared)
{
    if (!is_listed(declared))
        return;
    const char *signature = declared_signature(arena, declared);
    /* Editors refuse a blank name, which a test may have. */
    bool has_name = declared->name.text != NULL && declared->name.text[strspn(declared->name.text, " \t\n")] != '\0';
    cJSON *symbol = json_append(symbols);
    cJSON_AddStringToObject(symbol, "name", has_name ? declared->name.text : signature);
    cJSON_AddStringToObject(symbol, "detail", signature);
    cJSON_AddNumberToObject(symbol, "kind", symbol_kind(declared));
    cJSON_AddItemToObject(symbol, "range", range_of_span(source, declared->extent));
    cJSON_AddItemToObject(symbol, "selectionRange",
                          range_of_span(source, has_name ? declared->name.span : declared->extent));
    cJSON *children = cJSON_AddArrayToObject(symbol, "children");
    EACH (const Declared *, child, declared->children)
        add_symbol(arena, children, source, child);
}

cJSON *answer_symbols(Request *request)
{
    Arena *arena = request->view.arena;
    Diagnostics *diagnostics = new_diagnostics(request->view);
    const Source *source = source_in_view(diagnostics, request->document->path);
    if (source == NULL)
        return NULL;
    const SyntaxFile *file = parse_source(arena, source, diagnostics);
    if (diagnostics->error_count > 0) {
        /* The tree that the parser recovers may be too deep to walk. */
        const Analysis *analysis = analyse_around(request->view, request->document->path);
        source = analysis->file != NULL ? source_at_path(analysis, path_resolve(arena, request->document->path)) : NULL;
        if (source == NULL)
            return NULL;
        file = parse_source(arena, source, analysis->diagnostics);
    }
    Catalogue catalogue = {.arena = arena};
    catalogue_declarations(&catalogue, file->declarations, NULL);
    cJSON *symbols = cJSON_CreateArray();
    EACH (const Declared *, declared, catalogue.all)
        if (declared->parent == NULL)
            add_symbol(arena, symbols, source, declared);
    return symbols;
}
