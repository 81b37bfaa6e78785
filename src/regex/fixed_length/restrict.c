/* Simplifies a circuit for what is known about its cells, by rebuilding it from the leaves up. A
 * test that every possible symbol passes is replaced by its target, one that none passes is
 * dropped, and a comparison with a fixed cell becomes a test of the other cell. Each step keeps the
 * circuit's value on every text within the domains. For decision diagrams this is known as
 * restriction, or taking a cofactor. */
#include <assert.h>

#include "regex/fixed_length/circuit.h"

/* Adds a test of a cell, or just its target if every possible symbol passes. */
static void add_membership(struct circuits *circuits, struct edge edge, const uint64_t *set,
                           const uint64_t *domain)
{
    if (bits_subset(domain, set, circuits->words)) {
        circuit_add_node(circuits, edge.target);
    } else if (bits_and(circuits->spare_set, set, domain, circuits->words)) {
        edge.test = TEST_IN;
        edge.operand = circuit_add_set(circuits, circuits->spare_set);
        circuit_add_edge(circuits, edge);
    }
}

static void add_comparison(struct circuits *circuits, struct edge edge, const uint64_t *domains)
{
    assert(edge.test == TEST_SAME && edge.position != edge.operand);
    size_t words = circuits->words;
    const uint64_t *here = domains + edge.position * words, *there = domains + edge.operand * words;
    if (bits_only(there, words) != NO_BIT) {
        add_membership(circuits, edge, there, here);
    } else if (bits_only(here, words) != NO_BIT) {
        edge.position = edge.operand;
        add_membership(circuits, edge, here, there);
    } else if (bits_meet(here, there, words)) {
        circuit_add_edge(circuits, edge);
    }
}

static bool covers_domain(const struct circuits *circuits, struct edge edge,
                          const uint64_t *domains)
{
    return edge.test == TEST_IN &&
           bits_subset(domains + edge.position * circuits->words,
                       circuit_set(circuits, edge.operand), circuits->words);
}

/* Edges to one target merge, and may then cover a domain that none covered alone. */
static uint32_t drop_covering_tests(struct circuits *circuits, uint32_t node,
                                    const uint64_t *domains)
{
    for (size_t i = 0; i < circuit_edge_count(circuits, node);) {
        if (!covers_domain(circuits, circuit_edge(circuits, node, i), domains)) {
            i++;
            continue;
        }
        size_t begun = circuit_begin(circuits);
        circuit_add_node(circuits, circuit_edge(circuits, node, i).target);
        for (size_t other = 0; other < circuit_edge_count(circuits, node); other++)
            if (other != i)
                circuit_add_edge(circuits, circuit_edge(circuits, node, other));
        node = circuit_end(circuits, begun);
        i = 0;
    }
    return node;
}

uint32_t circuit_restrict(struct circuits *circuits, uint32_t root, const uint64_t *domains)
{
    circuit_walk(circuits, &root, 1, true);
    uint32_t *order = circuits->order.items; /* each node is replaced by its result */
    for (size_t at = NODE_TRUE + 1; at < circuits->order.count; at++) {
        uint32_t node = order[at];
        size_t begun = circuit_begin(circuits);
        for (size_t i = 0; i < circuit_edge_count(circuits, node); i++) {
            struct edge edge = circuit_edge(circuits, node, i);
            assert(circuit_index(circuits, edge.target) < at);
            edge.target = order[circuit_index(circuits, edge.target)];
            if (edge.test == TEST_IN) {
                add_membership(circuits, edge, circuit_set(circuits, edge.operand),
                               domains + edge.position * circuits->words);
            } else if (edge.test == TEST_SAME) {
                add_comparison(circuits, edge, domains);
            } else {
                edge.operand = order[circuit_index(circuits, edge.operand)];
                circuit_add_edge(circuits, edge);
            }
        }
        order[at] = drop_covering_tests(circuits, circuit_end(circuits, begun), domains);
    }
    return order[circuit_index(circuits, root)];
}
