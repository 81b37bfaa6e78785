/* The census's tables of every way to fill one *lane*, which is a row or a column. A *layout* is
 * the lane's pieces in their positions. A *kind* is all the layouts that sliding can turn into each
 * other, and a layout's *place* is its index in its kind. */
#ifndef RUSH_CENSUS_LANE_TABLES_H
#define RUSH_CENSUS_LANE_TABLES_H

#include <assert.h>

#include "base/runtime/scope.h"

enum { MAX_LANE = 8, MAX_KIND_LAYOUTS = 16 };

struct lane_layout {
    uint8_t cells, starts; /* bit sets: those that are covered, and the first of each piece */
    uint8_t place;         /* its index in its kind */
    uint16_t kind;
};

/* A kind's layouts are consecutive, with the pieces furthest forward in the last. */
struct lane_kind {
    uint16_t first;
    uint8_t count, walls;
    bool can_hold_target; /* it has one car, of length 2, and no wall ahead of that */
};

/* A table of slides. Each entry lists the places that one slide can lead to, a byte for each. */
struct slides {
    uint64_t *places;
    uint8_t *counts;
};

/* The one-cell steps of a layout. Each has three bytes, from the lowest: the new place, the cell
 * that is left and the cell that is entered. A lane has at most three cars, and so at most six
 * steps. */
struct steps {
    uint32_t items[MAX_LANE], count;
};

/* Most tables go by layout << MAX_LANE | blocked, where `blocked` is the set of the lane's cells
 * that crossing pieces cover. */
struct lane_tables {
    int length;
    ARRAY(struct lane_layout) layouts;
    ARRAY(struct lane_kind) kinds;
    uint16_t *layout_of; /* by cells << length | starts */
    struct slides moves;
    struct steps *steps;             /* by layout */
    uint64_t members[1 << MAX_LANE]; /* by a set of lanes: their numbers, one a byte */
    /* The *reach*: the set of places that any number of slides can lead to. */
    uint16_t *reaches;
    /* By cell: the parts that the reach falls into if that cell is blocked too, as the set of their
     * first places. */
    uint16_t (*splits)[MAX_LANE];
    /* By kind << length | blocked: the set of places whose layouts avoid the blocked cells. */
    uint16_t *fitting;
};

/* Layouts that fill the whole lane are left out, as the census's definition requires. */
const struct lane_tables *lane_tables_make(struct scope *scope, int length, int most_walls);

/* The cells of the piece that starts at this bit. */
static inline unsigned piece_cells(struct lane_layout layout, unsigned start)
{
    assert(layout.starts & start && !(start & (start - 1)));
    unsigned cells = start, inner = layout.cells & ~(unsigned)layout.starts;
    while (cells << 1 & ~cells & inner)
        cells |= cells << 1;
    return cells;
}

static inline uint16_t layout_with(const struct lane_tables *lanes, unsigned cells, unsigned starts)
{
    assert(cells >> lanes->length == 0 && !(starts & ~cells));
    return lanes->layout_of[cells << lanes->length | starts];
}

#endif
