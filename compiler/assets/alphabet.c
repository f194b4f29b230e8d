#include "assets/alphabet.h"

#include "assets/assets.h"
#include "ir/walk.h"

/* Whatever a number, a bool, a vector or a color can print. */
static const char PRINTED[] = "0123456789abcdef+-.,#() true false inf nan";

static void add_constant(Arena *arena, Alphabet *alphabet, const Expression *constant)
{
    if (constant->constant.text != NULL)
        alphabet_add(arena, alphabet, constant->constant.text);
    EACH (const Expression *, item, constant->constant.items)
        add_constant(arena, alphabet, item);
}

static void add_format(Arena *arena, Alphabet *alphabet, const Statement *format)
{
    EACH (const Expression *, part, format->operands) {
        if (part->type->kind != TYPE_ENUM && part->type->kind != TYPE_TEXT)
            alphabet_add(arena, alphabet, PRINTED);
        EACH (const char *, name, part->type->values)
            alphabet_add(arena, alphabet, name);
    }
}

static bool holds_text(Members members)
{
    EACH (Member, member, members)
        if (type_holds(member.type, TYPE_TEXT))
            return true;
    return false;
}

static void add_function(Program *program, Alphabet *alphabet, const Function *function)
{
    /* Text from the host may hold anything. */
    alphabet->has_everything |= (function->is_extern && type_holds(function->result, TYPE_TEXT)) ||
                                (function->is_export && holds_text(function->signature));
    Expressions expressions = expressions_in(program, function->body);
    EACH (const Expression *, expression, expressions)
        if (expression->kind == EXPRESSION_CONSTANT)
            add_constant(program->arena, alphabet, expression);
    Block statements = statements_in(program, function->body);
    EACH (const Statement *, statement, statements)
        if (statement->kind == STATEMENT_FORMAT)
            add_format(program->arena, alphabet, statement);
}

bool gather_glyphs(Program *program)
{
    bool shows_text = false;
    EACH (const List *, list, program->lists)
        shows_text |= list->kind == LIST_CHANNEL && list->is_export && holds_text(list->row->members);
    if (!shows_text)
        return true;
    Alphabet *alphabet = &program->assets->alphabet;
    alphabet_add(program->arena, alphabet, "");
    EACH (const Function *, function, program->functions)
        add_function(program, alphabet, function);
    return add_glyphs(program->assets, alphabet);
}
