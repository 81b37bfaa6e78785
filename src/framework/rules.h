/* The rules of a type, one move at a time: all that `play` and a game's `history` need. A move is
 * a short text, so a game in progress is a list of them, and undoing is playing it again. */
#ifndef FRAMEWORK_RULES_H
#define FRAMEWORK_RULES_H

#include "framework/game.h"
#include "framework/puzzle_type.h"

struct rules {
    const char *move_help; /* whole lines on how to type a move */

    /* Sets out the puzzle before any move. The table lives in `scope`. */
    void *(*begin)(struct scope *scope, const struct request *request);
    /* Makes the move and writes it to `saved` as a file holds it; or changes nothing, and returns
     * why it is illegal. A move that a person `typed` may be in a looser form. */
    const char *(*move)(void *state, struct text move, bool typed, struct buffer *saved);
    /* A picture, or the member `position`. */
    void (*show)(void *state, struct report *report);

    /* The position, as `hint` and drawing take it. The caller owns it. */
    json_t *(*partial)(void *state);

    /* For one player. */
    bool (*is_solved)(void *state);

    /* For two. */
    struct game *(*open_game)(struct scope *scope, const void *puzzle);
    const char *players[2];
    bool moves_are_numbers; /* in JSON */
};

static inline bool is_game(const struct puzzle_type *type)
{
    return type->rules->open_game != NULL;
}

#endif
