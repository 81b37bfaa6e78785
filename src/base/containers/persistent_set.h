/* Immutable sets of numbers. Each set is known by an id, and equal sets have equal ids. A set is a
 * tree that shares its nodes with the other sets, so one that differs little from another takes
 * little time and memory to make, however large both are. */
#ifndef BASE_CONTAINERS_PERSISTENT_SET_H
#define BASE_CONTAINERS_PERSISTENT_SET_H

#include "base/containers/interner.h"

enum { EMPTY_SET = 0 };

struct persistent_sets {
    struct interner nodes;
    uint64_t span; /* of the numbers that a root covers */
};

/* For sets of the numbers below `bound`. */
struct persistent_sets persistent_sets_make(struct scope *scope, uint32_t bound);

/* The set with these numbers added or taken out. They must be in ascending order. */
uint32_t persistent_set_change(struct persistent_sets *sets, uint32_t set, const uint32_t *numbers,
                               size_t count, bool adds);

bool persistent_set_has(const struct persistent_sets *sets, uint32_t set, uint32_t number);

#endif
