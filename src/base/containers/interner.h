/* Numbers distinct byte strings 0, 1, 2, ... in order of first sight. It serves as a set, as the
 * index of a map whose values are in an array, and for hash-consing. */
#ifndef BASE_CONTAINERS_INTERNER_H
#define BASE_CONTAINERS_INTERNER_H

#include <assert.h>

#include "base/runtime/scope.h"

#define NO_ID UINT32_MAX

struct interned {
    uint32_t offset; /* into `words` */
    uint32_t size;   /* in bytes */
};

struct interner {
    struct scope *scope; /* set this, and zero the rest, to make an empty interner */
    ARRAY(uint64_t) words;
    ARRAY(struct interned) keys;
    uint64_t *slots; /* a key's hash in the high half and its id + 1 in the low; 0 if empty */
    size_t slot_count;
};

/* The key's number, which equals the old interner_count() if the key is new. The key must not
 * point into the interner. */
uint32_t interner_add(struct interner *interner, const void *key, size_t size);
uint32_t interner_find(const struct interner *interner, const void *key, size_t size);

/* Forgets all keys, in time proportional to their number. */
void interner_reset(struct interner *interner);

static inline uint32_t interner_count(const struct interner *interner)
{
    return (uint32_t)interner->keys.count;
}

/* Aligned to 8 bytes, and valid until the next interner_add. */
static inline const void *interner_key(const struct interner *interner, uint32_t id)
{
    assert(id < interner->keys.count);
    return interner->words.items + interner->keys.items[id].offset;
}

static inline size_t interner_size(const struct interner *interner, uint32_t id)
{
    assert(id < interner->keys.count);
    return interner->keys.items[id].size;
}

#endif
