/* Breadth-first search over the states of a lot. States are numbered as they are found.
 *
 * Two engines store and expand states: one on bitboards, for any lot whose contested cells and
 * positions each fit a word, and a plain one for the rest. */
#ifndef RUSH_SOLVER_BFS_BFS_H
#define RUSH_SOLVER_BFS_BFS_H

#include "logic/sat/sat.h"
#include "puzzles/rush/solver/car_ranges.h"

struct bfs;

struct engine {
    /* Forgets all states but the given ones, in ascending order, which become the first. */
    void (*restart)(struct bfs *bfs, const uint32_t *states, size_t count);
    /* Adds the new neighbours of the states from `next` up to `end`. Stops at a solved one if
     * the explorer is seeking one. */
    void (*expand)(struct bfs *bfs, uint32_t end);
    int32_t (*position)(const struct bfs *bfs, uint32_t state, uint32_t mover);
    uint32_t (*parent)(const struct bfs *bfs, uint32_t state);
};

struct bfs {
    const struct engine *engine;
    struct scope *scope;
    const struct car_ranges *ranges;
    enum metric metric;
    bool seeking;       /* a solved state, as opposed to all states */
    bool looks_ahead;   /* it sees when the target's way is clear, and so stops a layer sooner */
    uint32_t count;     /* of states */
    uint32_t next;      /* the first state not yet expanded */
    uint32_t solved;    /* the first solved state, if seeking; else NO_ID */
    index_array layers; /* layer d, at distance d, ends before state layers[d] */
};

/* Each starts with the lot's own state. The first returns null if the lot does not fit it. */
struct bfs *bitboard_bfs_new(struct scope *scope, const struct car_ranges *ranges);
struct bfs *plain_bfs_new(struct scope *scope, const struct car_ranges *ranges);

/* The faster one that fits, unless `plain` is set. */
struct bfs *bfs_new(struct scope *scope, const struct car_ranges *ranges, enum metric metric,
                    bool seeking, bool plain);

/* ANSWER_YES: it found a solved state. ANSWER_NO: there is none at a distance below `bound`;
 * or, if it is not seeking, it has every state at such a distance. */
enum answer bfs_run(struct bfs *bfs, uint64_t bound, int64_t work);

static inline bool bfs_is_solved(const struct bfs *bfs, uint32_t state)
{
    return bfs->engine->position(bfs, state, bfs->ranges->target) == bfs->ranges->goal;
}

/* No solution is shorter than this. */
static inline uint64_t bfs_lower_bound(const struct bfs *bfs)
{
    return bfs->layers.count + bfs->looks_ahead;
}

/* Starts again from all the solved states among those found, and returns their number. */
size_t bfs_restart_from_solved(struct bfs *bfs);

/* The moves from the first state to this one, with the board's car numbers. */
move_array bfs_path(struct scope *scope, const struct bfs *bfs, uint32_t state);

/* For a plain explorer: the states one move from this one that have been found. */
void plain_bfs_neighbours(struct bfs *bfs, uint32_t state, index_array *neighbours);

#endif
