/* The rules, played out on a board of any size. Pieces never pass each other in a lane, so one
 * sorted list serves for the whole game, and no grid is needed. The solvers do not use this, so it
 * is an independent check of their solutions. */
#ifndef RUSH_REFEREE_H
#define RUSH_REFEREE_H

#include <assert.h>

#include "puzzles/rush/model.h"

struct placed {
    struct piece piece;
    uint32_t index; /* in the board */
};

/* A copy, which may have another scope, plays on the same position. */
struct referee {
    struct scope *scope;
    const struct board *board;
    struct placed *sorted;      /* by direction, lane and position */
    uint32_t *rank;             /* of each piece in `sorted` */
    index_array lane_starts[2]; /* for each direction: its lanes in `sorted`, and then the end */
    uint64_t *taken;            /* the cells of a board of up to 8x8; otherwise null */
};

struct referee referee_make(struct scope *scope, const struct board *board);

static inline struct piece referee_piece(const struct referee *referee, uint32_t piece)
{
    assert(piece < referee->board->pieces.count);
    return referee->sorted[referee->rank[piece]].piece;
}

/* The first other piece that this one would touch in sliding that far, or NO_ID. */
uint32_t referee_obstacle(const struct referee *referee, uint32_t piece, int32_t distance);

/* NO_ID if no pieces overlap. Otherwise one that does, and `referee_obstacle` with a distance of 0
 * gives the other. */
uint32_t referee_overlapping(const struct referee *referee);

/* How many cells the car can slide that way. */
int32_t referee_room(const struct referee *referee, uint32_t car, bool backward);

/* Makes the move, or returns why it is illegal. */
const char *referee_move(struct referee *referee, struct move move);

/* Makes them all, or returns which is illegal and why. */
const char *referee_play(struct referee *referee, move_array moves);

/* How far the target is from the exit, in words; null if it is there. */
const char *referee_unsolved(const struct referee *referee);

/* The board as it now stands. It shares the names. */
struct board referee_board(const struct referee *referee);

/* Says so if there are more moves than the board allows; else null. */
const char *bound_fault(struct scope *scope, const struct board *board, move_array moves);

/* Why the moves do not solve the board, or null if they do. */
const char *solution_fault(struct scope *scope, const struct board *board, move_array moves);

#endif
