/* The compiler's messages, sent to the editor. */
#ifndef LSP_PROBLEMS_H
#define LSP_PROBLEMS_H

#include "lsp/json.h"
#include "lsp/workspace.h"

/* Checks the program of each open document, and sends every file's messages. `shown` is what the last call returned,
 * or NULL, and is freed: the files in it that have no messages now are cleared. */
cJSON *publish_problems(View view, cJSON *shown);

#endif
