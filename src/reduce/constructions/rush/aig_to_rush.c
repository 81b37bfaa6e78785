/* A sequential circuit as a board that is solvable exactly if some run is bad. This is the computer
 * with which Flake's column ends; docs/proofs/circuits.md has the proof.
 *
 * There is a LATCH tile for each bit of two registers, X and Y, and one for a phase. The machine's
 * state is X while the phase is false, and Y while it is true. The other register may be changed
 * freely. The phase may change while Y is X, or is the state after X. So a change of phase keeps
 * the state, or takes one step forwards or backwards. Cars can always move back, so backward steps
 * cannot be forbidden. They do no harm, because a state has at most one next state, and a bad one
 * has none: all the states that steps join run into the same cycle, or the same last state. The
 * target may start while the phase is false and X is bad.
 *
 * Inputs would give a state several next ones. So they come from a tape, which like a latch with no
 * reset value can be changed only at a start. That joins two starts, and nothing else. */
#include <inttypes.h>

#include "puzzles/aig/simulator.h"
#include "puzzles/aig/type.h"
#include "puzzles/rush/type.h"
#include "reduce/constructions/rush/machine.h"
#include "reduce/constructions/rush/schematic.h"

/* A board with more could not keep to MAX_REDUCED_SIZE in any useful case. */
enum { MAX_STORED_BITS = 20000 };

struct plan {
    struct machine machine;
    struct floorplan *floorplan;
};

static json_t *construct(struct link *link)
{
    struct plan *plan = link->plan = NEW(link->scope, struct plan, 1);
    struct machine *machine = &plan->machine;
    const struct aig *aig = machine->aig = link->source.puzzle;
    machine_measure(link->scope, machine);
    if (machine->inputs.count && !aig->max_cycles)
        LINK_FAIL(link, "a circuit with inputs needs a number of cycles (--cycles K) to become a "
                        "board, which then has a tape for K cycles of them");
    link_check_size(
        link, 2.0 * machine->bits + 1 + (double)aig->max_cycles * (double)machine->inputs.count,
        MAX_STORED_BITS, "latches");
    plan->floorplan = circuit_pack(link, machine_netlist(link->scope, machine));
    return circuit_board(link, plan->floorplan);
}

/* ---- Forth ---- */

static bool stored_bit(const struct machine *machine, const char *state, size_t cycle, uint32_t bit)
{
    return bit < machine->latches ? (state[bit] == '1') != is_stored_negated(machine, bit)
                                  : cycle >> (bit - machine->latches) & 1;
}

struct loader {
    const struct link *link;
    bool *values; /* by source */
    index_array flips;
};

static void load(struct loader *loader, uint32_t source, bool value)
{
    if (loader->values[source] != value)
        ARRAY_PUSH(loader->link->scope, loader->flips, source);
    loader->values[source] = value;
}

/* Sets the start and the tape. Then, for each step, it sets Y to the next state, raises the phase,
 * copies Y to X, and lowers the phase. */
static const void *embed_run(const struct link *link, const void *solution)
{
    const struct plan *plan = link->plan;
    const struct machine *machine = &plan->machine;
    const struct aig_run *run = solution;
    struct loader loader = {link, NEW(link->scope, bool, plan->floorplan->net.sources.count)};
    struct simulator simulator = simulator_make(link->scope, machine->aig, run->initial);
    for (uint32_t bit = 0; bit < machine->latches; bit++)
        load(&loader, bit, stored_bit(machine, run->initial, 0, bit));
    for (size_t cycle = 0; cycle < run->inputs.count; cycle++)
        for (size_t i = 0; i < machine->inputs.count; i++)
            load(&loader, tape_source(machine, cycle, i),
                 run->inputs.items[cycle][machine->inputs.items[i]] == '1');
    for (size_t cycle = 1; cycle < run->inputs.count; cycle++) {
        simulator_step(&simulator, run->inputs.items[cycle - 1]);
        for (int is_copy = 0; is_copy < 2; is_copy++) {
            for (uint32_t bit = 0; bit < machine->bits; bit++)
                load(&loader, is_copy ? bit : machine->bits + bit,
                     stored_bit(machine, simulator.state, cycle, bit));
            load(&loader, phase_source(machine), !is_copy);
        }
        circuit_check_flips(link, (double)loader.flips.count);
    }
    return circuit_drive(link, plan->floorplan, loader.flips);
}

/* ---- Back ---- */

static const char *latches_in(struct scope *scope, const struct machine *machine, const bool *bits)
{
    char *state = NEW(scope, char, machine->latches + 1);
    for (uint32_t bit = 0; bit < machine->latches; bit++)
        state[bit] = bits[bit] != is_stored_negated(machine, bit) ? '1' : '0';
    return state;
}

/* After the last change of the start, the moves only take steps. So the run from that start is bad.
 */
static const void *lift_run(const struct link *link, const void *solution)
{
    struct scope *scope = link->scope;
    const struct plan *plan = link->plan;
    const struct machine *machine = &plan->machine;
    struct replay replay = replay_begin(link, plan->floorplan, solution);
    size_t count = plan->floorplan->net.sources.count, steps = 0;
    bool *start = NEW(scope, bool, count);
    for (uint32_t source; (source = replay_step(&replay)) != NO_ID; scope_tick(scope, count / 8)) {
        steps += source == phase_source(machine);
        if (!replay.values[phase_source(machine)] &&
            (source < machine->bits || source > phase_source(machine)))
            memcpy(start, replay.values, count * sizeof *start);
    }
    struct aig_run run = {latches_in(scope, machine, start)};
    struct simulator simulator = simulator_make(scope, machine->aig, run.initial);
    size_t width = aig_count(machine->aig, AIG_INPUTS);
    do {
        if (run.inputs.count > steps ||
            (machine->aig->max_cycles && run.inputs.count == machine->aig->max_cycles))
            scope_fault(scope, "the board's moves show no bad run");
        char *bits = memset(NEW(scope, char, width + 1), '0', width);
        for (size_t i = 0; i < machine->inputs.count; i++)
            bits[machine->inputs.items[i]] =
                start[tape_source(machine, run.inputs.count, i)] ? '1' : '0';
        ARRAY_PUSH(scope, run.inputs, bits);
        simulator_step(&simulator, bits);
    } while (!simulator_is_bad(&simulator));
    return scope_copy(scope, &run, 1, sizeof run);
}

static const char *describe_position(const struct link *link, const void *position)
{
    struct scope *scope = link->scope;
    const struct plan *plan = link->plan;
    const struct machine *machine = &plan->machine;
    struct replay replay = replay_begin(link, plan->floorplan, position);
    while (replay_step(&replay) != NO_ID)
        continue;
    signal_array signals = aig_signals(scope, machine->aig, AIG_LATCHES);
    struct buffer out = {.scope = scope};
    bool phase = replay.values[phase_source(machine)];
    for (int i = 0; i < 2; i++) {
        const bool *bits = replay.values + (phase != i ? machine->bits : 0);
        buffer_add_string(&out, i ? ". Their spare copy holds" : "The registers hold");
        write_signals(&out, signals, latches_in(scope, machine, bits));
        uint64_t cycle = 0;
        for (uint32_t bit = machine->bits; bit-- > machine->latches;)
            cycle = 2 * cycle + bits[bit];
        if (machine->bits > machine->latches)
            buffer_print(&out, " in cycle %" PRIu64, cycle);
        buffer_add_string(&out, machine->bits ? "" : " nothing");
    }
    buffer_add_string(&out, ".");
    return buffer_string(&out);
}

/* ---- Explaining ---- */

/* A bit of Y has a prime, and one that is stored negated has a !. */
static const char *source_name(const struct link *link, size_t source)
{
    struct scope *scope = link->scope;
    const struct machine *machine = &((const struct plan *)link->plan)->machine;
    if (source == phase_source(machine))
        return "phase";
    if (source > phase_source(machine)) {
        size_t place = source - tape_source(machine, 0, 0), width = machine->inputs.count;
        return scope_print(scope, "%.*s@%zu",
                           TEXT_ARGUMENTS(aig_name(scope, machine->aig, AIG_INPUTS,
                                                   machine->inputs.items[place % width])),
                           place / width);
    }
    uint32_t bit = (uint32_t)(source < machine->bits ? source : source - machine->bits);
    const char *prime = source < machine->bits ? "" : "'";
    if (bit >= machine->latches)
        return scope_print(scope, "cycle[%" PRIu32 "]%s", bit - machine->latches, prime);
    return scope_print(scope, "%s%.*s%s", is_stored_negated(machine, bit) ? "!" : "",
                       TEXT_ARGUMENTS(aig_name(scope, machine->aig, AIG_LATCHES, bit)), prime);
}

static void draw_schematic(const struct link *link, const void *moves, struct figure *figure)
{
    schematic_draw(figure, link, ((const struct plan *)link->plan)->floorplan, moves, source_name);
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct plan *plan = link->plan;
    const struct machine *machine = &plan->machine;
    const struct floorplan *floorplan = plan->floorplan;
    explain_signals(floorplan, explanation);
    explain(explanation,
            "The variables are latches, which change only while a signal comes up to them. "
            "They hold two registers of %" PRIu32
            " bit%s, X and Y, and a phase. A name with a prime is of Y. "
            "The circuit's state is X while the phase is false and Y while it is true, "
            "and the other register may be set freely. "
            "The phase changes only while Y is X, or is the state after X.",
            machine->bits, plural(machine->bits));
    if (machine->aig->max_cycles)
        explain(explanation,
                "The registers also count the cycles, and no step leaves the last one. "
                "A tape holds the inputs for each cycle, and can be changed only at the start.");
    explain(
        explanation,
        "The target may start while the phase is false and X is bad. "
        "Steps may also be taken backwards, but a state has only one next state, so that reaches "
        "no other bad one. The board is therefore solvable exactly when some run is bad.");
    for (size_t i = 0; i < floorplan->net.sources.count; i++)
        if (floorplan->source_areas[i].width)
            explain_region(
                explanation,
                (struct region){"latch", circuit_cells(floorplan, floorplan->source_areas[i])},
                "%s", source_name(link, i));
    explain_tiles(floorplan, explanation);
}

#define OF_RUNS                                                                                    \
    .from = &AIG_TYPE, .to = &RUSH_TYPE, .construct = construct, .embed = embed_run,               \
    .lift = lift_run, .describe = describe_position, .explain = explain_link,                      \
    .draw_schematic = draw_schematic

const struct reduction AIG_TO_RUSH = {
    .name = "aig-to-rush-hour",
    .summary = "A computer of tiles, with latches for its registers",
    OF_RUNS,
};

const struct reduction AIG_TO_COMPACT = {
    .name = "aig-to-rush-hour-compact",
    .summary = "With walls, and far fewer cars",
    .variant = COMPACT_VARIANT,
    OF_RUNS,
};
