/* The built-in tiles, from which circuits are built. Each keeps the rest of its rim covered while
 * its ports open and close, so tiles can be checked one at a time. */
#ifndef RUSH_TILE_BUILTIN_TILES_H
#define RUSH_TILE_BUILTIN_TILES_H

#include <assert.h>

#include "puzzles/rush/model.h"
#include "puzzles/rush/tile/ports.h"

enum { TILE_SIDE = 13, TILE_ORIENTATIONS = 8, MAX_TILE_CARS = 80, MAX_TILE_DRAWINGS = 20 };

enum tile_kind {
    TILE_FILL,
    TILE_WIRE,
    TILE_TURN,
    TILE_END,
    TILE_ONE,
    TILE_VAR,
    TILE_LATCH,
    TILE_FAN,
    TILE_BOTH,
    TILE_EITHER,
    TILE_CROSS,
    TILE_GOAL,
    TILE_KINDS,
};

extern const char *const TILE_NAMES[TILE_KINDS];

static inline enum flag opposite(enum flag side)
{
    assert(side == NORTH || side == SOUTH || side == WEST || side == EAST);
    return side & (NORTH | WEST) ? side << 1 : side >> 1;
}

/* The car that starts in this cell holds the value, which is true once it has moved this far. */
struct value_car {
    int row, column, shift;
};

struct tile_drawing {
    enum tile_kind kind;
    const char *inputs, *outputs; /* the first output of a VAR or a LATCH is the true one */
    const char *rows[TILE_SIDE];
    struct value_car value;
    bool is_straight; /* a WIRE whose output is in line with its input, whatever the twist */
};

/* Tiles that fit each other. */
struct tile_family {
    const struct tile_drawing *drawings;
    size_t count;
    int side;
    bool has_walls; /* then neighbours share their rims */
};

extern const struct tile_family PLAIN_TILES, COMPACT_TILES;

/* The cells from one tile to the next. */
static inline int tile_pitch(const struct tile_family *family)
{
    return family->side - family->has_walls;
}

/* A change of one flag: single steps of the tile's own cars, and the state that they end in. */
struct toggle {
    move_array steps;
    uint32_t state;
};

/* A drawing turned one way. Its states are numbered as they are met, and it starts in state 0. */
struct tile {
    struct scope *scope;
    const struct tile_family *family;
    enum tile_kind kind;
    int input_twist, output_twist; /* how far clockwise of the middle of its side a port is */
    char rows[TILE_SIDE][TILE_SIDE + 1];
    enum flag inputs[2], outputs[2]; /* in the drawing's order; 0 for none */
    ARRAY(struct piece) cars;        /* in reading order */
    uint32_t value_car;
    int value_shift; /* 0 if it has no value */
    struct interner states, changes;
    ARRAY(struct toggle) toggles; /* by change: a state and a flag */
};

/* Zero it, and set `scope` and `family`. */
struct tile_set {
    struct scope *scope;
    const struct tile_family *family;
    struct tile *tiles[MAX_TILE_DRAWINGS][TILE_ORIENTATIONS];
};

/* Transposed if orientation & 4, then mirrored if & 1, then turned upside down if & 2. */
struct tile *tile_oriented(struct tile_set *set, size_t drawing, int orientation);

/* The first that has these sides, and any true line on the west. Tiles with walls alternate like
 * the squares of a chessboard, and `is_odd` says which colour this one has. */
struct tile *tile_with_ports(struct tile_set *set, enum tile_kind kind, unsigned inputs,
                             unsigned outputs, bool is_odd);

/* Two WIREs in a row may both be replaced by this, given the first. It has fewer cars. */
struct tile *tile_straightened(struct tile_set *set, const struct tile *wire);

/* With each car shifted so far from its start. */
unsigned tile_view_at(const struct tile *tile, const int8_t *shifts);

static inline unsigned tile_view(const struct tile *tile, uint32_t state)
{
    return tile_view_at(tile, interner_key(&tile->states, state));
}

/* The fewest steps that change this flag and no other. The tile's contract must allow that. */
struct toggle tile_toggle(struct tile *tile, uint32_t state, enum flag flag);

/* Such as CROSS:NW>SE. */
void write_tile_name(struct buffer *out, const struct tile *tile);

#endif
