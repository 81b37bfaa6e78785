/* The rules of a type, one move at a time: all that `play` and a game's `history` need. A move is
 * a short text, so a game in progress is a list of them, and a state is what they lead to. A move
 * and its undoing cost no more for the moves before it. If a hook unwinds, the state is lost. */
#ifndef FRAMEWORK_RULES_H
#define FRAMEWORK_RULES_H

#include "framework/move_list.h"

struct rules {
    const char *move_help; /* whole lines on how to type a move */

    /* Sets out the puzzle before any move. The state lives in `scope`, where it keeps only the
     * position and what it needs for undoing. All else goes in the scope that a hook is given. */
    void *(*begin)(struct scope *scope, const struct request *request);
    /* Makes the move and writes it to `saved` as a file holds it; or changes nothing, and returns
     * why it is illegal, in the scope of `saved`. A move that a person `typed` may be in a looser
     * form. */
    const char *(*move)(void *state, struct text move, bool typed, struct buffer *saved);
    /* Takes back the last move. */
    void (*undo)(struct scope *scope, void *state);
    /* Adds the legal moves, as they are typed. */
    void (*list)(struct move_list *list, const void *state);
    /* Writes a saved move as it is typed. Null if every one can be typed as it is. */
    void (*write_typed)(struct buffer *out, struct text saved);
    /* A picture, or the member `position`. */
    void (*show)(const void *state, struct report *report);

    /* The position, as `hint` and drawing take it. The caller owns it. */
    json_t *(*partial)(struct scope *scope, const void *state);

    /* For one player. */
    bool (*is_solved)(struct scope *scope, const void *state);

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
