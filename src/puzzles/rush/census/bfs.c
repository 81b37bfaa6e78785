/* The search expands a layer at a time, so a state's layer is its distance from the first states.
 * Most slides would lead to a state that is already known, because slides in lanes that do not
 * touch give the same result in either order. Each state therefore records the lanes that are worth
 * trying from it, and `lanes_after` explains why leaving out the others loses no state and changes
 * no distance.
 *
 * Skipping moves that commute is a form of partial-order reduction, also known as move pruning. The
 * rule used here is particular to this problem. solver/bfs/bitboard.c has the same rule car by
 * car. */
#include "puzzles/rush/census/bfs.h"

#include <assert.h>
#include <string.h>

enum { FIRST_CAPACITY = 1 << 13 };

struct state_queue state_queue_make(struct scope *scope)
{
    struct state_queue queue = {scope, state_set_make(scope), .capacity = FIRST_CAPACITY / 2};
    state_queue_grow(&queue);
    return queue;
}

void state_queue_grow(struct state_queue *queue)
{
    size_t capacity = 2 * queue->capacity;
    queue->states = scope_resize(queue->scope, queue->states, capacity, sizeof *queue->states);
    queue->numbers = scope_resize(queue->scope, queue->numbers, capacity, sizeof *queue->numbers);
    queue->arrivals =
        scope_resize(queue->scope, queue->arrivals, capacity, sizeof *queue->arrivals);
    queue->lanes = scope_resize(queue->scope, queue->lanes, capacity, sizeof *queue->lanes);
    queue->capacity = capacity;
}

/* The lanes worth trying after the slide that changes one choice to another.
 *
 * Of all the shortest paths to a state, consider the one whose list of lanes is lexicographically
 * least. It never has a slide followed by one in an earlier lane that could have gone first, since
 * swapping the two would give a lesser path. So after a slide in a row, the earlier rows need no
 * trying. After a slide in a column, the earlier columns need none, and of the rows only those
 * whose cell the slide cleared. The same lane is tried again only if it has another piece. */
ALWAYS_INLINE unsigned lanes_after(const struct space *space, unsigned old, unsigned choice)
{
    unsigned lane = choice / MAX_KIND_LAYOUTS;
    unsigned before = space->cells[old], after = space->cells[choice];
    unsigned changed = before ^ after;
    assert(changed != 0);
    assert(space->moving >> lane & 1);
    unsigned swept = (2U << (31 - __builtin_clz(changed))) - (changed & -changed);
    unsigned later = ~1U << lane | (space->crowded & 1U << lane);
    return space->moving & (later | (lane < MAX_LANE ? 0 : swept & ~after));
}

/* Widens the eight bytes of a word, lowest first, into `out`, and adds `extra` to each. All eight
 * are written, to avoid a branch, but only the first `count` mean anything. Returns `count`. */
ALWAYS_INLINE unsigned unpack(uint16_t *out, uint64_t bytes, unsigned extra, unsigned count)
{
    assert(count <= 8);
    typedef uint8_t narrow __attribute__((vector_size(8)));
    typedef uint16_t wide __attribute__((vector_size(16)));
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = __builtin_bswap64(bytes);
#endif
    wide entries = __builtin_convertvector((narrow)bytes, wide) + (uint16_t)extra;
    memcpy(out, &entries, sizeof entries);
    return count;
}

/* Adds the new neighbours of the states from `next` up to `end`. It takes a block of states at a
 * time, in passes with few branches: it lists the lanes to try, then their slides, and then looks
 * up the number that each slide leads to. Only the states that prove to be new are worked out in
 * full. */
ALWAYS_INLINE void expand(struct state_queue *queue, const struct space *space, size_t next,
                          size_t end, bool hashed)
{
    enum { BLOCK = 32 };
    assert(next <= end && end <= queue->count);
    size_t count = queue->count;
    const uint64_t *members = space->tables[0]->members;
    scope_tick(queue->scope, 10 * (end - next));
    for (; next < end; next += BLOCK) {
        if (count + BLOCK * MAX_NEIGHBOURS >= queue->capacity)
            state_queue_grow(queue);
        const struct census_state *states = queue->states + next;
        /* A try is a state's index in the block, and then four bits for a lane. A slide is a try,
         * and then four bits for the new place. */
        uint16_t tries[BLOCK * MAX_LANES + MAX_LANES], slides[BLOCK * MAX_NEIGHBOURS + 8];
        size_t try_count = 0, slide_count = 0;
        for (unsigned i = 0; i < MIN(end - next, BLOCK); i++) {
            unsigned lanes = queue->lanes[next + i];
            try_count += unpack(tries + try_count, members[lanes & 0xFF], i << 4,
                                (unsigned)__builtin_popcount(lanes & 0xFF));
            try_count += unpack(tries + try_count, members[lanes >> 8], i << 4 | MAX_LANE,
                                (unsigned)__builtin_popcount(lanes >> 8));
        }
        for (size_t i = 0; i < try_count; i++) {
            unsigned index = index_of(entry_in(states, tries[i]));
            const struct slides *moves = &space->lanes[tries[i] % MAX_LANES].moves;
            slide_count += unpack(slides + slide_count, moves->places[index],
                                  (unsigned)tries[i] << 4, moves->counts[index]);
        }
        assert(count + slide_count < queue->capacity);
        uint64_t *arrivals = queue->arrivals, *numbers = queue->numbers;
        /* A local copy of the set lets the compiler keep the bitmap's address in a register. */
        struct state_set *seen = &queue->seen, local = *seen;
        for (size_t i = 0; i < slide_count; i++) {
            size_t arrival = (next << 8) + slides[i];
            uint64_t number = numbers[arrival >> 8] + space->weights[arrival & 0xFF] -
                              space->weights[entry_in(states, slides[i] >> 4) >> MAX_LANE];
            assert(!(space->cells[arrival & 0xFF] & entry_in(states, slides[i] >> 4)));
            assert(number < space->size);
            arrivals[count] = arrival;
            numbers[count] = number;
            count += state_set_add(hashed ? seen : &local, number, hashed);
        }
    }
    struct census_state *states = queue->states;
    const uint64_t *arrivals = queue->arrivals;
    uint16_t *lanes = queue->lanes;
    for (size_t i = queue->count; i < count; i++) {
        size_t arrival = arrivals[i];
        assert(arrival >> 8 < end);
        unsigned old = entry_in(states, arrival >> 4) >> MAX_LANE, choice = arrival & 0xFF;
        lanes[i] = (uint16_t)lanes_after(space, old, choice);
        state_change(space, &states[arrival >> 8], old, choice, &states[i]);
    }
    queue->count = count;
}

FOR_EACH_PROCESSOR void queue_expand(struct state_queue *queue, const struct space *space,
                                     size_t next, size_t end)
{
    if (is_hashed(space))
        expand(queue, space, next, end, true);
    else
        expand(queue, space, next, end, false);
}
