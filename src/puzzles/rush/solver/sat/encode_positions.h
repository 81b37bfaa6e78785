/* Where the cars may stand, as clauses. A bit says that a car is at least so far from its start in
 * one direction, so all are false at the start, and a step of one cell flips one. */
#ifndef RUSH_SOLVER_SAT_ENCODE_POSITIONS_H
#define RUSH_SOLVER_SAT_ENCODE_POSITIONS_H

#include "logic/sat/cnf.h"
#include "puzzles/rush/solver/car_ranges.h"

struct position_bits {
    const struct car_ranges *ranges;
    int *first_bit; /* by mover */
    crossing_array crossings;
};

/* The formula must have no variables yet. */
struct position_bits encode_positions(struct scope *scope, struct cnf *cnf,
                                      const struct car_ranges *ranges);

/* The mover is at this position or beyond. It may be a constant. */
int position_at_least(const struct position_bits *position_bits, uint32_t mover, int32_t position);

/* The mover is at this position or further from its start, which it must differ from. */
static inline int position_reaches(const struct position_bits *position_bits, uint32_t mover,
                                   int32_t position)
{
    return position > position_bits->ranges->movers[mover].piece.position
               ? position_at_least(position_bits, mover, position)
               : -position_at_least(position_bits, mover, position + 1);
}

#endif
