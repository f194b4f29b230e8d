#include "driver/home.h"

#include "base/disk.h"
#include "base/path.h"
#include "driver/status.h"

#include <string.h>
#include <unistd.h>

static const char *find_executable(Arena *arena, const char *program)
{
    if (access("/proc/self/exe", F_OK) == 0)
        return "/proc/self/exe";
    const char *found = strchr(program, '/') == NULL ? path_of_program(arena, program) : NULL;
    return found != NULL ? found : program;
}

bool home_find(Arena *arena, const char *program, Home *home)
{
    /* In a build folder, and when installed. */
    static const char *const places[] = {"share/asterism", "../share/asterism"};
    const char *folder = path_parent(arena, path_resolve(arena, find_executable(arena, program)));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *place = path_in(arena, folder, places[i]);
        home->engines = path_resolve(arena, path_in(arena, place, "engines"));
        home->runtime = path_resolve(arena, path_in(arena, place, "runtime"));
        home->core = path_in(arena, home->runtime, "core");
        if (disk_has_content(path_in(arena, home->core, "asterism.h")))
            return true;
    }
    return complain("cannot find the library and the runtime in %s/%s. To put asterismc somewhere else, use `make "
                    "install` or a symbolic link",
                    folder, places[1]);
}
