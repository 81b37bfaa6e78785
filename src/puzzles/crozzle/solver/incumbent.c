/* The score only rises, so a search may read it without the lock: a stale value prunes less, and
 * never wrongly. The lock keeps the grid and its score in step. */
#include "puzzles/crozzle/solver/incumbent.h"

#include <assert.h>
#include <string.h>

static void destroy_lock(void *lock)
{
    pthread_mutex_destroy(lock);
}

struct incumbent *incumbent_new(struct scope *scope, const struct crozzle *puzzle)
{
    struct incumbent *incumbent = NEW(scope, struct incumbent, 1);
    pthread_mutex_init(&incumbent->lock, NULL);
    scope_defer(scope, destroy_lock, &incumbent->lock);
    incumbent->score = -1;
    incumbent->ceiling = INT64_MAX;
    incumbent->enough = puzzle->goal == NO_GOAL ? INT64_MAX : puzzle->goal;
    ARRAY_RESERVE(scope, incumbent->grid, word_count(puzzle));
    return incumbent;
}

void incumbent_offer(struct incumbent *incumbent, placement_array grid, int64_t score)
{
    assert(score <= incumbent->ceiling);
    if (score <= incumbent->score)
        return;
    pthread_mutex_lock(&incumbent->lock);
    if (score > incumbent->score) {
        assert(grid.count > 0 && grid.count <= incumbent->grid.capacity);
        memcpy(incumbent->grid.items, grid.items, grid.count * sizeof *grid.items);
        incumbent->grid.count = grid.count;
        incumbent->score = score;
    }
    pthread_mutex_unlock(&incumbent->lock);
}
