/* Random regex crosswords with one solution or none, and random regex games. */
#ifndef CROSSWORD_GENERATE_GENERATE_H
#define CROSSWORD_GENERATE_GENERATE_H

struct generation;

void generate_crossword(struct generation *generation);
void generate_regex_game(struct generation *generation);

#endif
