/* A regex game's own clues, pasted into the larger clues of another game. */
#ifndef REDUCE_CONSTRUCTIONS_PASTED_CLUE_H
#define REDUCE_CONSTRUCTIONS_PASTED_CLUE_H

#include "puzzles/crossword/layout.h"
#include "reduce/reduction.h"

/* Fails unless the source game's alphabet is 01. */
void require_two_symbols(const struct link *link);

/* How a clue is spelled. Each way belongs to a construction, and so is fixed. */
enum spelling {
    SPELLING_WITH_COUNTS, /* {2,3} and [] may appear, and a clue that mentions 2 is refused */
    SPELLING_OF_THE_PAPER /* nothing but 0 1 | ( ) and * */
};

/* Writes the clue of one of the source game's lines, with no wildcard but (0|1). Fails if it would
 * mean something else inside a larger clue. */
void add_pasted_clue(const struct link *link, struct buffer *out, enum axis axis, uint32_t index,
                     enum spelling spelling);

#endif
