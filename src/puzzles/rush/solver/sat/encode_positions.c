#include "puzzles/rush/solver/sat/encode_positions.h"

int position_at_least(const struct position_bits *position_bits, uint32_t index, int32_t position)
{
    const struct mover *mover = &position_bits->ranges->movers[index];
    if (position <= mover->low || position > mover->high)
        return position <= mover->low ? LITERAL_TRUE : LITERAL_FALSE;
    int bit = position_bits->first_bit[index] + (position - mover->low - 1);
    return position > mover->piece.position ? bit : -bit;
}

struct position_bits encode_positions(struct scope *scope, struct cnf *cnf,
                                      const struct car_ranges *ranges)
{
    struct position_bits position_bits = {ranges, NEW(scope, int, ranges->count),
                                          ranges_crossings(scope, ranges)};
    for (uint32_t i = 0; i < ranges->count; i++)
        position_bits.first_bit[i] =
            cnf_variables(cnf, (uint64_t)(ranges->movers[i].high - ranges->movers[i].low));
    for (uint32_t i = 0; i < ranges->count; i++) {
        const struct mover *mover = &ranges->movers[i];
        for (int32_t position = mover->low; position <= mover->high; position++) {
            int here = position_at_least(&position_bits, i, position);
            CNF_CLAUSE(cnf, -here, position_at_least(&position_bits, i, position - 1));
            if (mover->next != NO_ID)
                CNF_CLAUSE(
                    cnf, -here,
                    position_at_least(&position_bits, mover->next, position + mover->piece.length));
        }
    }
    for (size_t i = 0; i < position_bits.crossings.count; i++) {
        struct crossing crossing = position_bits.crossings.items[i];
        struct piece across = ranges->movers[crossing.across].piece,
                     down = ranges->movers[crossing.down].piece;
        CNF_CLAUSE(
            cnf, -position_at_least(&position_bits, crossing.across, down.lane - across.length + 1),
            position_at_least(&position_bits, crossing.across, down.lane + 1),
            -position_at_least(&position_bits, crossing.down, across.lane - down.length + 1),
            position_at_least(&position_bits, crossing.down, across.lane + 1));
    }
    return position_bits;
}
