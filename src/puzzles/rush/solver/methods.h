/* The methods that portfolio.c runs beside breadth-first search. Each one's file explains it. */
#ifndef RUSH_SOLVER_METHODS_H
#define RUSH_SOLVER_METHODS_H

#include "logic/sat/sat.h"
#include "puzzles/rush/solver/car_ranges.h"
#include "puzzles/rush/solver/sat/encode_rounds.h"

/* ---- The planner, in sat/planner.c ---- */

/* The search by SAT, for roomy boards that have too many states to visit. */
struct planner {
    const struct car_ranges *ranges;
    enum metric metric;
    uint32_t round_count;
    struct scope *scope; /* of the formula for that many rounds */
    struct sat *sat;     /* null until that is made */
    struct rounds rounds;
    literal_array costs;
};

/* The target must be able to reach the goal. */
struct planner planner_make(struct scope *scope, const struct car_ranges *ranges,
                            enum metric metric);

/* Looks for a solution that costs less than `bound`, which is UINT64_MAX or at least 1, and never
 * rises. ANSWER_NO says that there is none. It is undecided after about `work`, or if it would need
 * more than `most_rounds`. The moves last until the next call. */
enum answer planner_find(struct planner *planner, uint64_t bound, uint64_t most_rounds,
                         int64_t work, move_array *moves);

/* ---- Parking, in sat/parking.c ---- */

/* A quick test, by SAT, of whether a board has any solution. Its answers are always right, but it
 * often has none. */
struct parking;

/* The target must be able to reach the goal, and not be there. */
struct parking *parking_new(struct scope *scope, const struct car_ranges *ranges);

/* Undecided after about `work`, or at once if it has nothing left to try. */
enum answer parking_run(struct parking *parking, int64_t work, move_array *moves);

/* ---- Bit elimination, in elimination/elimination.c ---- */

/* An exact test of whether a board has any solution, for boards whose cars mostly just pass a hole
 * along. Its solutions are not the shortest. */
struct elimination;

/* The target must be able to reach the goal, and not be there. */
struct elimination *elimination_new(struct scope *scope, const struct car_ranges *ranges);

/* The answer is undecided after about `work`, or at once if too many bits were left for a search to
 * be worthwhile. */
enum answer elimination_run(struct elimination *elimination, int64_t work, move_array *moves);

/* ---- Shortening a solution without searching, in shorten.c ---- */

/* Joins two moves of a car where those between allow it, drops moves that nothing needs, and
 * shortens slides that go further than anything needs. Neither moves nor steps increase. */
void shorten_moves(struct scope *scope, const struct board *board, move_array *moves);

#endif
