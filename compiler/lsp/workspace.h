/* What the server remembers between messages, and the files as one answer sees them. */
#ifndef LSP_WORKSPACE_H
#define LSP_WORKSPACE_H

#include "base/editing.h"

typedef struct Document Document;
struct Document {
    Document *next;
    const char *uri, *path, *text; /* in `bytes` */
    uint32_t version;
    char bytes[];
};

typedef struct Workspace {
    Strings folders;     /* in which logics and engines are looked for */
    const char *library; /* its real path */
    Strings trees;       /* the folders that the editor has open */
    Document *documents; /* the one that changed last comes first */
} Workspace;

/* Opens a document, or changes it. False if memory runs out. */
bool set_document(Workspace *workspace, Arena *scratch, const char *uri, const char *text, uint32_t version);
void close_document(Workspace *workspace, const char *uri);
const Document *document_at_uri(const Workspace *workspace, const char *uri);

/* The disk, under the open documents and any changes that are being tried out. */
typedef struct View {
    Arena *arena;
    const Workspace *workspace;
    Drafts drafts;
    const char *probe; /* as in Editing */
} View;

View view_of(const Workspace *workspace, Arena *arena);
View view_with(View view, const char *path, const char *text);
/* For one run of the front end on this view. */
Diagnostics *new_diagnostics(View view);
/* NULL if it cannot be read, which is reported. */
const Source *source_in_view(Diagnostics *diagnostics, const char *path);

/* Both take a real path. The URI is the editor's own if it has the file open. */
const Document *document_at_path(View view, const char *path);
const char *uri_in_view(View view, const char *path);
bool is_in_library(const Workspace *workspace, const char *path);

#endif
