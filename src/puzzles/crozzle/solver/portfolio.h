/* Runs the optimiser on every thread, and the exact search where it has a chance of ending. */
#ifndef CROZZLE_SOLVER_PORTFOLIO_H
#define CROZZLE_SOLVER_PORTFOLIO_H

#include "puzzles/crozzle/solver/incumbent.h"

/* Takes `seconds` unless the options give a time. The record is final unless a limit stopped the
 * search, and then the task has the cause. */
const struct incumbent *search_grids(const struct request *request, struct given given,
                                     double seconds);

#endif
