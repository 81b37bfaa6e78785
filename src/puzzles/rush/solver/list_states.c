/* Lists every state that a board can reach. They make a closed set, since the search has followed
 * every move from each. */
#include "puzzles/rush/closed_set.h"
#include "puzzles/rush/solver/bfs/bfs.h"

enum { WORK_A_TURN = 1000000 };

size_t closed_set_write(struct scope *scope, const struct board *board, struct buffer *out)
{
    struct car_ranges ranges = car_ranges_make(scope, board, NO_ID);
    struct bfs *bfs = bfs_new(scope, &ranges, METRIC_STEPS, false, BFS_FASTEST);
    size_t most = MIN(MAX_CLOSED_STATES, MAX_CLOSED_NUMBERS / ranges.count);
    while (bfs_run(bfs, UINT64_MAX, WORK_A_TURN) == ANSWER_UNDECIDED && bfs->count <= most)
        continue;
    if (bfs->count > most)
        return 0;
    buffer_add_string(out, CLOSED_SET_HEADING "\ncars:");
    for (uint32_t i = 0; i < ranges.count; i++) {
        buffer_add_string(out, " ");
        write_listed_word(out, car_name(board, ranges.movers[i].car));
    }
    buffer_add_string(out, "\n");
    for (uint32_t state = 0; state < bfs->count; state++) {
        scope_tick(scope, 20 * (size_t)ranges.count);
        for (uint32_t i = 0; i < ranges.count; i++) {
            buffer_add_number(out, bfs->engine->position(bfs, state, i) -
                                       ranges.movers[i].piece.position);
            buffer_add_string(out, i + 1 < ranges.count ? " " : "\n");
        }
    }
    return bfs->count;
}
