/* What every fuzz target shares. */
#ifndef FUZZ_FUZZER_H
#define FUZZ_FUZZER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each target defines this. NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Writes a file in a folder that belongs to this process. The path lasts until the next call. */
const char *write_scratch_file(const char *name, const void *bytes, size_t size);

/* Makes it a finding if the promise does not hold. */
void require(bool holds, const char *promise);

#endif
