#include "lsp/workspace.h"

#include "base/path.h"
#include "lsp/places.h"
#include "parse/files.h"

#include <stdlib.h>

static const char *store(char **next, const char *text)
{
    const char *start = *next;
    *next = stpcpy(*next, text) + 1;
    return start;
}

bool set_document(Workspace *workspace, Arena *scratch, const char *uri, const char *text, uint32_t version)
{
    /* The editor counts a byte-order mark that it sends as a column, which a Source would not. */
    if (string_starts_with(text, BYTE_ORDER_MARK))
        text = string_format(scratch, " %s", text + strlen(BYTE_ORDER_MARK));
    const char *path = path_of_uri(scratch, uri);
    Document *document = malloc(sizeof *document + strlen(uri) + strlen(path) + strlen(text) + 3);
    if (document == NULL)
        return false;
    close_document(workspace, uri);
    char *next = document->bytes;
    document->uri = store(&next, uri);
    document->path = store(&next, path);
    document->text = store(&next, text);
    document->version = version;
    document->next = workspace->documents;
    workspace->documents = document;
    return true;
}

void close_document(Workspace *workspace, const char *uri)
{
    Document **link = &workspace->documents;
    while (*link != NULL && !string_equal((*link)->uri, uri))
        link = &(*link)->next;
    Document *document = *link;
    if (document != NULL)
        *link = document->next;
    free(document);
}

const Document *document_at_uri(const Workspace *workspace, const char *uri)
{
    const Document *document = workspace->documents;
    while (document != NULL && !string_equal(document->uri, uri))
        document = document->next;
    return document;
}

View view_of(const Workspace *workspace, Arena *arena)
{
    View view = {.arena = arena, .workspace = workspace};
    for (const Document *document = workspace->documents; document != NULL; document = document->next)
        PUSH(arena, view.drafts, (Draft){path_resolve(arena, document->path), document->text, strlen(document->text)});
    return view;
}

/* The last draft of a path is the one that counts. */
View view_with(View view, const char *path, const char *text)
{
    view.drafts.capacity = view.drafts.count;
    PUSH(view.arena, view.drafts, (Draft){path_resolve(view.arena, path), text, strlen(text)});
    return view;
}

Diagnostics *new_diagnostics(View view)
{
    Diagnostics *diagnostics = NEW(view.arena, Diagnostics);
    *diagnostics = (Diagnostics){.arena = view.arena, .editing = NEW(view.arena, Editing)};
    *diagnostics->editing = (Editing){.drafts = view.drafts, .probe = view.probe};
    return diagnostics;
}

const Source *source_in_view(Diagnostics *diagnostics, const char *path)
{
    Files files = {.arena = diagnostics->arena, .diagnostics = diagnostics};
    return read_source(&files, path, (Span){0});
}

/* A view's first drafts are those of the documents, in their order. */
const Document *document_at_path(View view, const char *path)
{
    const Document *document = view.workspace->documents;
    for (size_t index = 0; document != NULL && !string_equal(view.drafts.items[index].path, path); index++)
        document = document->next;
    return document;
}

const char *uri_in_view(View view, const char *path)
{
    const Document *document = document_at_path(view, path);
    return document != NULL ? document->uri : uri_of_path(view.arena, path);
}

bool is_in_library(const Workspace *workspace, const char *path)
{
    return path_lies_in(path, workspace->library);
}
