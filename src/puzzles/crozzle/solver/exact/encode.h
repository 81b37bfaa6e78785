/* A Crozzle with a goal as CNF, with a variable for each placement of each word. The grid touches
 * the top row and the left column. */
#ifndef CROZZLE_SOLVER_EXACT_ENCODE_H
#define CROZZLE_SOLVER_EXACT_ENCODE_H

#include "logic/sat/weighted_sum.h"
#include "puzzles/crozzle/model.h"

struct crozzle_encoding {
    struct scope *scope;
    const struct crozzle *puzzle;
    struct cnf *cnf;
    int32_t height, width; /* of as much of the board as a grid can reach */
    placement_array placements;
    int first_placement, first_cell; /* variables; a cell's is true if it holds a letter */
    int reaches_goal;                /* a literal, for the caller to demand */
    sum_array subtotals; /* of the score, over lines and runs of lines, each after its parts */
};

/* About how many literals it would take, for the `whole_board` or for what a grid can reach. */
double crozzle_encoding_size(const struct crozzle *puzzle, bool whole_board);

/* Encodes all the rules but two. The caller demands `reaches_goal`. The limit on groups is large
 * and seldom matters, so crozzle_encode_groups adds it separately. */
struct crozzle_encoding crozzle_encode(struct scope *scope, const struct crozzle *puzzle,
                                       struct cnf *cnf);
void crozzle_encode_groups(const struct crozzle_encoding *encoding);

#endif
