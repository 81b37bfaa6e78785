/* Runs as text and as JSON. */
#ifndef AIG_RUNS_H
#define AIG_RUNS_H

#include "puzzles/aig/model.h"

/* In play, the move for a cycle of a circuit that has no inputs. */
#define TICK "tick"

/* Reads our JSON, what `solve` prints, or an AIGER witness. Its vectors are not checked yet. */
struct aig_run run_read(struct scope *scope, const struct aig *aig,
                        const struct attachment *attachment);

/* The caller owns it. */
json_t *run_json(struct scope *scope, const struct aig_run *run);

/* The members `solution` and `cycles`, or a line for each cycle. It must keep the rules. */
void report_run(struct report *report, const struct aig *aig, const struct aig_run *run);

#endif
