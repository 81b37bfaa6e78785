/* Runs a circuit cycle by cycle. The solver does not use this, so it is an independent check. */
#ifndef AIG_SIMULATOR_H
#define AIG_SIMULATOR_H

#include "puzzles/aig/model.h"

struct simulator {
    struct scope *scope;
    const struct aig *aig;
    char *state;  /* of the latches, for the next cycle */
    bool *values; /* by variable, in the last cycle */
};

struct simulator simulator_make(struct scope *scope, const struct aig *aig, const char *state);

/* Works out one cycle, and lets the latches take their next values. */
void simulator_step(struct simulator *simulator, const char *inputs);

static inline bool simulator_holds(const struct simulator *simulator, uint32_t literal)
{
    return simulator->values[literal / 2] != literal % 2;
}

static inline bool simulator_is_bad(const struct simulator *simulator)
{
    return simulator_holds(simulator, aig_property(simulator->aig)->literal);
}

/* Each of these says what is wrong, or gives null. The last is about the last cycle. */
const char *vector_fault(struct scope *scope, const struct aig *aig, enum aig_list list,
                         const char *bits);
const char *start_fault(struct scope *scope, const struct aig *aig, const char *state);
const char *constraint_fault(struct scope *scope, const struct simulator *simulator);

/* How far a run gets. It ends at its first bad cycle, whatever follows that. */
struct run_outcome {
    struct fault fault; /* FAULT_INCOMPLETE if it keeps the rules but is never bad */
    size_t cycles;      /* that keep them */
    const char *state;  /* after those; null if even its start is wrong */
};

struct run_outcome run_outcome_of(struct scope *scope, const struct aig *aig,
                                  const struct aig_run *run);

#endif
