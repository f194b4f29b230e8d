/* Follows `include`, `use` and base engines from the main file, depth first. */
#include "base/limits.h"
#include "base/path.h"
#include "parse/files.h"
#include "parse/layer_files.h"

#include <string.h>

typedef struct Loader {
    Files files;
    Arena *arena;
    Diagnostics *diagnostics;
    Strings folders;
    Map heights;                               /* of each layer that is done: the longest chain down from it */
    VECTOR(const SyntaxDeclaration *) pending; /* the layers and includes being followed, outermost first */
} Loader;

/* The layer whose declarations are being followed. */
typedef struct Host {
    const SyntaxDeclaration *layer;
    File *file;
    Map included;  /* by path: the Inclusion of each file that it has included */
    size_t height; /* the longest chain down from it so far */
} Host;

typedef struct Inclusion {
    const SyntaxDeclaration *include;
    bool is_pending;
} Inclusion;

/* One look for the layer that a reference names. */
typedef struct Search {
    const char *name;
    DeclarationKind kind;
    File *file;                   /* that declares it, or that is too broken to tell */
    const SyntaxDeclaration *odd; /* the first layer that had the name, but was of another kind */
    const File *lacking;          /* the first file that had the name, but no such layer */
} Search;

static const char *with_article(DeclarationKind kind)
{
    if (kind == DECLARE_ENGINE)
        return "an engine";
    return kind == DECLARE_LOGIC ? "a logic" : "a game";
}

static void check_file_of_layers(Loader *loader, File *file)
{
    if (file->was_checked)
        return;
    file->was_checked = true;
    bool has_stray = false;
    EACH (const SyntaxDeclaration *, declaration, file->syntax->declarations) {
        if (!syntax_is_layer(declaration)) {
            if (!has_stray) {
                report_error(loader->diagnostics, declaration->span, "`%s` must be inside a game, an engine or a logic",
                             syntax_declaration_word(declaration->kind));
                report_hint(loader->diagnostics, "put it in `game NAME { }`, or `include` this file from a game");
            }
            has_stray = true;
            continue;
        }
        const SyntaxDeclaration *first = map_get(&file->layers, declaration->name.text);
        if (first != declaration) {
            report_error(loader->diagnostics, declaration->name.span, "this file already declares %s named `%s`",
                         with_article(first->kind), first->name.text);
            report_note(loader->diagnostics, first->name.span, "the first is here");
        }
    }
}

static Strings folders_from(const Loader *loader, const Host *host, const File *file)
{
    Strings folders = {0};
    PUSH(loader->arena, folders, file->folder);
    if (!string_equal(host->file->folder, file->folder))
        PUSH(loader->arena, folders, host->file->folder);
    EACH (const char *, folder, loader->folders)
        PUSH(loader->arena, folders, folder);
    return folders;
}

/* Hints at a file with nearly that path from one of the folders. */
static bool hint_near_path(Loader *loader, Strings folders, const char *path)
{
    const char *inner = path_folder(loader->arena, path);
    Strings names = {0};
    EACH (const char *, folder, folders) {
        Strings entries = path_list(loader->arena, path_in(loader->arena, folder, inner), "");
        EACH (const char *, entry, entries)
            if (strstr(entry, ".ast") != NULL)
                PUSH(loader->arena, names, entry);
    }
    const char *name = path + strlen(inner);
    const char *extended = string_format(loader->arena, "%s.ast", name);
    if (!strings_contain(names, extended))
        return report_near_name(loader->diagnostics, name, names);
    report_hint(loader->diagnostics, "did you mean `%s`?", extended);
    return true;
}

/* A file that is new to the program is the library's if it is in one of its folders, or if the library names it. */
static File *open_named(Loader *loader, const char *path, Span span, bool is_in_folder)
{
    const Sources *sources = &loader->diagnostics->sources;
    size_t known = sources->count;
    File *file = open_file(&loader->files, path, span);
    if (sources->count > known && (is_in_folder || lies_in_library(sources, span)))
        file->source->named_at = span;
    return file;
}

/* Layers */

static bool search_in(Search *search, File *file)
{
    const SyntaxDeclaration *layer = map_get(&file->layers, search->name);
    if (file->syntax == NULL || (layer != NULL && layer->kind == search->kind))
        search->file = file;
    else if (search->odd == NULL)
        search->odd = layer;
    return search->file != NULL;
}

/* A file of the right name without such a layer is passed over, so that `game maze: maze` may live in `maze.ast`. */
static bool search_folders(Loader *loader, Search *search, Strings folders, Span span)
{
    const char *plain = string_format(loader->arena, "%s.ast", search->name);
    const char *const names[] = {plain, path_in(loader->arena, search->name, plain)};
    EACH (const char *, folder, folders)
        for (size_t index = 0; index < COUNT_OF(names); index++) {
            File *file = open_named(loader, path_in(loader->arena, folder, names[index]), span,
                                    folder_index + loader->folders.count >= folders.count);
            if (file != NULL && search_in(search, file))
                return true;
            if (search->lacking == NULL)
                search->lacking = file;
        }
    return false;
}

static Strings known_layer_names(Loader *loader, const Host *host, Strings folders, DeclarationKind kind)
{
    Strings names = {0};
    EACH (const SyntaxDeclaration *, layer, host->file->syntax->declarations)
        if (layer->kind == kind && layer != host->layer)
            PUSH(loader->arena, names, layer->name.text);
    EACH (const char *, folder, folders) {
        LayerFiles files = layer_files_in(loader->arena, folder);
        EACH (LayerFile, file, files)
            PUSH(loader->arena, names, file.name);
    }
    return names;
}

static void report_missing_layer(Loader *loader, const Host *host, const Search *search, Strings folders, Span span)
{
    Diagnostics *diagnostics = loader->diagnostics;
    const char *word = syntax_declaration_word(search->kind);
    if (search->odd != NULL && search->odd != host->layer) {
        report_error(diagnostics, span, "`%s` is %s, not %s", search->name, with_article(search->odd->kind),
                     with_article(search->kind));
        if (search->odd->kind == DECLARE_ENGINE)
            report_hint(diagnostics, "build on it with `game NAME: %s { }`", search->name);
        if (search->odd->kind == DECLARE_LOGIC)
            report_hint(diagnostics, "write `use %s` inside the braces", search->name);
        return;
    }
    report_error(diagnostics, span, "there is no %s named `%s`", word, search->name);
    if (search->lacking != NULL && search->lacking != host->file)
        report_hint(diagnostics, "`%s` does not declare it", search->lacking->path);
    else if (diagnostics->error_count <= LIMIT_SHOWN_MESSAGES &&
             !report_near_name(diagnostics, search->name, known_layer_names(loader, host, folders, search->kind)))
        report_hint(diagnostics, "declare it here or in `%s.ast`, or name its folder with `-I`", search->name);
}

static bool report_cycle(Loader *loader, const SyntaxDeclaration *layer, Span span)
{
    Strings chain = {0};
    EACH (const SyntaxDeclaration *, step, loader->pending)
        if (syntax_is_layer(step) && (step == layer || chain.count > 0))
            PUSH(loader->arena, chain, step->name.text);
    if (chain.count == 0)
        return false;
    report_error(loader->diagnostics, span, "%s `%s` %s itself", syntax_declaration_word(layer->kind), layer->name.text,
                 layer->kind == DECLARE_LOGIC ? "uses" : "extends");
    if (chain.count > 1)
        report_hint(loader->diagnostics, "the circle is %s, %s", string_join(loader->arena, chain, ", "),
                    layer->name.text);
    return true;
}

static bool is_too_deep(Loader *loader, size_t depth, Span span)
{
    if (depth >= LIMIT_FILE_DEPTH)
        report_error(loader->diagnostics, span, "a chain of `use`, `include` and base engines can be at most %d long",
                     LIMIT_FILE_DEPTH);
    return depth >= LIMIT_FILE_DEPTH;
}

static size_t follow_layer(Loader *loader, SyntaxDeclaration *layer, File *file);

static void follow_reference(Loader *loader, Host *host, const File *file, SyntaxReference *reference,
                             DeclarationKind kind)
{
    Span span = reference->name.span;
    Search search = {.name = reference->name.text, .kind = kind};
    Strings folders = folders_from(loader, host, file);
    if (!search_in(&search, host->file) && !search_folders(loader, &search, folders, span)) {
        report_missing_layer(loader, host, &search, folders, span);
        return;
    }
    SyntaxDeclaration *layer = map_get(&search.file->layers, search.name);
    if (layer == NULL || report_cycle(loader, layer, span) || is_too_deep(loader, loader->pending.count, span))
        return;
    if (reference->layer != NULL && reference->layer != layer) {
        report_error(loader->diagnostics, span, "`%s` names different logics for the layers that include this file",
                     search.name);
        report_hint(loader->diagnostics, "rename one of them");
        return;
    }
    reference->layer = layer;
    size_t height = follow_layer(loader, layer, search.file);
    if (!is_too_deep(loader, height, span) && height >= host->height)
        host->height = height + 1;
}

/* Includes */

static File *find_included(Loader *loader, const Host *host, const File *file, Name path)
{
    Strings folders = folders_from(loader, host, file);
    EACH (const char *, folder, folders) {
        File *found = open_named(loader, path_in(loader->arena, folder, path.text), path.span, false);
        if (found != NULL)
            return found;
    }
    report_error(loader->diagnostics, path.span, "there is no file `%s` to include", path.text);
    if (loader->diagnostics->error_count <= LIMIT_SHOWN_MESSAGES && !hint_near_path(loader, folders, path.text))
        report_hint(loader->diagnostics, "its path starts from the folder of this file, or from a `-I` folder");
    return NULL;
}

static bool may_include(Loader *loader, const Host *host, const File *included, Name path)
{
    const Inclusion *earlier = map_get(&host->included, included->path);
    if (included == host->file || (earlier != NULL && earlier->is_pending)) {
        report_error(loader->diagnostics, path.span, "`%s` includes itself", path.text);
        return false;
    }
    if (earlier != NULL) {
        report_error(loader->diagnostics, path.span, "`%s` is already included", path.text);
        report_note(loader->diagnostics, earlier->include->name.span, "it was first included here");
        return false;
    }
    EACH (const SyntaxDeclaration *, layer, included->syntax->declarations)
        if (syntax_is_layer(layer)) {
            report_error(loader->diagnostics, path.span, "`%s` declares %s, so it cannot be included", path.text,
                         with_article(layer->kind));
            report_hint(loader->diagnostics, "an included file holds only what goes inside the braces");
            report_note(loader->diagnostics, layer->name.span, "`%s` is declared here", layer->name.text);
            return false;
        }
    return !is_too_deep(loader, loader->pending.count, path.span);
}

static void follow_declarations(Loader *loader, Host *host, const File *file, SyntaxDeclarations declarations);

static void follow_include(Loader *loader, Host *host, const File *file, SyntaxDeclaration *include)
{
    const File *included = find_included(loader, host, file, include->name);
    if (included == NULL || included->syntax == NULL || !may_include(loader, host, included, include->name))
        return;
    Inclusion *inclusion = NEW(loader->arena, Inclusion);
    *inclusion = (Inclusion){include, true};
    map_put(loader->arena, &host->included, included->path, inclusion);
    include->as.include.declarations = included->syntax->declarations;
    PUSH(loader->arena, loader->pending, include);
    follow_declarations(loader, host, included, included->syntax->declarations);
    loader->pending.count--;
    inclusion->is_pending = false;
}

static void follow_declarations(Loader *loader, Host *host, const File *file, SyntaxDeclarations declarations)
{
    EACH (SyntaxDeclaration *, declaration, declarations) {
        if (declaration->kind == DECLARE_USE)
            follow_reference(loader, host, file, declaration->as.use.logic, DECLARE_LOGIC);
        if (declaration->kind == DECLARE_INCLUDE)
            follow_include(loader, host, file, declaration);
    }
}

/* Returns the length of the longest chain of layers down from this one. */
static size_t follow_layer(Loader *loader, SyntaxDeclaration *layer, File *file)
{
    const char *key = string_format(loader->arena, "%u", layer->span.start);
    const size_t *known = map_get(&loader->heights, key);
    if (known != NULL)
        return *known;
    check_file_of_layers(loader, file);

    Host host = {.layer = layer, .file = file, .height = 1};
    PUSH(loader->arena, loader->pending, layer);
    if (layer->as.layer.base != NULL)
        follow_reference(loader, &host, file, layer->as.layer.base, DECLARE_ENGINE);
    follow_declarations(loader, &host, file, layer->as.layer.declarations);
    loader->pending.count--;
    map_put(loader->arena, &loader->heights, key, arena_copy(loader->arena, &host.height, sizeof host.height));
    return host.height;
}

SyntaxFile *load_program(Arena *arena, const char *path, Strings folders, Diagnostics *diagnostics)
{
    size_t errors_before = diagnostics->error_count;
    Loader loader = {
        .files = {.arena = arena, .diagnostics = diagnostics},
        .arena = arena,
        .diagnostics = diagnostics,
        .folders = folders,
    };
    File *file = open_file(&loader.files, path, (Span){0});
    if (file == NULL) {
        report_error(diagnostics, (Span){0}, "there is no file `%s`", path);
        const char *here = "";
        hint_near_path(&loader, (Strings){&here, 1, 1}, path);
    }
    if (file == NULL || file->syntax == NULL)
        return NULL;
    file->syntax->folders = folders;
    check_file_of_layers(&loader, file);
    EACH (SyntaxDeclaration *, declaration, file->syntax->declarations)
        if (syntax_is_layer(declaration))
            follow_layer(&loader, declaration, file);
    return diagnostics->error_count == errors_before ? file->syntax : NULL;
}
