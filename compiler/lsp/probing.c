#include "lsp/probing.h"

#include "parse/parse.h"

static const char PROBE[] = "_the_name_at_the_cursor_";

/* What may have to follow a name: as a call, in an interpolation, as a field's default, as a seat, in a `?:`, and as
 * the first button of an `axis`. */
static const char *const SEQUELS[] = {"", "()", "}\"", " = 0", ".x", " : 0", ", 0"};

static Parser tokens_of(View view, const char *text)
{
    Diagnostics *diagnostics = new_diagnostics(view);
    return read_tokens(view.arena, source_add(view.arena, &diagnostics->sources, "", text, strlen(text)), diagnostics);
}

bool place_probe(View view, const char *path, const Source *source, Span word, Probe *probe)
{
    view.probe = PROBE;
    int size = (int)(word.start - source->base);
    *probe = (Probe){.view = view,
                     .path = path,
                     .before = string_format(view.arena, "%.*s", size, source->text),
                     .after = source->text + (word.end - source->base)};
    Parser parser = tokens_of(view, string_format(view.arena, "%s%s}\"", probe->before, PROBE));
    EACH (Token, token, parser.tokens)
        if (token.kind == TOK_NAME && token.span.start == parser.source->base + (uint32_t)size) {
            probe->tokens = parser.tokens;
            probe->tokens.count = token_index;
            return true;
        }
    return false;
}

TokenKind kind_before_probe(const Probe *probe, size_t distance)
{
    return distance <= probe->tokens.count ? probe->tokens.items[probe->tokens.count - distance].kind : TOK_LINE_END;
}

/* The innermost that is open before token `end`. */
static size_t open_bracket(Tokens tokens, size_t end)
{
    size_t closers = 0;
    for (size_t at = end; at-- > 0;) {
        closers += is_closer(tokens.items[at].kind);
        if (is_opener(tokens.items[at].kind) && closers-- == 0)
            return at;
    }
    return SIZE_MAX;
}

size_t bracket_around_probe(const Probe *probe)
{
    return open_bracket(probe->tokens, probe->tokens.count);
}

/* How many more are opened than closed. */
typedef struct Balance {
    int braces, others;
} Balance;

static Balance balance_of(View view, const char *text)
{
    Parser parser = tokens_of(view, text);
    Balance balance = {0};
    EACH (Token, token, parser.tokens) {
        int change = is_opener(token.kind) - is_closer(token.kind);
        *(token.kind == TOK_LEFT_BRACE || token.kind == TOK_RIGHT_BRACE ? &balance.braces : &balance.others) += change;
    }
    return balance;
}

/* Drops the rest of the line, and gives it the brackets that the document then lacks. */
static const char *with_line_finished(const Probe *probe, const char *start, const char *block)
{
    Arena *arena = probe->view.arena;
    const char *later_lines = probe->after + strcspn(probe->after, "\r\n");
    Balance balance = balance_of(probe->view, string_format(arena, "%s%s", start, later_lines));
    Buffer text = {.arena = arena};
    buffer_add(&text, start);
    size_t open = bracket_around_probe(probe);
    for (; balance.others > 0 && open != SIZE_MAX && probe->tokens.items[open].kind != TOK_LEFT_BRACE;
         balance.others--) {
        buffer_add(&text, probe->tokens.items[open].kind == TOK_LEFT_PAREN ? ")" : "]");
        open = open_bracket(probe->tokens, open);
    }
    buffer_add(&text, balance.braces < 0 && *block != '\0' ? " {" : block);
    for (; balance.braces > 0 && open != SIZE_MAX; balance.braces--) {
        buffer_add(&text, " }");
        open = open_bracket(probe->tokens, open);
    }
    buffer_add(&text, later_lines);
    return buffer_text(&text);
}

/* How far the text is from parsing: an error on the cursor's line rules it out, and others may yet be mended. */
static size_t distance_from_parsing(const Probe *probe, const char *text)
{
    Diagnostics *diagnostics = new_diagnostics(probe->view);
    const Source *source = source_add(probe->view.arena, &diagnostics->sources, "", text, strlen(text));
    parse_source(probe->view.arena, source, diagnostics);
    uint32_t line = source_line(source, source->base + (uint32_t)strlen(probe->before));
    EACH (Diagnostic, diagnostic, diagnostics->list)
        if (diagnostic.severity == SEVERITY_ERROR && source_line(source, diagnostic.span.start) == line)
            return SIZE_MAX;
    return diagnostics->error_count;
}

static Analysis *try_sequel(const Probe *probe, const char *sequel)
{
    Arena *arena = probe->view.arena;
    const char *start = string_format(arena, "%s%s%s", probe->before, PROBE, sequel);
    const char *best = string_format(arena, "%s%s", start, probe->after);
    size_t least = distance_from_parsing(probe, best);
    for (int has_block = 0; has_block < 2 && least > 0; has_block++) {
        const char *text = with_line_finished(probe, start, has_block ? " {}" : "");
        size_t distance = distance_from_parsing(probe, text);
        best = distance < least ? text : best;
        least = distance < least ? distance : least;
    }
    if (least == SIZE_MAX)
        return NULL;
    Analysis *analysis = analyse_around(view_with(probe->view, probe->path, best), probe->path);
    return analysis->diagnostics->editing->offers.count > 0 ? analysis : NULL;
}

Analysis *probe_for_names(const Probe *probe)
{
    Analysis *analysis = NULL;
    for (size_t index = 0; index < COUNT_OF(SEQUELS) && analysis == NULL; index++)
        analysis = try_sequel(probe, SEQUELS[index]);
    return analysis;
}

Analysis *probe_for_labels(const Probe *probe)
{
    return try_sequel(probe, ": 0");
}
