#include "edit/change.h"

#include <stdlib.h>

void change_replace(Change *change, Span span, const char *text)
{
    if (!string_equal(document_text(change->document, span), text))
        PUSH(change->document->arena, change->splices, (Splice){span, text});
}

void change_insert(Change *change, uint32_t offset, const char *text)
{
    change_replace(change, (Span){offset, offset}, text);
}

void change_refuse(Change *change, const char *format, ...)
{
    Buffer reason = {.arena = change->document->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&reason, format, arguments);
    va_end(arguments);
    if (change->refusal == NULL)
        change->refusal = buffer_text(&reason);
}

const Source *change_source(const Change *change)
{
    return document_source(change->document, change->splices.items[0].span);
}

static int compare_splices(const void *left_splice, const void *right_splice)
{
    const Splice *left = left_splice, *right = right_splice;
    return (left->span.start > right->span.start) - (left->span.start < right->span.start);
}

const char *change_result(Change *change)
{
    const Source *source = change_source(change);
    qsort(change->splices.items, change->splices.count, sizeof(Splice), compare_splices);
    Buffer text = {.arena = change->document->arena};
    uint32_t copied = 0;
    EACH (Splice, splice, change->splices) {
        buffer_add_bytes(&text, source->text + copied, splice.span.start - source->base - copied);
        buffer_add(&text, splice.text);
        copied = splice.span.end - source->base;
    }
    buffer_add(&text, source->text + copied);
    return buffer_text(&text);
}
