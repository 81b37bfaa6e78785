/* A proof that a board cannot be solved in any number of moves: a *closed set* of states. It has
 * the start, it has no solved state, and no step leads out of it. docs/research.md gives the
 * format. */
#ifndef RUSH_CLOSED_SET_H
#define RUSH_CLOSED_SET_H

#include "framework/fault.h"
#include "puzzles/rush/model.h"

#define CLOSED_SET_HEADING "closed-set"

enum { MAX_CLOSED_STATES = 2000000, MAX_CLOSED_NUMBERS = 100000000 };

/* Writes all the states that the board can reach, and returns their number; or 0 if they are too
 * many. This searches, so it is in solver/list_states.c. */
size_t closed_set_write(struct scope *scope, const struct board *board, struct buffer *out);

bool is_closed_set(const struct attachment *attachment);

/* Why the attachment is no closed set of the board. This uses the referee alone. */
struct fault closed_set_fault(struct scope *scope, const struct board *board,
                              const struct attachment *attachment, size_t *state_count);

#endif
