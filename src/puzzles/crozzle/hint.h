/* The next step from a partial grid towards a full one. */
#ifndef CROZZLE_HINT_H
#define CROZZLE_HINT_H

#include "puzzles/crozzle/solver/incumbent.h"

/* Reports the word of the record's grid that gains most when added to the given ones, or the few
 * words of a solid block. */
void report_next_words(const struct request *request, struct given given,
                       const struct incumbent *incumbent);

#endif
