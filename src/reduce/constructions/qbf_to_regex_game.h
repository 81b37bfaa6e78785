/* The parts of Lemma 8's game that qbf_to_one_regex.c builds on. */
#ifndef REDUCE_CONSTRUCTIONS_QBF_TO_REGEX_GAME_H
#define REDUCE_CONSTRUCTIONS_QBF_TO_REGEX_GAME_H

#include "reduce/constructions/source_formula.h"

/* The hooks of QBF_TO_REGEX_GAME need a link whose plan is one of these, or starts with one. */
struct game_plan {
    struct slot_plan base;
    size_t k, c; /* there are 2k + 1 slots and c rows of marks */
};

/* Fails if the game would be too large. */
struct game_plan game_plan_make(const struct link *link);

/* The clue of one of the columns 0 to k, which hold the slots. It has no star. */
void add_slot_column(struct buffer *clue, const struct game_plan *plan, size_t column);

#endif
