/* Bit elimination: an exact method for boards whose cars mostly just pass a hole along. It resolves
 * such cars away, searches breadth-first over the few bits that are left, and then puts back the
 * steps that each flip needs. Its solutions are not the shortest. */
#ifndef RUSH_SOLVER_ELIMINATION_ELIMINATION_H
#define RUSH_SOLVER_ELIMINATION_ELIMINATION_H

#include "logic/sat/sat.h"
#include "puzzles/rush/solver/car_ranges.h"

struct elimination;

/* The target must be able to reach the goal, and not be there. */
struct elimination *elimination_new(struct scope *scope, const struct car_ranges *ranges);

/* Undecided after about `work`, or at once if too many bits were left for a search to be worth it.
 */
enum answer elimination_run(struct elimination *elimination, int64_t work, move_array *moves);

#endif
