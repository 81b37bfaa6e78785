/* Bit sets, as arrays of 64-bit words that the caller owns. */
#ifndef BASE_CONTAINERS_BITS_H
#define BASE_CONTAINERS_BITS_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For kernels that a caller specialises by passing a constant. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Compiles a hot function again with the newer bit instructions; the loader picks one. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(GADGETRY_SANITIZED)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

#define NO_BIT UINT32_MAX

/* The binary digits of a number that is not 0: a logarithm that is the same on every platform. */
static inline uint32_t bit_length(uint32_t number)
{
    assert(number != 0);
    return 32 - (uint32_t)__builtin_clz(number);
}

static inline size_t bits_words(size_t bit_count)
{
    return (bit_count + 63) / 64;
}

static inline bool bits_has(const uint64_t *set, size_t bit)
{
    return set[bit / 64] >> (bit % 64) & 1;
}

static inline void bits_add(uint64_t *set, size_t bit)
{
    set[bit / 64] |= (uint64_t)1 << (bit % 64);
}

static inline void bits_remove(uint64_t *set, size_t bit)
{
    set[bit / 64] &= ~((uint64_t)1 << (bit % 64));
}

static inline void bits_clear(uint64_t *set, size_t words)
{
    for (size_t i = 0; i < words; i++)
        set[i] = 0;
}

static inline void bits_copy(uint64_t *to, const uint64_t *from, size_t words)
{
    for (size_t i = 0; i < words; i++)
        to[i] = from[i];
}

static inline void bits_or(uint64_t *to, const uint64_t *from, size_t words)
{
    for (size_t i = 0; i < words; i++)
        to[i] |= from[i];
}

/* to = a & b. Returns whether anything is left. */
static inline bool bits_and(uint64_t *to, const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t any = 0;
    for (size_t i = 0; i < words; i++)
        any |= to[i] = a[i] & b[i];
    return any != 0;
}

/* to = a & ~b. Returns whether anything is left. */
static inline bool bits_minus(uint64_t *to, const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t any = 0;
    for (size_t i = 0; i < words; i++)
        any |= to[i] = a[i] & ~b[i];
    return any != 0;
}

static inline bool bits_meet(const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t any = 0;
    for (size_t i = 0; i < words; i++)
        any |= a[i] & b[i];
    return any != 0;
}

static inline bool bits_subset(const uint64_t *part, const uint64_t *whole, size_t words)
{
    uint64_t extra = 0;
    for (size_t i = 0; i < words; i++)
        extra |= part[i] & ~whole[i];
    return extra == 0;
}

static inline uint32_t bits_count(const uint64_t *set, size_t words)
{
    uint32_t count = 0;
    for (size_t i = 0; i < words; i++)
        count += (uint32_t)__builtin_popcountll(set[i]);
    return count;
}

/* The first member that is at least `from`, or NO_BIT. */
static inline uint32_t bits_next(const uint64_t *set, size_t words, size_t from)
{
    uint64_t wanted = ~(uint64_t)0 << (from % 64);
    for (size_t i = from / 64; i < words; i++, wanted = ~(uint64_t)0)
        if (set[i] & wanted)
            return (uint32_t)(i * 64) + (uint32_t)__builtin_ctzll(set[i] & wanted);
    return NO_BIT;
}

/* The only member, or NO_BIT if there are none or several. */
static inline uint32_t bits_only(const uint64_t *set, size_t words)
{
    uint32_t first = bits_next(set, words, 0);
    return first != NO_BIT && bits_next(set, words, first + 1) == NO_BIT ? first : NO_BIT;
}

#define BITS_FOR_EACH(bit, set, words)                                                             \
    for (uint32_t bit = bits_next(set, words, 0); (bit) != NO_BIT;                                 \
         (bit) = bits_next(set, words, (bit) + 1))

#endif
