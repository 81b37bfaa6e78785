/* Rush Hour as CNF: a solution in a fixed number of *rounds*. In a round, any cars may slide at
 * once if they touch no common cell. Independent moves then need no order, and a few rounds hold
 * many moves. */
#ifndef RUSH_SOLVER_SAT_ENCODE_ROUNDS_H
#define RUSH_SOLVER_SAT_ENCODE_ROUNDS_H

#include "logic/sat/sat.h"
#include "puzzles/rush/solver/car_ranges.h"

struct rounds {
    struct scope *scope;
    struct cnf *cnf;
    const struct car_ranges *ranges;
    uint32_t count;
    int *first_position; /* by mover: the first of its variables for "at least this position" */
    int *moved;          /* by mover and round */
};

/* The target must be able to reach the goal. */
struct rounds rounds_encode(struct scope *scope, struct cnf *cnf, const struct car_ranges *ranges,
                            uint32_t count);

/* The literal for "after `time` rounds the mover is at this position or a higher one". It may be a
 * constant. */
int rounds_at_least(const struct rounds *rounds, uint32_t index, uint32_t time, int32_t position);

/* Literal i of the result is true if the cost is more than i, for i below `most`. */
literal_array rounds_count_cost(const struct rounds *rounds, enum metric metric, size_t most);

/* The moves of the solver's model, with the board's car numbers. */
move_array rounds_decode(struct scope *scope, const struct rounds *rounds, struct sat *sat);

#endif
