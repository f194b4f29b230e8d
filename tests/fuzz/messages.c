#include "messages.h"

#include "fuzzer.h"

#include <utf8proc.h>

void require_sound_messages(const Diagnostics *diagnostics, bool was_accepted)
{
    require(was_accepted == (diagnostics->error_count == 0), "input is refused if, and only if, it has an error");
    EACH (Diagnostic, diagnostic, diagnostics->list)
        require(!string_starts_with(diagnostic.message, "a fault in the compiler"), diagnostic.message);

    Buffer output = {.arena = diagnostics->arena};
    diagnostics_render(diagnostics, false, &output);
    for (size_t at = 0; at < output.size;) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)output.bytes + at, -1, &character);
        require(size > 0 && (character >= ' ' || character == '\n'), "messages are UTF-8 with no control character");
        at += (size_t)size;
    }
}
