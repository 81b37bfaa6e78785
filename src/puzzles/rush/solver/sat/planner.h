/* The search by SAT, for roomy boards that have too many states to visit. planner.c explains it. */
#ifndef RUSH_SOLVER_SAT_PLANNER_H
#define RUSH_SOLVER_SAT_PLANNER_H

#include "puzzles/rush/solver/sat/encode_rounds.h"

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

#endif
