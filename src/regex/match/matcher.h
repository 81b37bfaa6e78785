/* The plain matcher: backtracking on a known text. Verifiers use it; solvers do not. */
#ifndef REGEX_MATCH_MATCHER_H
#define REGEX_MATCH_MATCHER_H

#include "regex/match/program.h"

/* Whether the regex matches the whole text. It never tries a state twice, so without
 * backreferences it takes polynomial time. */
bool regex_matches(struct scope *scope, const struct regex *regex, const uint32_t *characters,
                   size_t count);

#endif
