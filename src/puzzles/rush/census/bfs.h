/* For the census: breadth-first search in a space. It is all inlined, since its callers specialise
 * it for the kind of set and for the processor. */
#ifndef RUSH_CENSUS_BFS_H
#define RUSH_CENSUS_BFS_H

#include <string.h>

#include "puzzles/rush/census/state_space.h"

enum { MAX_NEIGHBOURS = 8 * MAX_LANES };

struct sweep {
    struct scope *scope;
    struct state_set seen;
    struct census_state *states;
    /* How each state was reached: a choice, in the low byte, from the state with the index above
     * it. */
    uint64_t *arrivals;
    uint16_t *lanes; /* by state: those in which its slides are worth trying */
    size_t count, capacity;
};

struct sweep sweep_make(struct scope *scope);
void sweep_grow(struct sweep *sweep);

ALWAYS_INLINE void sweep_add(struct sweep *sweep, const struct census_state *state, unsigned lanes,
                             bool hashed)
{
    if (sweep->count + MAX_NEIGHBOURS >= sweep->capacity)
        sweep_grow(sweep);
    state_set_add(&sweep->seen, state->number, hashed);
    sweep->lanes[sweep->count] = (uint16_t)lanes;
    sweep->states[sweep->count++] = *state;
}

/* Each state is first reached by the shortest path whose lanes come first in their order, and that
 * path never has a slide followed by one in an earlier lane that could have gone before it. So
 * after a slide in a row, the earlier rows need no trying; after one in a column, nor do the
 * earlier columns, or the rows that it did not clear. */
ALWAYS_INLINE unsigned lanes_after(const struct space *space, uint64_t places, unsigned choice)
{
    unsigned lane = choice / MAX_KIND_LAYOUTS;
    unsigned before = space->cells[choice_in(places, lane)], after = space->cells[choice];
    unsigned changed = before ^ after,
             swept = (2U << (31 - __builtin_clz(changed))) - (changed & -changed);
    unsigned later = ~1U << lane | (space->crowded & 1U << lane);
    return space->moving & (later | (lane < MAX_LANE ? 0 : swept & ~after));
}

/* Writes eight bytes, lowest first, each with `extra` added, and returns how many of them count. */
ALWAYS_INLINE unsigned unpack(uint16_t *out, uint64_t bytes, unsigned extra, unsigned count)
{
    typedef uint8_t narrow __attribute__((vector_size(8)));
    typedef uint16_t wide __attribute__((vector_size(16)));
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = __builtin_bswap64(bytes);
#endif
    wide entries = __builtin_convertvector((narrow)bytes, wide) + (uint16_t)extra;
    memcpy(out, &entries, sizeof entries);
    return count;
}

/* Adds the new neighbours of the states from `next` up to `end`. Candidates are added without a
 * branch, and only the new ones are then worked out in full. */
ALWAYS_INLINE void sweep_expand(struct sweep *sweep, const struct space *space, size_t next,
                                size_t end, bool hashed)
{
    enum { BLOCK = 32 };
    size_t count = sweep->count;
    scope_tick(sweep->scope, 10 * (end - next));
    for (; next < end; next += BLOCK) {
        if (count + BLOCK * MAX_NEIGHBOURS >= sweep->capacity)
            sweep_grow(sweep);
        const struct census_state *states = sweep->states + next;
        /* Each of these is a state's place in the block, and in the low byte a lane or a choice. */
        uint16_t tries[BLOCK * MAX_LANES + MAX_LANES], choices[BLOCK * MAX_NEIGHBOURS + 8];
        size_t try_count = 0, choice_count = 0;
        for (unsigned i = 0; i < MIN(end - next, BLOCK); i++) {
            unsigned lanes = sweep->lanes[next + i];
            try_count += unpack(tries + try_count, space->ways[0]->members[lanes & 0xFF], i << 8,
                                (unsigned)__builtin_popcount(lanes & 0xFF));
            try_count += unpack(tries + try_count, space->ways[0]->members[lanes >> 8],
                                i << 8 | MAX_LANE, (unsigned)__builtin_popcount(lanes >> 8));
        }
        for (size_t i = 0; i < try_count; i++) {
            const struct census_state *state = &states[tries[i] >> 8];
            unsigned lane = tries[i] & 0xFF;
            size_t entry = (size_t)place_in(state->places, lane) << space->shifts[lane] |
                           blocked_in(state, lane);
            choice_count += unpack(choices + choice_count, space->moves[lane].places[entry],
                                   (tries[i] & 0xFF00U) | lane * MAX_KIND_LAYOUTS,
                                   space->moves[lane].counts[entry]);
        }
        uint64_t *arrivals = sweep->arrivals;
        struct state_set *seen = &sweep->seen, local = *seen;
        for (size_t i = 0; i < choice_count; i++) {
            const struct census_state *state = &states[choices[i] >> 8];
            unsigned choice = choices[i] & 0xFF, lane = choice / MAX_KIND_LAYOUTS;
            uint64_t number = state->number + space->weights[choice] -
                              space->weights[choice_in(state->places, lane)];
            arrivals[count] = ((uint64_t)next << 8) + choices[i];
            count += state_set_add(hashed ? seen : &local, number, hashed);
        }
    }
    for (size_t i = sweep->count; i < count; i++) {
        struct census_state parent = sweep->states[sweep->arrivals[i] >> 8];
        sweep->lanes[i] = (uint16_t)lanes_after(space, parent.places, sweep->arrivals[i] & 0xFF);
        sweep->states[i] = state_after(space, parent, sweep->arrivals[i] & 0xFF);
    }
    sweep->count = count;
}

/* Empties the set. The states stay in the list. */
ALWAYS_INLINE void sweep_forget(struct sweep *sweep, bool hashed)
{
    if (hashed)
        state_set_drop_table(&sweep->seen);
    for (size_t i = 0; !hashed && i < sweep->count; i++)
        sweep->seen.bitmap[sweep->states[i].number / 64] = 0;
}

#endif
