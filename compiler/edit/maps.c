#include "edit/maps.h"

#include "asterism_text.h"
#include "edit/texts.h"

#include <ctype.h>

/* Prose is mostly letters, and soon uses more different ones than a legend has. */
enum { MOST_MAP_LETTERS = 9, FEWEST_LETTERED_CELLS = 24 };

typedef struct Candidate {
    TextMap map;
    const char *family; /* texts that are given to the same field are all maps if one is */
} Candidate;

typedef struct Search {
    const Document *document;
    const char *owner;
    VECTOR(Candidate) candidates;
    Strings glyphs;
} Search;

static bool looks_like_map(Arena *arena, const char *text)
{
    Strings lines = text_lines(arena, text), letters = {0};
    size_t cell_count = 0, letter_count = 0;
    ast_view all = ast_view_of(text);
    for (int32_t at = 0; at < all.size;) {
        ast_view cell = ast_view_character(all, at);
        at += cell.size;
        cell_count += !isspace((unsigned char)cell.bytes[0]);
        if (cell.size == 1 && !isalpha((unsigned char)cell.bytes[0]))
            continue;
        letter_count++;
        const char *letter =
            letters.count > MOST_MAP_LETTERS ? NULL : string_format(arena, "%.*s", cell.size, cell.bytes);
        if (letter != NULL && !strings_contain(letters, letter))
            PUSH(arena, letters, letter);
    }
    bool is_solid = strchr(text, ' ') == NULL && cell_count > 0;
    EACH (const char *, line, lines)
        is_solid &= ast_view_of(line).length == ast_view_of(lines.items[0]).length;
    return lines.count > 1 && (is_solid || 2 * letter_count < cell_count ||
                               (letters.count <= MOST_MAP_LETTERS && cell_count >= FEWEST_LETTERED_CELLS));
}

static void note_glyph(Search *search, const SyntaxExpression *value)
{
    if (value->kind == SYNTAX_TEXT && ast_view_of(value->as.text).length == 1 && value->as.text[0] != '\n' &&
        !strings_contain(search->glyphs, value->as.text))
        PUSH(search->document->arena, search->glyphs, value->as.text);
}

static void search_expression(Search *search, const SyntaxExpression *value, const char *title, const char *family);

static void search_list(Search *search, const SyntaxList *list, const char *title, const char *family, bool is_array)
{
    Arena *arena = search->document->arena;
    if (list == NULL)
        return;
    EACH (const SyntaxItem *, item, list->items) {
        if (item->kind == ITEM_LABELLED)
            search_expression(search, item->value, string_format(arena, "%s.%s", title, item->name.text),
                              is_array ? family : string_format(arena, "%s.%s", family, item->name.text));
        else if (is_array)
            search_expression(search, item->value, string_format(arena, "%s[%zu]", title, item_index), family);
        else
            search_expression(search, item->value, title, string_format(arena, "%s.%zu", family, item_index));
    }
    search_expression(search, list->where, title, "");
}

static void search_expression(Search *search, const SyntaxExpression *value, const char *title, const char *family)
{
    if (value == NULL)
        return;
    if (value->kind == SYNTAX_TEXT) {
        PUSH(search->document->arena, search->candidates, (Candidate){{title, search->owner, value}, family});
    } else if (value->kind == SYNTAX_ARRAY) {
        search_list(search, value->as.array, title, *family != '\0' ? family : title, true);
    } else if (value->kind == SYNTAX_CALL || value->kind == SYNTAX_SPAWN) {
        search_list(search, value->as.call.arguments, title,
                    document_text(search->document, value->as.call.callee->span), false);
    } else if (value->kind == SYNTAX_CHOICE) {
        search_expression(search, value->as.choice.condition, title, "");
        search_expression(search, value->as.choice.then, title, family);
        search_expression(search, value->as.choice.otherwise, title, family);
    } else if (value->kind == SYNTAX_BINARY) {
        note_glyph(search, value->as.binary.right);
        search_expression(search, value->as.binary.left, title, "");
        search_expression(search, value->as.binary.right, title, "");
    }
}

static void search_block(Search *search, SyntaxBlock block, const char *title);

static void search_statement(Search *search, const SyntaxStatement *statement, const char *title)
{
    switch (statement->kind) {
    case SYNTAX_LET:
    case SYNTAX_VAR:
        search_expression(search, statement->as.local.value, title, "");
        break;
    case SYNTAX_ASSIGN:
        search_expression(search, statement->as.assign.value, title, "");
        break;
    case SYNTAX_EXPRESSION:
    case SYNTAX_RETURN:
        search_expression(search, statement->as.value, title, "");
        break;
    case SYNTAX_IF:
    case SYNTAX_WHILE:
        search_expression(search, statement->as.branch.condition, title, "");
        search_block(search, statement->as.branch.then, title);
        search_block(search, statement->as.branch.otherwise, title);
        break;
    case SYNTAX_FOR:
        search_list(search, statement->as.loop.query, title, title, false);
        search_block(search, statement->as.loop.body, title);
        break;
    case SYNTAX_MATCH:
        EACH (const SyntaxArm *, arm, statement->as.match.arms) {
            EACH (const SyntaxExpression *, value, arm->values)
                note_glyph(search, value);
            search_block(search, arm->body, title);
        }
        break;
    default:
        break;
    }
}

static void search_block(Search *search, SyntaxBlock block, const char *title)
{
    EACH (const SyntaxStatement *, statement, block)
        search_statement(search, statement, title);
}

static void search_declaration(Search *search, const SyntaxDeclaration *declaration)
{
    const char *name = declaration->name.text;
    search->owner = declaration->kind == DECLARE_ENTITY ? name : "";
    switch (declaration->kind) {
    case DECLARE_CONST:
    case DECLARE_VAR:
    case DECLARE_ENTITY:
        search_expression(search, declaration->as.variable.value, name, "");
        break;
    case DECLARE_GAME:
    case DECLARE_ENGINE:
        if (declaration->as.layer.base != NULL)
            search_list(search, declaration->as.layer.base->arguments, name, name, false);
        break;
    case DECLARE_USE:
        search_list(search, declaration->as.use.logic->arguments, name, name, false);
        break;
    case DECLARE_START:
        search_block(search, declaration->as.body, "start");
        break;
    case DECLARE_FN:
    case DECLARE_REACTION:
        search_block(search, declaration->as.function.body, name);
        break;
    case DECLARE_RULE:
    case DECLARE_SHOW:
        search_list(search, declaration->as.rule.query, name, name, false);
        search_block(search, declaration->as.rule.body, name);
        break;
    default:
        break;
    }
}

static const char *unique_title(Arena *arena, Map *uses, const char *title)
{
    size_t *count = map_get(uses, title);
    if (count == NULL)
        map_put(arena, uses, title, count = NEW(arena, size_t));
    return ++*count == 1 ? title : string_format(arena, "%s (%zu)", title, *count);
}

TextMaps find_maps(const Document *document)
{
    Arena *arena = document->arena;
    Search search = {.document = document};
    const Source *source = NULL;
    bool is_own = false;
    EACH (const SyntaxDeclaration *, declaration, document->declarations) {
        if (source != document_source(document, declaration->span))
            is_own = document_owns(document, declaration->span);
        source = document_source(document, declaration->span);
        if (is_own)
            search_declaration(&search, declaration);
    }
    Map families = {0}, uses = {0};
    EACH (Candidate, candidate, search.candidates)
        if (*candidate.family != '\0' && looks_like_map(arena, candidate.map.text->as.text))
            map_put(arena, &families, candidate.family, &search);
    TextMaps found = {.glyphs = search.glyphs};
    EACH (Candidate, candidate, search.candidates) {
        if (map_get(&families, candidate.family) == NULL && !looks_like_map(arena, candidate.map.text->as.text))
            continue;
        candidate.map.title = unique_title(arena, &uses, candidate.map.title);
        PUSH(arena, found.maps, candidate.map);
    }
    return found;
}

void edit_map(Change *change, const char *title, const char *before, const char *after)
{
    const Document *document = change->document;
    TextMaps found = find_maps(document);
    EACH (TextMap, map, found.maps) {
        if (!string_equal(map.title, title) || !string_equal(map.text->as.text, before))
            continue;
        size_t dropped = 0;
        if (text_is_block(document, map.text))
            after = text_for_block(document->arena, after, &dropped);
        if (dropped > 0)
            change->caveat = "The map has moved left, since a text between \"\"\" cannot begin with a blank column";
        rewrite_text(change, map.text, after);
        change->summary =
            string_format(document->arena, "%s  painted %s", document_place(document, map.text->span), title);
        return;
    }
    change_refuse(change, "the source no longer has this map `%s`", title);
}
