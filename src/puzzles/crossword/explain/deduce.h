/* What follows from a partly filled grid, by the simplest reasoning that gives anything. */
#ifndef CROSSWORD_EXPLAIN_DEDUCE_H
#define CROSSWORD_EXPLAIN_DEDUCE_H

#include "puzzles/crossword/solver/network.h"

enum finding {
    FOUND_FORCED_CELL,
    FOUND_CONFLICT, /* the grid cannot be completed */
    FOUND_NOTHING,  /* every empty cell differs between solutions; there may be no such cell */
};

enum reasoning {
    BY_ONE_CLUE,
    BY_CROSSING,    /* the clues through one cell, each taken alone */
    BY_PROPAGATION, /* passing candidates from line to line */
    BY_SEARCH,      /* trying possibilities */
};

enum { REASONING_COUNT = BY_SEARCH + 1 };

extern const char *const REASONING_NAMES[REASONING_COUNT];

struct deduction {
    enum finding finding;
    enum reasoning reasoning;
    uint32_t cell, symbol; /* NO_ID where they do not apply */
    index_array reasons;   /* constraints that suffice */
    /* For each cell, the symbols that every clue through it, taken alone, still allows. A clue
     * that cannot match at all is left out of this. */
    uint64_t *candidates;
};

/* The network must be fresh, with the filled cells as its givens. */
struct deduction deduce(struct scope *scope, struct network *network, const uint32_t *givens);

#endif
