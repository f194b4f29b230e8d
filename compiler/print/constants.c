/* Constants, and the table of the game's own texts. */
#include "print/printer.h"

#include "ir/evaluate.h"
#include "ir/fold.h"

#include "asterism_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT_NAME = 24, LONGEST_INLINE_TEXT = 40 };

/* The text's first words in ASCII, and its hash unless they are all of it. */
static const char *words_of(Printer *printer, const char *text)
{
    Buffer words = {.arena = printer->arena};
    for (const char *at = text; *at != '\0' && words.size < LONGEST_TEXT_NAME; at++)
        if (isalnum((unsigned char)*at))
            buffer_add_bytes(&words, at, 1);
        else if (words.size > 0 && words.bytes[words.size - 1] != ' ')
            buffer_add(&words, " ");
    if (!string_equal(buffer_text(&words), text))
        buffer_format(&words, "%s%04x", words.size > 0 ? " " : "", string_hash(text) & 0xFFFFU);
    return buffer_text(&words);
}

const char *literal_name(Printer *printer, const char *text)
{
    if (text[0] == '\0')
        return "0";
    const void *identity = identity_for(printer, text);
    if (!has_fact(printer, identity, "is a literal")) {
        add_fact(printer, identity, "is a literal");
        PUSH(printer->arena, printer->literals, text);
    }
    return file_name(printer, identity, "literal", "literal_%s", words_of(printer, text));
}

const char *literal_view(Printer *printer, const char *text)
{
    ast_view view = ast_view_of(text);
    if (view.size > LONGEST_INLINE_TEXT)
        return text_of(printer, "literals[%s]", literal_name(printer, text));
    return text_of(printer, "ast_make_view(%s, %d, %d)", c_string(printer, text), view.size, view.length);
}

static const char *float_text(Printer *printer, const Expression *constant)
{
    const char *digits = constant_text(printer->program, constant);
    if (same_bits(constant->constant.real, -0.0F))
        return "-0.0f";
    if (strchr(digits, 'n') != NULL)
        return digits[0] == 'n' ? "AST_NAN" : digits[0] == '-' ? "AST_MINUS_INFINITY" : "AST_INFINITY";
    return text_of(printer, "%s%sf", digits, strpbrk(digits, ".e") != NULL ? "" : ".0");
}

static const char *scalar_text(Printer *printer, const Expression *constant)
{
    int32_t whole = constant->constant.integer;
    switch (constant->type->kind) {
    case TYPE_BOOL:
        return whole != 0 ? "true" : "false";
    case TYPE_FLOAT:
        return float_text(printer, constant);
    case TYPE_COLOR:
        return text_of(printer, "0x%08xu", (uint32_t)whole);
    case TYPE_ENUM:
        return enum_constant(printer, constant->type, whole);
    case TYPE_ENTITY:
        return "AST_NONE";
    case TYPE_LITERAL:
        return literal_name(printer, constant->constant.text);
    default:
        return whole == INT32_MIN ? "INT32_MIN" : text_of(printer, "%d", whole);
    }
}

int filling_byte(const Expression *constant)
{
    const Type *type = constant->type;
    if (!is_constant(constant) || type->kind < TYPE_STRUCT || constant->constant.items.count > 0)
        return -1;
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type->kind == TYPE_ENTITY ? 0xFF : type_holds(type, TYPE_ENTITY) ? -1 : 0;
}

/* 0, the empty text, for one that no code uses. */
static size_t literal_number(const Printer *printer, const char *text)
{
    EACH (const char *, literal, printer->literals)
        if (string_equal(literal, text))
            return literal_index + 1;
    return 0;
}

const char *c_initialiser(Printer *printer, const Expression *constant)
{
    const Type *type = constant->type;
    if (type->kind == TYPE_TEXT && printer->is_in_reflection)
        return text_of(printer, "{%zu, 0, 0, \"\"}", literal_number(printer, constant->constant.text));
    if (type->kind == TYPE_TEXT)
        return text_of(printer, "{%s, 0, 0, \"\"}", literal_name(printer, constant->constant.text));
    if (type_is_scalar(type))
        return scalar_text(printer, constant);
    size_t count = type->kind == TYPE_STRUCT ? type->members.count : (size_t)type->length;
    if (type->kind == TYPE_ARRAY && (filling_byte(constant) == 0 || count == 0))
        return text_of(printer, "{{%s}}", c_initialiser(printer, make_zero(printer->program, type->element)));
    if (count == 0)
        return "{0}";
    Strings items = {0};
    for (size_t at = 0; at < count; at++)
        PUSH(printer->arena, items, c_initialiser(printer, constant_item(printer->program, constant, at)));
    return text_of(printer, type->kind == TYPE_ARRAY ? "{{%s}}" : "{%s}", string_join(printer->arena, items, ", "));
}

static void add_constant(Printer *printer, const char *definition)
{
    PUSH(printer->arena, printer->constants.lines, (Line){0, definition});
}

static const char *named_constant(Printer *printer, const Expression *constant)
{
    const Origin *origin = constant->constant.origin;
    const char *name = file_name(printer, origin, "constant", "$_%s", layered(printer, origin->layer, origin->name));
    if (has_fact(printer, origin, "defined"))
        return name;
    add_fact(printer, origin, "defined");
    const char *value = c_initialiser(printer, constant);
    if (type_is_scalar(constant->type))
        add_constant(printer, text_of(printer, value[0] == '-' ? "#define %s (%s)" : "#define %s %s", name, value));
    else
        add_constant(printer,
                     text_of(printer, "static const %s %s = %s;", c_type(printer, constant->type), name, value));
    return name;
}

/* Named after its contents, so that no other edit renames it. */
static const char *unnamed_constant(Printer *printer, const Expression *constant)
{
    const char *type = c_type(printer, constant->type);
    const char *value = c_initialiser(printer, constant);
    const char *key = text_of(printer, "%s = %s", type, value);
    const void *identity = identity_for(printer, key);
    bool is_new = !has_fact(printer, identity, "is a constant");
    add_fact(printer, identity, "is a constant");
    const char *name = filling_byte(constant) == 0
                           ? file_name(printer, identity, "constant", "%s_zeros", type)
                           : file_name(printer, identity, "constant", "%s_%04x", type, string_hash(key) & 0xFFFFU);
    if (is_new)
        add_constant(printer, text_of(printer, "static const %s %s = %s;", type, name, value));
    return name;
}

const char *c_constant(Printer *printer, const Expression *constant)
{
    const Type *type = constant->type;
    if (type->kind == TYPE_TEXT)
        return text_of(printer, "text_of_literal(%s)", literal_name(printer, constant->constant.text));
    if (type->kind == TYPE_VECTOR) {
        Strings parts = {0};
        for (size_t at = 0; at < (size_t)type->length; at++)
            PUSH(printer->arena, parts, c_constant(printer, constant_item(printer->program, constant, at)));
        return text_of(printer, "ast_make_%s(%s)", type->name, string_join(printer->arena, parts, ", "));
    }
    bool has_name = type_is_number(type) || type->kind == TYPE_COLOR || type->kind >= TYPE_STRUCT;
    if (has_name && constant->constant.origin != NULL && !printer->is_in_header)
        return named_constant(printer, constant);
    return type_is_scalar(type) ? scalar_text(printer, constant) : unnamed_constant(printer, constant);
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static int compare_lines(const void *left, const void *right)
{
    return strcmp(((const Line *)left)->text, ((const Line *)right)->text);
}

static void print_text_makers(Printer *printer, const Map *called)
{
    bool copies = is_among(called, "text_of_view");
    if (is_among(called, "text_of_literal")) {
        open_function(printer, "static $_text text_of_literal(int32_t literal)");
        line(printer, "$_text text;");
        line(printer, "text.literal = literal;");
        line(printer, "text.size = text.length = 0;");
        line(printer, "text.bytes[0] = '\\0';");
        line(printer, "return text;");
        close_function(printer);
    }
    if (copies || is_among(called, "text_set")) {
        open_function(printer, "static void text_set($_text *text, ast_view view)");
        line(printer, "ast_writer writer = ast_write_to(text->bytes, (int32_t)sizeof text->bytes - 1);");
        line(printer, "ast_write_view(&writer, view);");
        line(printer, "text->literal = 0;");
        line(printer, "text->size = writer.size;");
        line(printer, "text->length = writer.length;");
        close_function(printer);
    }
    if (copies) {
        open_function(printer, "static $_text text_of_view(ast_view view)");
        line(printer, "$_text text;");
        line(printer, "text_set(&text, view);");
        line(printer, "return text;");
        close_function(printer);
    }
}

static bool reads_texts(const Printer *printer, const Map *called)
{
    return printer->literals.count > 0 || is_among(called, "literals") || is_among(called, "text_view") ||
           is_among(called, "text_fitting") || is_among(called, "text_is_valid");
}

static void print_text_readers(Printer *printer, Strings views, bool is_needed)
{
    if (is_needed) {
        open_brace(printer, "static const ast_view literals[] =");
        line(printer, "{\"\", 0, 0},");
        EACH (const char *, view, views)
            line(printer, "%s", view);
        close_brace(printer, ";");
        blank_line(printer);
        open_function(printer, "static ast_view text_view(const $_text *text)");
        line(printer, "return text->literal != 0 ? literals[text->literal] : ast_make_view(text->bytes, text->size, "
                      "text->length);");
        close_function(printer);
    }
    open_function(printer, "const char *$_text_chars(const $_text *text)");
    line(printer, is_needed ? "return text_view(text).bytes;" : "return text->bytes;");
    close_function(printer);
}

/* The constants come between the texts' names, which they use, and their table, which may use long ones. All are
 * sorted, so that one more use of any moves none. */
void print_constants(Printer *printer, const Map *called)
{
    Strings views = {0};
    if (printer->literals.count > 0) {
        qsort(printer->literals.items, printer->literals.count, sizeof(const char *), compare_texts);
        open_brace(printer, "enum");
        line(printer, "no_literal,");
        EACH (const char *, text, printer->literals) {
            ast_view view = ast_view_of(text);
            PUSH(printer->arena, views,
                 text_of(printer, "{%s, %d, %d},", c_string(printer, text), view.size, view.length));
            line(printer, "%s,", literal_name(printer, text));
        }
        close_brace(printer, ";");
        blank_line(printer);
    }
    if (printer->constants.lines.count > 0)
        qsort(printer->constants.lines.items, printer->constants.lines.count, sizeof(Line), compare_lines);
    append_output(printer, &printer->constants);
    blank_line(printer);
    print_text_readers(printer, views, reads_texts(printer, called));
    print_text_makers(printer, called);
}

void print_text_checks(Printer *printer, const Map *called)
{
    int32_t capacity = printer->program->text_capacity;
    if (is_among(called, "text_finish")) {
        open_function(
            printer,
            "static void text_finish($_state *game, $_text *text, const ast_writer *writer, const char *site)");
        line(printer, "text->literal = 0;");
        line(printer, "text->size = writer->size;");
        line(printer, "text->length = writer->length;");
        line(printer, "if (writer->overflowed) { ast_fail(&game->fault, site, AST_TOO_LONG); }");
        close_function(printer);
    }
    if (is_among(called, "text_fitting")) {
        open_function(printer, "static $_text text_fitting($_state *game, $_text text, const char *site)");
        line(printer, "if (text_view(&text).size > %d) { ast_fail(&game->fault, site, AST_TOO_LONG); }", capacity);
        line(printer, "return text;");
        close_function(printer);
    }
    if (is_among(called, "text_is_valid")) {
        open_function(printer, "static bool text_is_valid(const $_text *text)");
        line(printer,
             "return ast_has_row(text->literal, (int32_t)(sizeof literals / sizeof literals[0])) && "
             "ast_text_is_whole(text->bytes, text->size, text->length, %d);",
             capacity);
        close_function(printer);
    }
}
