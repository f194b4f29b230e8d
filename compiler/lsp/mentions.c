#include "lsp/mentions.h"

#include "ir/type.h"

#include <stdlib.h>

/* One thing that is known of a name. */
typedef struct Clue {
    NameRecord record;
    Declared *declared;
    size_t order;
} Clue;
typedef VECTOR(Clue) Clues;

static int compare_clues(const void *left_clue, const void *right_clue)
{
    const Clue *left = left_clue, *right = right_clue;
    if (left->record.span.start != right->record.span.start)
        return left->record.span.start < right->record.span.start ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

static void add_clue(Arena *arena, Clues *clues, NameRecord record, Declared *declared)
{
    Clue clue = {record, declared, clues->count};
    PUSH(arena, *clues, clue);
}

/* The label `health.max` is one name to the parser. Its span stands for `max`, and an empty one for `health`. */
static Span exact_span(const Analysis *analysis, Span span)
{
    const Source *source = source_at_offset(analysis, span.start, NULL);
    bool is_label =
        span.start == span.end || memchr(source->text + (span.start - source->base), '.', span.end - span.start);
    return is_label ? word_around(source, span.end) : span;
}

static Clues gather_clues(const Analysis *analysis, Catalogue *catalogue)
{
    Arena *arena = catalogue->arena;
    const Editing *editing = analysis->diagnostics->editing;
    Clues clues = {0};
    EACH (NameRecord, record, editing->names)
        if (record.finding == FOUND_LOCAL)
            catalogue_local(catalogue, (Name){record.text, record.span});
    EACH (Declared *, declared, catalogue->all)
        if (declared->name.text != NULL)
            add_clue(arena, &clues, (NameRecord){FOUND_LOCAL, declared->name.span, NULL}, declared);
    EACH (Name, name, catalogue->references)
        add_clue(arena, &clues, (NameRecord){FOUND_MEANING, name.span, NULL}, declared_as(catalogue, name.text));
    EACH (NameRecord, record, editing->names) {
        record.span = exact_span(analysis, record.span);
        if (record.finding == FOUND_TYPE && record.text != type_error.name)
            add_clue(arena, &clues, record, NULL);
        else if (record.finding == FOUND_MEANING || record.finding == FOUND_GUESS)
            add_clue(arena, &clues, record, declared_as(catalogue, record.text));
    }
    if (clues.count > 1)
        qsort(clues.items, clues.count, sizeof(Clue), compare_clues);
    return clues;
}

static Declared *eldest_twin(Declared *declared)
{
    while (declared != NULL && declared->twin != NULL)
        declared = declared->twin;
    return declared;
}

static Declared *first_meaning(const Mention *mention)
{
    return mention->meanings.count > 0 ? mention->meanings.items[0] : mention->own;
}

static void add_meaning(Arena *arena, Mention *mention, Declared *meaning)
{
    if (meaning == NULL || meaning == mention->own)
        return;
    EACH (const Declared *, known, mention->meanings)
        if (known == meaning)
            return;
    Declared *elder = eldest_twin(meaning);
    Declared *younger = eldest_twin(first_meaning(mention));
    if (younger != NULL && younger != elder)
        younger->twin = elder;
    PUSH(arena, mention->meanings, meaning);
}

/* Takes all the clues about the name of the next one. */
static Mention take_mention(Arena *arena, Clues clues, size_t *next)
{
    Mention mention = {.span = clues.items[*next].record.span};
    Declared *guess = NULL;
    bool is_settled = false;
    for (; *next < clues.count && clues.items[*next].record.span.start == mention.span.start; ++*next) {
        const Clue *clue = &clues.items[*next];
        is_settled |= clue->record.finding == FOUND_MEANING;
        if (clue->record.finding == FOUND_LOCAL)
            mention.own = clue->declared;
        else if (clue->record.finding == FOUND_TYPE)
            mention.type = clue->record.text;
        else if (clue->record.finding == FOUND_GUESS)
            guess = clue->declared;
        else
            add_meaning(arena, &mention, clue->declared);
    }
    if (!is_settled)
        add_meaning(arena, &mention, guess);
    return mention;
}

Mentions find_mentions(const Analysis *analysis)
{
    Arena *arena = analysis->view.arena;
    Mentions mentions = {.analysis = analysis, .catalogue = {.arena = arena}};
    if (analysis->file == NULL)
        return mentions;
    catalogue_declarations(&mentions.catalogue, analysis->file->declarations, NULL);
    Clues clues = gather_clues(analysis, &mentions.catalogue);
    for (size_t next = 0; next < clues.count;) {
        Mention mention = take_mention(arena, clues, &next);
        PUSH(arena, mentions.list, mention);
    }
    return mentions;
}

const Mention *mention_at(const Mentions *mentions, uint32_t offset)
{
    size_t low = 0;
    size_t high = mentions->list.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (mentions->list.items[middle].span.start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && offset <= mentions->list.items[low - 1].span.end ? &mentions->list.items[low - 1] : NULL;
}

const Declared *subject_of(const Mention *mention)
{
    return eldest_twin(first_meaning(mention));
}
