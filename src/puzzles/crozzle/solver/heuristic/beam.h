/* Beam search: fills a grid by keeping, for each number of words, the most promising grids.
 *
 * It starts from one connected group of words, the *mainland*, and any number of other groups, the
 * *islands*. New words must cross the mainland, and an island becomes part of it once a word joins
 * the two. */
#ifndef CROZZLE_SOLVER_HEURISTIC_BEAM_H
#define CROZZLE_SOLVER_HEURISTIC_BEAM_H

#include "puzzles/crozzle/solver/heuristic/extensions.h"

enum { MAX_ISLANDS = 31 };

struct island {
    placement_array words;
    int64_t score;
    bool required; /* a grid that leaves it out is worthless */
};

struct beam_start {
    /* The first is the mainland. Together they are a legal grid but for being connected. */
    struct island islands[MAX_ISLANDS + 1];
    uint32_t island_count;
};

struct beam;

struct beam *beam_new(struct scope *scope, struct work_grid *window, struct random *random);

struct beam_settings {
    uint32_t width;
    const struct prices *prices;
    float island_share;             /* of an island's score, as the reward for joining it */
    const struct placement *banned; /* or null */
};

/* Replaces `grid`, which lives in `scope`, by the best grid found, and returns its score. Returns
 * -1 if no grid has all the required islands. If a limit stops the search, it sets `finished` to
 * false and gives the best so far. */
int64_t beam_run(struct beam *beam, const struct beam_start *start, struct beam_settings settings,
                 struct scope *scope, placement_array *grid, bool *finished);

#endif
