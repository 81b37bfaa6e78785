/* The census's breadth-first search over the states of one space (state_space.h). */
#ifndef RUSH_CENSUS_BFS_H
#define RUSH_CENSUS_BFS_H

#include <assert.h>
#include <string.h>

#include "puzzles/rush/census/state_space.h"

enum { MAX_NEIGHBOURS = 8 * MAX_LANES };

/* The queue of a search. States stay in it after they are expanded, so that paths can be traced. */
struct state_queue {
    struct scope *scope;
    struct state_set seen;
    struct census_state *states;
    uint64_t *numbers;
    /* How each state was reached: the index of its parent, shifted left by 8, plus the choice that
     * the slide made. */
    uint64_t *arrivals;
    uint16_t *lanes; /* by state: the set of lanes whose slides are worth trying */
    size_t count, capacity;
};

struct state_queue state_queue_make(struct scope *scope);
void state_queue_grow(struct state_queue *queue);

/* Adds a state to the queue and to the set. It must not be in the queue already. */
ALWAYS_INLINE void queue_add(struct state_queue *queue, const struct census_state *state,
                             uint64_t number, unsigned lanes, bool hashed)
{
    if (queue->count + MAX_NEIGHBOURS >= queue->capacity)
        state_queue_grow(queue);
    assert(queue->count < queue->capacity);
    assert(lanes >> MAX_LANES == 0);
    state_set_add(&queue->seen, number, hashed);
    queue->numbers[queue->count] = number;
    queue->lanes[queue->count] = (uint16_t)lanes;
    queue->states[queue->count++] = *state;
}

/* An entry of an array of states, by the state's index and then four bits for the lane. */
ALWAYS_INLINE unsigned entry_in(const struct census_state *states, size_t at)
{
    uint16_t entry;
    memcpy(&entry, (const char *)states + at * sizeof entry, sizeof entry);
    return entry;
}

/* Adds the new neighbours of the states from `next` up to `end`. */
void queue_expand(struct state_queue *queue, const struct space *space, size_t next, size_t end);

/* Empties the set, in time proportional to the number of states. They stay in the queue. */
ALWAYS_INLINE void queue_forget(struct state_queue *queue, bool hashed)
{
    if (hashed)
        state_set_drop_table(&queue->seen);
    for (size_t i = 0; !hashed && i < queue->count; i++)
        queue->seen.bitmap[queue->numbers[i] / 64] = 0;
}

#endif
