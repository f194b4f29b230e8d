/* The libraries that tell the native player about Unicode do not exist as WebAssembly, and would outweigh most games.
 * A page gets a table of their answers for the characters that its game can show. */
#ifndef DRIVER_WEB_UNICODE_H
#define DRIVER_WEB_UNICODE_H

#include "assets/assets.h"
#include "web/unicode_table.h"

ast_unicode web_unicode_tabulate(Arena *arena, const Assets *assets);
/* The C that defines it as `ast_web_unicode`. */
const char *web_unicode_source(Arena *arena, ast_unicode table);

#endif
