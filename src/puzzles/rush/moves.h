/* Lists of moves as text: Z+2 slides car Z two cells down or right. */
#ifndef RUSH_MOVES_H
#define RUSH_MOVES_H

#include "puzzles/rush/model.h"

/* Reads JSON, a plain list, what `solve` prints, or Amsterdam's CSV. What is no move at all is an
 * error. A move of a car that the board lacks ends the list, and is returned as a fault. */
struct fault moves_read(struct scope *scope, const struct board *board,
                        const struct attachment *attachment, move_array *moves);

enum way { WAY_LEFT, WAY_RIGHT, WAY_UP, WAY_DOWN, WAY_SIGNED };

struct written_move {
    struct text name;
    int32_t distance;
    enum way way;
};

/* Reads "B+2", ThinkFun's "BD2" or "B down 2", whose first word has been taken from `rest`. */
bool take_move(struct text *rest, struct text word, struct written_move *move);

/* Returns why that is no move on this board, or null. */
const char *resolve_move(struct scope *scope, const struct board *board,
                         struct written_move written, struct move *move);

/* The target may be driven just wholly out through the exit, which counts as a move up to the edge.
 * This is the distance of that move, or of any other move of the target from this position. */
int32_t distance_to_exit(const struct board *board, int64_t position, int32_t distance);

void write_move(struct buffer *out, const struct board *board, struct move move);

/* The members `moves` and `steps`, and the same in the headline. */
void report_costs(struct report *report, move_array moves);

/* The member of that name, or lines of moves. */
void report_moves(struct report *report, const char *name, const struct board *board,
                  move_array moves);

#endif
