/* Parking: a quick test, by SAT, of whether a board has any solution. Its answers are always right,
 * but it often has none. parking.c explains it. */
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
