/* Two games may share a file, and a field that one of them shares may be declared in a third. So the search goes on
 * until no program has anything to add. */
#include "lsp/usage.h"

#include "base/path.h"

#include <stdlib.h>

typedef struct Hunt {
    View view;
    Search *files; /* NULL if there are too many, or none is needed */
    Usage usage;
    Map places;            /* of the uses so far */
    Strings roots, opened; /* the programs that have been tried, and the files whose programs have been looked for */
} Hunt;

static bool add_use(Hunt *hunt, const Mentions *program, const Mention *mention)
{
    Arena *arena = hunt->view.arena;
    Use use = {.span = mention->span, .declares = mention->own != NULL};
    use.source = source_at_offset(program->analysis, use.span.start, &use.path);
    const char *place = string_format(arena, "%u %s", use.span.start - use.source->base, use.path);
    if (map_get(&hunt->places, place) != NULL)
        return false;
    map_put(arena, &hunt->places, place, hunt);
    PUSH(arena, hunt->usage.uses, use);
    return true;
}

/* Adds the program's other mentions of whatever it takes the known uses to mean. */
static bool add_uses(Hunt *hunt, const Mentions *program)
{
    VECTOR(const Declared *) subjects = {0};
    EACH (Use, use, hunt->usage.uses) {
        const Source *source = source_at_path(program->analysis, use.path);
        const Mention *mention =
            source != NULL ? mention_at(program, use.span.start - use.source->base + source->base) : NULL;
        const Declared *subject = mention != NULL ? subject_of(mention) : NULL;
        EACH (const Declared *, known, subjects)
            subject = known == subject ? NULL : subject;
        if (subject != NULL)
            PUSH(hunt->view.arena, subjects, subject);
    }
    bool has_grown = false;
    EACH (const Declared *, subject, subjects)
        EACH (Mention, mention, program->list)
            has_grown |= subject_of(&mention) == subject && add_use(hunt, program, &mention);
    return has_grown;
}

static void add_programs_reaching(Hunt *hunt, const char *path)
{
    View view = hunt->view;
    if (strings_contain(hunt->opened, path))
        return;
    PUSH(view.arena, hunt->opened, path);
    Strings roots = all_programs(hunt->files, path);
    EACH (const char *, root, roots) {
        const char *real = path_resolve(view.arena, root);
        if (strings_contain(hunt->roots, real) || does_without(view, root, path))
            continue;
        const Analysis *analysis = analyse(view, root, FOR_NAMES);
        if (analysis->file != NULL && source_at_path(analysis, path) == NULL)
            continue;
        PUSH(view.arena, hunt->roots, real);
        Mentions program = find_mentions(analysis);
        PUSH(view.arena, hunt->usage.programs, program);
    }
}

static int compare_uses(const void *left_use, const void *right_use)
{
    const Use *left = left_use, *right = right_use;
    int order = strcmp(left->path, right->path);
    uint32_t first = left->span.start - left->source->base, second = right->span.start - right->source->base;
    return order != 0 ? order : (first > second) - (first < second);
}

Usage find_usage(const Mentions *home, const Mention *mention)
{
    Hunt hunt = {.view = home->analysis->view};
    Arena *arena = hunt.view.arena;
    PUSH(arena, hunt.roots, path_resolve(arena, home->analysis->root));
    PUSH(arena, hunt.usage.programs, *home);
    add_use(&hunt, home, mention);
    bool is_local = subject_of(mention)->sort == SORT_LOCAL && mention->meanings.count <= 1;
    hunt.files = is_local ? NULL : search_workspace(hunt.view, home->analysis->root);
    if (!is_local && hunt.files == NULL)
        hunt.usage.gap = "the editor's folder holds too many files to search";
    for (bool has_grown = true; has_grown;) {
        EACH (Use, use, hunt.usage.uses)
            if (hunt.files != NULL && !is_in_library(hunt.view.workspace, use.path))
                add_programs_reaching(&hunt, use.path);
        has_grown = false;
        EACH (Mentions, program, hunt.usage.programs)
            has_grown |= add_uses(&hunt, &program);
    }
    EACH (Mentions, program, hunt.usage.programs)
        if (hunt.usage.gap == NULL)
            hunt.usage.gap = program.analysis->flaw;
    qsort(hunt.usage.uses.items, hunt.usage.uses.count, sizeof(Use), compare_uses);
    return hunt.usage;
}
