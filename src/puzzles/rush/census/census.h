/* Lists every interesting puzzle of a size, in units of work that can be done in any order.
 * docs/census.md says which puzzles are interesting. */
#ifndef RUSH_CENSUS_CENSUS_H
#define RUSH_CENSUS_CENSUS_H

#include "puzzles/rush/census/cluster.h"

struct census;

/* Fails unless the size is one that a census can have. */
const struct census *census_new(struct scope *scope, uint64_t height, uint64_t width,
                                uint64_t walls);

uint64_t census_unit_count(const struct census *census);

/* Adds the unit's rows to the search's `rows`. Units are numbered in a scrambled order, so that any
 * run of them, or every nth, is a fair sample. Checkpoints and shards rely on that order. */
void census_survey(const struct census *census, struct cluster_search *search, uint64_t unit);

#endif
