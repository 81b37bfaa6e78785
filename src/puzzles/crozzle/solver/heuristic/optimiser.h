/* The heuristic search for a high score. It can be stopped at any time, and offers each grid that
 * it finds to the incumbent. */
#ifndef CROZZLE_SOLVER_HEURISTIC_OPTIMISER_H
#define CROZZLE_SOLVER_HEURISTIC_OPTIMISER_H

#include "puzzles/crozzle/solver/incumbent.h"
#include "puzzles/crozzle/solver/lexicon.h"

struct optimisation {
    const struct lexicon *lexicon;
    placement_array given; /* every grid must have these words, in these relative places */
    bool pinned;           /* the given words may not be moved, even as a whole */
    struct incumbent *incumbent;
    uint64_t seed, stream;
};

/* Builds a few grids, the same ones each time. */
void optimise_briefly(struct scope *scope, struct optimisation job);

/* Runs until the incumbent is final, or until the task's deadline unwinds it. The task must have a
 * deadline. */
void optimise(struct scope *scope, struct optimisation job);

#endif
