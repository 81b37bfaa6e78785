/* A hash table with open addressing and linear probing. The keys lie end to end in one array. A
 * slot holds its key's hash too, so a probe seldom has to read a key, and growing the table never
 * does. */
#include "base/containers/interner.h"

#include <assert.h>

#include "base/containers/hash.h"

enum { FIRST_SLOT_COUNT = 64 };

/* The slot that holds the key, or the empty one where it would go. */
static size_t probe(const struct interner *interner, const void *key, size_t size, uint32_t hash)
{
    size_t mask = interner->slot_count - 1;
    assert((interner->slot_count & mask) == 0);
    assert(interner->keys.count < interner->slot_count);
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        uint64_t slot = interner->slots[at];
        if (!slot)
            return at;
        uint32_t id = (uint32_t)slot - 1;
        if (slot >> 32 == hash && interner_size(interner, id) == size &&
            (size == 0 || memcmp(interner_key(interner, id), key, size) == 0))
            return at;
    }
}

static void grow_slots(struct interner *interner)
{
    size_t count = interner->slot_count ? interner->slot_count * 2 : FIRST_SLOT_COUNT;
    struct scope *scope = interner->scope;
    uint64_t *slots = NEW(scope, uint64_t, count);
    for (size_t i = 0; i < interner->slot_count; i++) {
        uint64_t slot = interner->slots[i];
        if (!slot)
            continue;
        size_t at = (slot >> 32) & (count - 1);
        while (slots[at])
            at = (at + 1) & (count - 1);
        slots[at] = slot;
        scope_tick(scope, 1);
    }
    scope_free(scope, interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
}

uint32_t interner_add(struct interner *interner, const void *key, size_t size)
{
    struct scope *scope = interner->scope;
    if (interner->keys.count * 8 >= interner->slot_count * 5)
        grow_slots(interner);
    uint32_t hash = (uint32_t)hash_bytes(key, size);
    size_t at = probe(interner, key, size, hash);
    if (interner->slots[at])
        return (uint32_t)interner->slots[at] - 1;

    size_t offset = interner->words.count, end = offset + (size + 7) / 8;
    if (end >= INT32_MAX || size >= INT32_MAX)
        scope_stop(scope, FAILURE_MEMORY);
    ARRAY_RESERVE(scope, interner->words, end + 1);
    ARRAY_PUSH(scope, interner->keys, (struct interned){(uint32_t)offset, (uint32_t)size});
    if (size)
        memcpy(interner->words.items + offset, key, size);
    interner->words.count = end;
    interner->slots[at] = (uint64_t)hash << 32 | interner->keys.count;
    return (uint32_t)interner->keys.count - 1;
}

uint32_t interner_find(const struct interner *interner, const void *key, size_t size)
{
    if (!interner->slots)
        return NO_ID;
    size_t at = probe(interner, key, size, (uint32_t)hash_bytes(key, size));
    return (uint32_t)interner->slots[at] - 1;
}

void interner_reset(struct interner *interner)
{
    if (interner->slot_count > 8 * interner->keys.count + 16 * (size_t)FIRST_SLOT_COUNT) {
        scope_free(interner->scope, interner->slots);
        interner->slots = NULL;
        interner->slot_count = 0;
    } else if (interner->slots) {
        memset(interner->slots, 0, interner->slot_count * sizeof *interner->slots);
    }
    interner->keys.count = interner->words.count = 0;
}
