/* A set is a trie of fixed depth, and a change copies only the paths that it touches. Every node is
 * interned (hash-consing), so by induction on the depth two tries hold the same numbers exactly
 * when their roots have the same id. */
#include "base/containers/persistent_set.h"

#include <assert.h>
#include <string.h>

enum { BRANCHES = 8, PART_BITS = 32, LEAF_SPAN = BRANCHES * PART_BITS };

/* A leaf's parts are bit masks, and an inner node's parts are the ids of its children. In both
 * cases a node of zeros is the empty set, which is interned first and so has id 0. */
struct node {
    uint32_t parts[BRANCHES];
};

static struct node node_at(const struct persistent_sets *sets, uint32_t id)
{
    struct node node;
    memcpy(&node, interner_key(&sets->nodes, id), sizeof node);
    return node;
}

struct persistent_sets persistent_sets_make(struct scope *scope, uint32_t bound)
{
    struct persistent_sets sets = {{.scope = scope}, LEAF_SPAN};
    while (sets.span < bound)
        sets.span *= BRANCHES;
    interner_add(&sets.nodes, &(struct node){{0}}, sizeof(struct node));
    return sets;
}

/* Returns the id of the changed node. All the numbers lie among the `span` that the node covers. */
static uint32_t change(struct persistent_sets *sets, uint32_t id, uint64_t span,
                       const uint32_t *number, const uint32_t *end, bool adds)
{
    assert(span >= LEAF_SPAN);
    assert(*number / span == end[-1] / span);
    struct node node = node_at(sets, id);
    uint64_t part_span = span / BRANCHES;
    scope_tick(sets->nodes.scope, 10 + (size_t)(end - number));
    while (number < end) {
        const uint32_t *first = number;
        assert(first + 1 == end || first[0] <= first[1]);
        uint32_t *part = &node.parts[*first / part_span % BRANCHES], bits = 0;
        for (; number < end && *number / part_span == *first / part_span; number++)
            bits |= 1U << *number % PART_BITS;
        if (span > LEAF_SPAN)
            *part = change(sets, *part, part_span, first, number, adds);
        else
            *part = adds ? *part | bits : *part & ~bits;
    }
    return interner_add(&sets->nodes, &node, sizeof node);
}

uint32_t persistent_set_change(struct persistent_sets *sets, uint32_t set, const uint32_t *numbers,
                               size_t count, bool adds)
{
    assert(count == 0 || numbers[count - 1] < sets->span);
    return count ? change(sets, set, sets->span, numbers, numbers + count, adds) : set;
}

bool persistent_set_has(const struct persistent_sets *sets, uint32_t set, uint32_t number)
{
    assert(number < sets->span);
    for (uint64_t span = sets->span; span >= LEAF_SPAN; span /= BRANCHES)
        set = node_at(sets, set).parts[number / (span / BRANCHES) % BRANCHES];
    return set >> number % PART_BITS & 1;
}
