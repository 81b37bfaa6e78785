/* Writing the clues of the regex constructions, whose only wildcard is the text (0|1). */
#ifndef REDUCE_CONSTRUCTIONS_CLUE_TEXT_H
#define REDUCE_CONSTRUCTIONS_CLUE_TEXT_H

#include "reduce/reduction.h"

enum { ANY_BIT_SIZE = 8 }; /* characters, at most */

void add_any_bits(struct buffer *clue, size_t count);

/* Fails unless a grid and clues of these sizes are within the limits. */
void check_crossword_size(const struct link *link, double height, double width, double characters);

/* The clue as JSON, which the caller owns; and empties the buffer. JavaScript allows only so many
 * capturing groups, so a clue with more gets (?: for each. */
json_t *take_clue(struct buffer *clue);

#endif
