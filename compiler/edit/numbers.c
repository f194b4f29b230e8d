#include "edit/numbers.h"

#include "edit/layout.h"
#include "edit/spelling.h"

#include <math.h>

enum { MOST_DECIMALS = 9 };

/* A number, or a vector's components. */
typedef struct Amount {
    double parts[MOST_COMPONENTS];
    size_t count;
    bool is_float;
} Amount;

/* False unless it is made of literals alone. */
static bool read_amount(const SyntaxExpression *syntax, Amount *amount)
{
    *amount = (Amount){.count = 1, .is_float = syntax->kind == SYNTAX_FLOAT};
    if (syntax->kind == SYNTAX_INT || syntax->kind == SYNTAX_FLOAT) {
        amount->parts[0] = amount->is_float ? (double)syntax->as.real : (double)syntax->as.integer;
        return true;
    }
    if (syntax->kind == SYNTAX_UNARY && syntax->as.unary.operation == SYNTAX_NEGATE) {
        bool is_literal = read_amount(syntax->as.unary.operand, amount) && amount->count == 1;
        amount->parts[0] = -amount->parts[0];
        return is_literal;
    }
    if (syntax->kind != SYNTAX_VECTOR || syntax->as.parts.count > MOST_COMPONENTS)
        return false;
    amount->count = syntax->as.parts.count;
    EACH (const SyntaxExpression *, part, syntax->as.parts) {
        Amount component;
        if (!read_amount(part, &component))
            return false;
        amount->parts[part_index] = component.parts[0];
        amount->is_float |= component.is_float;
    }
    return true;
}

static const char *spell_amount(Arena *arena, Amount amount, double sign, bool has_point)
{
    Strings parts = {0};
    for (size_t at = 0; at < amount.count; at++) {
        double part = sign * amount.parts[at];
        PUSH(arena, parts,
             amount.is_float ? spell_float(arena, (float)part, has_point) : string_format(arena, "%.0f", part + 0.0));
    }
    const char *all = string_join(arena, parts, ", ");
    return amount.count > 1 ? string_format(arena, "(%s)", all) : all;
}

/* The term with the fewest decimals that takes `base` to `wanted`, once rounded as a game rounds. */
static double shortest_term(double base, double wanted)
{
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        double scale = pow(10, decimals), term = round((wanted - base) * scale) / scale;
        if (fabs(base + term - wanted) <= fmax(fabs(base), fabs(wanted)) * 0x1p-23)
            return term;
    }
    return wanted - base;
}

/* Between a sum's operands stand only brackets, blanks, comments and its sign. */
static uint32_t sign_of(const Document *document, const SyntaxExpression *sum)
{
    uint32_t at = sum->as.binary.left->span.end;
    for (char byte; (byte = *layout_at(document, at)) != '+' && byte != '-';)
        at = byte == '/' ? layout_line_end(document, at) : at + 1;
    return at;
}

static void drop_term(Change *change, const SyntaxExpression *sum)
{
    const Document *document = change->document;
    Span term = {sign_of(document, sum), sum->span.end};
    while (strchr(" \t", *layout_at(document, term.start - 1)) != NULL)
        term.start--;
    if (strstr(document_text(document, term), "//") == NULL)
        change_replace(change, term, "");
    else
        change_replace(change, sum->as.binary.right->span, "0");
}

/* The last term of a sum, if it is a literal, with the sum's sign and as many components as the value. */
static bool read_term(const SyntaxExpression *written, size_t count, Amount *term)
{
    if (written->kind != SYNTAX_BINARY ||
        (written->as.binary.operation != SYNTAX_ADD && written->as.binary.operation != SYNTAX_SUBTRACT))
        return false;
    Amount read;
    if (!read_amount(written->as.binary.right, &read))
        return false;
    double sign = written->as.binary.operation == SYNTAX_ADD ? 1 : -1;
    for (size_t at = 0; at < count; at++)
        term->parts[at] = sign * read.parts[read.count > 1 ? at : 0];
    return true;
}

static void adjust(Change *change, const SyntaxExpression *written, Amount before, Amount after)
{
    Arena *arena = change->document->arena;
    Amount term = {.count = after.count, .is_float = after.is_float};
    bool has_term = read_term(written, term.count, &term), has_positive = false, has_negative = false;
    for (size_t at = 0; at < term.count; at++) {
        double base = before.parts[at] - term.parts[at];
        if (before.parts[at] != after.parts[at])
            term.parts[at] = term.is_float ? shortest_term(base, after.parts[at]) : after.parts[at] - base;
        has_positive |= term.parts[at] > 0;
        has_negative |= term.parts[at] < 0;
    }
    const char *sign = has_positive ? "+" : "-", *size = spell_amount(arena, term, has_positive ? 1 : -1, false);
    if (has_term && !has_positive && !has_negative) {
        drop_term(change, written);
    } else if (has_term) {
        uint32_t at = sign_of(change->document, written);
        change_replace(change, (Span){at, at + 1}, sign);
        change_replace(change, written->as.binary.right->span, size);
    } else if (written->kind == SYNTAX_CHOICE) {
        change_insert(change, written->span.start, "(");
        change_insert(change, written->span.end, string_format(arena, ") %s %s", sign, size));
    } else if (has_positive || has_negative) {
        change_insert(change, written->span.end, string_format(arena, " %s %s", sign, size));
    }
}

static bool are_equal(Amount one, Amount other)
{
    for (size_t at = 0; at < one.count; at++)
        if (one.parts[at] != other.parts[at])
            return false;
    return true;
}

void rewrite_number(Change *change, const SyntaxExpression *written, const SyntaxExpression *before,
                    const SyntaxExpression *after)
{
    Amount from, to, literal;
    if (!read_amount(before, &from) || !read_amount(after, &to))
        change_refuse(change, "only a finite number can be written in the source");
    else if (are_equal(from, to))
        return;
    else if (read_amount(written, &literal))
        /* A var with no type has that of its literal, so a point that was written stays. */
        change_replace(change, written->span, spell_amount(change->document->arena, to, 1, literal.is_float));
    else
        adjust(change, written, from, to);
}
