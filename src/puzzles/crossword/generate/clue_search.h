/* Finds clues for a filled grid, by rewording one phrase at a time and keeping each change that
 * leaves the puzzle no further from being solvable at the wanted level. */
#ifndef CROSSWORD_GENERATE_CLUE_SEARCH_H
#define CROSSWORD_GENERATE_CLUE_SEARCH_H

#include "puzzles/crossword/generate/clue_writer.h"
#include "puzzles/crossword/layout.h"

/* The layout's puzzle has the alphabet, and a stand-in clue on each line. Returns a wording for
 * each line, or null if this grid seems hopeless. If the answer wanted is no, one line's clue is
 * for another text, with which propagation finds a contradiction. Clues may be `slack` longer. */
struct wording *set_clues(const struct manner *manner, const struct layout *layout,
                          const uint32_t *cells, uint32_t slack);

#endif
