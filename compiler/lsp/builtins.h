/* What an editor shows for the names that no source declares. */
#ifndef LSP_BUILTINS_H
#define LSP_BUILTINS_H

#include <stdbool.h>

typedef struct BuiltinHelp {
    const char *signature; /* starts with its name */
    const char *doc;
} BuiltinHelp;

/* NULL if there is none of that name. */
const BuiltinHelp *builtin_help(const char *name);
bool is_builtin_function(const BuiltinHelp *help);

#endif
