/* An included file does not say who includes it. Whoever does must spell its name, so a search of the text narrows the
 * files down to a few, and loading those settles it. */
#include "base/path.h"
#include "lsp/analysis.h"
#include "parse/files.h"

#include <sys/stat.h>

enum { MOST_FOLDERS_ABOVE = 4, MOST_ENTRIES = 100000 };

typedef struct Candidate {
    const char *path, *real_path;
    const char *text; /* NULL until it is needed */
} Candidate;

struct Search {
    View view;
    VECTOR(Candidate) candidates;
    Map seen; /* by real path */
    size_t entries;
};

static void add_candidate(Search *search, const char *path)
{
    Arena *arena = search->view.arena;
    const char *real = path_resolve(arena, path);
    if (map_get(&search->seen, real) != NULL)
        return;
    map_put(arena, &search->seen, real, search);
    PUSH(arena, search->candidates, (Candidate){.path = path, .real_path = real});
}

static void add_folder(Search *search, const char *folder, bool goes_deeper)
{
    Strings names = path_list(search->view.arena, folder, "");
    EACH (const char *, name, names) {
        bool is_source = string_ends_with(name, ".ast");
        if ((!is_source && !goes_deeper) || ++search->entries > MOST_ENTRIES)
            continue;
        const char *path = path_in(search->view.arena, folder, name);
        struct stat status;
        if (is_source && stat(path, &status) == 0 && S_ISREG(status.st_mode))
            add_candidate(search, path);
        else if (goes_deeper && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            add_folder(search, path, true);
    }
}

static Search search_near(View view, const char *path)
{
    Search search = {.view = view};
    for (const Document *document = view.workspace->documents; document != NULL; document = document->next)
        add_candidate(&search, document->path);
    const char *folder = path_folder(view.arena, path);
    for (int above = 0; above <= MOST_FOLDERS_ABOVE && strlen(folder) > 1; above++) {
        add_folder(&search, folder, false);
        folder = path_folder(view.arena, string_format(view.arena, "%.*s", (int)strlen(folder) - 1, folder));
    }
    return search;
}

static bool declares_a_layer(View view, const char *path)
{
    Diagnostics *diagnostics = new_diagnostics(view);
    const Source *source = source_in_view(diagnostics, path);
    if (source == NULL)
        return false;
    const SyntaxFile *file = parse_source(view.arena, source, diagnostics);
    EACH (const SyntaxDeclaration *, declaration, file->declarations)
        if (syntax_is_layer(declaration))
            return true;
    return false;
}

static bool spells(View view, Candidate *candidate, const char *word)
{
    if (candidate->text == NULL) {
        const Source *source = source_in_view(new_diagnostics(view), candidate->path);
        candidate->text = source != NULL ? source->text : "";
    }
    return strstr(candidate->text, word) != NULL;
}

/* Follows mentions upward from a file: only as far as a layer, or on to whatever names that layer. */
static Strings climb(Search *search, const char *start, bool passes_layers)
{
    View view = search->view;
    Strings roots = {0};
    Strings reached = {0};
    Map taken = {0};
    PUSH(view.arena, reached, start);
    map_put(view.arena, &taken, path_resolve(view.arena, start), search);
    EACH (const char *, path, reached) {
        const char *word = path_last_name(path);
        if (declares_a_layer(view, path)) {
            PUSH(view.arena, roots, path);
            if (!passes_layers)
                continue;
            word = string_format(view.arena, "%.*s", (int)strcspn(word, "."), word);
        }
        for (size_t index = 0; index < search->candidates.count; index++) {
            Candidate *candidate = &search->candidates.items[index];
            if (map_get(&taken, candidate->real_path) != NULL || !spells(view, candidate, word))
                continue;
            map_put(view.arena, &taken, candidate->real_path, search);
            PUSH(view.arena, reached, candidate->path);
        }
    }
    return roots;
}

Strings nearby_programs(View view, const char *path)
{
    if (declares_a_layer(view, path))
        return (Strings){arena_copy(view.arena, &path, sizeof path), 1, 1};
    Search search = search_near(view, path);
    return climb(&search, path, false);
}

Search *search_workspace(View view, const char *path)
{
    Search search = search_near(view, path);
    EACH (const char *, tree, view.workspace->trees)
        add_folder(&search, tree, true);
    return search.entries <= MOST_ENTRIES ? arena_copy(view.arena, &search, sizeof search) : NULL;
}

Strings all_programs(Search *search, const char *path)
{
    return climb(search, path, true);
}

Analysis *analyse_around(View view, const char *path)
{
    const char *real = path_resolve(view.arena, path);
    Strings roots = nearby_programs(view, path);
    EACH (const char *, root, roots) {
        Analysis *analysis = analyse(view, root, FOR_NAMES);
        if (source_at_path(analysis, real) != NULL)
            return analysis;
    }
    const char *stand_in = string_format(view.arena, "%s (in a game)", path);
    const SyntaxExpression name = {.kind = SYNTAX_TEXT, .as.text = path_last_name(path)};
    const char *game = string_format(view.arena, "game _ { include %s }", syntax_expression_text(view.arena, &name));
    Analysis *analysis = analyse(view_with(view, stand_in, game), stand_in, FOR_NAMES);
    analysis->flaw = string_format(view.arena, "no game, engine or logic nearby includes %s", path_last_name(path));
    return analysis;
}
