#include "lsp/transport.h"

#include "base/limits.h"

#include <errno.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

/* JSON may spend six bytes on one of a source's. */
enum { LONGEST_HEADER = 1024, LARGEST_MESSAGE = 8 * LIMIT_FILE_BYTES };

static const char INPUT_ENDED[] = "the editor closed standard input";
static const char NOT_A_HEADER[] = "standard input does not follow the Language Server Protocol: a message starts with "
                                   "`Content-Length: N`, for at most 128 MiB";

static bool fill(Inbox *inbox)
{
    while (inbox->next == inbox->size) {
        ssize_t size = read(STDIN_FILENO, inbox->bytes, sizeof inbox->bytes);
        if (size == 0 || (size < 0 && errno != EINTR))
            return false;
        inbox->next = 0;
        inbox->size = size > 0 ? (size_t)size : 0;
    }
    return true;
}

static const char *read_headers(Inbox *inbox, size_t *body_size)
{
    static const char LENGTH[] = "Content-Length:";
    char line[LONGEST_HEADER + 1];
    size_t size = 0;
    *body_size = SIZE_MAX;
    while (fill(inbox)) {
        char byte = inbox->bytes[inbox->next++];
        if (size == LONGEST_HEADER)
            return NOT_A_HEADER;
        if (byte != '\n') {
            line[size++] = byte;
            continue;
        }
        line[size] = '\0';
        size = 0;
        if (line[strspn(line, "\r")] == '\0')
            return *body_size <= LARGEST_MESSAGE ? NULL : NOT_A_HEADER;
        if (strchr(line, ':') == NULL)
            return NOT_A_HEADER;
        if (strncasecmp(line, LENGTH, sizeof LENGTH - 1) == 0)
            *body_size = strtoul(line + sizeof LENGTH - 1, NULL, 10);
    }
    return INPUT_ENDED;
}

/* cJSON would end a text at a NUL, and the rest of the document would be lost. */
static void replace_nuls(char *json)
{
    for (char *at = strchr(json, '\\'); at != NULL && at[1] != '\0'; at = strchr(at + 2, '\\'))
        if (string_starts_with(at, "\\u0000"))
            memcpy(at + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
}

const char *receive_message(Inbox *inbox, Arena *arena, cJSON **message)
{
    size_t size = 0;
    const char *trouble = read_headers(inbox, &size);
    if (trouble != NULL)
        return trouble;
    char *body = arena_allocate(arena, size + 1);
    for (size_t done = 0; done < size;) {
        if (!fill(inbox))
            return INPUT_ENDED;
        size_t taken = inbox->size - inbox->next < size - done ? inbox->size - inbox->next : size - done;
        memcpy(body + done, inbox->bytes + inbox->next, taken);
        inbox->next += taken;
        done += taken;
    }
    replace_nuls(body);
    *message = cJSON_Parse(body);
    return NULL;
}

bool has_message_waiting(const Inbox *inbox)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return inbox->next < inbox->size || poll(&input, 1, 0) > 0;
}

void send_message(cJSON *message)
{
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    char *text = cJSON_PrintUnformatted(message);
    if (text != NULL)
        (void)printf("Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    (void)fflush(stdout);
    cJSON_free(text);
    cJSON_Delete(message);
}

void send_notification(const char *method, cJSON *parameters)
{
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "method", method);
    cJSON_AddItemToObject(message, "params", parameters);
    send_message(message);
}
