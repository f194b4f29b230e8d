#include "edit/session.h"

#include "base/digest.h"
#include "base/disk.h"
#include "base/editing.h"
#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* One write. It keeps only the stretch that differs, and a digest of the file on either side of it. */
struct Revision {
    Revision *next;
    size_t offset;
    uint64_t digests[2]; /* before and after */
    char *stretches[2];
    char *path, *summary;
};

static void forget(Revision **revisions)
{
    while (*revisions != NULL) {
        Revision *first = *revisions;
        *revisions = first->next;
        free(first);
    }
}

void session_read(EditSession *session)
{
    arena_free(&session->arena);
    session->arena = (Arena){0};
    session->is_readable = document_read(&session->arena, &session->options, session->library, &session->document);
}

void session_close(EditSession *session)
{
    forget(&session->done);
    forget(&session->undone);
    arena_free(&session->arena);
}

static Outcome refused(const char *reason)
{
    return (Outcome){.is_refused = true, .summary = reason, .caveat = ""};
}

static const char *changed_on_disk(Arena *arena, const char *path)
{
    return string_format(arena, "%s has changed on disk since it was read, so it was left alone", path);
}

/* The first error that the game would have with this text in one file, or NULL. */
static const char *first_error(const EditSession *session, Arena *arena, const char *path, const char *text)
{
    Editing editing = {0};
    PUSH(arena, editing.drafts, (Draft){path_resolve(arena, path), text, strlen(text)});
    Diagnostics diagnostics = {.arena = arena, .editing = &editing};
    if (compile_check(arena, &session->options, &diagnostics))
        return NULL;
    return string_format(arena, "the game would not compile: %s", diagnostics_first_error(&diagnostics));
}

/* NULL, or why not. The file is compared as late as can be, since compiling takes a while. */
static const char *write_file(const EditSession *session, Arena *arena, const char *path, const Buffer *expected,
                              const char *text)
{
    const char *error = first_error(session, arena, path, text);
    if (error != NULL)
        return error;
    Buffer now = {.arena = arena};
    if (!disk_read(path, &now) || now.size != expected->size ||
        memcmp(buffer_text(&now), buffer_text(expected), now.size) != 0)
        return changed_on_disk(arena, path);
    if (access(path, W_OK) != 0 || !disk_write(arena, path, text, strlen(text), PERMISSION_KEPT))
        return string_format(arena, "cannot write %s: %s", path, strerror(errno));
    return NULL;
}

static char *keep_in(char **room, const char *bytes, size_t size)
{
    char *kept = memcpy(*room, bytes, size);
    *room += size + 1;
    return kept;
}

/* NULL if there is no memory. */
static Revision *new_revision(const char *path, const char *summary, const char *before, const char *after)
{
    size_t sizes[2] = {strlen(before), strlen(after)}, start = 0, end = 0;
    while (before[start] != '\0' && before[start] == after[start])
        start++;
    while (start + end < sizes[0] && start + end < sizes[1] && before[sizes[0] - end - 1] == after[sizes[1] - end - 1])
        end++;
    Revision *revision =
        calloc(1, sizeof *revision + sizes[0] + sizes[1] - 2 * (start + end) + strlen(path) + strlen(summary) + 4);
    if (revision == NULL)
        return NULL;
    char *room = (char *)(revision + 1);
    *revision =
        (Revision){.offset = start,
                   .digests = {digest_add(EMPTY_DIGEST, before, sizes[0]), digest_add(EMPTY_DIGEST, after, sizes[1])}};
    revision->stretches[0] = keep_in(&room, before + start, sizes[0] - start - end);
    revision->stretches[1] = keep_in(&room, after + start, sizes[1] - start - end);
    revision->path = keep_in(&room, path, strlen(path));
    revision->summary = keep_in(&room, summary, strlen(summary));
    return revision;
}

Outcome session_commit(EditSession *session, Arena *arena, Change *change)
{
    if (change->refusal != NULL)
        return refused(string_format(arena, "%s", change->refusal));
    if (change->splices.count == 0)
        return (Outcome){.summary = "", .caveat = ""};
    const Source *source = change_source(change);
    Buffer disk = {.arena = arena};
    bool is_read = disk_read(source->path, &disk);
    const char *mark = string_starts_with(buffer_text(&disk), BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    if (!is_read || disk.size != strlen(mark) + source->size ||
        !string_equal(buffer_text(&disk) + strlen(mark), source->text))
        return refused(changed_on_disk(arena, source->path));

    const char *text = string_format(arena, "%s%s", mark, change_result(change));
    Revision *revision = new_revision(source->path, change->summary, buffer_text(&disk), text);
    if (revision == NULL)
        return refused(strerror(ENOMEM));
    const char *problem = write_file(session, arena, source->path, &disk, text);
    if (problem != NULL) {
        free(revision);
        return refused(problem);
    }
    forget(&session->undone);
    revision->next = session->done;
    session->done = revision;
    Outcome outcome = {.summary = string_format(arena, "%s", change->summary),
                       .caveat = string_format(arena, "%s", change->caveat != NULL ? change->caveat : "")};
    session_read(session);
    return outcome;
}

/* Takes the first revision of one list from the side that the file is on to the other. */
static Outcome cross(EditSession *session, Arena *arena, Revision **from, Revision **to, size_t side)
{
    Revision *revision = *from;
    if (revision == NULL)
        return (Outcome){.summary = "", .caveat = ""};
    Buffer disk = {.arena = arena}, text = {.arena = arena};
    if (!disk_read(revision->path, &disk) ||
        digest_add(EMPTY_DIGEST, buffer_text(&disk), disk.size) != revision->digests[side] ||
        disk.size < revision->offset + strlen(revision->stretches[side]))
        return refused(changed_on_disk(arena, revision->path));
    buffer_add_bytes(&text, buffer_text(&disk), revision->offset);
    buffer_add(&text, revision->stretches[1 - side]);
    buffer_add(&text, buffer_text(&disk) + revision->offset + strlen(revision->stretches[side]));
    const char *problem = write_file(session, arena, revision->path, &disk, buffer_text(&text));
    if (problem != NULL)
        return refused(problem);
    *from = revision->next;
    revision->next = *to;
    *to = revision;
    session_read(session);
    return (Outcome){.summary = string_format(arena, "%s", revision->summary), .caveat = ""};
}

Outcome session_undo(EditSession *session, Arena *arena)
{
    return cross(session, arena, &session->done, &session->undone, 1);
}

Outcome session_redo(EditSession *session, Arena *arena)
{
    return cross(session, arena, &session->undone, &session->done, 0);
}
