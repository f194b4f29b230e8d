#include "doc/surface.h"

static void add_declarations(Arena *arena, Offers *offers, Offer model, SyntaxDeclarations declarations)
{
    EACH (const SyntaxDeclaration *, declaration, declarations) {
        Offer offer = {declaration, model.layer, model.during};
        if (declaration->kind == DECLARE_INCLUDE) {
            add_declarations(arena, offers, offer, declaration->as.include.declarations);
        } else if (declaration->kind == DECLARE_DURING) {
            offer.during = declaration->as.during.condition;
            add_declarations(arena, offers, offer, declaration->as.during.declarations);
        } else if (!declaration->is_override) {
            PUSH(arena, *offers, offer);
        }
    }
}

static Offers own_declarations(Arena *arena, const SyntaxDeclaration *layer)
{
    Offers offers = {0};
    add_declarations(arena, &offers, (Offer){.layer = layer}, layer->as.layer.declarations);
    return offers;
}

static const SyntaxDeclaration *base_of(const SyntaxDeclaration *layer)
{
    return layer->as.layer.base != NULL ? layer->as.layer.base->layer : NULL;
}

static void add_named(Arena *arena, Offers *found, const SyntaxDeclaration *layer, const char *name)
{
    Offers offers = own_declarations(arena, layer);
    EACH (Offer, offer, offers)
        if (offer.declaration->name.text != NULL && string_equal(offer.declaration->name.text, name) &&
            offer.declaration->kind != DECLARE_TEST)
            PUSH(arena, *found, offer);
}

/* Everything that a path may mean, in the order in which one name hides another. */
static Offers find_all(Arena *arena, const SyntaxDeclaration *from, const SyntaxExpression *path)
{
    bool is_qualified = path->kind == SYNTAX_MEMBER && path->as.member.owner->kind == SYNTAX_NAME;
    Offers found = {0};
    if (!is_qualified && path->kind != SYNTAX_NAME)
        return found;
    const char *owner = is_qualified ? path->as.member.owner->as.name.text : NULL;
    const char *name = is_qualified ? path->as.member.name.text : path->as.name.text;
    for (const SyntaxDeclaration *layer = from; layer != NULL; layer = base_of(layer))
        if (owner == NULL || string_equal(owner, layer->name.text))
            add_named(arena, &found, layer, name);
    for (const SyntaxDeclaration *layer = from; layer != NULL; layer = base_of(layer)) {
        Offers offers = own_declarations(arena, layer);
        EACH (Offer, use, offers)
            if (use.declaration->kind == DECLARE_USE &&
                (owner == NULL || string_equal(owner, use.declaration->name.text)))
                add_named(arena, &found, use.declaration->as.use.logic->layer, name);
    }
    return found;
}

Offer find_shape(Arena *arena, const SyntaxDeclaration *layer, const SyntaxExpression *path)
{
    Offers found = find_all(arena, layer, path);
    EACH (Offer, offer, found)
        if (offer.declaration->kind == DECLARE_IDENT || offer.declaration->kind == DECLARE_SYNTHESIS)
            return offer;
    return (Offer){0};
}

static void add_exposed(Arena *arena, Surface *surface, Offer expose)
{
    EACH (const SyntaxExpression *, path, expose.declaration->as.exposed) {
        Offers found = find_all(arena, expose.layer, path);
        EACH (Offer, offer, found)
            if (offer.layer == found.items[0].layer && !offer.declaration->is_private)
                PUSH(arena, surface->offers, offer);
    }
}

Surface surface_of(Arena *arena, const SyntaxDeclaration *layer)
{
    Offers own = own_declarations(arena, layer);
    Surface surface = {0};
    EACH (Offer, offer, own)
        surface.is_closed |= offer.declaration->kind == DECLARE_EXPOSE;
    EACH (Offer, offer, own) {
        /* A seat is a value of `Seat`, which no engine can hide. */
        if (offer.declaration->kind == DECLARE_EXPOSE)
            add_exposed(arena, &surface, offer);
        else if ((!surface.is_closed || offer.declaration->kind == DECLARE_INPUT) && !offer.declaration->is_private)
            PUSH(arena, surface.offers, offer);
    }
    return surface;
}
