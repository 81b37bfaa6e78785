/* Runs the optimiser on every thread, and the exact search where it has a chance of ending. */
#ifndef CROZZLE_SEARCH_H
#define CROZZLE_SEARCH_H

#include "crozzle/record.h"

/* Takes `seconds` unless the options give a time. `given` is a legal grid but for being connected,
 * in `given_groups` groups. The record is final unless a limit stopped the search, and then the
 * task has the cause. */
const struct record *search_grids(const struct request *request, placement_array given,
                                  int64_t given_groups, double seconds);

#endif
