#include "cli/depfile.h"

#include <string.h>

static void add_path(Buffer *output, const char *path, bool is_target)
{
    /* Only in a target does `%` make a pattern, and only there is its backslash taken away again. */
    const char *special = is_target ? " #:%" : " #:";
    for (const char *at = path; *at != '\0'; at++) {
        char after_backslashes = at[strspn(at, "\\")];
        if (after_backslashes != '\0' && strchr(special, after_backslashes) != NULL)
            buffer_add(output, "\\");
        else if (*at == '$')
            buffer_add(output, "$");
        buffer_add_bytes(output, at, 1);
    }
}

static const char *find_unwritable(Strings paths)
{
    EACH (const char *, path, paths)
        if (strpbrk(path, "\n\r\t;=|") != NULL || string_ends_with(path, "\\"))
            return path;
    return NULL;
}

const char *depfile_format(Strings targets, Strings inputs, Buffer *output)
{
    EACH (const char *, target, targets) {
        buffer_add(output, target_index > 0 ? " " : "");
        add_path(output, target, true);
    }
    buffer_add(output, ":");
    EACH (const char *, input, inputs) {
        buffer_add(output, " \\\n  ");
        add_path(output, input, false);
    }
    buffer_add(output, "\n");
    EACH (const char *, input, inputs) {
        buffer_add(output, "\n");
        add_path(output, input, true);
        buffer_add(output, ":\n");
    }
    const char *unwritable = find_unwritable(targets);
    return unwritable != NULL ? unwritable : find_unwritable(inputs);
}
