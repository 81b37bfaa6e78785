/* A checksum (64-bit FNV-1a) for what is saved in files, so it must never change. */
#ifndef IO_DIGEST_H
#define IO_DIGEST_H

#include "io/text.h"

#define EMPTY_DIGEST UINT64_C(0xCBF29CE484222325)

static inline uint64_t digest_with(uint64_t digest, struct text text)
{
    for (; text.start < text.end; text.start++)
        digest = (digest ^ (unsigned char)*text.start) * 0x100000001B3;
    return digest;
}

static inline const char *digest_string(struct scope *scope, uint64_t digest)
{
    return scope_print(scope, "%016llx", (unsigned long long)digest);
}

#endif
