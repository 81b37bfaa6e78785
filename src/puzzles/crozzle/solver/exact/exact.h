/* The exact search for the best grid, and for the number of grids. A *layout* is a grid up to
 * translation. */
#ifndef CROZZLE_SOLVER_EXACT_BRANCH_AND_BOUND_H
#define CROZZLE_SOLVER_EXACT_BRANCH_AND_BOUND_H

#include "framework/tally.h"
#include "puzzles/crozzle/solver/incumbent.h"
#include "puzzles/crozzle/solver/lexicon.h"

/* An upper bound on the score. It supposes that every word is used, and that equal letters all
 * cross in pairs. */
int64_t exact_ceiling(const struct lexicon *lexicon);

/* Offers the incumbent ever better layouts that contain the `given` words, which must be none or
 * one group. If the search ends within about `work`, it lowers the incumbent's ceiling to what it
 * proved. */
__attribute__((nonnull)) void exact_optimise(struct scope *scope, const struct lexicon *lexicon,
                                             placement_array given, struct incumbent *incumbent,
                                             int64_t work);

/* Counts the layouts that reach the goal. */
__attribute__((nonnull)) void exact_count(struct scope *scope, const struct lexicon *lexicon,
                                          struct tally *tally);

#endif
