/* One run of the front end, and finding the program that a file belongs to. */
#ifndef LSP_ANALYSIS_H
#define LSP_ANALYSIS_H

#include "lsp/places.h"
#include "lsp/workspace.h"
#include "parse/syntax.h"

typedef struct Analysis {
    View view;
    const char *root; /* the file that was checked */
    Diagnostics *diagnostics;
    const SyntaxFile *file; /* NULL if the program could not be loaded */
    Strings paths;          /* the real path of each of the sources */
    const char *flaw;       /* the first error, with its place, whether it was mended or not; or NULL */
} Analysis;
typedef VECTOR(Analysis *) Analyses;

typedef struct Search Search;

typedef enum Aim {
    FOR_MISTAKES, /* all that `asterismc check` does */
    FOR_NAMES,    /* whatever does not parse or load is blanked out, so that the rest can be checked */
} Aim;

/* analysis.c */
Analysis *analyse(View view, const char *root, Aim aim);
/* Whether the program loads as it is, and without that real path. This costs far less than to analyse it. */
bool does_without(View view, const char *root, const char *path);
/* NULL if the program does not reach that real path. */
const Source *source_at_path(const Analysis *analysis, const char *path);
/* The source that holds an offset, and its real path; NULL for nowhere. */
const Source *source_at_offset(const Analysis *analysis, uint32_t offset, const char **path);
cJSON *location_of_span(const Analysis *analysis, Span span);

/* mending.c: the view without the statements that these errors are in. Every other line keeps its place. */
View without_errors(View view, const Diagnostics *diagnostics);

/* programs.c */
/* The file itself if it declares a layer, or else the nearest that may include it. Each still has to be tried. */
Strings nearby_programs(View view, const char *path);
/* The source files near this one, and all in the workspace; or NULL if those are too many. */
Search *search_workspace(View view, const char *path);
/* Those of them that may build on the file at this real path. */
Strings all_programs(Search *search, const char *path);
/* The first nearby program that reaches the file, mended; or else the file as if an empty game included it. */
Analysis *analyse_around(View view, const char *path);

#endif
