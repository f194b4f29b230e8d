#include "edit/spelling.h"

#include "assets/assets.h"
#include "asterism_text.h"
#include "base/path.h"
#include "edit/texts.h"
#include "parse/parse.h"

#include <math.h>

const char *spell_float(Arena *arena, float value, bool has_point)
{
    char bytes[64] = {0};
    ast_writer writer = ast_write_to(bytes, sizeof bytes - 1);
    ast_write_float(&writer, value);
    /* Beyond this, its digits alone would be too large for an int. */
    bool needs_point = (has_point || fabsf(value) >= 2147483648.0F) && strpbrk(bytes, ".e") == NULL;
    return string_format(arena, "%s%s", bytes, needs_point ? ".0" : "");
}

static bool has_stem(const Document *document, const char *path, const char *stem)
{
    return string_equal(asset_stem(&(Request){.assets = document->program->assets, .path = path}), stem);
}

/* The name of the author's `const NAME = MAKER("STEM.png")`, or NULL. */
static const char *asset_constant(const Document *document, const char *maker, const char *stem)
{
    EACH (const SyntaxDeclaration *, constant, document->declarations) {
        const SyntaxExpression *call = constant->kind == DECLARE_CONST ? constant->as.variable.value : NULL;
        if (call == NULL || call->kind != SYNTAX_CALL || call->as.call.arguments->items.count == 0)
            continue;
        const SyntaxExpression *path = call->as.call.arguments->items.items[0]->value;
        if (string_equal(document_text(document, call->as.call.callee->span), maker) && path->kind == SYNTAX_TEXT &&
            has_stem(document, path->as.text, stem))
            return constant->name.text;
    }
    return NULL;
}

/* Assets of one kind are told apart by their stems, and the second of a stem is "STEM (2)". */
static bool is_only_one(Arena *arena, Strings names, const char *stem)
{
    return !strings_contain(names, string_format(arena, "%s (2)", stem));
}

static const char *image_in_sheet(const Document *document, const char *name)
{
    Arena *arena = document->arena;
    Assets *assets = document->program->assets;
    EACH (Sheet *, sheet, assets->sheets) {
        const char *constant = sheet_index > 0 ? asset_constant(document, "sheet", sheet->name) : NULL;
        if (constant == NULL || !is_only_one(arena, assets->names[ASSET_SHEET], sheet->name))
            continue;
        EACH (const char *, member, sheet->names) {
            const int32_t *image = find_in_sheet(assets, sheet, member);
            if (image == NULL || !string_equal(assets->names[ASSET_IMAGE].items[*image], name))
                continue;
            return parse_name(arena, member) != NULL
                       ? string_format(arena, "%s.%s", constant, member)
                       : string_format(arena, "%s[%s]", constant, text_literal(arena, member));
        }
        for (int32_t frame = 0; frame < sheet->frame_count; frame++)
            if (string_equal(assets->names[ASSET_IMAGE].items[sheet->first_image + frame], name))
                return string_format(arena, "%s[%d]", constant, frame);
    }
    return NULL;
}

/* Only an image or a sound is the same whatever else its call was given. */
static const char *asset_file(const Document *document, Span place, AssetKind kind, const char *stem)
{
    const char *folder = path_folder(document->arena, document_source(document, place)->path);
    EACH (const Source *, source, document->diagnostics.sources) {
        const char *ending = strrchr(source->path, '.');
        if (ending == NULL || !string_starts_with(source->path, folder) || !has_stem(document, source->path, stem))
            continue;
        const char *path = text_literal(document->arena, source->path + strlen(folder));
        if (kind == ASSET_IMAGE && string_equal(ending, ".png"))
            return string_format(document->arena, "image(%s)", path);
        if (kind == ASSET_SOUND && (string_equal(ending, ".wav") || string_equal(ending, ".ogg")))
            return string_format(document->arena, "sound(%s)", path);
    }
    return NULL;
}

static const char *spell_asset(Change *change, Span place, const Type *type, AssetKind kind, const char *name)
{
    const Document *document = change->document;
    const char *found = kind == ASSET_IMAGE ? image_in_sheet(document, name) : NULL;
    if (found == NULL && is_only_one(document->arena, type->values, name)) {
        found = asset_constant(document, type->name, name);
        found = found != NULL ? found : asset_file(document, place, kind, name);
    }
    if (found == NULL)
        change_refuse(change, "no `const` names the %s `%s`. Type its expression instead", type->name, name);
    return found != NULL ? found : "";
}

static const char *spell_enum(Change *change, Span place, const Type *type, const char *name)
{
    const Assets *assets = change->document->program->assets;
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++)
        if (type->values.items == assets->names[kind].items && !string_equal(name, type->values.items[0]))
            return spell_asset(change, place, type, (AssetKind)kind, name);
    return string_format(change->document->arena, ".%s", name);
}

static const char *spell_items(Change *change, Span place, const Type *type, const SyntaxList *list)
{
    Arena *arena = change->document->arena;
    Strings items = {0};
    EACH (const SyntaxItem *, item, list->items) {
        const Member *member = type->kind == TYPE_STRUCT ? &type->members.items[item_index] : NULL;
        const char *text = spell_value(change, place, member != NULL ? member->type : type->element, item->value);
        if (member != NULL || type->key != NULL)
            text = string_format(arena, "%s: %s", member != NULL ? member->name : type->key->values.items[item_index],
                                 text);
        PUSH(arena, items, text);
    }
    const char *all = string_join(arena, items, ", ");
    return type->kind == TYPE_STRUCT ? string_format(arena, "%s(%s)", type->name, all)
                                     : string_format(arena, "[%s]", all);
}

const char *spell_value(Change *change, Span place, const Type *type, const SyntaxExpression *value)
{
    Arena *arena = change->document->arena;
    Strings parts = {0};
    char digits[10] = {0};
    ast_writer writer = ast_write_to(digits, sizeof digits - 1);
    switch (value->kind) {
    case SYNTAX_FLOAT:
        return spell_float(arena, value->as.real, false);
    case SYNTAX_UNARY:
        return string_format(arena, "-%s", spell_value(change, place, type, value->as.unary.operand));
    case SYNTAX_COLOR:
        ast_write_color(&writer, value->as.color);
        return string_format(arena, "%s", digits);
    case SYNTAX_TEXT:
        return type->kind == TYPE_ENUM ? spell_enum(change, place, type, value->as.text)
                                       : text_literal(arena, value->as.text);
    case SYNTAX_VECTOR:
        EACH (const SyntaxExpression *, part, value->as.parts)
            PUSH(arena, parts, spell_value(change, place, type->element, part));
        return string_format(arena, "(%s)", string_join(arena, parts, ", "));
    case SYNTAX_ARRAY:
        return spell_items(change, place, type, value->as.array);
    default:
        return syntax_expression_text(arena, value);
    }
}
