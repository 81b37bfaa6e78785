/* A netlist laid out in tiles. Each line runs down a column of its own, or up it if it enables a
 * latch, and each row of the netlist runs across them from its first operand to its line. */
#ifndef REDUCE_CONSTRUCTIONS_RUSH_FLOORPLAN_H
#define REDUCE_CONSTRUCTIONS_RUSH_FLOORPLAN_H

#include <assert.h>

#include "reduce/constructions/rush/netlist.h"
#include "reduce/constructions/rush/tiles.h"

struct floorplan_line {
    uint32_t column, spare; /* a later operand of a row first steps aside into its spare column */
    uint32_t last_read, last_written; /* rows of the netlist, or NO_ID */
    bool is_enable;
};

struct floorplan {
    struct scope *scope;
    struct netlist net;
    struct tile_set set;
    struct floorplan_line *lines;
    uint32_t height, width, source_row;
    uint32_t *row_ends;  /* by row of the netlist: the row of tiles in which it runs */
    struct tile **tiles; /* in reading order */
};

/* Works out the height and width without allocating the tiles, so that the caller can refuse a
 * board that is too large. `floorplan_lay` then places them. */
struct floorplan *floorplan_measure(struct scope *scope, struct netlist net);
void floorplan_lay(struct floorplan *floorplan);

static inline size_t source_place(const struct floorplan *floorplan, size_t source)
{
    assert(source < floorplan->net.sources.count);
    return (size_t)floorplan->source_row * floorplan->width +
           floorplan->lines[floorplan->net.sources.items[source].lines].spare;
}

static inline size_t goal_place(const struct floorplan *floorplan)
{
    return (size_t)floorplan->height * floorplan->width - 1;
}

/* The board's number for a car of the tile at a place. */
uint32_t floorplan_car(const struct floorplan *floorplan, const struct board *board, size_t place,
                       uint32_t car);

/* Moves that change the value of each of these sources in turn, and then free the target. */
move_array floorplan_drive(struct scope *scope, const struct floorplan *floorplan,
                           const struct board *board, index_array flips);

#endif
