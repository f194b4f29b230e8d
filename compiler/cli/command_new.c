/* `new`: copies an engine's starter from the library, and names the game after its folder. */
#include "asterism_text.h"
#include "base/disk.h"
#include "base/path.h"
#include "cli/commands.h"
#include "parse/parse.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define SUFFIX ".ast"
#define HEADING "\ngame "
#define PLACEHOLDER "starter"

/* Leaves room for the suffixes of the files that are named after a game. */
enum { LONGEST_NAME = 100 };

/* Each run of what no name can hold becomes one `_`. */
static const char *keep_letters(Arena *arena, const char *text)
{
    Buffer kept = {.arena = arena};
    bool follows_gap = false;
    while (*text != '\0' && kept.size < LONGEST_NAME) {
        int size = 1;
        while (ast_continues_character(text[size]))
            size++;
        bool is_letter = parse_name(arena, string_format(arena, "x%.*sx", size, text)) != NULL;
        if (is_letter)
            buffer_format(&kept, "%s%.*s", follows_gap && kept.size > 0 ? "_" : "", size, text);
        follows_gap = !is_letter;
        text += size;
    }
    return buffer_text(&kept);
}

/* The last part of a path that need not exist yet, and may end in `/`, `.` or `..`. */
static const char *folder_name(Arena *arena, const char *folder)
{
    const char *name = path_last_name(folder);
    if (*name == '\0' && !string_equal(folder, "/"))
        return folder_name(arena, path_parent(arena, folder));
    return name[strspn(name, ".")] == '\0' ? path_last_name(path_resolve(arena, folder)) : name;
}

static const char *game_name(Arena *arena, const char *folder)
{
    const char *letters = keep_letters(arena, folder_name(arena, folder));
    const char *name = parse_name(arena, letters);
    /* It may be a reserved word, or start with a digit. */
    return name != NULL ? name : parse_name(arena, string_format(arena, "my_%s", *letters != '\0' ? letters : "game"));
}

static Strings list_engines(Arena *arena, const char *starters)
{
    Strings engines = {0};
    Strings files = path_list(arena, starters, SUFFIX);
    EACH (const char *, file, files)
        PUSH(arena, engines, string_format(arena, "%.*s", (int)(strlen(file) - strlen(SUFFIX)), file));
    return engines;
}

/* NULL after complaining. */
static const char *rename_starter(Arena *arena, const char *path, const char *name)
{
    /* The line break lets the heading be found on the first line too. */
    Buffer starter = {.arena = arena};
    buffer_add(&starter, "\n");
    if (!disk_read(path, &starter)) {
        complain("cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    const char *text = buffer_text(&starter);
    const char *heading = strstr(text, HEADING PLACEHOLDER);
    if (heading == NULL) {
        complain("%s has no line that begins `game " PLACEHOLDER "`", path);
        return NULL;
    }
    const char *old_name = heading + strlen(HEADING);
    return string_format(arena, "%.*s%s%s", (int)(old_name - text - 1), text + 1, name, old_name + strlen(PLACEHOLDER));
}

/* As a shell must be given it, so that the commands printed can be pasted. */
static const char *quote_path(Arena *arena, const char *path)
{
    const char *dot = path[0] == '-' ? "./" : "";
    if (strpbrk(path, " \t\n!\"#$&'()*;<>?[\\]^`{|}~") == NULL)
        return string_format(arena, "%s%s", dot, path);
    Buffer quoted = {.arena = arena};
    for (; *path != '\0'; path++)
        buffer_add_bytes(&quoted, *path == '\'' ? "'\\''" : path, *path == '\'' ? 4 : 1);
    return string_format(arena, "'%s%s'", dot, buffer_text(&quoted));
}

static Status write_game(Arena *arena, const char *folder, const char *starter)
{
    const char *name = game_name(arena, folder);
    const char *source = rename_starter(arena, starter, name);
    if (source == NULL)
        return STATUS_FAILURE;
    const char *path = path_in(arena, folder, string_format(arena, "%s" SUFFIX, name));
    if (!disk_create(arena, path, source)) {
        if (errno == EEXIST)
            complain("%s already exists, and is left as it is; choose another folder", path);
        else
            complain("cannot write %s: %s", path, strerror(errno));
        return STATUS_FAILURE;
    }
    const char *word = quote_path(arena, path);
    (void)printf("Wrote %s. Play it, and run its test:\n\n    asterismc run %s\n    asterismc test %s\n", path, word,
                 word);
    return STATUS_SUCCESS;
}

Status command_new(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *folder = invocation->arguments.files.items[0];
    const char *engine = invocation->arguments.engine;
    const char *starters = path_in(arena, invocation->home.engines, "starters");
    Strings engines = list_engines(arena, starters);
    if (*folder == '\0')
        complain("the folder's name is empty");
    else if (engine == NULL)
        complain("`new` needs `--engine`; choose from %s", string_join(arena, engines, ", "));
    else if (!strings_contain(engines, engine))
        complain("there is no engine `%s`; choose from %s", engine, string_join(arena, engines, ", "));
    else
        return write_game(arena, folder, path_in(arena, starters, string_format(arena, "%s" SUFFIX, engine)));
    return STATUS_USAGE;
}
