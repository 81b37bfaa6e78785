/* The plain encoders: each states a puzzle's rules as clauses, and deduces nothing. They are all
 * that a proof leaves to trust (docs/research.md), so they are kept short. Each lists its facts as
 * the simplified export of the same type does, whose file has the rest of the reduction. */
#ifndef REDUCE_EXPORTS_PLAIN_ENCODERS_H
#define REDUCE_EXPORTS_PLAIN_ENCODERS_H

#include "puzzles/crossword/layout.h"
#include "reduce/exports/export.h"

/* A fact is a cell and a character. */
void encode_plain_crossword(struct link *link, const struct layout *layout, struct cnf *cnf);

/* A fact is a number of moves, a car and its position after those. */
void encode_plain_rush(struct link *link, struct cnf *cnf);

/* A fact is a word, its row, its column and whether it goes down. */
void encode_plain_crozzle(struct link *link, struct cnf *cnf);

#endif
