/* The commands of every two-player game. */
#ifndef PLAY_VERDICT_H
#define PLAY_VERDICT_H

#include "play/match.h"
#include "play/strategy.h"

extern command_function *const GAME_COMMANDS[COMMAND_TOTAL];

struct verdict {
    int winner, mover;
    bool has_move; /* a winning one for the mover if he wins, else any legal one */
    struct buffer move;
};

struct verdict verdict_on(struct scope *scope, struct game *game, uint32_t position);

/* The members `winner` and `move`, or the same in words. */
void report_game_verdict(struct report *report, const struct rules *rules, struct game *game,
                         uint32_t position, const struct verdict *verdict);

/* As strategy_make, and then checked against every reply. */
struct strategy verified_strategy(struct scope *scope, struct game *game, text_array moves,
                                  int winner, struct adviser *adviser, size_t most_moves);

/* Makes such a strategy, and reports it. */
void report_winning_strategy(const struct request *request, struct game *game, text_array moves,
                             int winner, struct adviser *adviser);

/* The first fault, if any. Fills in a winner that the claim leaves out. */
struct fault claim_fault(struct scope *scope, struct game *game, uint32_t position,
                         struct game_claim *claim);

/* Takes the adviser's move in place of the verdict's, if it is legal. The adviser may be null. */
void verdict_follow(struct verdict *verdict, struct adviser *adviser, struct game *game,
                    uint32_t position, text_array moves);

#endif
