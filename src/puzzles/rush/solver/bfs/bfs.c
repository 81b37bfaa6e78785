#include "puzzles/rush/solver/bfs/bfs.h"

enum { STATES_PER_TURN = 1024 };

struct explorer *explorer_new(struct scope *scope, const struct lot *lot, enum metric metric,
                              bool seeking, bool plain)
{
    struct explorer *explorer = plain ? NULL : bitboard_explorer_new(scope, lot);
    if (!explorer)
        explorer = plain_explorer_new(scope, lot);
    explorer->metric = metric;
    explorer->seeking = seeking;
    explorer->looks_ahead &= seeking && metric == METRIC_MOVES;
    explorer->solved = seeking && lot->movers[lot->target].piece.position == lot->goal ? 0 : NO_ID;
    ARRAY_PUSH(scope, explorer->layers, 1);
    return explorer;
}

enum answer explorer_run(struct explorer *explorer, uint64_t bound, int64_t work)
{
    struct task *task = explorer->scope->task;
    index_array *layers = &explorer->layers;
    /* Large lots take long over each state, so they are looked in on more often. */
    uint32_t turn = MAX(STATES_PER_TURN / (1 + explorer->lot->count / 32), 1);
    for (int64_t limit = task->work + work; explorer->solved == NO_ID;) {
        if (explorer->next == ARRAY_LAST(*layers) && explorer->count > explorer->next)
            ARRAY_PUSH(explorer->scope, *layers, explorer->count);
        if (explorer->next == explorer->count || explorer_lower_bound(explorer) >= bound)
            return ANSWER_NO;
        if (task->work > limit)
            return ANSWER_UNDECIDED;
        explorer->engine->expand(explorer, MIN(ARRAY_LAST(*layers), explorer->next + turn));
        if (explorer->count > STATES_PER_TURN * 16)
            task_progress(task, "searching: %u states, to depth %zu", explorer->count,
                          layers->count);
    }
    return ANSWER_YES;
}

size_t explorer_restart_from_solved(struct explorer *explorer)
{
    index_array solved = {0};
    for (uint32_t state = 0; state < explorer->count; state++) {
        scope_tick(explorer->scope, 2);
        if (explorer_is_solved(explorer, state))
            ARRAY_PUSH(explorer->scope, solved, state);
    }
    explorer->engine->restart(explorer, solved.items, solved.count);
    scope_free(explorer->scope, solved.items);
    explorer->next = 0;
    explorer->layers.items[0] = explorer->count;
    explorer->layers.count = 1;
    return solved.count;
}

move_array explorer_path(struct scope *scope, const struct explorer *explorer, uint32_t state)
{
    const struct engine *engine = explorer->engine;
    move_array moves = {0};
    for (uint32_t at = state; at != 0; at = engine->parent(explorer, at))
        moves.count++;
    moves.items = NEW(scope, struct move, moves.capacity = moves.count);
    for (size_t i = moves.count; i-- > 0; state = engine->parent(explorer, state)) {
        uint32_t parent = engine->parent(explorer, state);
        for (uint32_t mover = 0; moves.items[i].distance == 0; mover++)
            moves.items[i] = (struct move){explorer->lot->movers[mover].car,
                                           engine->position(explorer, state, mover) -
                                               engine->position(explorer, parent, mover)};
    }
    return moves;
}
