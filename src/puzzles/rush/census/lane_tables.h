/* For the census: every way to fill one row or column. A *layout* is its pieces in their places,
 * and a *kind* is all the layouts that sliding can turn into each other. */
#ifndef RUSH_CENSUS_LANE_TABLES_H
#define RUSH_CENSUS_LANE_TABLES_H

#include "base/runtime/scope.h"

enum { MAX_LANE = 8, MAX_KIND_LAYOUTS = 16 };

struct lane_layout {
    uint8_t cells, starts; /* bit sets: those that are covered, and the first of each piece */
    uint8_t place;         /* in its kind */
    uint16_t kind;
};

/* A kind's layouts are consecutive, with the pieces furthest forward in the last. */
struct lane_kind {
    uint16_t first;
    uint8_t count, walls;
    bool may_be_targets; /* it has one car, of length 2, and no wall ahead of that */
};

/* The places of the layouts that one slide leads to, one a byte. */
struct slides {
    uint64_t *places;
    uint8_t *counts;
};

struct lanes {
    int length;
    ARRAY(struct lane_layout) layouts;
    ARRAY(struct lane_kind) kinds;
    uint16_t *layout_of; /* by cells << length | starts */
    /* By layout << length | the cells that crossing pieces cover: any distance, and one cell. */
    struct slides moves, steps;
    uint64_t members[1 << MAX_LANE]; /* by a set of lanes: their numbers, one a byte */
    uint16_t *reaches; /* by layout and cells again: the places that any number of slides lead to,
                          as a set */
    uint16_t *fitting; /* by kind << length | those cells: the places that do not overlap them */
};

/* No lane is filled by its own pieces. */
const struct lanes *lanes_make(struct scope *scope, int length, int most_walls);

/* The cells of the piece that starts at this bit. */
static inline unsigned piece_cells(struct lane_layout layout, unsigned start)
{
    unsigned cells = start, inner = layout.cells & ~(unsigned)layout.starts;
    while (cells << 1 & ~cells & inner)
        cells |= cells << 1;
    return cells;
}

static inline uint16_t layout_with(const struct lanes *lanes, unsigned cells, unsigned starts)
{
    return lanes->layout_of[cells << lanes->length | starts];
}

#endif
