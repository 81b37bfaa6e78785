/* The command `solve`. */
#ifndef CROSSWORD_SOLVE_H
#define CROSSWORD_SOLVE_H

#include "crossword/layout.h"

command_function crossword_solve;

/* The layout at the puzzle's own size. Fails, saying what to do, if it has none. */
const struct layout *sized_layout(const struct request *request);

#endif
