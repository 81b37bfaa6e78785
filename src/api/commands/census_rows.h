/* The finished list of a census, or of its merged shards. */
#ifndef API_COMMANDS_CENSUS_ROWS_H
#define API_COMMANDS_CENSUS_ROWS_H

#include "api/result.h"
#include "io/text.h"

/* Sorts lines as the census does, with runs of digits by their value, and delivers them. */
void deliver_sorted(struct scope *scope, struct text lines, gadgetry_receiver *receiver,
                    void *user);

/* Each as a puzzle, with the row's numbers in its `meta`. */
struct text rows_as_json(struct scope *scope, struct text rows, size_t width);

#endif
