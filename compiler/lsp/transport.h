/* JSON messages on standard input and output, each after a header that gives its size. */
#ifndef LSP_TRANSPORT_H
#define LSP_TRANSPORT_H

#include "base/buffer.h"

#include <cjson/cJSON.h>
#include <stdint.h>

/* A zeroed Inbox is ready. */
typedef struct Inbox {
    char bytes[1 << 16];
    size_t next, size;
} Inbox;

/* Waits for a message, and sets `message` to NULL if it is not JSON. Returns why there can be no more, or NULL. */
const char *receive_message(Inbox *inbox, Arena *arena, cJSON **message);
bool has_message_waiting(const Inbox *inbox);
/* Also frees it. */
void send_message(cJSON *message);
void send_notification(const char *method, cJSON *parameters);

/* These take any value, or NULL, and give NULL, "" or 0 if the member is not there. */
const cJSON *json_member(const cJSON *object, const char *name);
const char *json_text(const cJSON *object, const char *name);
uint32_t json_count(const cJSON *object, const char *name);
/* Appends an empty object, and returns it. */
cJSON *json_append(cJSON *array);

#endif
