/* What the commands that search for grids have in common. */
#ifndef CROSSWORD_SOLVE_H
#define CROSSWORD_SOLVE_H

#include "puzzles/crossword/solver/solver.h"

/* The layout at the puzzle's own size. Fails, saying what to do, if it has none. */
const struct layout *sized_layout(const struct request *request);

/* Writes member `which` of each cell's symbol, where it has that many, and verifies the grid. */
void spell_solution(const struct solver *solver, uint32_t which, uint32_t *cells);

/* Whether the solver's solution stands for several grids. */
bool uses_merged_symbol(const struct solver *solver);

/* Looks for one more solution, and leaves it in `cells` if there is one. */
bool spell_another(struct solver *solver, uint32_t *cells);

#endif
