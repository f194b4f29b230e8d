/* A 64-bit FNV-1a hash, for telling whether files have changed. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

#define EMPTY_DIGEST UINT64_C(0xcbf29ce484222325)

static inline uint64_t digest_add(uint64_t digest, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++)
        digest = (digest ^ (unsigned char)bytes[at]) * UINT64_C(0x100000001b3);
    return digest;
}

#endif
