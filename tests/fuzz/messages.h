#ifndef FUZZ_MESSAGES_H
#define FUZZ_MESSAGES_H

#include "base/diagnostics.h"

/* Input is refused with an error, or accepted with none, and what is printed is plain UTF-8. */
void require_sound_messages(const Diagnostics *diagnostics, bool was_accepted);

#endif
