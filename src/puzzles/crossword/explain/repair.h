/* The smallest change of one clue that makes an ambiguous puzzle unique. */
#ifndef CROSSWORD_EXPLAIN_REPAIR_H
#define CROSSWORD_EXPLAIN_REPAIR_H

#include "puzzles/crossword/solver/network.h"

struct repair {
    uint32_t line;
    uint32_t clue;         /* its place among the line's clues; 0 too if the line has none */
    struct text old, new;  /* `new` is empty if no change was found */
    uint32_t size;         /* the characters that are deleted, inserted or replaced */
    const uint32_t *cells; /* the one solution that is left */
    bool is_impossible;    /* proved: no one line tells one solution from all the others */
};

/* The network's puzzle must have several solutions. */
struct repair find_repair(struct scope *scope, struct network *network);

#endif
