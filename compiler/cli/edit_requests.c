#include "cli/edit_requests.h"

#include "driver/words.h"
#include "edit/entities.h"
#include "edit/maps.h"
#include "edit/values.h"
#include "editor/protocol.h"

static Strings copied(Arena *arena, Strings words)
{
    Strings copy = {0};
    words_append(arena, &copy, words);
    return copy;
}

static Strings describe_fields(const Document *document, Arena *arena, const char *owner)
{
    const NamedEntity *entity = document_entity(document, owner);
    Strings answer = copied(arena, WORDS("ok", entity != NULL ? document_place(document, entity->variable->span) : ""));
    Fields fields = document_fields(document, owner);
    EACH (const Field *, field, fields) {
        Origination at = document_origination(document, owner, field);
        words_append(arena, &answer,
                     WORDS(document_field_name(document, field), field->doc != NULL ? field->doc : "",
                           at.obstacle != NULL ? at.obstacle : "",
                           at.written != NULL ? document_text(document, at.written->span) : "",
                           document_constant(document, &at), document_hides(document, field) ? "private" : ""));
    }
    return answer;
}

static Strings describe_maps(const Document *document, Arena *arena)
{
    TextMaps found = find_maps(document);
    Strings answer = copied(arena, WORDS("ok", string_join(arena, found.glyphs, "")));
    EACH (TextMap, map, found.maps)
        words_append(arena, &answer, WORDS(map.title, map.owner, map.text->as.text));
    return answer;
}

static bool asks(Strings request, const char *verb, size_t operands)
{
    return request.count == operands + 1 && string_equal(request.items[0], verb);
}

static Change plan_change(const Document *document, Strings request)
{
    Change change = {.document = document};
    const char **words = request.items;
    if (asks(request, "set", 4))
        edit_value(&change, words[1], words[2], words[3], words[4]);
    else if (asks(request, "write", 3))
        edit_expression(&change, words[1], words[2], words[3]);
    else if (asks(request, "add", 2))
        edit_add_entity(&change, words[1], words[2]);
    else if (asks(request, "copy", 2))
        edit_copy_entity(&change, words[1], words[2]);
    else if (asks(request, "delete", 1))
        edit_delete_entity(&change, words[1]);
    else if (asks(request, "paint", 3))
        edit_map(&change, words[1], words[2], words[3]);
    else
        change_refuse(&change, "asterismc does not know this request");
    return change;
}

static Strings tell(Arena *arena, Outcome outcome)
{
    return copied(arena, WORDS(outcome.is_refused ? "no" : "ok", outcome.summary, outcome.caveat));
}

Strings answer_request(EditSession *session, Arena *arena, Strings request)
{
    if (asks(request, "undo", 0))
        return tell(arena, session_undo(session, arena));
    if (asks(request, "redo", 0))
        return tell(arena, session_redo(session, arena));
    if (asks(request, "read", 0))
        session_read(session);
    if (!session->is_readable)
        return copied(arena, WORDS("no", "the source has errors. Mend them in a text editor first"));
    if (asks(request, "read", 0))
        return copied(arena, WORDS("ok"));
    if (asks(request, "fields", 1))
        return describe_fields(&session->document, arena, request.items[1]);
    if (asks(request, "maps", 0))
        return describe_maps(&session->document, arena);
    Change change = plan_change(&session->document, request);
    return tell(arena, session_commit(session, arena, &change));
}

bool serve_request(EditSession *session, Watcher *watcher, int socket)
{
    size_t size = 0;
    char *bytes = ast_message_receive(socket, &size);
    if (bytes == NULL)
        return false;
    Arena arena = {0};
    Strings request = {0};
    for (size_t at = 0; at < size; at += strlen(bytes + at) + 1)
        PUSH(&arena, request, bytes + at);
    Strings answer = asks(request, "build", 0)
                         ? copied(&arena, WORDS("ok", string_format(&arena, "%u", watcher_turn(watcher))))
                         : answer_request(session, &arena, request);
    Buffer message = {.arena = &arena};
    EACH (const char *, word, answer)
        buffer_add_bytes(&message, word, strlen(word) + 1);
    bool is_sent = ast_message_send(socket, buffer_text(&message), message.size);
    arena_free(&arena);
    free(bytes);
    return is_sent;
}
