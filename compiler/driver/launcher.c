#include "driver/launcher.h"

#include "reload/arrivals.h"

#include <stdlib.h>

/* No FMA: it would change results. */
#define WIDE_FEATURES(X) X("avx2") X("bmi") X("bmi2") X("popcnt")
#define BASELINE_SWITCH "ASTERISM_BASELINE"
#define COPY_STEP "bool ast_copy_step(void *state, const void *input)"
#define COPY_DRAW "bool ast_copy_draw(void *state, void *frame)"
#define DEFINITION(head, body) "\n" head ";\n" head "\n{\n    " body "\n}\n"

#define AS_FLAG(feature) "-m" feature,
#define AS_TEST(feature) &&__builtin_cpu_supports(feature)
#define AS_TEST_TEXT(feature) " && __builtin_cpu_supports(\"" feature "\")"

static const char *game_file(Arena *arena, const Generated *game, const char *suffix)
{
    return string_format(arena, LAUNCHER_GAME_FOLDER "/%s%s", game->name, suffix);
}

const char *launcher_game_file(const Workshop *workshop, const Generated *game, const char *suffix)
{
    return workshop_path(workshop, game_file(workshop->arena, game, suffix));
}

bool launcher_write_game(const Workshop *workshop, const Generated *game)
{
    return workshop_write(workshop, game_file(workshop->arena, game, ".h"), game->header) &&
           workshop_write(workshop, game_file(workshop->arena, game, ".c"), game->source) &&
           workshop_write(workshop, game_file(workshop->arena, game, "_reflect.c"), game->reflection);
}

const char *launcher_main(Arena *arena, const Generated *game, Entry entry, SecondCopy copy)
{
    static const struct {
        const char *header, *function;
    } entries[] = {
        [ENTRY_PLAYER] = {"player/player.h", "ast_player_main"},
        [ENTRY_HEADLESS] = {"host/host.h", "ast_headless_main"},
        [ENTRY_TEST] = {"host/host.h", "ast_test_main"},
        [ENTRY_PLAYTEST] = {"playtest/playtest.h", "ast_playtest_main"},
        [ENTRY_WATCH] = {"watch/watch.h", "ast_watch_main"},
        [ENTRY_EDITOR] = {"editor/main.h", "ast_editor_main"},
    };
    Buffer text = {.arena = arena};
    buffer_format(&text, "#include \"" LAUNCHER_GAME_FOLDER "/%s_reflect.c\"\n#include \"%s\"\n\n", game->name,
                  entries[entry].header);
    if (copy == SECOND_COPY_LATER)
        buffer_add(&text, "#include \"reload/upgrade.h\"\n\n");
    /* <stdlib.h> would bring in names that the game is free to use. */
    if (copy == SECOND_COPY_WIDE)
        buffer_add(&text, "char *getenv(const char *name);\n" COPY_STEP ";\n\n");
    buffer_format(&text, "int main(int argc, char **argv)\n{\n    ast_game ast_chosen = %s_reflection;\n",
                  game->prefix);
    if (copy == SECOND_COPY_WIDE) {
        buffer_add(&text, "    const char *ast_baseline = getenv(\"" BASELINE_SWITCH "\");\n");
        buffer_add(&text, "    if ((!ast_baseline || !*ast_baseline)" WIDE_FEATURES(AS_TEST_TEXT) ")\n");
        buffer_add(&text, "        ast_chosen.step = ast_copy_step;\n");
    }
    if (copy == SECOND_COPY_LATER)
        buffer_add(&text, "    ast_upgrade_when_ready(&ast_chosen, argv[0]);\n");
    buffer_format(&text, "    return %s(&ast_chosen, argc, argv);\n}\n", entries[entry].function);
    return buffer_text(&text);
}

const char *launcher_library(Arena *arena, const Generated *game)
{
    return string_format(arena,
                         "#include \"" LAUNCHER_GAME_FOLDER "/%s_reflect.c\"\n\n"
                         "const ast_game *const " AST_RELOAD_GAME " = &%s_reflection;\n",
                         game->name, game->prefix);
}

const char *launcher_second_copy(Arena *arena, const Generated *game, SecondCopy copy)
{
    const char *context = game->has_externs ? ", NULL" : "";
    Buffer text = {.arena = arena};
    buffer_add(&text, "#define AST_API static __attribute__((unused))\n");
    buffer_format(&text, "#include \"" LAUNCHER_GAME_FOLDER "/%s.c\"\n", game->name);
    buffer_format(&text, DEFINITION(COPY_STEP, "return %s_step(state, input%s);"), game->prefix, context);
    if (copy == SECOND_COPY_LATER)
        buffer_format(&text, DEFINITION(COPY_DRAW, "return %s_draw(state, frame%s);"), game->prefix, context);
    return buffer_text(&text);
}

Strings launcher_wide_flags(Arena *arena)
{
    static const char *const flags[] = {WIDE_FEATURES(AS_FLAG)};
    return (Strings){arena_copy(arena, flags, sizeof flags), COUNT_OF(flags), COUNT_OF(flags)};
}

bool launcher_would_go_wide(void)
{
#if defined(__x86_64__) && defined(__GNUC__)
    const char *baseline = getenv(BASELINE_SWITCH);
    return (baseline == NULL || *baseline == '\0') WIDE_FEATURES(AS_TEST);
#else
    return false;
#endif
}
