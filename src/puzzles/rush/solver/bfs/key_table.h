/* A set of states that each fit a word, which is never 0. */
#ifndef RUSH_SOLVER_BFS_KEY_TABLE_H
#define RUSH_SOLVER_BFS_KEY_TABLE_H

#include <string.h>

#include "base/containers/bits.h"
#include "base/runtime/scope.h"

enum { FIRST_TABLE_BITS = 14, FIRST_KEYS = 1 << (FIRST_TABLE_BITS - 2), SPARSE_TABLE_BITS = 18 };

/* A zeroed one has no room. */
struct key_table {
    uint64_t *slots;
    uint32_t bits;
};

/* It fits the processor's cache. */
static inline bool key_table_is_small(struct key_table table)
{
    return table.bits <= SPARSE_TABLE_BITS;
}

/* A small table is kept sparse, since a collision is a mispredicted branch; a large one fuller. */
static inline size_t key_table_room(struct key_table table)
{
    return ((size_t)1 << table.bits) / (key_table_is_small(table) ? 4 : 2);
}

/* If it lacks room for so many keys, replaces it with a larger, empty one, and returns true. */
static inline bool key_table_renew(struct scope *scope, struct key_table *table, size_t needed)
{
    if (needed <= key_table_room(*table))
        return false;
    if (needed >= INT32_MAX)
        scope_stop(scope, FAILURE_MEMORY);
    struct key_table larger = {NULL, MAX(table->bits, FIRST_TABLE_BITS)};
    while (needed > key_table_room(larger))
        larger.bits += larger.bits < SPARSE_TABLE_BITS ? 2 : 1;
    scope_free(scope, table->slots);
    *table = (struct key_table){0};
    larger.slots = NEW(scope, uint64_t, (size_t)1 << larger.bits);
    *table = larger;
    return true;
}

static inline void key_table_clear(struct key_table table)
{
    memset(table.slots, 0, sizeof *table.slots << table.bits);
}

/* Returns whether the key is new. */
ALWAYS_INLINE bool key_table_add(struct key_table table, uint64_t key)
{
    assert(key != 0);
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15 >> (64 - table.bits));
    /* One test for "empty or this key", so that the usual cases share a well-predicted branch. */
    while (__builtin_expect(MIN(table.slots[at], table.slots[at] ^ key) != 0, 0))
        at = (at + 1) & (((size_t)1 << table.bits) - 1);
    bool is_new = table.slots[at] == 0;
    table.slots[at] = key;
    return is_new;
}

#endif
