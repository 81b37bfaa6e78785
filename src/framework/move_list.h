/* The legal moves of a position, while they are being listed. */
#ifndef FRAMEWORK_MOVE_LIST_H
#define FRAMEWORK_MOVE_LIST_H

#include "framework/game.h"
#include "framework/puzzle_type.h"

struct move_list {
    struct scope *scratch;
    struct reading *reading; /* for the error, if there are too many */
    struct buffer texts;     /* each with a null after it */
    size_t count;

    /* In a game for two. */
    struct game *referee;
    uint32_t position;
};

/* Ends the move that has just been written to `texts`. */
void move_list_end_move(struct move_list *list);

/* The moves as an array that ends with null, in the scope of `texts`. */
const char *const *move_list_finish(const struct move_list *list);

#endif
