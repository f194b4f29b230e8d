#include "parse/scanning.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static uint32_t offset_of(const Lexer *lexer, const unsigned char *at)
{
    return lexer->parser->source->base + (uint32_t)((const char *)at - lexer->parser->source->text);
}

static Span matched(const Lexer *lexer)
{
    return (Span){offset_of(lexer, lexer->start), offset_of(lexer, lexer->cursor)};
}

static const char *matched_text(const Lexer *lexer)
{
    return span_text(lexer->parser, matched(lexer));
}

/* The kind of the token `back` places before the next one. A file begins as a line does. */
static TokenKind kind_before(const Lexer *lexer, size_t back)
{
    const Tokens *tokens = &lexer->parser->tokens;
    return tokens->count < back ? TOK_LINE_END : tokens->items[tokens->count - back].kind;
}

static Token *push_token(Lexer *lexer, TokenKind kind, Span span)
{
    Parser *parser = lexer->parser;
    PUSH(parser->arena, parser->tokens, (Token){.kind = kind, .span = span});
    if (lexer->doc.size > 0) {
        lexer->doc.bytes[lexer->doc.size - 1] = '\0';
        LAST(parser->tokens).doc = lexer->doc.bytes;
        lexer->doc = (Buffer){.arena = parser->arena};
    }
    return &LAST(parser->tokens);
}

bool take_token(Lexer *lexer, TokenKind kind)
{
    push_token(lexer, kind, matched(lexer));
    return true;
}

/* Words, numbers and colours */

/* The grammar lists each group of words in alphabetical order. */
static TokenKind find_word(const char *word, TokenKind first, TokenKind last)
{
    while (first <= last) {
        TokenKind middle = (TokenKind)((first + last) / 2);
        const char *spelling = token_spelling(middle);
        int order = word[0] != spelling[0] ? (unsigned char)word[0] - spelling[0] : strcmp(word, spelling);
        if (order == 0)
            return middle;
        if (order < 0)
            last = middle - 1;
        else
            first = middle + 1;
    }
    return TOK_NAME;
}

static TokenKind word_kind(const char *word)
{
    TokenKind reserved = find_word(word, TOK_AND, TOK_WHILE);
    return reserved != TOK_NAME ? reserved : find_word(word, TOK_AFTER, TOK_USE);
}

bool take_word(Lexer *lexer)
{
    if (lexer->cursor - lexer->start > LIMIT_NAME_BYTES) {
        report_mistake(lexer->parser, matched(lexer), NULL, "a name can be at most %d bytes long", LIMIT_NAME_BYTES);
        return take_token(lexer, TOK_YYerror);
    }
    const char *word = matched_text(lexer);
    /* Any word may follow a dot, as in `.none`. */
    TokenKind kind = kind_before(lexer, 1) == TOK_DOT ? TOK_NAME : word_kind(word);
    push_token(lexer, kind, matched(lexer))->as.name = composed(lexer->parser->arena, word);
    return true;
}

static SyntaxExpression *push_literal(Lexer *lexer, SyntaxExpressionKind kind, Span span)
{
    SyntaxExpression *literal = new_expression(lexer->parser, kind, span);
    push_token(lexer, kind == SYNTAX_COLOR ? TOK_COLOR : TOK_NUMBER, span)->as.literal = literal;
    return literal;
}

static void take_float(Lexer *lexer, const char *digits)
{
    float value = strtof(digits, NULL);
    if (isinf(value))
        report_mistake(lexer->parser, matched(lexer), "the largest is about 3.4e38",
                       "this number is too large for a `float`");
    else if (value == 0 && strcspn(digits, "123456789") < strcspn(digits, "eE"))
        report_mistake(lexer->parser, matched(lexer), "the smallest is about 1e-45",
                       "this number is too close to zero for a `float`");
    push_literal(lexer, SYNTAX_FLOAT, matched(lexer))->as.real = isinf(value) ? 0 : value;
}

static void take_int(Lexer *lexer, const char *digits)
{
    bool is_hex = digits[1] == 'x' || digits[1] == 'X';
    unsigned long long value = strtoull(digits, NULL, is_hex ? 16 : 10);
    Span span = matched(lexer);
    bool is_negated = kind_before(lexer, 1) == TOK_MINUS && !ends_operand(kind_before(lexer, 2));
    if (is_negated && value == INT32_MAX + 1ULL) {
        span.start = LAST(lexer->parser->tokens).span.start;
        lexer->parser->tokens.count--;
        push_literal(lexer, SYNTAX_INT, span)->as.integer = INT32_MIN;
        return;
    }
    if (value > INT32_MAX)
        report_mistake(lexer->parser, span, "the largest is 2147483647; a `float` is written with `.0`",
                       "this number is too large for an `int`");
    push_literal(lexer, SYNTAX_INT, span)->as.integer = value > INT32_MAX ? 0 : (int32_t)value;
}

bool take_number(Lexer *lexer, bool is_float)
{
    if (kind_before(lexer, 1) == TOK_DOT && is_name(kind_before(lexer, 2)) && !is_float)
        return take_word(lexer); /* `key.1` */
    char *digits = arena_allocate(lexer->parser->arena, (size_t)(lexer->cursor - lexer->start) + 1);
    char *end = digits;
    for (const unsigned char *at = lexer->start; at < lexer->cursor; at++)
        if (*at != '_')
            *end++ = (char)*at;
    if (is_float)
        take_float(lexer, digits);
    else
        take_int(lexer, digits);
    return true;
}

bool take_bad_number(Lexer *lexer)
{
    const char *hint = lexer->cursor[-1] == 'f' ? "a `float` needs no `f`: write `1.5`"
                                                : "numbers look like `1_000`, `0.5`, `1e6` and `0x1F`";
    if (kind_before(lexer, 1) == TOK_VAR || kind_before(lexer, 1) == TOK_LET || is_soft_word(kind_before(lexer, 1)))
        hint = "a name cannot begin with a digit";
    report_mistake(lexer->parser, matched(lexer), hint, "`%.40s` is not a number", matched_text(lexer));
    return take_token(lexer, TOK_YYerror);
}

static uint32_t color_of(const char *digits, size_t count)
{
    uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
    if (count == 3)
        value = ((value & 0xF00U) << 8U | (value & 0xF0U) << 4U | (value & 0xFU)) * 0x11U;
    return count == 8 ? value : value << 8U | 0xFFU;
}

bool take_hash(Lexer *lexer)
{
    const char *digits = matched_text(lexer) + 1;
    size_t count = strlen(digits);
    bool is_color = strspn(digits, "0123456789abcdefABCDEF") == count && (count == 3 || count == 6 || count == 8);
    bool starts_statement = precedes_statement(kind_before(lexer, 1));
    if (is_color) {
        push_literal(lexer, SYNTAX_COLOR, matched(lexer))->as.color = color_of(digits, count);
    } else if (count > 0 && !starts_statement && !ends_operand(kind_before(lexer, 1))) {
        bool looks_like_word = strpbrk(digits, "0123456789") == NULL && strspn(digits, "abcdefABCDEF") < count;
        report_mistake(lexer->parser, matched(lexer),
                       looks_like_word ? "a colour looks like `#ff8800`, and a length is `len(...)`"
                                       : "write `#rgb`, `#rrggbb` or `#rrggbbaa` in hexadecimal",
                       "`#%.40s` is not a colour", digits);
        take_token(lexer, TOK_YYerror);
    } else {
        const char *hint = string_equal(digits, "include")
                               ? "write `use LOGIC` or `include \"file.ast\"` inside the game"
                           : string_equal(digits, "define") ? "write `const N = 8` inside the game"
                                                            : "a comment starts with `//`";
        report_mistake(lexer->parser, matched(lexer), hint, "`#` starts only a colour, such as `#ff8800`");
        lexer->cursor += strcspn((const char *)lexer->cursor, "\r\n");
    }
    return true;
}

/* Comments and line ends */

/* In Python, `half = total // 2` divides. */
static void warn_of_division(Lexer *lexer)
{
    const unsigned char *rest = lexer->start + 2 + (lexer->start[2] == ' ');
    size_t digits = strspn((const char *)rest, "0123456789");
    if (digits == 0 || rest + digits + strspn((const char *)rest + digits, " \t") < lexer->cursor ||
        kind_before(lexer, 1) != TOK_NAME)
        return;
    size_t back = 1;
    while (kind_before(lexer, back) == TOK_NAME || kind_before(lexer, back) == TOK_DOT)
        back++;
    if (!is_assignment(kind_before(lexer, back)))
        return;
    report_warning(lexer->parser->diagnostics, matched(lexer), "`//` starts a comment, and does not divide");
    report_hint(lexer->parser->diagnostics, "write `div(a, b)`; if it is a comment, add a word to it");
}

bool take_comment(Lexer *lexer, bool is_doc)
{
    warn_of_division(lexer);
    PUSH(lexer->parser->arena, lexer->parser->file->comments, matched(lexer));
    /* One that follows code on its line is not about the next declaration. */
    if (!is_doc || kind_before(lexer, 1) != TOK_LINE_END)
        return true;
    const unsigned char *start = lexer->start + (lexer->start[3] == ' ' ? 4 : 3);
    const unsigned char *end = lexer->cursor;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    buffer_add_bytes(&lexer->doc, (const char *)start, (size_t)(end - start));
    buffer_add(&lexer->doc, "\n");
    return true;
}

static const char BRACE_HINT[] = "write `\\{` for the character itself";

static void report_unclosed_brace(Lexer *lexer, Span brace)
{
    report_mistake(lexer->parser, brace, BRACE_HINT, "this `{` in a text has no `}` on its line");
}

/* Gives up on every open text, at the end of a line or of the source. */
static void abandon_texts(Lexer *lexer)
{
    const OpenText *outermost = &lexer->texts[0];
    const char *rest = span_text(lexer->parser, (Span){outermost->quote.end, offset_of(lexer, lexer->start)});
    if (lexer->text_depth > 1 || !lexer->is_in_text)
        report_unclosed_brace(lexer, outermost->brace);
    else if (outermost->is_multiline)
        report_mistake(lexer->parser, outermost->quote, "end it with `\"\"\"`", "this text is never closed");
    else
        report_mistake(lexer->parser, outermost->quote,
                       strstr(rest, "”") != NULL ? "`”` is a curly quote: write `\"`"
                                                 : "end it with `\"`; a text of several lines takes `\"\"\"`",
                       "this text is not closed on its line");
    /* The text may have swallowed brackets. */
    lexer->parser->is_lost |= strpbrk(rest, "()[]{}") != NULL;
    lexer->text_depth = 0;
    lexer->is_in_text = false;
    take_token(lexer, TOK_YYerror);
}

bool take_line_end(Lexer *lexer)
{
    if (lexer->text_depth > 0)
        abandon_texts(lexer);
    if (kind_before(lexer, 1) != TOK_LINE_END) {
        /* A message about it points just past the code, not past a comment. */
        uint32_t end = LAST(lexer->parser->tokens).span.end;
        push_token(lexer, TOK_LINE_END, (Span){end, end});
    }
    return true;
}

/* Texts */

bool take_opening_quote(Lexer *lexer, bool is_multiline)
{
    if (lexer->text_depth == LIMIT_TEXT_DEPTH) {
        report_mistake(lexer->parser, matched(lexer), "name the inner ones with `let`",
                       "texts are nested more than %d deep", LIMIT_TEXT_DEPTH);
        lexer->parser->is_lost = true;
        return take_token(lexer, TOK_YYerror);
    }
    lexer->texts[lexer->text_depth++] = (OpenText){.quote = matched(lexer), .is_multiline = is_multiline};
    lexer->is_in_text = true;
    lexer->body = lexer->cursor;
    return true;
}

static bool end_piece(Lexer *lexer, TokenKind if_first, TokenKind if_later)
{
    const OpenText *text = &lexer->texts[lexer->text_depth - 1];
    Span body = {offset_of(lexer, lexer->body), offset_of(lexer, lexer->start)};
    bool is_first = body.start == text->quote.end;
    Span span = {is_first ? text->quote.start : body.start - 1, offset_of(lexer, lexer->cursor)};
    push_token(lexer, is_first ? if_first : if_later, span)->as.body = body;
    lexer->is_in_text = false;
    return true;
}

bool take_quotes_in_text(Lexer *lexer)
{
    if (!lexer->texts[lexer->text_depth - 1].is_multiline)
        lexer->cursor = lexer->start + 1;
    else if (lexer->cursor == lexer->start + 1)
        return true;
    end_piece(lexer, TOK_TEXT, TOK_TEXT_CLOSE);
    lexer->text_depth--;
    return true;
}

bool take_brace_in_text(Lexer *lexer)
{
    if (lexer->start < lexer->hopeless)
        return true;
    const unsigned char *end = lexer->cursor + strcspn((const char *)lexer->cursor, "}\r\n");
    if (*end != '}') {
        /* What follows is surely not code, and reading it as code would hide this mistake behind others. */
        report_unclosed_brace(lexer, matched(lexer));
        lexer->hopeless = end;
        return true;
    }
    lexer->texts[lexer->text_depth - 1].brace = matched(lexer);
    return end_piece(lexer, TOK_TEXT_OPEN, TOK_TEXT_MIDDLE);
}

bool take_brace(Lexer *lexer, TokenKind kind)
{
    if (lexer->text_depth == 0)
        return take_token(lexer, kind);
    if (kind == TOK_LEFT_BRACE) {
        report_mistake(lexer->parser, matched(lexer), BRACE_HINT, "a value in a text takes one pair of braces");
        return take_token(lexer, TOK_YYerror);
    }
    lexer->is_in_text = true;
    lexer->body = lexer->cursor;
    return true;
}

bool take_line_end_in_text(Lexer *lexer)
{
    return lexer->texts[lexer->text_depth - 1].is_multiline || take_line_end(lexer);
}

bool take_bad_escape(Lexer *lexer)
{
    report_mistake(lexer->parser, matched(lexer), "the escapes are `\\n`, `\\t`, `\\\"`, `\\\\` and `\\{`",
                   "`%s` is not an escape", matched_text(lexer));
    return true;
}

/* What the language does not have */

bool take_habit(Lexer *lexer, TokenKind meant, const char *hint)
{
    report_mistake(lexer->parser, matched(lexer), hint, "there is no `%s` operator", matched_text(lexer));
    return meant == TOK_YYEMPTY || take_token(lexer, meant);
}

bool take_arrow(Lexer *lexer)
{
    return take_habit(lexer, TOK_YYEMPTY,
                      kind_before(lexer, 1) == TOK_RIGHT_PAREN
                          ? "a function is declared as `fn name(x: int): int { }`"
                          : "to compare, write `>=`; in a `match`, a block follows its values: `.up { ... }`");
}

bool take_dashed_comment(Lexer *lexer)
{
    Span dashes = {matched(lexer).start, matched(lexer).start + 2};
    report_mistake(lexer->parser, dashes, "a comment starts with `//`", "there are no `--` comments");
    lexer->parser->is_lost |= strpbrk(matched_text(lexer), "()[]{}") != NULL;
    return true;
}

bool take_fence(Lexer *lexer)
{
    report_mistake(lexer->parser, matched(lexer), "delete each line of backticks",
                   "this marks code on a web page, and is not part of the program");
    lexer->parser->is_lost = true;
    return true;
}

bool take_foreign_comment(Lexer *lexer)
{
    Span opener = {matched(lexer).start, matched(lexer).start + 2};
    report_mistake(lexer->parser, opener, "start each line of it with `//`", "there are no `/* */` comments");
    bool is_closed = lexer->cursor > lexer->start + 2;
    lexer->parser->is_lost |= !is_closed;
    return is_closed;
}

bool take_foreign_quotes(Lexer *lexer)
{
    report_mistake(lexer->parser, matched(lexer),
                   strstr(matched_text(lexer), "${") != NULL ? "write `\"` at both ends, and `{value}` with no `$`"
                                                             : "write `\"` at both ends",
                   "a text is written in straight double quotes");
    return take_token(lexer, TOK_YYerror);
}

/* What to type in place of a sign that a word processor or an input method gives; or NULL. */
static const char *plain_sign(Arena *arena, const char *sign)
{
    static const char *const SIGNS[][2] = {{"–", "-"},  {"—", "-"},  {"−", "-"},  {"×", "*"},  {"·", "*"},
                                           {"÷", "/"},  {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"…", ".."},
                                           {"。", "."}, {"、", ","}, {"“", "\""}, {"”", "\""}};
    for (size_t at = 0; at < COUNT_OF(SIGNS); at++)
        if (string_equal(SIGNS[at][0], sign))
            return SIGNS[at][1];
    utf8proc_uint8_t *plain = utf8proc_NFKC((const utf8proc_uint8_t *)sign);
    bool is_plain = plain != NULL && ispunct(plain[0]) && plain[1] == '\0';
    const char *copy = is_plain ? string_format(arena, "%c", plain[0]) : NULL;
    free(plain);
    return copy;
}

/* Pasted code has one in each indentation, which is still one mistake. */
static bool take_invisible(Lexer *lexer, int32_t code_point)
{
    if (lexer->last_invisible != code_point)
        report_mistake(lexer->parser, matched(lexer), "replace it with a plain space, here and wherever else it is",
                       "there is an invisible character here, U+%04X", (unsigned)code_point);
    lexer->last_invisible = code_point;
    return true;
}

bool take_stray(Lexer *lexer)
{
    utf8proc_int32_t code_point = 0;
    (void)utf8proc_iterate(lexer->start, lexer->cursor - lexer->start, &code_point);
    utf8proc_category_t category = utf8proc_category(code_point);
    if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CF)
        return take_invisible(lexer, code_point);
    Arena *arena = lexer->parser->arena;
    const char *plain = plain_sign(arena, matched_text(lexer));
    if (code_point < 0x80)
        report_mistake(lexer->parser, matched(lexer), NULL, "`%s` has no meaning here", matched_text(lexer));
    else
        report_mistake(lexer->parser, matched(lexer),
                       plain != NULL ? string_format(arena, "type `%s` in its place", plain)
                                     : "only texts and comments can hold it",
                       "`%s` (U+%04X) has no meaning here", matched_text(lexer), (unsigned)code_point);
    return take_token(lexer, TOK_YYerror);
}

/* A file in another encoding is one mistake, however many bytes are wrong. */
static bool check_encoding(Lexer *lexer)
{
    const char *text = lexer->parser->source->text;
    const char *hint = "save it as UTF-8";
    if (string_starts_with(text, "{\\rtf") || string_starts_with(text, "PK\3\4")) {
        uint32_t start = lexer->parser->source->base;
        report_mistake(lexer->parser, (Span){start, start + 1}, "save it as plain text, in UTF-8",
                       "this file is a word processor's document, not plain text");
        lexer->parser->is_lost = true;
        return false;
    }
    bool is_utf16 = string_starts_with(text, "\xFF\xFE") || string_starts_with(text, "\xFE\xFF");
    for (const unsigned char *at = lexer->cursor; at < lexer->limit;) {
        utf8proc_int32_t code_point = 0;
        utf8proc_ssize_t size = utf8proc_iterate(at, lexer->limit - at, &code_point);
        if (size > 0 && code_point != 0) {
            at += size;
            continue;
        }
        Span span = {offset_of(lexer, at), offset_of(lexer, at) + 1};
        if (is_utf16)
            report_mistake(lexer->parser, span, hint, "this file is UTF-16, not UTF-8");
        else if (*at == 0)
            report_mistake(lexer->parser, span, hint, "this file holds a NUL byte, so it is not UTF-8 text");
        else
            report_mistake(lexer->parser, span, hint, "this file is not UTF-8: it has the byte 0x%02X here", *at);
        lexer->parser->is_lost = true;
        return false;
    }
    return true;
}

void scan_tokens(Parser *parser)
{
    const unsigned char *text = (const unsigned char *)parser->source->text;
    Lexer lexer = {.parser = parser, .cursor = text, .limit = text + parser->source->size, .hopeless = text};
    lexer.doc.arena = parser->arena;
    for (bool going = check_encoding(&lexer); going;) {
        lexer.start = lexer.cursor;
        going = lexer.is_in_text ? scan_text(&lexer) : scan_code(&lexer);
    }
    lexer.start = lexer.cursor = lexer.limit;
    if (lexer.text_depth > 0)
        abandon_texts(&lexer);
    uint32_t end = parser->tokens.count > 0 ? LAST(parser->tokens).span.end : parser->source->base;
    push_token(&lexer, TOK_YYEOF, (Span){end, end});
}
