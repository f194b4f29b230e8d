#include "base/editing.h"

#include "base/path.h"

const Draft *find_draft(const Diagnostics *diagnostics, const char *path)
{
    const Editing *editing = diagnostics->editing;
    if (editing == NULL)
        return NULL;
    const char *resolved = path_resolve(diagnostics->arena, path);
    const Draft *found = NULL;
    for (size_t index = 0; index < editing->drafts.count; index++)
        if (string_equal(editing->drafts.items[index].path, resolved))
            found = &editing->drafts.items[index];
    return found;
}

void record_name(Diagnostics *diagnostics, Finding finding, Span span, const char *text)
{
    if (diagnostics->editing != NULL && span.start != 0 && text != NULL)
        PUSH(diagnostics->arena, diagnostics->editing->names, (NameRecord){finding, span, text});
}

bool is_probing(const Diagnostics *diagnostics)
{
    return diagnostics->editing != NULL && diagnostics->editing->probe != NULL;
}

bool is_probe(const Diagnostics *diagnostics, const char *name)
{
    return is_probing(diagnostics) && strstr(name, diagnostics->editing->probe) != NULL;
}

void offer_names(Diagnostics *diagnostics, const char *name, Strings candidates)
{
    if (is_probe(diagnostics, name))
        EACH (const char *, candidate, candidates)
            PUSH(diagnostics->arena, diagnostics->editing->offers, candidate);
}
