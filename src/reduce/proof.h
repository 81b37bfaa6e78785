/* `solve --proof`: evidence for a result's claim, which can be checked without the solver. */
#ifndef REDUCE_PROOF_H
#define REDUCE_PROOF_H

#include "framework/puzzle_type.h"

/* Runs `solve`, and then emits the files that prove what it has claimed, or says why there are
 * none.
 */
void solve_with_proof(const struct request *request, command_function *solve);

#endif
