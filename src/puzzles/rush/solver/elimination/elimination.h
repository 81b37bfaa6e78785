/* Bit elimination: an exact test of whether a board has any solution, for boards whose cars mostly
 * just pass a hole along. Its solutions are not the shortest. elimination.c explains it. */
#ifndef RUSH_SOLVER_ELIMINATION_ELIMINATION_H
#define RUSH_SOLVER_ELIMINATION_ELIMINATION_H

#include "logic/sat/sat.h"
#include "puzzles/rush/solver/car_ranges.h"

struct elimination;

/* The target must be able to reach the goal, and not be there. */
struct elimination *elimination_new(struct scope *scope, const struct car_ranges *ranges);

/* The answer is undecided after about `work`, or at once if too many bits were left for a search to
 * be worthwhile. */
enum answer elimination_run(struct elimination *elimination, int64_t work, move_array *moves);

#endif
