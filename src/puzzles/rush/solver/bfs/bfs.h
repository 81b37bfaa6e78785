/* Breadth-first search over the states of a board. States are numbered as they are found, so they
 * are in order of distance.
 *
 * Three engines store and expand states. stops.c is the fastest, but needs a bit of one word for
 * each position of each car. bitboard.c takes boards whose contested cells and whose positions each
 * fit a word. plain.c takes any board. */
#ifndef RUSH_SOLVER_BFS_BFS_H
#define RUSH_SOLVER_BFS_BFS_H

#include "logic/sat/sat.h"
#include "puzzles/rush/solver/car_ranges.h"

struct bfs;

struct engine {
    /* Forgets all states but the given ones, which become the first. The list must be ascending. */
    void (*restart)(struct bfs *bfs, const uint32_t *states, size_t count);
    /* Adds the new neighbours of the states from `next` up to `end`. If the search is seeking a
     * solved state, it stops at the first. */
    void (*expand)(struct bfs *bfs, uint32_t end);
    int32_t (*position)(const struct bfs *bfs, uint32_t state, uint32_t mover);
    uint32_t (*parent)(const struct bfs *bfs, uint32_t state);
};

struct bfs {
    const struct engine *engine;
    struct scope *scope;
    const struct car_ranges *ranges;
    enum metric metric;
    bool seeking;     /* a solved state, as opposed to all; it may be cleared until one is found */
    bool looks_ahead; /* it sees when the target's way is clear, and so stops a layer sooner */
    uint32_t count;   /* of states */
    uint32_t next;    /* the first state not yet expanded */
    uint32_t solved;  /* the first solved state, if seeking; else NO_ID */
    index_array layers; /* layer d, at distance d, ends before state layers[d] */
};

/* Each starts from the board's own state. The first two return null if the board does not fit. */
struct bfs *stops_bfs_new(struct scope *scope, const struct car_ranges *ranges, enum metric metric);
struct bfs *bitboard_bfs_new(struct scope *scope, const struct car_ranges *ranges);
struct bfs *plain_bfs_new(struct scope *scope, const struct car_ranges *ranges);

enum bfs_engine { BFS_FASTEST, BFS_BITBOARD, BFS_PLAIN };

/* The first engine that fits, from `first` on. */
struct bfs *bfs_new(struct scope *scope, const struct car_ranges *ranges, enum metric metric,
                    bool seeking, enum bfs_engine first);

/* Searches for about `work`, and can be called again to go on. ANSWER_YES means that it found a
 * solved state. ANSWER_NO means that there is none at a distance below `bound` or, if it is not
 * seeking, that it has found every state at such a distance. */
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

/* Starts again from all the solved states, and returns their number. The search must have found the
 * whole cluster. */
size_t bfs_restart_from_solved(struct bfs *bfs);

/* The moves from the first state to this one, with the board's car numbers. */
move_array bfs_path(struct scope *scope, const struct bfs *bfs, uint32_t state);

/* A copy of the board that was searched, with its cars as in this state. It shares the names. */
struct board bfs_board(struct scope *scope, const struct bfs *bfs, const struct board *board,
                       uint32_t state);

/* For the plain engine only: lists the known states that are one move from this one. */
void plain_bfs_neighbours(struct bfs *bfs, uint32_t state, index_array *neighbours);

#endif
