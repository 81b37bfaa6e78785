/* A stack of cards, each with a left and a right column of positions that are solid or holes. */
#ifndef CARDS_MODEL_H
#define CARDS_MODEL_H

#include "puzzles/boolean/boolean.h"

enum { MAX_CARD_POSITIONS = 500000000 };

struct cards {
    struct choices choices; /* variable i + 1 says that card i is kept as it is */
    size_t count, height;
    ARRAY(bool) solid; /* by card, then column (left first), then position from the top */
};

static inline bool is_solid(const struct cards *cards, size_t card, bool right, size_t position)
{
    return cards->solid.items[(2 * card + right) * cards->height + position];
}

/* Gives the cards their formula: for each position a clause for the left, then one for the right,
 * that some card is solid there. In a game, player 1 has the even cards. */
struct cards *cards_finish(struct scope *scope, struct cards *cards, bool is_game);

/* By a card that has been laid. */
bool is_covered(const struct cards *cards, const int8_t *values, bool right, size_t position);

/* As left/right, with # for solid and o for a hole. */
void write_card(struct buffer *out, const struct cards *cards, size_t card);

#endif
