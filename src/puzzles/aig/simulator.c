#include "puzzles/aig/simulator.h"

#include <inttypes.h>

struct simulator simulator_make(struct scope *scope, const struct aig *aig, const char *state)
{
    return (struct simulator){scope, aig, scope_string(scope, state, strlen(state)),
                              NEW(scope, bool, aig_variables(aig))};
}

void simulator_step(struct simulator *simulator, const char *inputs)
{
    const struct aig *aig = simulator->aig;
    bool *next = simulator->values + 1;
    for (size_t i = 0; i < aig_count(aig, AIG_INPUTS); i++)
        *next++ = inputs[i] == '1';
    for (size_t i = 0; i < aig_count(aig, AIG_LATCHES); i++)
        *next++ = simulator->state[i] == '1';
    for (size_t i = 0; i < aig_count(aig, AIG_ANDS); i++) {
        const uint32_t *operands = aig->lists[AIG_ANDS].items[i].operands;
        *next++ =
            simulator_holds(simulator, operands[0]) && simulator_holds(simulator, operands[1]);
    }
    for (size_t i = 0; i < aig_count(aig, AIG_LATCHES); i++)
        simulator->state[i] =
            simulator_holds(simulator, aig->lists[AIG_LATCHES].items[i].operands[0]) ? '1' : '0';
    scope_tick(simulator->scope, aig_variables(aig));
}

const char *vector_fault(struct scope *scope, const struct aig *aig, enum aig_list list,
                         const char *bits)
{
    size_t count = aig_count(aig, list);
    if (strlen(bits) == count && strspn(bits, "01") == count)
        return NULL;
    return scope_print(
        scope, "the circuit has %zu %s%s, so it needs a 0 or a 1 for each, not \"%.*s\"", count,
        list == AIG_INPUTS ? "input"
        : count == 1       ? "latch"
                           : "latche",
        plural(count), TEXT_ARGUMENTS(text_of(bits)));
}

const char *start_fault(struct scope *scope, const struct aig *aig, const char *state)
{
    for (size_t i = 0; i < aig_count(aig, AIG_LATCHES); i++) {
        struct aig_entry latch = aig->lists[AIG_LATCHES].items[i];
        if (!starts_anywhere(latch) && latch.operands[1] != (state[i] == '1'))
            return scope_print(scope, "latch %.*s must start at %" PRIu32,
                               TEXT_ARGUMENTS(aig_name(scope, aig, AIG_LATCHES, i)),
                               latch.operands[1]);
    }
    return NULL;
}

const char *constraint_fault(struct scope *scope, const struct simulator *simulator)
{
    const struct aig *aig = simulator->aig;
    for (size_t i = 0; i < aig_count(aig, AIG_CONSTRAINTS); i++)
        if (!simulator_holds(simulator, aig->lists[AIG_CONSTRAINTS].items[i].literal))
            return scope_print(scope, "constraint %.*s is false",
                               TEXT_ARGUMENTS(aig_name(scope, aig, AIG_CONSTRAINTS, i)));
    return NULL;
}

static struct fault cycle_fault(struct simulator *simulator, const char *inputs, size_t cycle)
{
    struct scope *scope = simulator->scope;
    uint64_t most = simulator->aig->max_cycles;
    struct fault fault = {FAULT_WRONG_SHAPE,
                          vector_fault(scope, simulator->aig, AIG_INPUTS, inputs)};
    if (!fault.message && most && cycle == most)
        fault = (struct fault){
            FAULT_TOO_MANY_MOVES,
            scope_print(scope, "a run may have only %" PRIu64 " cycle%s", most, plural(most))};
    if (!fault.message) {
        simulator_step(simulator, inputs);
        fault = (struct fault){FAULT_ILLEGAL_MOVE, constraint_fault(scope, simulator)};
    }
    if (fault.message)
        fault.message = scope_print(scope, "cycle %zu: %s", cycle, fault.message);
    return fault;
}

struct run_outcome run_outcome_of(struct scope *scope, const struct aig *aig,
                                  const struct aig_run *run)
{
    struct run_outcome outcome = {
        {FAULT_WRONG_SHAPE, vector_fault(scope, aig, AIG_LATCHES, run->initial)}};
    if (!outcome.fault.message)
        outcome.fault = (struct fault){FAULT_ILLEGAL_MOVE, start_fault(scope, aig, run->initial)};
    if (outcome.fault.message)
        return outcome;
    struct simulator simulator = simulator_make(scope, aig, run->initial);
    size_t size = strlen(run->initial);
    char *state = scope_string(scope, run->initial, size);
    outcome.state = state;
    while (outcome.cycles < run->inputs.count) {
        outcome.fault = cycle_fault(&simulator, run->inputs.items[outcome.cycles], outcome.cycles);
        if (outcome.fault.message)
            return outcome;
        memcpy(state, simulator.state, size);
        outcome.cycles++;
        if (simulator_is_bad(&simulator))
            return outcome;
    }
    outcome.fault = (struct fault){
        FAULT_INCOMPLETE,
        scope_print(scope, "the circuit is not bad in any of these %zu cycles", outcome.cycles)};
    return outcome;
}
