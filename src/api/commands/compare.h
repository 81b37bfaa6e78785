/* The command `compare`: whether two lists of problems have the same answers, pair by pair. */
#ifndef API_COMMANDS_COMPARE_H
#define API_COMMANDS_COMPARE_H

#include "api/input/input.h"
#include "api/result.h"

enum { SOURCE, TARGET, PAIR_SIDES };

extern const char *const PAIR_SIDE_NAMES[PAIR_SIDES];

/* A pair that differs counts for more than one that is undecided, since it settles the question. */
gadgetry_status compare_run(struct scope *scope, const struct options *options,
                            const struct loaded_input inputs[PAIR_SIDES], size_t threads,
                            struct outlet outlet);

/* ---- In compare_evidence.c ---- */

/* Shows both problems of a pair that differs, and the solution that only the side `solvable` has.
 * The request needs only its scope, options, threads and report. */
void report_difference(const struct request *request, const struct loaded_input inputs[PAIR_SIDES],
                       size_t index, int solvable);

#endif
