/* The anytime search. It fills a population of grids by beam search, and then improves them by
 * taking regions away and refilling those, accepting small losses as annealing does. As time runs
 * out, the weaker grids are dropped. */
#ifndef CROZZLE_SOLVER_HEURISTIC_OPTIMISER_H
#define CROZZLE_SOLVER_HEURISTIC_OPTIMISER_H

#include "puzzles/crozzle/solver/incumbent.h"
#include "puzzles/crozzle/solver/lexicon.h"

struct optimisation {
    const struct lexicon *lexicon;
    placement_array given; /* every grid must have these words, placed like this to each other */
    bool pinned;           /* and in just these places */
    struct incumbent *incumbent;
    uint64_t seed, stream;
};

/* Builds a few grids, the same ones each time. */
void optimise_briefly(struct scope *scope, struct optimisation job);

/* Runs until the record is final or the task's deadline, which it must have, unwinds it. */
void optimise(struct scope *scope, struct optimisation job);

#endif
