/* The exact search: visits every legal layout once, up to translation. */
#ifndef CROZZLE_SOLVER_EXACT_BRANCH_AND_BOUND_H
#define CROZZLE_SOLVER_EXACT_BRANCH_AND_BOUND_H

#include "framework/tally.h"
#include "puzzles/crozzle/solver/incumbent.h"
#include "puzzles/crozzle/solver/lexicon.h"

/* No layout scores more: every word is used, and every letter is crossed with another like it. */
int64_t exact_ceiling(const struct lexicon *lexicon);

/* Offers the record ever better layouts that contain the `given` words, which are none or one
 * group. If it ends within about `work`, it lowers the record's ceiling to what it proved. */
__attribute__((nonnull)) void exact_optimise(struct scope *scope, const struct lexicon *lexicon,
                                             placement_array given, struct incumbent *incumbent,
                                             int64_t work);

/* Counts the layouts that reach the goal. */
__attribute__((nonnull)) void exact_count(struct scope *scope, const struct lexicon *lexicon,
                                          struct tally *tally);

#endif
