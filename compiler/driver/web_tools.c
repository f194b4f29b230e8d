#include "driver/web.h"

#include "base/disk.h"
#include "driver/words.h"

#include <string.h>

/* clang answers with a path even if it found nothing there. */
static bool has_file(Workshop *workshop, const Toolchain *toolchain, const char *question)
{
    Buffer answer = {.arena = workshop->arena};
    if (workshop_capture(workshop, toolchain_command(workshop->arena, toolchain, WORDS(question)), STDOUT_FILENO,
                         &answer) != 0)
        return false;
    const char *path = buffer_text(&answer);
    return path[0] == '/' && disk_has_content(string_format(workshop->arena, "%.*s", (int)strcspn(path, "\n"), path));
}

Status web_find_tools(Workshop *workshop, Toolchain *toolchain)
{
    static const struct {
        const char *question, *package;
    } needs[] = {
        {"-print-prog-name=wasm-ld", "lld"},
        {"-print-file-name=crt1-reactor.o", "wasi-libc"},
        {"-print-libgcc-file-name", "libclang-rt-dev-wasm32"},
    };
    /* Every browser that can unpack the page also has these features. None of them changes a result. */
    ToolchainChoice choice = {
        "WEB_", "clang", "the package clang",
        WORDS("--target=wasm32-wasi", "-msimd128", "-mbulk-memory", "-mnontrapping-fptoint", "-msign-ext")};
    Status status = toolchain_choose(workshop, &choice, toolchain);
    Strings missing = {0};
    for (size_t i = 0; status == STATUS_SUCCESS && i < COUNT_OF(needs); i++)
        if (!has_file(workshop, toolchain, needs[i].question))
            PUSH(workshop->arena, missing, needs[i].package);
    if (missing.count > 0 && workshop->interruption == 0)
        complain("`%s` cannot link WebAssembly here. Install the package%s %s", toolchain->compiler.items[0],
                 missing.count > 1 ? "s" : "", string_join(workshop->arena, missing, ", "));
    return missing.count > 0 ? STATUS_FAILURE : status;
}
