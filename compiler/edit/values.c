#include "edit/values.h"

#include "edit/layout.h"
#include "edit/numbers.h"
#include "edit/spelling.h"
#include "edit/texts.h"
#include "parse/parse.h"

enum { LINE_WIDTH = 120, LONGEST_QUOTE = 60 };

/* One part of a value, as it was and as it should be. */
typedef struct Step {
    const Type *type;
    const SyntaxExpression *before, *after;
} Step;

static void rewrite(Change *change, const SyntaxExpression *written, Step step);

static bool spans_lines(const Document *document, Span span)
{
    return layout_line_end(document, span.start) < span.end;
}

/* `call` ends with its bracket. A block of text stays last, where it reads best. */
static void add_argument(Change *change, const SyntaxExpression *call, const char *argument)
{
    const Document *document = change->document;
    const SyntaxList *list = call->as.call.arguments;
    if (list->items.count == 0) {
        change_insert(change, call->span.end - 1, argument);
        return;
    }
    const SyntaxItem *last = LAST(list->items);
    if (last->kind != ITEM_PLAIN && spans_lines(document, last->span)) {
        change_insert(change, last->span.start, string_format(document->arena, "%s, ", argument));
        return;
    }
    uint32_t end = last->span.end, line_end = layout_line_end(document, end);
    bool has_comment = strstr(document_text(document, (Span){end, line_end}), "//") != NULL;
    const char *gap = " ";
    if (!has_comment && line_end - layout_line_start(document, end) + strlen(argument) + 2 > LINE_WIDTH)
        gap = string_format(document->arena, "%s%s", layout_line_break(document, end),
                            spans_lines(document, (Span){call->span.start, end}) ? layout_indent(document, end)
                                                                                 : layout_deeper_indent(document, end));
    change_insert(change, end, string_format(document->arena, ",%s%s", gap, argument));
}

static bool is_unchanged(Arena *arena, Step step)
{
    return string_equal(syntax_expression_text(arena, step.before), syntax_expression_text(arena, step.after));
}

static const SyntaxExpression *item_for(const SyntaxList *list, size_t place, const char *label)
{
    if (place < list->items.count && list->items.items[place]->kind == ITEM_PLAIN)
        return list->items.items[place]->value;
    EACH (const SyntaxItem *, item, list->items)
        if (label != NULL && item->kind == ITEM_LABELLED && string_equal(item->name.text, label))
            return item->value;
    return NULL;
}

/* An array's literal has every element. A struct's may leave fields to their defaults. */
static void rewrite_items(Change *change, const SyntaxExpression *written, Step whole)
{
    Arena *arena = change->document->arena;
    const Type *type = whole.type;
    const SyntaxList *list = written->kind == SYNTAX_CALL ? written->as.call.arguments : written->as.array;
    Strings added = {0};
    EACH (const SyntaxItem *, item, whole.after->as.array->items) {
        const Member *member = type->kind == TYPE_STRUCT ? &type->members.items[item_index] : NULL;
        Step step = {member != NULL ? member->type : type->element,
                     whole.before->as.array->items.items[item_index]->value, item->value};
        const char *key = type->key != NULL ? type->key->values.items[item_index] : NULL;
        const char *label = member != NULL ? member->name : key;
        const SyntaxExpression *part = item_for(list, item_index, label);
        if (part != NULL)
            rewrite(change, part, step);
        else if (!is_unchanged(arena, step))
            PUSH(arena, added,
                 string_format(arena, "%s: %s", label, spell_value(change, written->span, step.type, step.after)));
    }
    if (added.count > 0)
        add_argument(change, written, string_join(arena, added, ", "));
}

static bool calls(const SyntaxExpression *written, const char *name)
{
    if (written->kind != SYNTAX_CALL)
        return false;
    const SyntaxExpression *callee = written->as.call.callee;
    return (callee->kind == SYNTAX_NAME && string_equal(callee->as.name.text, name)) ||
           (callee->kind == SYNTAX_MEMBER && string_equal(callee->as.member.name.text, name));
}

/* Whether replacing it loses nothing but its value. */
static bool is_plain(const SyntaxExpression *written, const Type *type)
{
    if (written->kind == SYNTAX_NAME)
        return type->kind == TYPE_ENTITY;
    if (written->kind == SYNTAX_MEMBER)
        return type->kind == TYPE_ENUM && written->as.member.owner->kind == SYNTAX_NAME;
    return written->kind == SYNTAX_BOOL || written->kind == SYNTAX_COLOR || written->kind == SYNTAX_NONE ||
           written->kind == SYNTAX_DOT_NAME;
}

static void replace(Change *change, const SyntaxExpression *written, Step step)
{
    const Document *document = change->document;
    const char *text = spell_value(change, written->span, step.type, step.after);
    /* A var with no type needs the `Dir` of `Dir.up`. */
    if (written->kind == SYNTAX_MEMBER && text[0] == '.' && step.type->name != NULL &&
        string_equal(document_text(document, written->as.member.owner->span), step.type->name))
        text = string_format(document->arena, "%s%s", step.type->name, text);
    if (!is_plain(written, step.type))
        change->caveat = string_format(document->arena, "It replaced `%s`", document_text(document, written->span));
    change_replace(change, written->span, text);
}

static void rewrite(Change *change, const SyntaxExpression *written, Step step)
{
    const Type *type = step.type;
    if (is_unchanged(change->document->arena, step))
        return;
    if (type->kind == TYPE_VECTOR && written->kind == SYNTAX_VECTOR) {
        EACH (const SyntaxExpression *, part, written->as.parts)
            rewrite(
                change, part,
                (Step){type->element, step.before->as.parts.items[part_index], step.after->as.parts.items[part_index]});
    } else if (type_is_number(type_component(type))) {
        rewrite_number(change, written, step.before, step.after);
    } else if (type->kind == TYPE_TEXT && written->kind == SYNTAX_TEXT) {
        rewrite_text(change, written, step.after->as.text);
    } else if (type->kind == TYPE_STRUCT ? calls(written, type->name) : written->kind == SYNTAX_ARRAY) {
        rewrite_items(change, written, step);
    } else {
        replace(change, written, step);
    }
}

/* The game may have been built from an earlier source, in which the field had another type. */
static bool fits(const Type *type, const SyntaxExpression *value)
{
    static const SyntaxExpressionKind forms[] = {
        [TYPE_BOOL] = SYNTAX_BOOL,   [TYPE_COLOR] = SYNTAX_COLOR,   [TYPE_ENUM] = SYNTAX_TEXT,
        [TYPE_TEXT] = SYNTAX_TEXT,   [TYPE_VECTOR] = SYNTAX_VECTOR, [TYPE_STRUCT] = SYNTAX_ARRAY,
        [TYPE_ARRAY] = SYNTAX_ARRAY,
    };
    /* An infinity or a NaN arrives as a name. */
    if (type_is_number(type))
        return value->kind == SYNTAX_UNARY ? fits(type, value->as.unary.operand)
                                           : value->kind == SYNTAX_INT || value->kind == SYNTAX_FLOAT;
    if (type->kind == TYPE_ENTITY)
        return value->kind == SYNTAX_NAME || value->kind == SYNTAX_MEMBER || value->kind == SYNTAX_NONE;
    if (value->kind != forms[type->kind])
        return false;
    for (size_t at = 0; value->kind == SYNTAX_VECTOR && at < value->as.parts.count; at++)
        if (!fits(type->element, value->as.parts.items[at]))
            return false;
    if (value->kind != SYNTAX_ARRAY)
        return value->kind != SYNTAX_VECTOR || value->as.parts.count == (size_t)type->length;
    if (value->as.array->items.count != (type->kind == TYPE_STRUCT ? type->members.count : (size_t)type->length))
        return false;
    EACH (const SyntaxItem *, item, value->as.array->items)
        if (!fits(type->kind == TYPE_STRUCT ? type->members.items[item_index].type : type->element, item->value))
            return false;
    return true;
}

static bool find(Change *change, const char *owner, const char *name, Origination *found)
{
    const Document *document = change->document;
    Fields fields = document_fields(document, owner);
    EACH (const Field *, field, fields) {
        if (!string_equal(document_field_name(document, field), name))
            continue;
        *found = document_origination(document, owner, field);
        if (found->obstacle != NULL)
            change_refuse(change, "`%s` cannot be written in the source: %s", name, found->obstacle);
        return found->obstacle == NULL;
    }
    change_refuse(change, "the source no longer has `%s%s%s`", owner, *owner != '\0' ? "." : "", name);
    return false;
}

static void add_value(Change *change, const Origination *at, const char *text)
{
    Arena *arena = change->document->arena;
    if (at->label != NULL)
        add_argument(change, at->declaration->as.variable.value, string_format(arena, "%s: %s", at->label, text));
    else
        change_insert(change, at->declaration->span.end, string_format(arena, " = %s", text));
}

/* What `span` will hold, on one line and cut short if it is long. */
static const char *result_in(const Change *change, Span span)
{
    Change copy = *change;
    const Source *source = change_source(change);
    const char *result = change_result(&copy), *start = result + (span.start - source->base);
    size_t size = strlen(start) - (source->base + source->size - span.end), shown = strcspn(start, "\r\n");
    shown = shown < size ? shown : size;
    shown = string_size_within(start, shown < LONGEST_QUOTE ? shown : LONGEST_QUOTE);
    return string_format(change->document->arena, "%.*s%s", (int)shown, start, shown < size ? "…" : "");
}

static void summarise(Change *change, const char *owner, const Origination *at, const char *added)
{
    const Document *document = change->document;
    if (change->splices.count == 0)
        return;
    Span span = at->written != NULL ? at->written->span : at->declaration->span;
    change->summary = string_format(document->arena, "%s  %s%s%s = %s", document_place(document, span), owner,
                                    *owner != '\0' ? "." : "", document_field_name(document, at->field),
                                    added != NULL ? added : result_in(change, span));
}

/* The running game may be an edit behind the source, so its word is taken only where the compiler cannot tell. */
static const SyntaxExpression *present_value(const Document *document, const Origination *at, const char *before)
{
    Arena *arena = document->arena;
    const char *constant = document_constant(document, at);
    if (at->field->type->kind == TYPE_ENUM && *constant != '\0')
        constant = text_literal(arena, constant);
    const SyntaxExpression *known = parse_expression(arena, "", constant, &(Diagnostics){.arena = arena});
    return known != NULL ? known : parse_expression(arena, "", before, &(Diagnostics){.arena = arena});
}

void edit_value(Change *change, const char *owner, const char *field, const char *before, const char *after)
{
    Arena *arena = change->document->arena;
    Origination at;
    if (!find(change, owner, field, &at))
        return;
    Step step = {at.field->type, present_value(change->document, &at, before),
                 parse_expression(arena, "", after, &(Diagnostics){.arena = arena})};
    const char *added = NULL;
    if (step.before == NULL || step.after == NULL || !fits(step.type, step.before) || !fits(step.type, step.after))
        change_refuse(change, "this value of `%s` cannot be written in the source", field);
    else if (at.argument != NULL && at.argument->kind == ITEM_LET)
        change_refuse(change, "`%s` is computed by a `let`. Change its expression instead", field);
    else if (at.written != NULL)
        rewrite(change, at.written, step);
    else if (!is_unchanged(arena, step))
        add_value(change, &at, added = spell_value(change, at.declaration->span, step.type, step.after));
    summarise(change, owner, &at, added);
}

/* Takes the argument and one comma, and leaves any comment. */
static void remove_argument(Change *change, const Origination *at)
{
    const Document *document = change->document;
    const SyntaxList *list = at->declaration->as.variable.value->as.call.arguments;
    Span span = at->argument->span;
    const char *rest = layout_at(document, span.end);
    rest += strspn(rest, " \t");
    size_t comma = *rest == ',' ? 1 + strspn(rest + 1, " \t") : 0;
    if (comma > 0)
        span.end += (uint32_t)(rest - layout_at(document, span.end)) + (uint32_t)comma;
    if (comma == 0 && list->items.count > 1) {
        uint32_t previous = list->items.items[list->items.count - 2]->span.end;
        if (strstr(document_text(document, (Span){previous, span.start}), "//") == NULL)
            span.start = previous;
    }
    change_replace(change, span, "");
}

static void remove_value(Change *change, const Origination *at)
{
    const SyntaxDeclaration *declaration = at->declaration;
    if (at->argument != NULL)
        remove_argument(change, at);
    else if (declaration->as.variable.type != NULL)
        change_replace(change, (Span){declaration->as.variable.type->span.end, declaration->span.end}, "");
    else
        change_refuse(change, "`%s` has no type, so it needs a value", declaration->name.text);
}

void edit_expression(Change *change, const char *owner, const char *field, const char *expression)
{
    const Document *document = change->document;
    Arena *arena = document->arena;
    Origination at;
    if (!find(change, owner, field, &at))
        return;
    if (expression[strspn(expression, " \t\r\n")] == '\0') {
        if (at.written != NULL)
            remove_value(change, &at);
        summarise(change, owner, &at, "its default");
        return;
    }
    Diagnostics diagnostics = {.arena = arena};
    const SyntaxExpression *parsed = parse_expression(arena, "", expression, &diagnostics);
    if (parsed == NULL) {
        change_refuse(change, "`%s` is not an expression: %s", expression, diagnostics.list.items[0].message);
        return;
    }
    const char *text =
        string_join(arena, text_lines(arena, expression), layout_line_break(document, at.declaration->span.start));
    if (at.written != NULL)
        change_replace(change, at.written->span, text);
    else
        add_value(change, &at, text);
    summarise(change, owner, &at, at.written != NULL ? NULL : text);
}
