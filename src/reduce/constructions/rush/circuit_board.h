/* What the reductions to Rush Hour share: a floorplan as a board, and what a board's moves say. */
#ifndef REDUCE_CONSTRUCTIONS_RUSH_CIRCUIT_BOARD_H
#define REDUCE_CONSTRUCTIONS_RUSH_CIRCUIT_BOARD_H

#include "reduce/constructions/rush/floorplan.h"
#include "reduce/reduction.h"

#define COMPACT_VARIANT                                                                            \
    {                                                                                              \
        "--compact", {offsetof(struct options, compact)}, "is for a reduction to rush-hour"        \
    }

bool is_compact_variant(const struct reduction *reduction);

/* With walls if the link's reduction is a compact one. */
struct floorplan *circuit_pack(const struct link *link, struct netlist net);

/* Refuses a board that is too large. Otherwise it lays the tiles, and gives the puzzle. */
json_t *circuit_board(const struct link *link, struct floorplan *floorplan);

/* The moves that change the value of each of these sources in turn, and then free the target. */
const move_array *circuit_drive(const struct link *link, const struct floorplan *floorplan,
                                index_array flips);

/* Fails if a solution would change values so often. */
void circuit_check_flips(const struct link *link, double count);

/* Follows the sources' values as a solution's moves are made, up to the target's first move. After
 * that the gate may close behind the target, and the values no longer mean anything. */
struct replay {
    const struct floorplan *floorplan;
    const struct board *board;
    const move_array *moves;
    size_t made;
    struct interner cars; /* that hold values */
    index_array sources;  /* by those */
    int32_t *shifts;
    bool *values; /* by source */
};

struct replay replay_begin(const struct link *link, const struct floorplan *floorplan,
                           const move_array *moves);

/* Goes on to the next change of a value, and returns its source; or NO_ID at the end. */
uint32_t replay_step(struct replay *replay);

/* The same area in cells. */
struct area circuit_cells(const struct floorplan *floorplan, struct area tiles);

/* The paragraph on tiles and signals; and the regions of the goal and of each tile. */
void explain_signals(const struct floorplan *floorplan, struct explanation *explanation);
void explain_tiles(const struct floorplan *floorplan, struct explanation *explanation);

#endif
