/* Decides by SAT whether any grid reaches the goal. It does best where words are long for the
 * board, so that each has few places, and the goal leaves little slack. */
#ifndef CROZZLE_SOLVER_EXACT_SAT_PROVER_H
#define CROZZLE_SOLVER_EXACT_SAT_PROVER_H

#include "puzzles/crozzle/solver/incumbent.h"

struct prover;

/* Null if there is no goal, or the formula would be too large to be of use. */
struct prover *prover_new(struct scope *scope, const struct crozzle *puzzle);

/* Searches for about `work`. It may offer the incumbent a grid, or lower its ceiling below the
 * goal. If it does neither, a later call goes on from where this one stopped. */
void prover_run(struct prover *prover, struct incumbent *incumbent, int64_t work);

#endif
