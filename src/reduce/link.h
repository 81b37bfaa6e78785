/* Applying one reduction to one problem. */
#ifndef REDUCE_LINK_H
#define REDUCE_LINK_H

#include "reduce/reduction.h"

/* A game's history. */
text_array problem_moves(struct scope *scope, struct problem problem);

/* Checks a game's history, and puts it in the form that we write. Null for a puzzle. */
struct game *open_if_game(struct scope *scope, struct problem problem);

struct link *link_new(struct scope *scope, const struct reduction *reduction, struct problem source,
                      struct reading *blame);
void link_make_target(struct link *link);

/* The target's moves that bring it to the source's position. */
text_array link_history(const struct link *link);

#endif
