#include "lsp/json.h"

const cJSON *json_member(const cJSON *object, const char *name)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

const char *json_text(const cJSON *object, const char *name)
{
    const char *text = cJSON_GetStringValue(json_member(object, name));
    return text != NULL ? text : "";
}

uint32_t json_count(const cJSON *object, const char *name)
{
    const cJSON *number = json_member(object, name);
    return cJSON_IsNumber(number) && number->valueint > 0 ? (uint32_t)number->valueint : 0;
}

cJSON *json_append(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
