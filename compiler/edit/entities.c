#include "edit/entities.h"

#include "edit/layout.h"
#include "parse/parse.h"

static bool is_name(Change *change, const char *name)
{
    const char *word = parse_name(change->document->arena, name);
    if (word == NULL)
        change_refuse(change, "`%s` is not a name: use letters, digits and `_`, and no reserved word", name);
    else if (document_entity(change->document, word) != NULL)
        change_refuse(change, "there is already an entity called `%s`", name);
    return change->refusal == NULL;
}

static const SyntaxDeclaration *own_declaration(Change *change, const char *name)
{
    const Document *document = change->document;
    const NamedEntity *entity = document_entity(document, name);
    const SyntaxDeclaration *declaration = entity != NULL ? document_declaration(document, entity->variable) : NULL;
    if (declaration == NULL)
        change_refuse(change, "the source no longer has `%s`", name);
    else if (!document_owns(document, declaration->span))
        change_refuse(change, "the library declares `%s`, and is never edited", name);
    return change->refusal == NULL ? declaration : NULL;
}

/* Whether nothing but a `;` and a comment follows on the line. */
static bool ends_line(const Document *document, uint32_t offset)
{
    const char *rest = layout_at(document, offset);
    rest += strspn(rest, " \t;");
    return strchr("\r\n", *rest) != NULL || string_starts_with(rest, "//");
}

static bool starts_line(const Document *document, uint32_t offset)
{
    return layout_line_start(document, offset) + strlen(layout_indent(document, offset)) == offset;
}

static void add_after(Change *change, Span earlier, const char *text)
{
    const Document *document = change->document;
    const char *line_break = layout_line_break(document, earlier.start);
    /* Declarations of several lines stand apart. */
    const char *gap = strpbrk(text, "\r\n") != NULL ? line_break : "";
    if (ends_line(document, earlier.end))
        change_insert(
            change, layout_line_end(document, earlier.end),
            string_format(document->arena, "%s%s%s%s", line_break, gap, layout_indent(document, earlier.start), text));
    else
        change_insert(change, earlier.end, string_format(document->arena, "; %s", text));
}

static void add_to_game(Change *change, const char *text)
{
    const Document *document = change->document;
    const SyntaxDeclaration *game = document->game;
    const SyntaxDeclarations *inside = &game->as.layer.declarations;
    const char *line_break = layout_line_break(document, game->span.start);
    if (inside->count > 0)
        add_after(change, LAST(*inside)->span, text);
    else
        change_insert(change, game->span.end - 1,
                      string_format(document->arena, "%s  %s%s",
                                    starts_line(document, game->span.end - 1) ? "" : line_break, text, line_break));
}

static void summarise(Change *change, const char *verb, const char *name)
{
    if (change->splices.count > 0)
        change->summary = string_format(change->document->arena, "%s  %s %s",
                                        document_place(change->document, change->splices.items[0].span), verb, name);
}

static const char *required_arguments(const Document *document, const Table *table)
{
    Strings arguments = {0};
    EACH (const Field *, field, table->fields) {
        if (field->initial != NULL || field->computed != NULL || field->type->kind != TYPE_ENTITY)
            continue;
        Set roles = type_roles(document->arena, field->type);
        EACH (const NamedEntity *, entity, document->program->entities) {
            if (!set_has(roles, entity->table->first_role))
                continue;
            PUSH(
                document->arena, arguments,
                string_format(document->arena, "%s: %s", document_field_name(document, field), entity->variable->name));
            break;
        }
    }
    return string_join(document->arena, arguments, ", ");
}

/* The game's last entity of this kind, or else its last of any, or NULL. */
static const SyntaxDeclaration *neighbour_for(const Document *document, const Table *table)
{
    const SyntaxDeclaration *alike = NULL, *any = NULL;
    const Field *last = NULL, *last_alike = NULL;
    EACH (const NamedEntity *, entity, document->program->entities) {
        if (!string_equal(entity->variable->layer, document->game->name.text))
            continue;
        last = entity->variable;
        last_alike = entity->table == table ? last : last_alike;
    }
    alike = last_alike != NULL ? document_declaration(document, last_alike) : NULL;
    any = last != NULL ? document_declaration(document, last) : NULL;
    if (alike != NULL && document_owns(document, alike->span))
        return alike;
    return any != NULL && document_owns(document, any->span) ? any : NULL;
}

void edit_add_entity(Change *change, const char *kind, const char *name)
{
    const Document *document = change->document;
    const Table *table = NULL;
    EACH (const Table *, candidate, document->program->tables)
        if (string_equal(candidate->name, kind) ||
            string_equal(string_format(document->arena, "%s.%s", candidate->layer, candidate->name), kind))
            table = candidate;
    if (table == NULL)
        change_refuse(change, "the source no longer has the kind `%s`", kind);
    else if (!document_owns(document, document->game->span))
        change_refuse(change, "this game is part of the library, which is never edited");
    if (table == NULL || !is_name(change, name))
        return;
    const char *text =
        string_format(document->arena, "entity %s = %s(%s)", name, kind, required_arguments(document, table));
    const SyntaxDeclaration *neighbour = neighbour_for(document, table);
    if (neighbour != NULL)
        add_after(change, neighbour->span, text);
    else
        add_to_game(change, text);
    summarise(change, "added", name);
}

void edit_copy_entity(Change *change, const char *original, const char *name)
{
    const Document *document = change->document;
    const SyntaxDeclaration *declaration = own_declaration(change, original);
    if (declaration == NULL || !is_name(change, name))
        return;
    add_after(change, declaration->span,
              string_format(document->arena, "entity %s = %s", name,
                            document_text(document, declaration->as.variable.value->span)));
    summarise(change, "added", name);
}

static uint32_t next_line(const Document *document, uint32_t offset)
{
    uint32_t end = layout_line_end(document, offset);
    return *layout_at(document, end) == '\0' ? end : end + (uint32_t)strlen(layout_line_break(document, end));
}

/* The start of the line before, or 0 at the file's first. */
static uint32_t previous_line(const Document *document, uint32_t line_start)
{
    bool is_first = line_start == document_source(document, (Span){line_start, line_start})->base;
    return is_first ? 0 : layout_line_start(document, line_start - 1);
}

static const char *line_content(const Document *document, uint32_t line_start)
{
    const char *line = layout_at(document, line_start);
    return line + strspn(line, " \t");
}

static bool is_empty_line(const Document *document, uint32_t line_start)
{
    return line_start != 0 && strchr("\r\n", *line_content(document, line_start)) != NULL;
}

static Span with_lines(const Document *document, const SyntaxDeclaration *declaration, uint32_t end)
{
    Span span = {layout_line_start(document, declaration->span.start), end};
    for (uint32_t above; declaration->doc != NULL && (above = previous_line(document, span.start)) != 0 &&
                         string_starts_with(line_content(document, above), "///");)
        span.start = above;
    if (strchr("\r\n", *layout_at(document, end)) == NULL)
        return span;
    span.end = next_line(document, end);
    /* Of the blank lines on either side, one is enough. */
    uint32_t above = previous_line(document, span.start);
    if (is_empty_line(document, above) && is_empty_line(document, span.end))
        span.start = above;
    return span;
}

void edit_delete_entity(Change *change, const char *name)
{
    const Document *document = change->document;
    const SyntaxDeclaration *declaration = own_declaration(change, name);
    if (declaration == NULL)
        return;
    Span span = declaration->span;
    span.end += (uint32_t)strspn(layout_at(document, span.end), " \t;");
    bool is_followed = strchr("\r\n", *layout_at(document, span.end)) == NULL;
    if (starts_line(document, span.start))
        change_replace(change, with_lines(document, declaration, span.end),
                       is_followed ? layout_indent(document, span.start) : "");
    else
        change_replace(change, span, "");
    summarise(change, "deleted", name);
}
