/* Questions about a network that take a search: what hints and analyses are made of. Each leaves
 * the network's domains as they were. */
#ifndef CROSSWORD_EXPLAIN_QUERIES_H
#define CROSSWORD_EXPLAIN_QUERIES_H

#include "logic/sat/sat.h"
#include "puzzles/crossword/solver/network.h"

struct queries {
    struct scope *scope;
    struct network *network;
    uint32_t *solution; /* the latest that was found: a symbol for each cell */
};

struct queries queries_make(struct scope *scope, struct network *network);

/* Whether the enabled clues can all match, within the current domains. */
enum answer query_solvable(struct queries *queries, int64_t work);

/* The same, if the cell must hold the symbol, or must not. A cell of NO_ID adds no condition. */
enum answer query_solvable_if(struct queries *queries, uint32_t cell, uint32_t symbol, bool holds,
                              int64_t work);

/* Constraints that suffice to force the symbol into the cell or, with NO_ID, to conflict. None of
 * them can be spared, unless the work ran out. */
index_array query_reasons(struct queries *queries, uint32_t cell, uint32_t symbol, int64_t work,
                          int64_t work_per_clue);

/* `agreed` starts as a solution. Returns the first cell from `from` on that has the same character
 * in every solution, or NO_ID. Cells that it finds to differ become NO_ID in `agreed`. */
uint32_t query_next_agreed(struct queries *queries, uint32_t *agreed, uint32_t from);

/* Reports the clues of these constraints: as the array `member` in JSON, or as indented lines. */
void report_clues(struct report *report, const struct network *network, const char *member,
                  index_array constraints);

#endif
