/* The universal player's last move, for a formula whose innermost variables are largely functions
 * of others, as the gates of a circuit are. Clausal abstraction would have to refute his moves one
 * by one there. Private to the QBF solver. */
#ifndef LOGIC_QBF_DEFINITIONS_H
#define LOGIC_QBF_DEFINITIONS_H

#include "logic/qbf/quantifiers.h"

struct expansion;

/* For a universal level that only one existential level follows. Null if too few of that one's
 * variables have definitions. */
struct expansion *expansion_new(const struct quantifiers *quantifiers, uint32_t level);

/* Learns the reply with which the existential player has just won, which `values` has. Then sets
 * the level's variables there to a move that beats all his replies so far, keeping any that `fixed`
 * has. If there is none it returns false, and the position that `values` gives is true. */
bool expansion_propose(struct expansion *expansion, const int8_t *fixed, int8_t *values);

#endif
