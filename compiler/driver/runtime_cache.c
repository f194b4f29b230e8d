#include "driver/runtime_cache.h"

#include "base/digest.h"
#include "base/disk.h"
#include "base/path.h"
#include "driver/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Miss {
    Job *job;
    const char *object, *cached;
} Miss;

/* The closing NUL counts, so that neighbouring texts cannot trade bytes. */
static uint64_t mix(uint64_t hash, const char *text, size_t size)
{
    return digest_add(hash, text, size + 1);
}

static uint64_t mix_tree(Arena *arena, uint64_t hash, const char *path)
{
    Buffer content = {.arena = arena};
    if (disk_read(path, &content))
        return mix(hash, buffer_text(&content), content.size);
    Strings names = path_list(arena, path, "");
    EACH (const char *, name, names)
        hash = mix_tree(arena, mix(hash, name, strlen(name)), path_in(arena, path, name));
    return hash;
}

/* NULL if the user has no place for a cache. */
static const char *cache_folder(Arena *arena, const Toolchain *toolchain, const Home *home, Strings command)
{
    uint64_t key = mix(EMPTY_DIGEST, toolchain->macros, strlen(toolchain->macros));
    EACH (const char *, word, command)
        key = mix(key, word, strlen(word));
    key = mix_tree(arena, key, home->runtime);

    const char *cache = getenv("XDG_CACHE_HOME"), *user = getenv("HOME");
    if (cache != NULL && cache[0] == '/')
        return string_format(arena, "%s/asterism/%016" PRIx64, cache, key);
    if (user != NULL && user[0] == '/')
        return string_format(arena, "%s/.cache/asterism/%016" PRIx64, user, key);
    return NULL;
}

static bool add_package_flags(Workshop *workshop, const char *folder, const char *question, Strings *flags)
{
    Arena *arena = workshop->arena;
    Buffer list = {.arena = arena}, answer = {.arena = arena};
    Strings packages = {0}, command = {0};
    if (!disk_read(path_in(arena, folder, "packages"), &list) || !words_split(arena, buffer_text(&list), &packages) ||
        packages.count == 0)
        return true;
    if (!words_from_environment(arena, "PKG_CONFIG", "pkg-config", &command))
        return false;
    PUSH(arena, command, question);
    words_append(arena, &command, packages);
    if (workshop_capture(workshop, command, STDOUT_FILENO, &answer) == 0 &&
        words_split(arena, buffer_text(&answer), flags))
        return true;
    return workshop->interruption == 0 &&
           complain("the %s needs pkg-config and the development files of %s. Install them, or use --headless",
                    path_last_name(folder), string_join(arena, packages, ", "));
}

/* Each object enters the cache whole, and two builds that race put the same thing there. */
static bool add_objects(Workshop *workshop, Strings command, const char *folder, const char *ending, const char *cache,
                        Strings *inputs)
{
    Arena *arena = workshop->arena;
    VECTOR(Miss) misses = {0};
    Strings sources = path_list(arena, folder, ending);
    EACH (const char *, source, sources) {
        const char *name = string_format(arena, "%s-%s.o", path_last_name(folder), source);
        const char *cached = cache != NULL ? path_in(arena, cache, name) : NULL;
        const char *object = cached;
        if (cached == NULL || !disk_has_content(cached)) {
            object = workshop_path(workshop, name);
            Job *job = toolchain_compile(workshop, command, path_in(arena, folder, source), object);
            PUSH(arena, misses, (Miss){job, object, cached});
        }
        PUSH(arena, *inputs, object);
    }
    EACH (Miss, miss, misses) {
        if (workshop_wait(workshop, miss.job) != 0)
            return workshop->interruption == 0 && complain("the C compiler failed on the runtime in %s", folder);
        if (miss.cached != NULL)
            (void)disk_copy(arena, miss.object, miss.cached, PERMISSION_PLAIN);
    }
    return true;
}

/* Only the editor has any. No game's results depend on it, so CFLAGS has no say. */
static bool add_cpp_objects(Workshop *workshop, const Toolchain *toolchain, const Home *home, const char *folder,
                            Strings flags, Strings *inputs)
{
    Arena *arena = workshop->arena;
    Strings command = {0};
    if (!words_from_environment(arena, "CXX", "c++", &command))
        return false;
    words_append(arena, &command, flags);
    words_append(arena, &command, WORDS("-std=c++17", "-O0"));
    return add_objects(workshop, command, folder, ".cpp", cache_folder(arena, toolchain, home, command), inputs);
}

bool runtime_cache_fetch(Workshop *workshop, const Toolchain *toolchain, const Home *home, const char *part,
                         Strings *inputs)
{
    Arena *arena = workshop->arena;
    const char *folder = path_in(arena, home->runtime, part);
    Strings flags = {0};
    /* A warning about the runtime is nothing that a game's author can act on. */
    words_append(arena, &flags, WORDS("-O2", "-w", "-I", home->runtime, "-I", home->core));
    if (!add_package_flags(workshop, folder, "--cflags", &flags))
        return false;
    /* Last, since SDL2_mixer's flags name an older standard. */
    words_append(arena, &flags, WORDS("-U_XOPEN_SOURCE", "-D_XOPEN_SOURCE=700"));
    Strings command = toolchain_command(arena, toolchain, flags);
    bool has_cpp = path_list(arena, folder, ".cpp").count > 0;
    if (!add_objects(workshop, command, folder, ".c", cache_folder(arena, toolchain, home, command), inputs) ||
        (has_cpp && !add_cpp_objects(workshop, toolchain, home, folder, flags, inputs)) ||
        !add_package_flags(workshop, folder, "--libs", inputs))
        return false;
    if (has_cpp)
        PUSH(arena, *inputs, "-lstdc++");
    return true;
}
