/* Writing the clues of the regex constructions, whose only wildcard is the text (0|1). */
#ifndef REDUCE_CONSTRUCTIONS_CLUE_TEXT_H
#define REDUCE_CONSTRUCTIONS_CLUE_TEXT_H

#include "reduce/reduction.h"

enum { ANY_BIT_SIZE = 8 }; /* characters, at most */

/* Writes (0|1) `count` times. */
void add_any_bits(struct buffer *clue, size_t count);

/* Fails unless a grid and clues of these sizes are within the limits. */
void check_crossword_size(const struct link *link, double height, double width, double characters);

/* Returns the clue as JSON, which the caller owns, and empties the buffer. JavaScript limits the
 * number of capturing groups, so in a clue that has too many each ( becomes (?: instead. */
json_t *take_clue(struct buffer *clue);

#endif
