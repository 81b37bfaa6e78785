/* Where one more word can be laid. */
#ifndef CROZZLE_LEGAL_MOVES_H
#define CROZZLE_LEGAL_MOVES_H

#include "framework/move_list.h"
#include "puzzles/crozzle/verify.h"

/* Each unused word, at each place where it would stand as a word and keep the rules. Where only one
 * group is allowed, it must share a cell with the words that are `laid`, if there are any. */
void list_placements(struct move_list *list, const struct crozzle *puzzle,
                     const struct judgement *laid);

#endif
