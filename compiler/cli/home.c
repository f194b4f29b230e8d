#include "cli/home.h"

#include "cli/disk.h"
#include "cli/status.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *find_executable(Arena *arena, const char *program)
{
    if (access("/proc/self/exe", F_OK) == 0)
        return "/proc/self/exe";
    const char *folders = strchr(program, '/') == NULL ? getenv("PATH") : NULL;
    while (folders != NULL && *folders != '\0') {
        size_t size = strcspn(folders, ":");
        const char *candidate = string_format(arena, "%.*s/%s", (int)size, folders, program);
        if (access(candidate, X_OK) == 0)
            return candidate;
        folders += size + (folders[size] == ':');
    }
    return program;
}

bool home_find(Arena *arena, const char *program, Home *home)
{
    /* In a build folder, and when installed. */
    static const char *const places[] = {"share/asterism", "../share/asterism"};
    const char *folder = disk_parent(arena, disk_resolve(arena, find_executable(arena, program)));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *place = disk_join(arena, folder, places[i]);
        home->engines = disk_resolve(arena, disk_join(arena, place, "engines"));
        home->runtime = disk_resolve(arena, disk_join(arena, place, "runtime"));
        home->core = disk_join(arena, home->runtime, "core");
        if (disk_has_content(disk_join(arena, home->core, "asterism.h")))
            return true;
    }
    return complain("cannot find the library and the runtime in %s/%s. To put asterismc somewhere else, use `make "
                    "install` or a symbolic link",
                    folder, places[1]);
}
