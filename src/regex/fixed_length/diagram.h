/* Decision diagrams: the canonical form of a circuit, and so the minimal automaton of a regex
 * for one length. A node's edges test one position with disjoint sets, later nodes test later
 * positions, and a position that makes no difference is skipped. Two conditions are equivalent
 * exactly when their diagrams are the same node.
 *
 * A diagram can be exponentially large, so building one may give up. */
#ifndef REGEX_FIXED_LENGTH_DIAGRAM_H
#define REGEX_FIXED_LENGTH_DIAGRAM_H

#include "regex/fixed_length/circuit.h"

/* The diagram of a circuit, or NO_ID if it takes more than about `work`. */
uint32_t diagram_of(struct circuits *circuits, uint32_t root, int64_t work);

/* The position that a diagram's node tests; `length` for the constants. */
static inline uint32_t diagram_position(const struct circuits *circuits, uint32_t node,
                                        uint32_t length)
{
    return node <= NODE_TRUE ? length : circuit_edge(circuits, node, 0).position;
}

/* The layered circuit (see unroll.h) that a diagram becomes when no position is skipped. */
uint32_t diagram_layered(struct circuits *circuits, uint32_t diagram, uint32_t length);

/* Whether exchanging the cells at two positions, first < second, never changes the answer. */
bool diagram_is_symmetric(struct circuits *circuits, uint32_t diagram, uint32_t first,
                          uint32_t second);

#endif
