/* Lists of moves as text: Z+2 slides car Z two cells down or right. */
#ifndef RUSH_MOVES_H
#define RUSH_MOVES_H

#include "rush/model.h"

/* Reads JSON, a plain list, what `solve` prints, or Amsterdam's CSV. What is no move at all is an
 * error. A move of a car that the board lacks ends the list, and is returned as a fault in words.
 */
const char *moves_read(struct scope *scope, const struct board *board,
                       const struct attachment *attachment, move_array *moves);

bool parse_move(struct text word, struct text *name, int32_t *distance);
void write_move(struct buffer *out, const struct board *board, struct move move);

/* The members `moves` and `steps`, and the same in the headline. */
void report_costs(struct report *report, move_array moves);

/* The member `solution`, or lines of moves. */
void report_moves(struct report *report, const struct board *board, move_array moves);

#endif
