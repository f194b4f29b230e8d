#include "lsp/declared.h"

#include "doc/signature.h"
#include "parse/parse.h"

typedef struct Icons {
    int symbol, completion;
} Icons;

static const char *address_key(Arena *arena, const char *name)
{
    return string_format(arena, "%p", (const void *)name);
}

Declared *declared_as(const Catalogue *catalogue, const char *name)
{
    return map_get(&catalogue->by_address, address_key(catalogue->arena, name));
}

static Declared *add(Catalogue *catalogue, Declared *parent, Declared model)
{
    Declared *declared = arena_copy(catalogue->arena, &model, sizeof model);
    declared->parent = parent;
    declared->extent = model.extent.start != 0 ? model.extent : model.name.span;
    PUSH(catalogue->arena, catalogue->all, declared);
    if (model.name.text != NULL)
        map_put(catalogue->arena, &catalogue->by_address, address_key(catalogue->arena, model.name.text), declared);
    if (parent == NULL)
        return declared;
    declared->declaration = model.declaration != NULL ? model.declaration : parent->declaration;
    PUSH(catalogue->arena, parent->children, declared);
    return declared;
}

void catalogue_local(Catalogue *catalogue, Name name)
{
    if (declared_as(catalogue, name.text) == NULL)
        add(catalogue, NULL, (Declared){.sort = SORT_LOCAL, .name = name});
}

static void add_parts(Catalogue *catalogue, Declared *parent)
{
    const SyntaxDeclaration *syntax = parent->declaration;
    SyntaxParameters parameters = parameters_of(syntax);
    EACH (const SyntaxParameter *, parameter, parameters)
        add(catalogue, parent,
            (Declared){SORT_PARAMETER, parameter->name, .doc = parameter->doc, .as.parameter = parameter});
    if (syntax->kind == DECLARE_ENUM)
        EACH (Name, value, syntax->as.names)
            add(catalogue, parent, (Declared){.sort = SORT_VALUE, .name = value});
    if (syntax->kind == DECLARE_INPUT)
        EACH (const SyntaxItem *, action, syntax->as.actions->items)
            add(catalogue, parent, (Declared){SORT_ACTION, action->name, action->span, .as.action = action});
    if (syntax->kind == DECLARE_IDENT || syntax->kind == DECLARE_SYNTHESIS)
        EACH (const SyntaxMember *, member, syntax->as.members)
            if (member->kind == MEMBER_FIELD || member->kind == MEMBER_COMPUTED || member->kind == MEMBER_HAS)
                add(catalogue, parent,
                    (Declared){SORT_MEMBER, member->name, member->span, member->doc, .as.member = member});
}

static void add_declaration(Catalogue *catalogue, const SyntaxDeclaration *syntax, Declared *parent);

/* The name of a reference stands for its layer, and so does the instance that a plain `use` names after it. */
static void follow_reference(Catalogue *catalogue, const SyntaxReference *reference)
{
    if (reference == NULL || reference->layer == NULL)
        return;
    add_declaration(catalogue, reference->layer, NULL);
    map_put(catalogue->arena, &catalogue->by_address, address_key(catalogue->arena, reference->name.text),
            declared_as(catalogue, reference->layer->name.text));
    PUSH(catalogue->arena, catalogue->references, reference->name);
}

static void add_declaration(Catalogue *catalogue, const SyntaxDeclaration *syntax, Declared *parent)
{
    if (syntax->name.text != NULL && declared_as(catalogue, syntax->name.text) != NULL)
        return;
    const SyntaxReference *logic = syntax->kind == DECLARE_USE ? syntax->as.use.logic : NULL;
    follow_reference(catalogue, logic);
    if (logic != NULL && logic->layer != NULL && logic->name.text == syntax->name.text)
        return;
    const char *doc = syntax->doc == NULL && logic != NULL && logic->layer != NULL ? logic->layer->doc : syntax->doc;
    Declared *declared =
        add(catalogue, parent, (Declared){SORT_DECLARATION, syntax->name, syntax->span, doc, .declaration = syntax});
    add_parts(catalogue, declared);
    if (syntax_is_layer(syntax)) {
        follow_reference(catalogue, syntax->as.layer.base);
        catalogue_declarations(catalogue, syntax->as.layer.declarations, declared);
    } else if (syntax->kind == DECLARE_DURING) {
        catalogue_declarations(catalogue, syntax->as.during.declarations, declared);
    } else if (syntax->kind == DECLARE_INCLUDE) {
        catalogue_declarations(catalogue, syntax->as.include.declarations, parent);
    }
}

void catalogue_declarations(Catalogue *catalogue, SyntaxDeclarations declarations, Declared *parent)
{
    EACH (const SyntaxDeclaration *, declaration, declarations)
        add_declaration(catalogue, declaration, parent);
}

bool is_declaration_of(const Declared *declared, DeclarationKind kind)
{
    return declared->sort == SORT_DECLARATION && declared->declaration->kind == kind;
}

const char *declared_signature(Arena *arena, const Declared *declared)
{
    switch (declared->sort) {
    case SORT_DECLARATION:
        return declaration_signature(arena, declared->declaration);
    case SORT_MEMBER:
        return member_signature(arena, declared->as.member);
    case SORT_PARAMETER:
        return parameter_signature(arena, declared->as.parameter);
    case SORT_VALUE:
        return string_format(arena, "%s.%s", declared->parent->name.text, declared->name.text);
    case SORT_ACTION:
        return action_signature(arena, declared->as.action);
    default:
        return declared->name.text;
    }
}

static Icons icons_of(const Declared *declared)
{
    const Icons module = {2, 9}, class = {5, 7}, method = {6, 2}, field = {8, 5}, enumeration = {10, 13};
    const Icons interface = {11, 8}, function = {12, 3}, variable = {13, 6}, constant = {14, 21}, value = {22, 20};
    const Icons structure = {23, 22}, event = {24, 23};
    const Icons of_sorts[] = {
        [SORT_MEMBER] = field, [SORT_PARAMETER] = variable, [SORT_VALUE] = value,
        [SORT_ACTION] = value, [SORT_LOCAL] = variable,
    };
    const Icons of_kinds[] = {
        [DECLARE_CONST] = constant,   [DECLARE_VAR] = variable,    [DECLARE_ENUM] = enumeration,
        [DECLARE_STRUCT] = structure, [DECLARE_IDENT] = interface, [DECLARE_SYNTHESIS] = class,
        [DECLARE_ENTITY] = variable,  [DECLARE_START] = method,    [DECLARE_EVENT] = event,
        [DECLARE_CHANNEL] = event,    [DECLARE_FN] = function,     [DECLARE_REACTION] = function,
        [DECLARE_QUERY] = event,      [DECLARE_RULE] = method,     [DECLARE_SHOW] = method,
        [DECLARE_INPUT] = value,      [DECLARE_TEST] = method,     [DECLARE_ALWAYS] = method,
        [DECLARE_GOAL] = method,
    };
    if (declared->sort == SORT_PARAMETER && declared->declaration->kind == DECLARE_STRUCT)
        return field;
    if (declared->sort != SORT_DECLARATION)
        return of_sorts[declared->sort];
    size_t kind = declared->declaration->kind;
    return kind < COUNT_OF(of_kinds) && of_kinds[kind].symbol != 0 ? of_kinds[kind] : module;
}

int symbol_kind(const Declared *declared)
{
    return icons_of(declared).symbol;
}

int completion_kind(const Declared *declared)
{
    return icons_of(declared).completion;
}
