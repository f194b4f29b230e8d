#include "source.h"

#include "host/allocate.h"
#include "protocol.h"
#include "writing.h"

#include <string.h>

enum { NOTE_WORDS = 6 };

ast_answer ast_ask(int socket, const char *const *request)
{
    ast_writing message = {0};
    for (; *request != NULL; request++)
        ast_add_bytes(&message, *request, strlen(*request) + 1);
    size_t size = 0, count = 0;
    char *bytes = ast_message_send(socket, message.chars, message.size) ? ast_message_receive(socket, &size) : NULL;
    free(message.chars);
    for (size_t at = 0; bytes != NULL && at < size; at++)
        count += bytes[at] == '\0';
    ast_answer answer = {.words = ast_allocate(count + 2, sizeof(char *)), .bytes = bytes};
    answer.words[0] = bytes != NULL ? "" : "asterismc has stopped answering";
    answer.words[1] = "";
    if (bytes == NULL)
        return answer;
    answer.is_granted = strcmp(bytes, "ok") == 0;
    for (size_t at = strlen(bytes) + 1; at < size; at += strlen(bytes + at) + 1)
        answer.words[answer.count++] = bytes + at;
    return answer;
}

void ast_answer_free(ast_answer *answer)
{
    free((void *)answer->words);
    free(answer->bytes);
    *answer = (ast_answer){0};
}

ast_note ast_note_in(const ast_answer *fields, const char *field)
{
    const char **words = fields->words;
    if (!fields->is_granted)
        return (ast_note){"", words[0], "", "", false};
    for (size_t at = 1; at + NOTE_WORDS <= fields->count; at += NOTE_WORDS)
        if (strcmp(words[at], field) == 0)
            return (ast_note){words[at + 1], words[at + 2], words[at + 3], words[at + 4], words[at + 5][0] != '\0'};
    return (ast_note){"", "the source does not declare it", "", "", false};
}
