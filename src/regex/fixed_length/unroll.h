/* Unrolls a regex for one length into a circuit that is true exactly when the line matches. */
#ifndef REGEX_FIXED_LENGTH_UNROLL_H
#define REGEX_FIXED_LENGTH_UNROLL_H

#include "regex/fixed_length/circuit.h"

struct unroller;

/* Keeps its working memory from one regex to the next. The alphabet must not be empty. */
struct unroller *unroller_new(struct scope *scope, struct circuits *circuits);

/* The circuit is *layered*: leaving guards aside, every path from it to NODE_TRUE tests the
 * positions 0 to length - 1, once each and in that order. */
uint32_t unroll(struct unroller *unroller, const struct regex *regex, uint32_t length);

#endif
