/* Reading a message that may lack anything, and building one. */
#ifndef LSP_JSON_H
#define LSP_JSON_H

#include <cjson/cJSON.h>
#include <stdint.h>

/* These take any value, or NULL, and give NULL, "" or 0 if the member is not there. */
const cJSON *json_member(const cJSON *object, const char *name);
const char *json_text(const cJSON *object, const char *name);
uint32_t json_count(const cJSON *object, const char *name);
/* Appends an empty object, and returns it. */
cJSON *json_append(cJSON *array);

#endif
