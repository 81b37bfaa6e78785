/* The part of breadth-first search that the engines share: layers, bounds and paths.
 *
 * All states at one distance are expanded before any at the next. So the first solved state found
 * ends a shortest solution, and each finished layer without one raises the lower bound. If no state
 * is left to expand, every reachable state has been seen, which proves the board unsolvable. Moves
 * can be undone, so a search that restarts from the solved states gives each state its fewest
 * moves. */
#include "puzzles/rush/solver/bfs/bfs.h"

#include <assert.h>

enum { STATES_PER_TURN = 1024 };

struct bfs *bfs_new(struct scope *scope, const struct car_ranges *ranges, enum metric metric,
                    bool seeking, enum bfs_engine first)
{
    struct bfs *bfs = first == BFS_FASTEST ? stops_bfs_new(scope, ranges, metric) : NULL;
    if (!bfs && first <= BFS_BITBOARD)
        bfs = bitboard_bfs_new(scope, ranges);
    if (!bfs)
        bfs = plain_bfs_new(scope, ranges);
    bfs->metric = metric;
    bfs->seeking = seeking;
    bfs->looks_ahead &= seeking && metric == METRIC_MOVES;
    bfs->solved =
        seeking && ranges->movers[ranges->target].piece.position == ranges->goal ? 0 : NO_ID;
    ARRAY_PUSH(scope, bfs->layers, 1);
    task_count(scope->task, STATISTIC_STATES, 1);
    return bfs;
}

enum answer bfs_run(struct bfs *bfs, uint64_t bound, int64_t work)
{
    struct task *task = bfs->scope->task;
    index_array *layers = &bfs->layers;
    task_uses(task, "breadth-first");
    /* A state with many cars takes long to expand, so the work is checked after fewer states. */
    uint32_t turn = MAX(STATES_PER_TURN / (1 + bfs->ranges->count / 32), 1);
    for (int64_t limit = task->work + work; bfs->solved == NO_ID;) {
        assert(bfs->next <= ARRAY_LAST(*layers) && ARRAY_LAST(*layers) <= bfs->count);
        if (bfs->next == ARRAY_LAST(*layers) && bfs->count > bfs->next)
            ARRAY_PUSH(bfs->scope, *layers, bfs->count);
        if (bfs->next == bfs->count || bfs_lower_bound(bfs) >= bound)
            return ANSWER_NO;
        if (task->work > limit)
            return ANSWER_UNDECIDED;
        uint32_t known = bfs->count;
        bfs->engine->expand(bfs, MIN(ARRAY_LAST(*layers), bfs->next + turn));
        task_count(task, STATISTIC_STATES, bfs->count - known);
        if (bfs->count > STATES_PER_TURN * 16)
            task_progress(task, "searching: %u states, to depth %zu", bfs->count, layers->count);
    }
    assert(bfs_is_solved(bfs, bfs->solved));
    return ANSWER_YES;
}

size_t bfs_restart_from_solved(struct bfs *bfs)
{
    assert(!bfs->seeking && bfs->next == bfs->count);
    index_array solved = {0};
    for (uint32_t state = 0; state < bfs->count; state++) {
        scope_tick(bfs->scope, 2);
        if (bfs_is_solved(bfs, state))
            ARRAY_PUSH(bfs->scope, solved, state);
    }
    bfs->engine->restart(bfs, solved.items, solved.count);
    scope_free(bfs->scope, solved.items);
    assert(bfs->count == solved.count);
    bfs->next = 0;
    bfs->layers.items[0] = bfs->count;
    bfs->layers.count = 1;
    return solved.count;
}

move_array bfs_path(struct scope *scope, const struct bfs *bfs, uint32_t state)
{
    const struct engine *engine = bfs->engine;
    move_array moves = {0};
    for (uint32_t at = state; at != 0; at = engine->parent(bfs, at))
        moves.count++;
    moves.items = NEW(scope, struct move, moves.capacity = moves.count);
    for (size_t i = moves.count; i-- > 0; state = engine->parent(bfs, state)) {
        uint32_t parent = engine->parent(bfs, state);
        assert(parent < state);
        for (uint32_t mover = 0; moves.items[i].distance == 0; mover++)
            moves.items[i] = (struct move){bfs->ranges->movers[mover].car,
                                           engine->position(bfs, state, mover) -
                                               engine->position(bfs, parent, mover)};
    }
    return moves;
}

struct board bfs_board(struct scope *scope, const struct bfs *bfs, const struct board *board,
                       uint32_t state)
{
    struct board moved = *board;
    ARRAY_DETACH(scope, moved.pieces);
    for (uint32_t i = 0; i < bfs->ranges->count; i++)
        moved.pieces.items[bfs->ranges->movers[i].car].position =
            bfs->engine->position(bfs, state, i);
    return moved;
}
