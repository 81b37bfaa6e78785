#include "puzzles/rush/solver/sat/encode_positions.h"

int stance_at_least(const struct stances *stances, uint32_t index, int32_t position)
{
    const struct mover *mover = &stances->lot->movers[index];
    if (position <= mover->low || position > mover->high)
        return position <= mover->low ? LITERAL_TRUE : LITERAL_FALSE;
    int bit = stances->first_bit[index] + (position - mover->low - 1);
    return position > mover->piece.position ? bit : -bit;
}

struct stances stances_encode(struct scope *scope, struct cnf *cnf, const struct lot *lot)
{
    struct stances stances = {lot, NEW(scope, int, lot->count), lot_crossings(scope, lot)};
    for (uint32_t i = 0; i < lot->count; i++)
        stances.first_bit[i] =
            cnf_variables(cnf, (uint64_t)(lot->movers[i].high - lot->movers[i].low));
    for (uint32_t i = 0; i < lot->count; i++) {
        const struct mover *mover = &lot->movers[i];
        for (int32_t position = mover->low; position <= mover->high; position++) {
            int here = stance_at_least(&stances, i, position);
            CNF_CLAUSE(cnf, -here, stance_at_least(&stances, i, position - 1));
            if (mover->next != NO_ID)
                CNF_CLAUSE(cnf, -here,
                           stance_at_least(&stances, mover->next, position + mover->piece.length));
        }
    }
    for (size_t i = 0; i < stances.crossings.count; i++) {
        struct crossing crossing = stances.crossings.items[i];
        struct piece across = lot->movers[crossing.across].piece,
                     down = lot->movers[crossing.down].piece;
        CNF_CLAUSE(cnf, -stance_at_least(&stances, crossing.across, down.lane - across.length + 1),
                   stance_at_least(&stances, crossing.across, down.lane + 1),
                   -stance_at_least(&stances, crossing.down, across.lane - down.length + 1),
                   stance_at_least(&stances, crossing.down, across.lane + 1));
    }
    return stances;
}
