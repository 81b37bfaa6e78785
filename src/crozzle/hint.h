/* The next step from a partial grid towards a full one. */
#ifndef CROZZLE_HINT_H
#define CROZZLE_HINT_H

#include "crozzle/record.h"

/* Reports the word of the record's grid that gains most when added to the given ones, or the few
 * words of a solid block. `top` and `left` are where the user's grid has its first row and column.
 */
void report_next_words(const struct request *request, placement_array given, int64_t top,
                       int64_t left, const struct record *record);

#endif
