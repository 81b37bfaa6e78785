/* The kinds of reasoning that a person uses on a grid. deduce.c finds what follows from a partly
 * filled one, by the simplest reasoning that gives anything. grade.c fills a whole one that way. */
#ifndef CROSSWORD_EXPLAIN_REASONING_H
#define CROSSWORD_EXPLAIN_REASONING_H

#include "framework/options.h"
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

/* The network must be fresh, with the filled cells as its givens. Knowing that the grid
 * `is_solvable` spares a search. */
struct deduction deduce(struct scope *scope, struct network *network, const uint32_t *givens,
                        bool is_solvable);

/* The filled cells that are to blame for a conflict. There are none if the puzzle is. */
struct mistake {
    index_array cells;
    bool is_each_wrong; /* in every solution; otherwise they only cannot all be right */
};

/* `clash` is constraints of the network that cannot all match with these givens. */
struct mistake find_mistake(struct scope *scope, const struct network *network,
                            const uint32_t *givens, index_array clash);

/* Difficulty: fills the grid as a person would, always by the simplest reasoning that gives a cell,
 * and counts the cells that each kind of reasoning gave. docs/regex-crosswords.md has the method.
 */
struct grade {
    uint32_t cells[REASONING_COUNT];
    uint64_t missing_bits; /* of what is left, if no search is allowed */
};

/* A rough measure of what is unknown, given a set of symbols for each cell. It is 0 only if each
 * has one character. */
uint64_t missing_bits(const struct network *network, const uint64_t *candidates);

/* `solution` has a symbol for each cell that all solutions agree on, and NO_ID elsewhere. It is
 * only looked at when nothing but a search would help. The network is left as it was. */
struct grade grade_of(struct scope *scope, struct network *network, const uint32_t *solution,
                      enum reasoning strongest);

uint64_t grade_score(struct grade grade);
enum difficulty grade_level(struct grade grade);

/* How many cells must take propagation for a grid to be hard without any search. */
uint32_t propagations_for_hard(uint32_t cell_count);

#endif
