/* Disjoint sets of numbers, as an array of parents. A set's root is its least member. */
#ifndef BASE_CONTAINERS_UNION_FIND_H
#define BASE_CONTAINERS_UNION_FIND_H

#include "base/runtime/scope.h"

static inline uint32_t *union_find_new(struct scope *scope, size_t count)
{
    uint32_t *parent = NEW(scope, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        parent[i] = i;
    return parent;
}

static inline uint32_t union_find_root(uint32_t *parent, uint32_t member)
{
    while (parent[member] != member)
        member = parent[member] = parent[parent[member]];
    return member;
}

static inline void union_find_join(uint32_t *parent, uint32_t a, uint32_t b)
{
    a = union_find_root(parent, a);
    b = union_find_root(parent, b);
    parent[MAX(a, b)] = MIN(a, b);
}

#endif
