/* A board as the searches see it: the *movers*, which are the cars that may be able to move, and
 * the range of positions of each. Every other piece is *frozen*. */
#ifndef RUSH_SOLVER_CAR_RANGES_H
#define RUSH_SOLVER_CAR_RANGES_H

#include <assert.h>

#include "puzzles/rush/model.h"

enum { MAX_SEARCH_CELLS = 1 << 28 };

struct mover {
    struct piece piece; /* at the start */
    int32_t low, high;  /* no play takes it outside these positions, or onto a frozen piece */
    uint32_t car;       /* in the board */
    uint32_t next;      /* the mover just ahead in its lane, or NO_ID */
};

struct car_ranges {
    int32_t height, width;
    struct mover *movers;
    uint32_t count;
    uint32_t target; /* among the movers; it is one even if it is frozen */
    int32_t goal;
};

/* `without` is a piece to leave out, or NO_ID. Takes time in proportion to the board's area. */
struct car_ranges car_ranges_make(struct scope *scope, const struct board *board, uint32_t without);

/* False is a proof that the board is unsolvable. */
static inline bool ranges_allow_exit(const struct car_ranges *ranges)
{
    const struct mover *target = &ranges->movers[ranges->target];
    return target->low <= ranges->goal && ranges->goal <= target->high;
}

/* All the cells that a mover might ever cover, as one long piece. */
static inline struct piece mover_reach(const struct mover *mover)
{
    struct piece reach = mover->piece;
    reach.position = mover->low;
    return piece_sweep(reach, mover->high - mover->low);
}

/* The index, in reading order, of the cell at a coordinate of a piece's lane. */
static inline size_t ranges_cell(const struct car_ranges *ranges, struct piece piece,
                                 int32_t coordinate)
{
    assert(coordinate >= 0 && coordinate < (piece.vertical ? ranges->height : ranges->width));
    piece.position = coordinate;
    return (size_t)piece_row(piece) * (size_t)ranges->width + (size_t)piece_column(piece);
}

/* Two movers that can both reach some cell. */
struct crossing {
    uint32_t across, down;
    uint32_t visit; /* numbers the pairs of a vertical mover and a cell, without large gaps */
};

typedef ARRAY(struct crossing) crossing_array;

/* Lists the crossings by horizontal mover, and then from left to right. */
crossing_array ranges_crossings(struct scope *scope, const struct car_ranges *ranges);

#endif
