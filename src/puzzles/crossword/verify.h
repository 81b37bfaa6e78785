/* Checks grids with the plain matcher, independently of the solver. */
#ifndef CROSSWORD_VERIFY_H
#define CROSSWORD_VERIFY_H

#include "puzzles/crossword/grid.h"

/* Each of these returns the first fault in words, or null if there is none. */

/* Whether the grid has the layout's rows, and only characters of the alphabet. */
const char *grid_shape_fault(struct scope *scope, const struct layout *layout,
                             const struct grid *grid);

/* Whether cells of the right shape are all filled and match every clue. */
const char *grid_clue_fault(struct scope *scope, const struct layout *layout,
                            const uint32_t *cells);

/* Whether one line, which is filled, matches its clues. */
const char *line_clue_fault(struct scope *scope, const struct layout *layout,
                            const struct line *line, const uint32_t *cells);

#endif
