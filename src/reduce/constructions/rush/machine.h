/* A sequential circuit as a netlist with latches. aig_to_rush.c says why it is right. */
#ifndef REDUCE_CONSTRUCTIONS_RUSH_MACHINE_H
#define REDUCE_CONSTRUCTIONS_RUSH_MACHINE_H

#include "puzzles/aig/model.h"
#include "reduce/constructions/rush/netlist.h"

/* Where its parts are among the netlist's sources. The register X comes first: the circuit's
 * latches, and then a counter of cycles if there is a bound. Y has as many bits. Then come the
 * phase and the tape, which holds each input that matters, cycle by cycle. Every source starts
 * false, so a latch that starts at 1 is stored negated. */
struct machine {
    const struct aig *aig;
    uint32_t latches, bits; /* of X */
    index_array inputs;     /* that matter */
};

/* Zero it, and set `aig`; this works out the rest. */
void machine_measure(struct scope *scope, struct machine *machine);

struct netlist machine_netlist(struct scope *scope, const struct machine *machine);

static inline uint32_t phase_source(const struct machine *machine)
{
    return 2 * machine->bits;
}

static inline uint32_t tape_source(const struct machine *machine, size_t cycle, size_t input)
{
    return (uint32_t)(phase_source(machine) + 1 + cycle * machine->inputs.count + input);
}

static inline bool is_stored_negated(const struct machine *machine, uint32_t bit)
{
    return bit < machine->latches &&
           machine->aig->lists[AIG_LATCHES].items[bit].operands[1] == AIG_TRUE;
}

static inline bool is_free_bit(const struct machine *machine, uint32_t bit)
{
    return bit < machine->latches && starts_anywhere(machine->aig->lists[AIG_LATCHES].items[bit]);
}

#endif
