/* The memory of the census's search. The search itself is inlined from bfs.h. */
#include "puzzles/rush/census/bfs.h"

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
