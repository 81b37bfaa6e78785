/* A netlist laid out in tiles. Each line runs down a column, or up it if it enables a latch, and
 * each row of the netlist runs across the columns from its operands to its line. The goal is in the
 * bottom right corner. */
#ifndef REDUCE_CONSTRUCTIONS_RUSH_FLOORPLAN_H
#define REDUCE_CONSTRUCTIONS_RUSH_FLOORPLAN_H

#include <assert.h>

#include "framework/region.h"
#include "puzzles/rush/tile/builtin/tiles.h"
#include "reduce/constructions/rush/netlist.h"

struct floorplan {
    struct scope *scope;
    struct netlist net;
    struct tile_set set;
    uint32_t height, width;

    /* Measuring a floorplan does not yet allocate the tiles, so that the caller can refuse a board
     * that is too large. This places them, and fills in what follows. */
    void (*lay)(struct floorplan *floorplan);
    struct tile **tiles;     /* in reading order */
    uint32_t *source_places; /* NO_ID for one that nothing needs, and that was left out */
    /* In tiles. One that is left out, or has no place of its own, has no width. */
    struct area *source_areas, *gate_areas, *row_areas;
};

/* Each line has a column of its own from top to bottom, and the rows keep their order. It uses the
 * tiles without walls. In spreading.c. */
struct floorplan *floorplan_spread(struct scope *scope, struct netlist net);

/* Each line has a column only while it is needed. It gives up, with no `lay`, once it is sure to
 * have more than `most_tiles` or MAX_PACKED_WIDTH. In packing.c. */
enum { MAX_PACKED_WIDTH = 20000 };
struct floorplan *floorplan_pack(struct scope *scope, struct netlist net,
                                 const struct tile_family *family, double most_tiles);

/* Allocates all that `lay` fills in, and calls it. */
void floorplan_lay(struct floorplan *floorplan);

static inline size_t goal_place(const struct floorplan *floorplan)
{
    return (size_t)floorplan->height * floorplan->width - 1;
}

/* The board's number for a car of the tile at a place. */
uint32_t floorplan_car(const struct floorplan *floorplan, const struct board *board, size_t place,
                       uint32_t car);

/* In move_synthesis.c: moves that change the value of each of these sources in turn, and then free
 * the target. */
move_array floorplan_drive(struct scope *scope, const struct floorplan *floorplan,
                           const struct board *board, index_array flips);

#endif
