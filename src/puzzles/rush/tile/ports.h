/* The ports of a tile: the cells through which it deals with its neighbours. A signal is a hole.
 * An output is open when none of the tile's own cars covers its cell. An input is open when a car
 * has stepped out through it, into the neighbour's output. */
#ifndef RUSH_TILE_PORTS_H
#define RUSH_TILE_PORTS_H

#include "framework/region.h"
#include "framework/report.h"

/* A tile's *view* is a set of these: its open ports and, for a built-in tile, whether its value is
 * true or its target has moved. */
enum flag { NORTH = 1, SOUTH = 2, WEST = 4, EAST = 8, VALUE = 16 };

enum { SIDES = 4, VIEWS = 1 << SIDES };

struct port {
    enum flag side;
    bool is_input;
    int32_t offset; /* down or right from the middle of its side */
    int32_t row,
        column; /* on the board: an output's own cell, or the one that an input opens into */
};

/* The inputs come first. */
struct ports {
    struct port items[SIDES];
    size_t count;
};

#define FOR_EACH_PORT(name, ports)                                                                 \
    for (const struct port *(name) = (ports)->items; (name) < (ports)->items + (ports)->count;     \
         (name)++)

/* The step out of the tile through a side. */
static inline int32_t side_down(enum flag side)
{
    return (side == SOUTH) - (side == NORTH);
}

static inline int32_t side_across(enum flag side)
{
    return (side == EAST) - (side == WEST);
}

/* "north", and "N". */
const char *side_word(enum flag side);
const char *side_letter(enum flag side);

/* As a file has it: "N", or "N+1". */
const char *port_name(struct scope *scope, enum flag side, int32_t offset);

/* For a side's word or letter, in any case; otherwise 0. */
enum flag side_named(struct text name);

region_array port_regions(struct scope *scope, const struct ports *ports);

/* The member `ports`, or the same in words. */
void report_ports(struct report *report, const struct ports *ports, unsigned view);

/* The letters of the open ports, or "none". */
const char *view_words(struct scope *scope, const struct ports *ports, unsigned view);

#endif
