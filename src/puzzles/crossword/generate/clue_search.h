/* Finds clues that make a filled grid the only solution, at a wanted level of difficulty. */
#ifndef CROSSWORD_GENERATE_CLUE_SEARCH_H
#define CROSSWORD_GENERATE_CLUE_SEARCH_H

#include "puzzles/crossword/generate/clue_writer.h"
#include "puzzles/crossword/layout.h"

/* The layout's puzzle has the alphabet, and one placeholder clue on each line. Returns a wording
 * for each line, or null if the search gives up on this grid. If the answer wanted is no, one
 * line's clue is written for another text, so that propagation finds a contradiction. Clues may be
 * `slack` characters longer than usual. */
struct wording *find_clues(const struct clue_style *style, const struct layout *layout,
                           const uint32_t *cells, uint32_t slack);

#endif
