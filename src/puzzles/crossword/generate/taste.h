/* How well a puzzle's clues read together, as a cost that the search brings down. */
#ifndef CROSSWORD_GENERATE_TASTE_H
#define CROSSWORD_GENERATE_TASTE_H

#include "puzzles/crossword/generate/clues.h"

struct taste;

/* For so many clues that are to be written, in a grid of so many cells. */
struct taste *taste_new(const struct clue_style *style, uint32_t clues, uint32_t cells);

/* Each of these counts its subject in, with a `sign` of 1, or out again, with -1. It returns the
 * change in the cost. */
int64_t taste_count_clue(struct taste *taste, struct wording wording, int sign);
int64_t taste_count_letter(struct taste *taste, uint32_t letter, int sign);

#endif
