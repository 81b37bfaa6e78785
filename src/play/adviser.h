/* Someone who says what to play: the solver, a strategy, or another adviser through a reduction. */
#ifndef PLAY_ADVISER_H
#define PLAY_ADVISER_H

#include "framework/game.h"

/* The start of a larger struct. */
struct adviser {
    /* The move after these, which are all the moves from the game's start. False if it has none.
     * It always gives the same answer to the same question. */
    bool (*advise)(struct adviser *adviser, struct scope *scope, text_array moves,
                   struct buffer *move);
};

/* NO_ID if one of them is illegal. */
uint32_t position_after(struct game *game, text_array moves);

/* Has a winning move where there is one, and otherwise any legal one. */
struct adviser *solver_adviser(struct scope *scope, struct game *game);

/* The solver, except that right after `moves` it gives this legal move. */
struct adviser *opening_adviser(struct scope *scope, struct game *game, text_array moves,
                                struct text move);

struct strategy;

/* Follows a valid strategy, which starts after `skipped` moves. Once it has won, plays anything. */
struct adviser *strategy_adviser(struct scope *scope, struct game *game,
                                 const struct strategy *strategy, size_t skipped);

/* Gives these moves, in turn. */
struct adviser *list_adviser(struct scope *scope, text_array moves);

/* A copy with one more move. */
text_array moves_with(struct scope *scope, text_array moves, struct text move);

#endif
