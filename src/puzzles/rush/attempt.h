/* The user's moves, and the hint that follows them: what boards and tiles have in common. */
#ifndef RUSH_ATTEMPT_H
#define RUSH_ATTEMPT_H

#include "puzzles/rush/referee.h"

/* Reads the request's attachment, and makes its moves up to the first fault. */
struct fault moves_play_attachment(const struct request *request, struct referee *referee,
                                   move_array *moves);

/* The same for `hint`, which may have no attachment, and for which a fault is an error. */
move_array moves_play_so_far(const struct request *request, struct referee *referee);

/* A fault if the attachment states the number of its moves or steps, and wrongly. */
struct fault stated_costs_fault(struct scope *scope, const struct attachment *attachment,
                                move_array moves);

/* The hint from a solution that has moves: the first of them, or in a walkthrough each. */
void report_next_moves(struct report *report, const struct board *board, move_array moves,
                       enum metric metric, bool is_optimal);

#endif
