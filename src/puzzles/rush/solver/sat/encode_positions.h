/* Where the cars may stand, as clauses. A bit says that a car is at least so far from its start in
 * one direction, so all are false at the start, and a step of one cell flips one. */
#ifndef RUSH_SOLVER_SAT_ENCODE_POSITIONS_H
#define RUSH_SOLVER_SAT_ENCODE_POSITIONS_H

#include "logic/sat/cnf.h"
#include "puzzles/rush/solver/car_ranges.h"

struct stances {
    const struct lot *lot;
    int *first_bit; /* by mover */
    crossing_array crossings;
};

/* The formula must have no variables yet. */
struct stances stances_encode(struct scope *scope, struct cnf *cnf, const struct lot *lot);

/* The mover is at this position or beyond. It may be a constant. */
int stance_at_least(const struct stances *stances, uint32_t mover, int32_t position);

/* The mover is at this position or further from its start, which it must differ from. */
static inline int stance_reaches(const struct stances *stances, uint32_t mover, int32_t position)
{
    return position > stances->lot->movers[mover].piece.position
               ? stance_at_least(stances, mover, position)
               : -stance_at_least(stances, mover, position + 1);
}

#endif
