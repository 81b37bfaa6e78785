#include "puzzles/rush/census/bfs.h"

enum { FIRST_CAPACITY = 1 << 13 };

struct sweep sweep_make(struct scope *scope)
{
    struct sweep sweep = {scope, state_set_make(scope), .capacity = FIRST_CAPACITY / 2};
    sweep_grow(&sweep);
    return sweep;
}

void sweep_grow(struct sweep *sweep)
{
    size_t capacity = 2 * sweep->capacity;
    sweep->states = scope_resize(sweep->scope, sweep->states, capacity, sizeof *sweep->states);
    sweep->arrivals =
        scope_resize(sweep->scope, sweep->arrivals, capacity, sizeof *sweep->arrivals);
    sweep->lanes = scope_resize(sweep->scope, sweep->lanes, capacity, sizeof *sweep->lanes);
    sweep->capacity = capacity;
}
