/* `fmt` for an open document. The edit spans only the lines that change, and leaves line ends to the editor. */
#include "format/format.h"
#include "lsp/requests.h"

static uint32_t start_of(const Source *source, size_t line)
{
    return line < source->line_starts.count ? source->line_starts.items[line] : source->size;
}

static bool are_same_lines(const Source *left, size_t left_line, const Source *right, size_t right_line)
{
    const char *first = left->text + start_of(left, left_line), *second = right->text + start_of(right, right_line);
    size_t size = strcspn(first, "\r\n");
    return size == strcspn(second, "\r\n") && memcmp(first, second, size) == 0 &&
           (first[size] == '\0') == (second[size] == '\0');
}

cJSON *answer_formatting(Request *request)
{
    Arena *arena = request->view.arena;
    Diagnostics *diagnostics = new_diagnostics(request->view);
    const Source *before = source_in_view(diagnostics, request->document->path);
    const char *text = before != NULL ? format_source(arena, before, diagnostics) : NULL;
    if (text == NULL)
        return NULL;
    const Source *after = source_add(arena, &diagnostics->sources, before->path, text, strlen(text));
    size_t first = 0, old_end = before->line_starts.count, new_end = after->line_starts.count;
    while (first < old_end && first < new_end && are_same_lines(before, first, after, first))
        first++;
    while (first < old_end && first < new_end && are_same_lines(before, old_end - 1, after, new_end - 1)) {
        old_end--;
        new_end--;
    }
    cJSON *edits = cJSON_CreateArray();
    if (first == old_end && first == new_end)
        return edits;
    Span old = {before->base + start_of(before, first), before->base + start_of(before, old_end)};
    int size = (int)(start_of(after, new_end) - start_of(after, first));
    cJSON *edit = json_append(edits);
    cJSON_AddItemToObject(edit, "range", range_of_span(before, old));
    cJSON_AddStringToObject(edit, "newText", string_format(arena, "%.*s", size, after->text + start_of(after, first)));
    return edits;
}
