/* A two-player game as a graph of positions, which are numbered as they are met. Positions with
 * the same future may share a number. Players are 1 and 2, and moves are as a file holds them. */
#ifndef FRAMEWORK_GAME_H
#define FRAMEWORK_GAME_H

#include "base/containers/interner.h"
#include "io/text.h"

/* A move or, with a pattern, all the legal moves that are `like` it. */
struct branch_label {
    struct text move, like;
};

struct game_branch {
    struct branch_label label;
    uint32_t next;
};

typedef ARRAY(struct game_branch) branch_array;

/* Is told that the label with this index answers a move that leads to `next`. */
typedef void answered_function(void *user, size_t index, uint32_t next);

struct game;

struct game_methods {
    /* The referee, which never searches the game. */
    int (*player)(struct game *game, uint32_t position);
    /* The winner if no move can change that any more, else 0. */
    int (*settled)(struct game *game, uint32_t position);
    /* False if there is no legal move. */
    bool (*any_move)(struct game *game, uint32_t position, struct buffer *move);
    /* NO_ID if the move is illegal. */
    uint32_t (*play)(struct game *game, uint32_t position, struct text move);
    /* Labels for all the legal moves, with their texts in `scope`. */
    branch_array (*branches)(struct game *game, struct scope *scope, uint32_t position);
    /* Finds the first label that fits each legal move. False, with the move, if one has none. */
    bool (*answer_all)(struct game *game, uint32_t position, const struct branch_label *labels,
                       size_t count, answered_function *answered, void *user, struct buffer *move);

    bool (*fits)(struct game *game, uint32_t position, struct branch_label label, struct text move);
    /* A legal move, however it was spelled, as a file holds it. */
    void (*write_saved)(struct game *game, uint32_t position, struct text move, struct buffer *out);

    /* For people: "row 2" or "card 3", and a move as one word or a JSON string. */
    void (*write_turn)(struct game *game, uint32_t position, struct buffer *out);
    void (*write_move)(struct game *game, uint32_t position, struct text move, struct buffer *out);

    /* The solver: the winner and, if that is the player to move and he has one, a winning move. Of
     * several it gives the plainest if that is asked for, which takes longer. */
    int (*solve)(struct game *game, uint32_t position, bool plainest, struct buffer *move);
    /* Only for a game of literals: the winner if these are fixed beforehand, whoever owns them. 0
     * if one is no literal of the game, or contradicts another. */
    int (*solve_fixed)(struct game *game, uint32_t position, text_array literals);
};

/* The start of a larger struct. Position 0 is the one before any move. */
struct game {
    const struct game_methods *methods;
};

static inline int opponent_of(int player)
{
    return 3 - player;
}

#endif
