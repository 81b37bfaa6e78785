/* Parking by SAT. If the other cars cannot even stand somewhere while the target is at some point
 * of its way, the board is unsolvable. Otherwise it looks for a solution in which no car slides
 * twice. Its answers are sound, but it often has none. */
#ifndef RUSH_SOLVER_SAT_PARKING_H
#define RUSH_SOLVER_SAT_PARKING_H

#include "logic/sat/sat.h"
#include "puzzles/rush/solver/car_ranges.h"

struct parking;

/* The target must be able to reach the goal, and not be there. */
struct parking *parking_new(struct scope *scope, const struct car_ranges *ranges);

/* Undecided after about `work`, or at once if it has nothing left to try. */
enum answer parking_run(struct parking *parking, int64_t work, move_array *moves);

#endif
