/* Random stacks of cards, for the puzzle and for the game. */
#ifndef CARDS_GENERATE_H
#define CARDS_GENERATE_H

struct generation;

void generate_cards(struct generation *generation);
void generate_card_game(struct generation *generation);

#endif
