/* The winner's complete strategy, as a graph of steps. At a step he either plays one move, or waits
 * for a reply and follows the first branch that fits it. */
#ifndef PLAY_STRATEGY_H
#define PLAY_STRATEGY_H

#include "framework/rules.h"
#include "play/adviser.h"

enum { MAX_STRATEGY_MOVES = 1000000 };

/* In place of a next step: the game is settled. */
#define WON NO_ID

struct step {
    bool is_own;
    uint32_t first, count; /* branches */
    uint32_t position;     /* only in a strategy that we made */
};

struct strategy {
    int winner;
    ARRAY(struct step) steps; /* the first is the start; none if the game is settled there */
    ARRAY(struct branch_label) labels;
    index_array targets; /* beside the labels */
};

/* From the position after `moves`, by the adviser or, if that is null, by the solver. Fails if
 * it would have more than `most_moves`. */
struct strategy strategy_make(struct scope *scope, struct game *game, text_array moves, int winner,
                              struct adviser *adviser, size_t most_moves);

/* Plays it against every reply, without the solver. Returns the first fault, if any. */
struct fault strategy_fault(struct scope *scope, struct game *game, uint32_t position,
                            const struct strategy *strategy);

/* The share of games that it wins, against an opponent who is as likely to move to one position as
 * to another. It is in strategy_share.c. */
double strategy_won_share(struct scope *scope, struct game *game, uint32_t position,
                          const struct strategy *strategy);

/* The member `strategy`, or numbered lines. */
void report_strategy(struct report *report, const struct rules *rules, struct game *game,
                     const struct strategy *strategy);

/* What `solve` said of a game. The winner is 0 if it does not say. */
struct game_claim {
    struct strategy strategy;
    bool has_strategy, has_move;
    struct text move;
    text_array fixed; /* from a QBF solver: literals with which the winner is the same */
};

struct game_claim claim_read(struct scope *scope, const struct attachment *attachment);

#endif
