/* The command `render`, and the pictures of `play`. */
#ifndef API_COMMANDS_RENDER_H
#define API_COMMANDS_RENDER_H

#include "play/match.h"
#include "puzzles/rush/tile/builtin/tile_puzzle.h"
#include "reduce/chain.h"

command_function render_command;

/* Of a reduced puzzle or a tile. Any other has none. */
region_array regions_of(struct scope *scope, chain links, const struct tile_puzzle *tile);

/* The member `svg`. */
void report_picture(const struct request *request, const struct match *match, region_array regions);

/* In a reduced game the loser keeps to the construction's path, so that all of it is seen. Null for
 * any other game. */
struct adviser *loser_adviser(const struct request *request, int winner);

#endif
