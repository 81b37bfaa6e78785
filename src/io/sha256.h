/* SHA-256, as FIPS 180-4 defines it, of bytes that come piece by piece. */
#ifndef IO_SHA256_H
#define IO_SHA256_H

#include "io/text.h"

enum { SHA256_BLOCK_SIZE = 64, SHA256_SIZE = 32 };

struct sha256 {
    uint32_t state[8];
    uint64_t size; /* of all the bytes so far */
    uint8_t block[SHA256_BLOCK_SIZE];
};

struct sha256 sha256_begin(void);
void sha256_add(struct sha256 *hash, struct text bytes);
void sha256_finish(struct sha256 *hash, uint8_t digest[SHA256_SIZE]);

#endif
