/* Counts solutions without listing them. After each choice the clues are simplified; cells that no
 * clue still reads count freely, groups of cells that share no clue are counted apart and
 * multiplied, and a group that has been met before is looked up. */
#ifndef CROSSWORD_SOLVER_COMPONENT_COUNT_H
#define CROSSWORD_SOLVER_COMPONENT_COUNT_H

#include "base/containers/bignum.h"
#include "puzzles/crossword/solver/network.h"

struct component_counter;

/* The network must be propagated, not have failed, and have symbols merged only to count. Counts
 * of `enough` or more are not completed. */
struct component_counter *component_counter_new(struct scope *scope, struct network *network,
                                                uint64_t enough);

/* Returns true with the count, or with at least `enough`. Otherwise, after about `work`, `count`
 * is a lower bound; calling again builds on what was found. The count lives in `scope`. */
bool component_count(struct component_counter *counter, int64_t work, struct scope *scope,
                     bignum *count);

#endif
