#include "parse/catalogue.h"

#include "base/path.h"
#include "parse/files.h"
#include "parse/layer_files.h"

#include <string.h>

static void add_offers(const Files *files, Offers *offers, const SyntaxDeclaration *layer,
                       SyntaxDeclarations declarations)
{
    EACH (const SyntaxDeclaration *, declaration, declarations)
        if (declaration->name.text != NULL && !declaration->is_private && !declaration->is_override)
            PUSH(files->arena, *offers, (Offer){layer, declaration});
}

static void add_layer(Files *files, Offers *offers, const SyntaxDeclaration *layer, const char *folder)
{
    if (layer == NULL || (layer->kind != DECLARE_LOGIC && layer->kind != DECLARE_ENGINE))
        return;
    add_offers(files, offers, layer, layer->as.layer.declarations);
    EACH (const SyntaxDeclaration *, include, layer->as.layer.declarations) {
        const File *file = include->kind == DECLARE_INCLUDE
                               ? open_file(files, path_in(files->arena, folder, include->name.text), include->span)
                               : NULL;
        if (file != NULL && file->syntax != NULL)
            add_offers(files, offers, layer, file->syntax->declarations);
    }
}

static void add_folder(Files *files, Offers *offers, const char *folder)
{
    LayerFiles candidates = layer_files_in(files->arena, folder);
    EACH (LayerFile, candidate, candidates) {
        const File *file = open_file(files, candidate.path, (Span){1, 1});
        if (file != NULL)
            add_layer(files, offers, map_get(&file->layers, candidate.name), file->folder);
    }
}

Offers read_catalogue(Arena *arena, const SyntaxFile *file)
{
    Diagnostics unheard = {.arena = arena};
    Files files = {.arena = arena, .diagnostics = &unheard};
    Offers offers = {0};
    EACH (const SyntaxDeclaration *, layer, file->declarations)
        add_layer(&files, &offers, layer, path_folder(arena, file->source->path));
    EACH (const char *, folder, file->folders)
        add_folder(&files, &offers, folder);
    return offers;
}
