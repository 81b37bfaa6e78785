/* The type `tile`: a Rush Hour *gadget* that somebody has drawn, with its ports and a claim about
 * which of them can be open together.
 *
 * A tile is *sealed* if its cars always cover its rim, apart from the ports, so that a neighbour's
 * cars can get in only through those. A state *breaks* the tile if the seal leaks there or the
 * claim is false. As a puzzle, the tile asks for moves that break it. */
#ifndef RUSH_TILE_MODEL_H
#define RUSH_TILE_MODEL_H

#include "puzzles/rush/referee.h"
#include "puzzles/rush/tile/ports.h"

enum { LEAST_GADGET_SIDE = 3, MAX_GADGET_SIDE = 255 };

struct gadget {
    /* The drawing, in a frame of walls that has a gap beyond each input. It comes first, so Rush
     * Hour's rules and pictures take a gadget as they take a board. */
    struct board board;
    /* Neighbours overlap in their rims, so there is no frame: an input is a door in the rim. */
    bool shares_rim;
    bool has_arrows; /* it was drawn with those, and not with letters */
    struct ports ports;
    struct port
        exit; /* a cell of the rim that need not be covered; its side is 0 if there is none */
    index_array sealed; /* the cells that must stay covered, each as row * width + column */
    struct text claim;  /* as it was typed; empty if there is none */
    uint32_t allowed;   /* bit v says that the claim is true of view v */
};

/* Makes the board from the drawing, and places the ports, of which only the sides and offsets are
 * known so far. The drawing must be large enough for them. */
void gadget_set_drawing(struct scope *scope, struct gadget *gadget, const struct board *drawing);

/* What can be seen in one state. */
struct inspection {
    unsigned view;
    uint32_t leak; /* the first sealed cell that is empty, or NO_ID */
};

/* This looks at every cell, and shares no code with the search. */
struct inspection gadget_inspect(struct scope *scope, const struct gadget *gadget,
                                 const struct referee *referee);

static inline bool claim_allows(const struct gadget *gadget, unsigned view)
{
    return gadget->allowed >> view & 1;
}

/* How the state breaks the tile, in words; or null. */
const char *breach_words(struct scope *scope, const struct gadget *gadget, struct inspection seen);

/* The rows of the drawing, without the frame. */
text_array gadget_rows(struct scope *scope, const struct gadget *gadget);

/* For people: the cars as they stand, with any that have stepped into the frame. */
void report_gadget(struct report *report, const struct gadget *gadget,
                   const struct referee *referee);

#endif
