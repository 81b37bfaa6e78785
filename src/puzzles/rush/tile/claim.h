/* A tile's claim: a typed formula whose variables are ports, each true while it is open. */
#ifndef RUSH_TILE_CLAIM_H
#define RUSH_TILE_CLAIM_H

#include "puzzles/rush/formats/board_builder.h"
#include "puzzles/rush/tile/model.h"

/* Sets the claim and its truth table. The ports must be known. A blank claim is always true. */
void claim_read_for(struct reading *reading, struct gadget *gadget, struct text claim,
                    struct origin origin);

#endif
