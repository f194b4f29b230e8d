/* References, and renaming them. A rename is tried out first, and offered only if every name still means what it did.
 */
#include "lsp/requests.h"
#include "lsp/usage.h"
#include "parse/parse.h"

static bool is_on_a_name(const Cursor *cursor)
{
    const Declared *subject = cursor->mention != NULL ? subject_of(cursor->mention) : NULL;
    return subject != NULL && !is_declaration_of(subject, DECLARE_INCLUDE) && !is_declaration_of(subject, DECLARE_TEST);
}

cJSON *answer_references(Request *request)
{
    Cursor cursor = find_cursor(request);
    if (!is_on_a_name(&cursor))
        return NULL;
    bool wants_declarations =
        !cJSON_IsFalse(json_member(json_member(request->parameters, "context"), "includeDeclaration"));
    Usage usage = find_usage(&cursor.mentions, cursor.mention);
    cJSON *locations = cJSON_CreateArray();
    EACH (Use, use, usage.uses) {
        if (use.declares && !wants_declarations)
            continue;
        cJSON *location = json_append(locations);
        cJSON_AddStringToObject(location, "uri", uri_in_view(request->view, use.path));
        cJSON_AddItemToObject(location, "range", range_of_span(use.source, use.span));
    }
    return locations;
}

static const char *refuse_subject(View view, const Cursor *cursor, Usage *usage)
{
    if (!is_on_a_name(cursor) && cursor->mention == NULL && cursor->mentions.analysis->flaw != NULL)
        return string_format(view.arena, "nothing is renamed until this is mended: %s",
                             cursor->mentions.analysis->flaw);
    if (!is_on_a_name(cursor))
        return "there is no name here that the program declares";
    *usage = find_usage(&cursor->mentions, cursor->mention);
    EACH (Use, use, usage->uses)
        if (is_in_library(view.workspace, use.path))
            return string_format(view.arena, "`%s` is one of the library's names, in %s",
                                 subject_of(cursor->mention)->name.text, use.path);
    if (usage->gap != NULL)
        return string_format(view.arena, "some uses might be missed: %s", usage->gap);
    return NULL;
}

cJSON *answer_prepare_rename(Request *request)
{
    Cursor cursor = find_cursor(request);
    Usage usage = {0};
    request->refusal = refuse_subject(request->view, &cursor, &usage);
    return request->refusal == NULL ? range_of_span(cursor.source, cursor.mention->span) : NULL;
}

static bool is_valid_name(View view, const char *name)
{
    return parse_name(view.arena, name) != NULL && !string_equal(name, "_") && !string_equal(name, "self");
}

static bool starts_file(const Usage *usage, size_t index)
{
    return index == 0 || index == usage->uses.count ||
           !string_equal(usage->uses.items[index].path, usage->uses.items[index - 1].path);
}

static View renamed(View view, const Usage *usage, const char *name)
{
    Buffer text = {.arena = view.arena};
    uint32_t done = 0;
    EACH (Use, use, usage->uses) {
        buffer_add_bytes(&text, use.source->text + done, use.span.start - use.source->base - done);
        buffer_add(&text, name);
        done = use.span.end - use.source->base;
        if (!starts_file(usage, use_index + 1))
            continue;
        buffer_add(&text, use.source->text + done);
        view = view_with(view, use.path, buffer_text(&text));
        text = (Buffer){.arena = view.arena};
        done = 0;
    }
    return view;
}

/* Which mention declares what this one means: a number that renaming must not change. */
static ptrdiff_t declaring_mention(const Mentions *mentions, size_t index)
{
    const Declared *subject = subject_of(&mentions->list.items[index]);
    return subject != NULL ? mention_at(mentions, subject->name.span.start) - mentions->list.items : -1;
}

static const char *find_clash(View view, const Mentions *before, const char *name)
{
    const Analysis *analysis = analyse(view, before->analysis->root, FOR_NAMES);
    if (analysis->flaw != NULL)
        return string_format(view.arena, "the name `%s` would break the program: %s", name, analysis->flaw);
    Mentions after = find_mentions(analysis);
    bool is_alike = after.list.count == before->list.count;
    for (size_t index = 0; is_alike && index < after.list.count; index++)
        is_alike = declaring_mention(&after, index) == declaring_mention(before, index);
    return is_alike ? NULL
                    : string_format(view.arena, "`%s` already means something, and one would hide the other", name);
}

static cJSON *edits_of(View view, const Usage *usage, const char *name)
{
    cJSON *result = cJSON_CreateObject();
    cJSON *changes = cJSON_AddObjectToObject(result, "changes");
    cJSON *edits = NULL;
    EACH (Use, use, usage->uses) {
        if (starts_file(usage, use_index))
            edits = cJSON_AddArrayToObject(changes, uri_in_view(view, use.path));
        cJSON *edit = json_append(edits);
        cJSON_AddItemToObject(edit, "range", range_of_span(use.source, use.span));
        cJSON_AddStringToObject(edit, "newText", name);
    }
    return result;
}

cJSON *answer_rename(Request *request)
{
    View view = request->view;
    const char *name = json_text(request->parameters, "newName");
    Cursor cursor = find_cursor(request);
    Usage usage = {0};
    request->refusal = refuse_subject(view, &cursor, &usage);
    if (request->refusal == NULL && !is_valid_name(view, name))
        request->refusal = string_format(view.arena, "`%s` cannot be a name", name);
    if (request->refusal != NULL)
        return NULL;
    View trial = renamed(view, &usage, name);
    EACH (Mentions, program, usage.programs)
        if (request->refusal == NULL)
            request->refusal = find_clash(trial, &program, name);
    return request->refusal == NULL ? edits_of(view, &usage, name) : NULL;
}
