/* JSON messages on standard input and output, each after a header that gives its size. */
#ifndef LSP_TRANSPORT_H
#define LSP_TRANSPORT_H

#include "base/buffer.h"

#include <cjson/cJSON.h>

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

#endif
