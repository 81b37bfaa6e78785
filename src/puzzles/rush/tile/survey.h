/* The search of every state that a tile can reach. */
#ifndef RUSH_TILE_SURVEY_H
#define RUSH_TILE_SURVEY_H

#include "puzzles/rush/tile/model.h"

/* The fewest moves that show something, if any do. */
struct evidence {
    bool is_found;
    move_array moves;
};

/* Some state with the first view cannot get to the second, unless a port changes on the way that
 * is the same in both. */
struct stuck_pair {
    unsigned from, to;
};

struct survey {
    struct evidence breach; /* the earlier of these two: */
    struct evidence leak, false_claim;
    uint32_t states; /* that were seen */
    uint32_t views;  /* bit v says that one of them has view v */
    bool is_complete;
    bool is_stopped;                /* by a limit, which the task's failure names */
    ARRAY(struct stuck_pair) stuck; /* once it is complete */
};

/* Stops at the first breach, or after about `most_states`. */
struct survey survey_to_breach(struct scope *scope, const struct gadget *gadget,
                               uint32_t most_states);

/* Goes on past a breach. But a broken tile may have room for endless states, so then it ends at a
 * limit of the budget or, if there is no time limit, after a fixed number of them. */
struct survey survey_all(struct scope *scope, const struct gadget *gadget);

#endif
