/* Difficulty: fills the grid as a person would, always by the simplest reasoning that gives a cell,
 * and counts the cells that each kind of reasoning gave. docs/regex-crosswords.md has the method.
 */
#ifndef CROSSWORD_EXPLAIN_GRADE_H
#define CROSSWORD_EXPLAIN_GRADE_H

#include "framework/difficulty.h"
#include "puzzles/crossword/explain/deduce.h"

struct grade {
    uint32_t cells[REASONING_COUNT];
    uint64_t missing_bits; /* a rough measure of what is unknown about the unfilled cells */
};

/* `solution` has a symbol for each cell that all solutions agree on, and NO_ID elsewhere. It is
 * only looked at when nothing but a search would help. The network is left as it was. */
struct grade grade_of(struct scope *scope, struct network *network, const uint32_t *solution,
                      enum reasoning strongest);

uint64_t grade_score(struct grade grade);
enum difficulty grade_level(struct grade grade);

/* How many cells must take propagation for a grid to be hard without any search. */
uint32_t propagations_for_hard(uint32_t cell_count);

#endif
