#include "parse/layer_files.h"

#include "base/path.h"

LayerFiles layer_files_in(Arena *arena, const char *folder)
{
    LayerFiles files = {0};
    Strings entries = path_list(arena, folder, "");
    EACH (const char *, entry, entries) {
        const char *name = string_format(arena, "%.*s", (int)strcspn(entry, "."), entry);
        const char *path = path_in(arena, folder, entry);
        if (string_equal(entry + strlen(name), ".ast"))
            PUSH(arena, files, (LayerFile){name, path});
        else if (string_equal(entry, name))
            PUSH(arena, files, (LayerFile){name, string_format(arena, "%s/%s.ast", path, name)});
    }
    return files;
}
