/* Hashing for tables in memory. The values are not stable between versions. */
#ifndef BASE_CONTAINERS_HASH_H
#define BASE_CONTAINERS_HASH_H

#include <stdint.h>
#include <string.h>

/* The finaliser of SplitMix64: every input bit affects every output bit. */
static inline uint64_t hash_mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
    value = (value ^ value >> 27) * 0x94D049BB133111EB;
    return value ^ value >> 31;
}

static inline uint64_t hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = size, word;
    for (; size >= 8; size -= 8, next += 8) {
        memcpy(&word, next, 8);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    }
    for (word = 0; size > 0; size--)
        word = word << 8 | *next++;
    return hash_mix(hash ^ word);
}

#endif
