#include "puzzles/crozzle/solver/incumbent.h"

#include <string.h>

static void destroy_monitor(void *monitor)
{
    monitor_destroy(monitor);
}

struct record *record_new(struct scope *scope, const struct crozzle *puzzle)
{
    struct record *record = NEW(scope, struct record, 1);
    monitor_init(&record->monitor);
    scope_defer(scope, destroy_monitor, &record->monitor);
    record->score = -1;
    record->ceiling = INT64_MAX;
    record->enough = puzzle->goal == NO_GOAL ? INT64_MAX : puzzle->goal;
    ARRAY_RESERVE(scope, record->grid, word_count(puzzle));
    return record;
}

void record_offer(struct record *record, placement_array grid, int64_t score)
{
    if (score <= record->score)
        return;
    monitor_enter(&record->monitor);
    if (score > record->score) {
        memcpy(record->grid.items, grid.items, grid.count * sizeof *grid.items);
        record->grid.count = grid.count;
        record->score = score;
    }
    monitor_leave(&record->monitor);
}
