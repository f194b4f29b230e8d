/* Reporting, and the words and sites that reports and faults are made of. */
#include "check/checker.h"

#include <string.h>

enum { LONGEST_SITE = 100 };

Expression *error_value(Checker *checker)
{
    return make_expression(checker->program, EXPRESSION_MAKE, &type_error, NO_OPERANDS);
}

static void report_list(Checker *checker, Span span, const char *format, va_list arguments)
{
    Buffer message = {.arena = checker->arena};
    buffer_format_list(&message, format, arguments);
    report_error(checker->diagnostics, span, "%s", buffer_text(&message));
}

/* A logic's mistake may lie in what it was given, so the reader needs to know which use it was. */
static void note_use(Checker *checker)
{
    const Layer *layer = checker->routine != NULL ? checker->routine->layer : NULL;
    if (layer == NULL || layer->user == NULL || layer->syntax->as.layer.parameters.count == 0)
        return;
    while (layer->user->user != NULL && lies_in_library(&checker->diagnostics->sources, layer->use_span))
        layer = layer->user;
    report_note(checker->diagnostics, layer->use_span, "in `%s`, as it is used here", layer->name);
}

Expression *fail(Checker *checker, Span span, const char *format, ...)
{
    if (checker->has_given_up)
        return error_value(checker);
    va_list arguments;
    va_start(arguments, format);
    report_list(checker, span, format, arguments);
    va_end(arguments);
    note_use(checker);
    return error_value(checker);
}

Expression *fail_hinting(Checker *checker, Span span, const char *hint, const char *format, ...)
{
    if (checker->has_given_up)
        return error_value(checker);
    va_list arguments;
    va_start(arguments, format);
    report_list(checker, span, format, arguments);
    va_end(arguments);
    if (hint != NULL)
        report_hint(checker->diagnostics, "%s", hint);
    note_use(checker);
    return error_value(checker);
}

bool is_error(const Expression *expression)
{
    return expression->type->kind == TYPE_ERROR;
}

const char *a_type(Checker *checker, const Type *type)
{
    if (type == &type_none)
        return "`none`";
    return string_format(checker->arena, "%s `%s`", strchr("aeioAEIO", type->name[0]) != NULL ? "an" : "a", type->name);
}

static const char *shortened(Checker *checker, const char *text)
{
    if (strlen(text) <= LONGEST_SITE)
        return text;
    return string_format(checker->arena, "%.*s...", (int)string_size_within(text, LONGEST_SITE - 3), text);
}

const char *source_text(Checker *checker, const SyntaxExpression *syntax)
{
    return shortened(checker, syntax_expression_text(checker->arena, syntax));
}

const Site *site_named(Checker *checker, Span span, const char *text)
{
    Site *site = NEW(checker->arena, Site);
    *site = (Site){span, checker->routine->title, shortened(checker, text)};
    return site;
}

const Site *site_of(Checker *checker, const SyntaxExpression *syntax)
{
    return site_named(checker, syntax->span, syntax_expression_text(checker->arena, syntax));
}

bool begin_resolving(Checker *checker, Progress *progress, Name name)
{
    if (*progress == FINISHED)
        return false;
    if (*progress == IN_PROGRESS) {
        fail(checker, name.span, "`%s` depends on itself", name.text);
        return false;
    }
    if (checker->chain_depth == LIMIT_CHAIN_DEPTH) {
        fail_hinting(checker, name.span, "declare each before those that use it",
                     "more than %d declarations wait on each other here", LIMIT_CHAIN_DEPTH);
        return false;
    }
    checker->chain_depth++;
    *progress = IN_PROGRESS;
    return true;
}

void end_resolving(Checker *checker, Progress *progress)
{
    checker->chain_depth--;
    *progress = FINISHED;
}
