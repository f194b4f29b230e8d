#include "doc/reference.h"

#include "doc/signature.h"
#include "doc/surface.h"
#include "parse/parse.h"

typedef struct Page {
    Arena *arena;
    Buffer *output;
    Names undocumented;
} Page;

#define KIND(name) (1U << DECLARE_##name)

static const struct {
    uint32_t kinds;
    const char *title, *preface;
} SECTIONS[] = {
    {KIND(USE), "Logics", NULL},
    {KIND(IDENT), "Idents", NULL},
    {KIND(SYNTHESIS), "Kinds", NULL},
    {KIND(ENUM) | KIND(STRUCT), "Types", NULL},
    {KIND(CONST) | KIND(VAR) | KIND(ENTITY), "Values", NULL},
    {KIND(INPUT), "Input", NULL},
    {KIND(EVENT), "Events", NULL},
    {KIND(QUERY), "Queries", NULL},
    {KIND(FN), "Functions", NULL},
    {KIND(REACTION), "Reactions", NULL},
    {KIND(CHANNEL), "Channels", NULL},
    {KIND(RULE) | KIND(SHOW), "Rules and shows", "A higher layer can replace any of these with `override`."},
};

/* Markdown takes a longer run of backticks around code that holds some. */
static const char *code(Arena *arena, const char *text)
{
    size_t longest = 0;
    for (const char *at = strchr(text, '`'); at != NULL; at = strchr(at + 1, '`'))
        longest = strspn(at, "`") > longest ? strspn(at, "`") : longest;
    char *fence = memset(arena_allocate(arena, longest + 2), '`', longest + 1);
    return string_format(arena, longest > 0 ? "%s %s %s" : "%s%s%s", fence, text, fence);
}

static void require_comment(Page *page, Name name, const char *doc)
{
    if (doc == NULL)
        PUSH(page->arena, page->undocumented, name);
}

static void add_item(Page *page, int depth, const char *heading, const char *doc)
{
    buffer_format(page->output, "%*s- %s%s", 2 * depth, "", heading, doc != NULL ? ":" : "");
    for (const char *line = doc; line != NULL; line = strchr(line, '\n') != NULL ? strchr(line, '\n') + 1 : NULL) {
        int size = (int)strcspn(line, "\n");
        buffer_format(page->output, "\n%*s%.*s", size > 0 ? 2 * depth + 2 : 0, "", size, line);
    }
    buffer_add(page->output, "\n");
}

/* A routine's signature has its parameters, so only those with a comment are listed again. */
static void add_parameters(Page *page, int depth, const SyntaxDeclaration *owner)
{
    bool lists_all = syntax_is_layer(owner) || owner->kind == DECLARE_STRUCT;
    SyntaxParameters parameters = parameters_of(owner);
    EACH (const SyntaxParameter *, parameter, parameters) {
        if (lists_all)
            require_comment(page, parameter->name, parameter->doc);
        if (lists_all || parameter->doc != NULL)
            add_item(page, depth, code(page->arena, parameter_signature(page->arena, parameter)), parameter->doc);
    }
}

static void add_declaration(Page *page, Offer offer)
{
    Arena *arena = page->arena;
    const SyntaxDeclaration *declaration = offer.declaration;
    const char *heading = code(arena, declaration_signature(arena, declaration));
    if (offer.during != NULL)
        heading =
            string_format(arena, "%s, during %s", heading, code(arena, syntax_expression_text(arena, offer.during)));
    if (declaration->kind != DECLARE_USE)
        require_comment(page, declaration->name, declaration->doc);
    add_item(page, 0, heading, declaration->doc);
    add_parameters(page, 1, declaration);
    if (declaration->kind == DECLARE_INPUT)
        EACH (const SyntaxItem *, action, declaration->as.actions->items)
            add_item(page, 1, code(arena, action_signature(arena, action)), NULL);
}

static bool is_new_field(const SyntaxMember *member)
{
    return member->kind == MEMBER_FIELD || member->kind == MEMBER_HAS || member->kind == MEMBER_COMPUTED;
}

/* What a kind plays, and all that those play in turn. */
static Offers ancestors_of(Arena *arena, Offer kind)
{
    Offers line = {0};
    PUSH(arena, line, kind);
    EACH (Offer, heir, line)
        EACH (const SyntaxMember *, member, heir.declaration->as.members)
            for (size_t index = 0; member->kind == MEMBER_IS && index < member->list.count; index++) {
                Offer played = find_shape(arena, heir.layer, member->list.items[index]);
                EACH (Offer, known, line)
                    played.declaration = known.declaration == played.declaration ? NULL : played.declaration;
                if (played.declaration != NULL)
                    PUSH(arena, line, played);
            }
    return (Offers){line.items + 1, line.count - 1, 0};
}

/* Also notes their names in `inherited`. */
static void add_inherited(Page *page, Offer ancestor, Strings *inherited)
{
    Arena *arena = page->arena;
    Strings fields = {0};
    EACH (const SyntaxMember *, member, ancestor.declaration->as.members)
        if (is_new_field(member) && !member->is_private && !strings_contain(*inherited, member->name.text)) {
            PUSH(arena, fields, code(arena, member->name.text));
            PUSH(arena, *inherited, member->name.text);
        }
    if (fields.count > 0)
        buffer_format(page->output, "- from `%s.%s`: %s\n", ancestor.layer->name.text, ancestor.declaration->name.text,
                      string_join(arena, fields, ", "));
}

/* The idents' own lines already show a field that they share under one name. */
static bool is_hidden(const SyntaxMember *member, Strings inherited)
{
    bool changes_a_field = member->kind == MEMBER_DEFAULT || member->kind == MEMBER_SHARE;
    return member->is_private || (member->kind == MEMBER_SHARE && member->list.count == 0 && member->doc == NULL) ||
           (changes_a_field && !strings_contain(inherited, member->name.text));
}

static void add_shape(Page *page, Offer shape)
{
    const SyntaxDeclaration *declaration = shape.declaration;
    require_comment(page, declaration->name, declaration->doc);
    buffer_format(page->output, "\n### `%s`\n", declaration->name.text);
    if (declaration->doc != NULL)
        buffer_format(page->output, "\n%s\n", declaration->doc);

    Buffer *output = page->output;
    Buffer list = {.arena = page->arena};
    page->output = &list;
    Strings inherited = {0};
    Offers ancestors = ancestors_of(page->arena, shape);
    EACH (const SyntaxMember *, member, declaration->as.members)
        if (member->kind == MEMBER_IS)
            add_item(page, 0, code(page->arena, member_signature(page->arena, member)), member->doc);
    EACH (Offer, ancestor, ancestors)
        add_inherited(page, ancestor, &inherited);
    EACH (const SyntaxMember *, member, declaration->as.members) {
        if (member->kind == MEMBER_IS || is_hidden(member, inherited))
            continue;
        if (is_new_field(member) && !strings_contain(inherited, member->name.text))
            require_comment(page, member->name, member->doc);
        add_item(page, 0, code(page->arena, member_signature(page->arena, member)), member->doc);
    }
    page->output = output;
    buffer_format(output, "%s%s", list.size > 0 ? "\n" : "", buffer_text(&list));
}

static void add_section(Page *page, Offers offers, size_t section)
{
    bool is_empty = true;
    EACH (Offer, offer, offers) {
        DeclarationKind kind = offer.declaration->kind;
        bool is_shape = kind == DECLARE_IDENT || kind == DECLARE_SYNTHESIS;
        if ((SECTIONS[section].kinds >> kind & 1U) == 0)
            continue;
        if (is_empty)
            buffer_format(page->output, "\n## %s\n%s", SECTIONS[section].title, is_shape ? "" : "\n");
        if (is_empty && SECTIONS[section].preface != NULL)
            buffer_format(page->output, "%s\n\n", SECTIONS[section].preface);
        is_empty = false;
        (is_shape ? add_shape : add_declaration)(page, offer);
    }
}

Names write_reference(const SyntaxDeclaration *layer, Buffer *output)
{
    Page page = {.arena = output->arena, .output = output};
    Surface surface = surface_of(page.arena, layer);
    require_comment(&page, layer->name, layer->doc);
    buffer_format(output, "# The %s `%s`\n", syntax_declaration_word(layer->kind), layer->name.text);
    if (layer->doc != NULL)
        buffer_format(output, "\n%s\n", layer->doc);
    const SyntaxReference *base = layer->as.layer.base;
    if (base != NULL) {
        const char *arguments = base->arguments != NULL ? syntax_list_text(page.arena, base->arguments) : NULL;
        const char *named =
            arguments != NULL ? string_format(page.arena, "%s(%s)", base->name.text, arguments) : base->name.text;
        buffer_format(output, "\nIt builds on %s.\n", code(page.arena, named));
    }
    if (surface.is_closed)
        buffer_add(output, "\nIt is closed: its games see only the names on this page.\n");
    if (layer->as.layer.parameters.count > 0)
        buffer_add(output, "\n## Parameters\n\n");
    add_parameters(&page, 0, layer);
    for (size_t section = 0; section < COUNT_OF(SECTIONS); section++)
        add_section(&page, surface.offers, section);
    return page.undocumented;
}
