/* The two methods that can prove a score the best. */
#ifndef CROZZLE_SOLVER_EXACT_EXACT_H
#define CROZZLE_SOLVER_EXACT_EXACT_H

#include "framework/tally.h"
#include "puzzles/crozzle/solver/incumbent.h"
#include "puzzles/crozzle/solver/lexicon.h"

/* ---- In branch_and_bound.c ---- */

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

/* ---- In sat_prover.c ---- */

struct prover;

/* Null if there is no goal, or the formula would be too large to be of use. */
struct prover *prover_new(struct scope *scope, const struct crozzle *puzzle);

/* Searches for about `work`. It may offer the incumbent a grid, or lower its ceiling below the
 * goal. If it does neither, a later call goes on from where this one stopped. */
void prover_run(struct prover *prover, struct incumbent *incumbent, int64_t work);

#endif
