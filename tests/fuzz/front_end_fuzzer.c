/* Source text, through every pass to printed C. It runs from the project's root, where it finds the library. */
#include "compile.h"
#include "fuzzer.h"
#include "messages.h"

static bool has_game(Arena *arena, const uint8_t *bytes, size_t size)
{
    Buffer text = {.arena = arena};
    buffer_add_bytes(&text, (const char *)bytes, size);
    return strstr(buffer_text(&text), "game ") != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *folders[] = {"engines", "engines/logics", "tests/library"};
    /* The size chooses the options, so that an input is a program and nothing more. */
    CompileOptions options = {.path = write_scratch_file("input.ast", bytes, size),
                              .folders = {folders, COUNT_OF(folders), 0},
                              .purpose = size % 4 == 0 ? PURPOSE_EMBED : PURPOSE_TEST,
                              .plain_plan = size % 5 == 0,
                              .verify = size % 7 == 0};
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Generated generated;
    bool is_accepted = has_game(&arena, bytes, size) ? compile_generate(&arena, &options, &diagnostics, &generated)
                                                     : compile_check(&arena, &options, &diagnostics);
    require_sound_messages(&diagnostics, is_accepted);
    arena_free(&arena);
    return 0;
}
