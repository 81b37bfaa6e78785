/* A compiled board as a circuit diagram. */
#ifndef REDUCE_CONSTRUCTIONS_RUSH_SCHEMATIC_H
#define REDUCE_CONSTRUCTIONS_RUSH_SCHEMATIC_H

#include "reduce/constructions/rush/circuit_board.h"

typedef const char *source_namer(const struct link *link, size_t source);

/* With `moves`, it shows the values and the open wires as they are when the target first moves, or
 * else after the last legal move. The figure's regions of the kind "clause" label their rows. */
void schematic_draw(struct figure *figure, const struct link *link,
                    const struct floorplan *floorplan, const move_array *moves,
                    source_namer *source_name);

#endif
