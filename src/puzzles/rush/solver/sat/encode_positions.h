/* One arrangement of the cars, as clauses. A bit says that a car is at least so far from its start
 * in one direction. So all bits are false at the start, and a step of one cell flips exactly
 * one. */
#ifndef RUSH_SOLVER_SAT_ENCODE_POSITIONS_H
#define RUSH_SOLVER_SAT_ENCODE_POSITIONS_H

#include <assert.h>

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

/* The literal for "the mover is at this position or a higher one". It may be a constant. */
int position_at_least(const struct position_bits *bits, uint32_t mover, int32_t position);

/* The literal for "the mover has come at least as far from its start as this position". The
 * position must not be the start. */
static inline int position_reaches(const struct position_bits *bits, uint32_t mover,
                                   int32_t position)
{
    assert(position != bits->ranges->movers[mover].piece.position);
    return position > bits->ranges->movers[mover].piece.position
               ? position_at_least(bits, mover, position)
               : -position_at_least(bits, mover, position + 1);
}

#endif
