/* Counts a network's solutions without listing them, by splitting it into independent
 * components. */
#ifndef CROSSWORD_SOLVER_COMPONENT_COUNT_H
#define CROSSWORD_SOLVER_COMPONENT_COUNT_H

#include "base/containers/bignum.h"
#include "puzzles/crossword/solver/network.h"

struct component_counter;

/* The network must be propagated without failure, and made with MERGE_TO_COUNT or MERGE_NOTHING.
 * Counting may stop once it has reached `enough`. */
struct component_counter *component_counter_new(struct scope *scope, struct network *network,
                                                uint64_t enough);

/* Returns true with the count, or with at least `enough`. Otherwise, after about `work`, `count`
 * is a lower bound; calling again builds on what was found. The count lives in `scope`. */
bool component_count(struct component_counter *counter, int64_t work, struct scope *scope,
                     bignum *count);

#endif
