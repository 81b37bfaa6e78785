/* One tile as a Rush Hour puzzle of its own. Walls surround it, except for a free cell beyond each
 * input. A car below its first output bars the target until that output opens. */
#ifndef REDUCE_CONSTRUCTIONS_RUSH_TILE_PUZZLE_H
#define REDUCE_CONSTRUCTIONS_RUSH_TILE_PUZZLE_H

#include "framework/region.h"
#include "play/match.h"

struct tile_puzzle;

/* Writes the puzzle in our JSON form, with an origin that names the tile. Fails if no tile has that
 * name. */
void tile_puzzle_write(struct scope *scope, const char *name, json_t *object);

/* Null unless the problem's origin names a tile, and the board is still that tile's. */
const struct tile_puzzle *tile_puzzle_of(struct scope *scope, struct problem problem);

region_array tile_puzzle_regions(struct scope *scope, const struct tile_puzzle *puzzle);

/* The member `ports`, or the same in words. */
void report_ports(struct report *report, const struct tile_puzzle *puzzle,
                  const struct match *match);

#endif
