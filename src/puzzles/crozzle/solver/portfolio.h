/* Runs the optimiser on every thread, and the exact search where it has a chance of ending. */
#ifndef CROZZLE_SOLVER_PORTFOLIO_H
#define CROZZLE_SOLVER_PORTFOLIO_H

#include "puzzles/crozzle/solver/incumbent.h"

/* In place of seconds: only the first steps, which count their work and so always end alike. If a
 * limit stops those, the search unwinds. */
enum { BRIEFLY = 0 };

/* Searches for `seconds`, unless the options give a time. The incumbent is final unless a limit
 * stopped the search, and then the task's failure says which limit. */
const struct incumbent *search_grids(const struct request *request, struct given given,
                                     double seconds);

#endif
