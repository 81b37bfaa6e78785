/* Makes the start for each run of the beam search. That is either a fresh start, or what is left of
 * a grid after part of it has been removed. */
#ifndef CROZZLE_SOLVER_HEURISTIC_RUIN_RECREATE_H
#define CROZZLE_SOLVER_HEURISTIC_RUIN_RECREATE_H

#include "puzzles/crozzle/solver/heuristic/beam.h"

struct start_maker {
    struct scope *scope;
    struct work_grid *window;
    struct random *random;
    const bool *is_given;  /* by word: the user's words are never taken away */
    bool pinned;           /* nor are they moved */
    placement_array words; /* what is left */
    placement_array removed;

    struct beam_start start;
    uint32_t *owners;      /* by cell: a word that has it */
    uint32_t *parent;      /* by word: for finding groups */
    ARRAY(double) weights; /* running totals by letter, for choosing one to cross on */
};

struct start_maker *start_maker_new(struct scope *scope, struct work_grid *window,
                                    struct random *random, const bool *is_given);

/* Both set maker->start. The first keeps the whole grid, and moves it to a random place unless it
 * is pinned. If no word is left, both start from a random crossing or word. The second returns
 * how many fewer words the start has than the grid. */
void start_afresh(struct start_maker *maker, placement_array grid);
size_t ruin(struct start_maker *maker, placement_array grid);

#endif
