/* The player of one level, as a SAT solver. It proposes values that no core learned so far refutes,
 * and knows nothing else about the inner levels. Private to the QBF solver. */
#ifndef LOGIC_QBF_ABSTRACTION_H
#define LOGIC_QBF_ABSTRACTION_H

#include "logic/qbf/quantifiers.h"

struct abstraction;

struct abstraction *abstraction_new(const struct quantifiers *quantifiers, uint32_t level);

/* Sets the level's variables in `values`, keeping any that `fixed` has, which may be null. If the
 * player has nothing left to try, returns false with the core of his defeat. */
bool abstraction_propose(struct abstraction *abstraction, const uint64_t *open, const int8_t *fixed,
                         int8_t *values, uint64_t *core);

/* Learns from the core with which the inner levels refuted the last proposal. */
void abstraction_refine(struct abstraction *abstraction, const uint64_t *core);

#endif
