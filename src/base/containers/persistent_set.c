#include "base/containers/persistent_set.h"

#include <string.h>

enum { BRANCHES = 8, PART_BITS = 32, LEAF_SPAN = BRANCHES * PART_BITS };

/* The parts of a leaf are bits, and those of any other node are nodes. Either way, zeros are
 * the empty set. */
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

static uint32_t change(struct persistent_sets *sets, uint32_t id, uint64_t span,
                       const uint32_t *number, const uint32_t *end, bool adds)
{
    struct node node = node_at(sets, id);
    uint64_t part_span = span / BRANCHES;
    scope_tick(sets->nodes.scope, 10 + (size_t)(end - number));
    while (number < end) {
        const uint32_t *first = number;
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
    return count ? change(sets, set, sets->span, numbers, numbers + count, adds) : set;
}

bool persistent_set_has(const struct persistent_sets *sets, uint32_t set, uint32_t number)
{
    for (uint64_t span = sets->span; span >= LEAF_SPAN; span /= BRANCHES)
        set = node_at(sets, set).parts[number / (span / BRANCHES) % BRANCHES];
    return set >> number % PART_BITS & 1;
}
