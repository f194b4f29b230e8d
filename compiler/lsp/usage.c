/* Two games may share a file, and a field that one of them shares may be declared in a third. So the search goes on
 * until no program has anything to add. */
#include "lsp/usage.h"

#include <stdlib.h>

typedef struct Search {
    View view;
    Usage usage;
    Map places;            /* of the uses so far */
    Strings roots, opened; /* the programs that have been tried, and the files whose programs have been looked for */
} Search;

static bool add_use(Search *search, const Mentions *program, const Mention *mention)
{
    Arena *arena = search->view.arena;
    Use use = {.span = mention->span, .declares = mention->own != NULL};
    use.source = source_at_offset(program->analysis, use.span.start, &use.path);
    const char *place = string_format(arena, "%u %s", use.span.start - use.source->base, use.path);
    if (map_get(&search->places, place) != NULL)
        return false;
    map_put(arena, &search->places, place, search);
    PUSH(arena, search->usage.uses, use);
    return true;
}

/* Adds the program's other mentions of whatever it takes the known uses to mean. */
static bool add_uses(Search *search, const Mentions *program)
{
    VECTOR(const Declared *) subjects = {0};
    EACH (Use, use, search->usage.uses) {
        const Source *source = source_at_path(program->analysis, use.path);
        const Mention *mention =
            source != NULL ? mention_at(program, use.span.start - use.source->base + source->base) : NULL;
        const Declared *subject = mention != NULL ? subject_of(mention) : NULL;
        EACH (const Declared *, known, subjects)
            subject = known == subject ? NULL : subject;
        if (subject != NULL)
            PUSH(search->view.arena, subjects, subject);
    }
    bool has_grown = false;
    EACH (const Declared *, subject, subjects)
        EACH (Mention, mention, program->list)
            has_grown |= subject_of(&mention) == subject && add_use(search, program, &mention);
    return has_grown;
}

static void add_programs_reaching(Search *search, const char *path)
{
    View view = search->view;
    if (strings_contain(search->opened, path))
        return;
    PUSH(view.arena, search->opened, path);
    Strings roots = {0};
    if (!all_programs(view, path, &roots))
        search->usage.gap = "the editor's folder holds too many files to search";
    EACH (const char *, root, roots) {
        const char *real = real_path(view.arena, root);
        if (strings_contain(search->roots, real))
            continue;
        const Analysis *analysis = analyse(view, root, FOR_NAMES);
        if (analysis->file != NULL && source_at_path(analysis, path) == NULL)
            continue;
        PUSH(view.arena, search->roots, real);
        Mentions program = find_mentions(analysis);
        PUSH(view.arena, search->usage.programs, program);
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
    Search search = {.view = home->analysis->view};
    Arena *arena = search.view.arena;
    PUSH(arena, search.roots, real_path(arena, home->analysis->root));
    PUSH(arena, search.usage.programs, *home);
    add_use(&search, home, mention);
    bool is_local = subject_of(mention)->sort == SORT_LOCAL && mention->meanings.count <= 1;
    for (bool has_grown = true; has_grown;) {
        EACH (Use, use, search.usage.uses)
            if (!is_local && !is_in_library(search.view.workspace, use.path))
                add_programs_reaching(&search, use.path);
        has_grown = false;
        EACH (Mentions, program, search.usage.programs)
            has_grown |= add_uses(&search, &program);
    }
    EACH (Mentions, program, search.usage.programs)
        if (search.usage.gap == NULL)
            search.usage.gap = program.analysis->flaw;
    qsort(search.usage.uses.items, search.usage.uses.count, sizeof(Use), compare_uses);
    return search.usage;
}
