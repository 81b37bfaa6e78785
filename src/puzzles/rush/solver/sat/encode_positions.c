/* The clauses for one arrangement of the cars. They say that each car's bits describe a position,
 * that the cars in a lane keep their order without overlapping, and that two crossing cars do not
 * both cover the cell where their lanes meet. Those are the only ways for movers to collide, and
 * the ranges keep them off the frozen pieces. So every reachable state is a model, and no model has
 * an overlap.
 *
 * A variable for each "at least" is the order encoding (Tamura, Taga, Kitagawa and Banbara,
 * "Compiling finite linear CSP into SAT"). Here the variables for positions up to a car's
 * start are negated. */
#include "puzzles/rush/solver/sat/encode_positions.h"

#include <assert.h>

int position_at_least(const struct position_bits *bits, uint32_t index, int32_t position)
{
    assert(index < bits->ranges->count);
    const struct mover *mover = &bits->ranges->movers[index];
    if (position <= mover->low || position > mover->high)
        return position <= mover->low ? LITERAL_TRUE : LITERAL_FALSE;
    int bit = bits->first_bit[index] + (position - mover->low - 1);
    return position > mover->piece.position ? bit : -bit;
}

struct position_bits encode_positions(struct scope *scope, struct cnf *cnf,
                                      const struct car_ranges *ranges)
{
    assert(cnf->variable_count == 0);
    struct position_bits bits = {ranges, NEW(scope, int, ranges->count),
                                 ranges_crossings(scope, ranges)};
    for (uint32_t i = 0; i < ranges->count; i++)
        bits.first_bit[i] =
            cnf_variables(cnf, (uint64_t)(ranges->movers[i].high - ranges->movers[i].low));
    for (uint32_t i = 0; i < ranges->count; i++) {
        const struct mover *mover = &ranges->movers[i];
        for (int32_t position = mover->low; position <= mover->high; position++) {
            int here = position_at_least(&bits, i, position);
            CNF_CLAUSE(cnf, -here, position_at_least(&bits, i, position - 1));
            if (mover->next != NO_ID)
                CNF_CLAUSE(cnf, -here,
                           position_at_least(&bits, mover->next, position + mover->piece.length));
        }
    }
    for (size_t i = 0; i < bits.crossings.count; i++) {
        struct crossing crossing = bits.crossings.items[i];
        struct piece across = ranges->movers[crossing.across].piece,
                     down = ranges->movers[crossing.down].piece;
        assert(!across.vertical && down.vertical);
        CNF_CLAUSE(cnf, -position_at_least(&bits, crossing.across, down.lane - across.length + 1),
                   position_at_least(&bits, crossing.across, down.lane + 1),
                   -position_at_least(&bits, crossing.down, across.lane - down.length + 1),
                   position_at_least(&bits, crossing.down, across.lane + 1));
    }
    return bits;
}
