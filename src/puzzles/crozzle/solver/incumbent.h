/* The incumbent is the best grid found so far, together with the best upper bound proved so far.
 * All the searches, on all the threads, share it. When the score meets the bound, the grid is
 * proved optimal. */
#ifndef CROZZLE_SOLVER_INCUMBENT_H
#define CROZZLE_SOLVER_INCUMBENT_H

#include <pthread.h>

#include "puzzles/crozzle/model.h"

struct incumbent {
    pthread_mutex_t lock;
    _Atomic int64_t score;   /* -1 until there is a grid */
    _Atomic int64_t ceiling; /* no grid scores more */
    int64_t enough;          /* a score at which to stop */
    placement_array grid;    /* with room for every word */
};

struct incumbent *incumbent_new(struct scope *scope, const struct crozzle *puzzle);

/* Keeps a copy of the grid, which must be legal, if it scores more than the incumbent. */
void incumbent_offer(struct incumbent *incumbent, placement_array grid, int64_t score);

/* Whether the searches can stop: the grid is optimal, it reaches the goal, or no grid can. */
static inline bool incumbent_is_final(const struct incumbent *incumbent,
                                      const struct crozzle *puzzle)
{
    return incumbent->score >= MIN(incumbent->ceiling, incumbent->enough) ||
           incumbent->ceiling < puzzle->goal;
}

#endif
