/* One tile as a Rush Hour puzzle of its own. Walls surround it, except for a free cell beyond each
 * input. A car below its first output bars the target until that output opens. */
#ifndef RUSH_TILE_BUILTIN_TILE_PUZZLE_H
#define RUSH_TILE_BUILTIN_TILE_PUZZLE_H

#include "framework/writing.h"
#include "puzzles/rush/tile/builtin/tiles.h"

struct tile_puzzle {
    const struct tile *tile;
    struct ports ports;
};

/* Writes the puzzle in our JSON form, with an origin that names the tile. Fails if no tile has that
 * name. */
void tile_puzzle_write(struct scope *scope, const char *name, json_t *object);

/* Null unless the problem's origin names a tile, and the board is still that tile's. Warns if it
 * has been edited. */
const struct tile_puzzle *tile_puzzle_of(struct scope *scope, struct problem problem);

/* The ports that are open in a state of RUSH_RULES. */
unsigned tile_puzzle_view(const struct tile_puzzle *puzzle, const void *state);

#endif
