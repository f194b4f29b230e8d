#include "edit/document.h"

#include "base/path.h"
#include "check/check.h"
#include "ir/build.h"
#include "ir/evaluate.h"
#include "parse/parse.h"

static void gather(Document *document, Map *seen, SyntaxDeclarations declarations);

static void gather_layer(Document *document, Map *seen, SyntaxDeclaration *layer)
{
    const char *key = string_format(document->arena, "%u", layer->span.start);
    if (map_get(seen, key) != NULL)
        return;
    map_put(document->arena, seen, key, layer);
    if (layer->as.layer.base != NULL)
        gather_layer(document, seen, layer->as.layer.base->layer);
    PUSH(document->arena, document->declarations, layer);
    gather(document, seen, layer->as.layer.declarations);
}

static void gather(Document *document, Map *seen, SyntaxDeclarations declarations)
{
    EACH (SyntaxDeclaration *, declaration, declarations) {
        if (declaration->kind == DECLARE_INCLUDE)
            gather(document, seen, declaration->as.include.declarations);
        else if (declaration->kind == DECLARE_DURING)
            gather(document, seen, declaration->as.during.declarations);
        else if (declaration->kind == DECLARE_USE)
            gather_layer(document, seen, declaration->as.use.logic->layer);
        if (declaration->kind != DECLARE_INCLUDE && declaration->kind != DECLARE_DURING)
            PUSH(document->arena, document->declarations, declaration);
    }
}

bool document_read(Arena *arena, const CompileOptions *options, const char *library, Document *document)
{
    *document = (Document){.arena = arena, .diagnostics = {.arena = arena}, .library = library};
    const SyntaxFile *file = load_program(arena, options->path, options->folders, &document->diagnostics);
    if (file == NULL)
        return false;
    EACH (SyntaxDeclaration *, layer, file->declarations)
        if (layer->kind == DECLARE_GAME)
            document->game = layer;
    if (document->game == NULL)
        return false;
    gather_layer(document, &(Map){0}, document->game);
    document->program = check_program(arena, file, document->game, options->defines, &document->diagnostics);
    return document->program != NULL;
}

const Source *document_source(const Document *document, Span span)
{
    return source_holding(&document->diagnostics.sources, span.start);
}

const char *document_text(const Document *document, Span span)
{
    const Source *source = document_source(document, span);
    return string_format(document->arena, "%.*s", (int)(span.end - span.start),
                         source->text + (span.start - source->base));
}

const char *document_place(const Document *document, Span span)
{
    const Source *source = document_source(document, span);
    return string_format(document->arena, "%s:%u", path_last_name(source->path), source_line(source, span.start));
}

bool document_owns(const Document *document, Span span)
{
    return !path_lies_in(path_resolve(document->arena, document_source(document, span)->path), document->library);
}

const NamedEntity *document_entity(const Document *document, const char *name)
{
    const NamedEntity *found = NULL;
    /* A higher layer's name hides a lower one's. */
    EACH (const NamedEntity *, entity, document->program->entities)
        if (string_equal(entity->variable->name, name))
            found = entity;
    return found;
}

const SyntaxDeclaration *document_declaration(const Document *document, const Field *variable)
{
    EACH (const SyntaxDeclaration *, declaration, document->declarations)
        if (declaration->name.text != NULL && declaration->name.span.start == variable->span.start)
            return declaration;
    return NULL;
}

Fields document_fields(const Document *document, const char *owner)
{
    const NamedEntity *entity = document_entity(document, owner);
    if (entity != NULL)
        return entity->table->fields;
    EACH (const Table *, table, document->program->tables)
        if (string_equal(table->name, owner))
            return table->fields;
    Fields fields = {0};
    EACH (Field *, variable, document->program->variables)
        if (*owner == '\0' && variable->entity == NULL && !variable->is_hidden)
            PUSH(document->arena, fields, variable);
    return fields;
}

const char *document_field_name(const Document *document, const Field *field)
{
    return field->table != NULL ? field_full_name(document->program, field)
                                : variable_full_name(document->program, field);
}

bool document_hides(const Document *document, const Field *field)
{
    EACH (const SyntaxDeclaration *, shape, document->declarations) {
        if (shape->kind == DECLARE_VAR && shape->is_private && shape->name.span.start == field->span.start)
            return !document_owns(document, shape->span);
        if (shape->kind != DECLARE_IDENT && shape->kind != DECLARE_SYNTHESIS)
            continue;
        EACH (const SyntaxMember *, member, shape->as.members)
            if (member->is_private && member->name.span.start == field->span.start)
                return !document_owns(document, member->span);
    }
    return false;
}

static void find_argument(const Document *document, const NamedEntity *entity, Origination *found)
{
    const Field *field = found->field;
    found->label = document_field_name(document, field);
    found->value = field->initial;
    EACH (const Field *, other, entity->table->fields)
        if (other == field && entity->values[other_index] != NULL)
            found->value = entity->values[other_index];
    EACH (const SyntaxItem *, item, found->declaration->as.variable.value->as.call.arguments->items)
        if (string_equal(item->name.text, found->label))
            found->argument = item;
    found->written = found->argument != NULL ? found->argument->value : NULL;
    if (found->argument == NULL && field->computed != NULL)
        found->obstacle = "its kind computes it";
    else if (document_hides(document, field))
        found->obstacle = "it is private to the library";
}

Origination document_origination(const Document *document, const char *owner, const Field *field)
{
    const NamedEntity *entity = document_entity(document, owner);
    Origination found = {.declaration = document_declaration(document, entity != NULL ? entity->variable : field),
                         .field = field};
    if (entity == NULL && field->table != NULL) {
        found.obstacle = "the game spawned this entity, so the source does not declare it";
    } else if (found.declaration == NULL || !document_owns(document, found.declaration->span)) {
        found.obstacle = "the library declares it";
    } else if (entity != NULL) {
        find_argument(document, entity, &found);
    } else {
        found.written = found.declaration->as.variable.value;
        found.value = field->initial;
    }
    return found;
}

const char *document_constant(const Document *document, const Origination *at)
{
    TypeKind kind = at->field->type->kind;
    bool is_simple =
        type_is_number(type_component(at->field->type)) || kind == TYPE_BOOL || kind == TYPE_COLOR || kind == TYPE_ENUM;
    bool is_computed = at->argument != NULL && at->argument->kind == ITEM_LET;
    return is_simple && !is_computed && at->value != NULL && is_constant(at->value)
               ? constant_text(document->program, at->value)
               : "";
}
