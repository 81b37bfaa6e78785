/* The circuit is first copied into a graph over the netlist's sources, with its counter and tape.
 * Equal gates become one there, and constants are folded away. Each gate then gets a true line and
 * a false line, as far as they are needed. A gate that only one other reads needs no line at all:
 * an AND of ORs is just the rows of one line. Saved boards depend on all this, so it must never
 * change.
 */
#include "reduce/constructions/rush/machine.h"

#include "base/containers/bits.h"
#include "base/containers/interner.h"
#include "base/containers/sorted_set.h"

/* Its literals are as in an AIG, with source s as variable s + 1, and the gates after those. */
struct graph {
    struct netlist net;
    uint32_t first_gate;
    struct interner gates; /* pairs of literals */
    index_array readers;   /* by gate */
    index_array lines;     /* by gate's literal, from the first: its line + 1, or 0 */
    index_array unwired;   /* the literals whose lines have no rows yet */
    index_array conjuncts, disjuncts, operands;
};

static uint32_t source_literal(uint32_t source)
{
    return 2 * (source + 1);
}

static uint32_t read_by_one_more(struct graph *graph, uint32_t literal)
{
    if (literal / 2 >= graph->first_gate)
        graph->readers.items[literal / 2 - graph->first_gate]++;
    return literal;
}

static uint32_t both(struct graph *graph, uint32_t a, uint32_t b)
{
    struct scope *scope = graph->net.scope;
    uint32_t pair[] = {MIN(a, b), MAX(a, b)};
    if (pair[0] == AIG_FALSE || a == (b ^ 1))
        return AIG_FALSE;
    if (pair[0] == AIG_TRUE || a == b)
        return pair[1];
    uint32_t gate = interner_add(&graph->gates, pair, sizeof pair);
    if (gate == graph->readers.count) {
        ARRAY_PUSH(scope, graph->readers, 0);
        for (int i = 0; i < 2; i++) {
            ARRAY_PUSH(scope, graph->lines, 0);
            read_by_one_more(graph, pair[i]);
        }
    }
    scope_tick(scope, 50);
    return 2 * (graph->first_gate + gate);
}

static uint32_t either(struct graph *graph, uint32_t a, uint32_t b)
{
    return both(graph, a ^ 1, b ^ 1) ^ 1;
}

/* Arguments are evaluated in any order, and gates must be numbered in one. */
static uint32_t equal(struct graph *graph, uint32_t a, uint32_t b)
{
    uint32_t implied = either(graph, a ^ 1, b);
    return both(graph, implied, either(graph, a, b ^ 1));
}

/* ---- From the graph to rows ---- */

/* The two literals of a gate that is written out in place; or null. */
static const uint32_t *inlined(const struct graph *graph, uint32_t literal, uint32_t root)
{
    uint32_t gate = literal / 2 - graph->first_gate;
    return literal / 2 >= graph->first_gate && (literal == root || graph->readers.items[gate] == 1)
               ? interner_key(&graph->gates, gate)
               : NULL;
}

static uint32_t line_of(struct graph *graph, uint32_t literal)
{
    if (literal / 2 < graph->first_gate)
        return graph->net.sources.items[literal / 2 - 1].lines + literal % 2;
    uint32_t *known = &graph->lines.items[literal - 2 * graph->first_gate];
    if (!*known) {
        *known = net_add_gate(&graph->net, false, NULL) + 1;
        ARRAY_PUSH(graph->net.scope, graph->unwired, literal);
    }
    return *known - 1;
}

static void add_clause(struct graph *graph, uint32_t literal, uint32_t root, uint32_t line)
{
    struct scope *scope = graph->net.scope;
    graph->operands.count = 0;
    ARRAY_PUSH(scope, graph->disjuncts, literal);
    while (graph->disjuncts.count) {
        literal = graph->disjuncts.items[--graph->disjuncts.count];
        const uint32_t *pair = literal % 2 ? inlined(graph, literal, root) : NULL;
        for (int i = 0; pair && i < 2; i++)
            ARRAY_PUSH(scope, graph->disjuncts, pair[i] ^ 1);
        if (!pair && literal != AIG_FALSE)
            ARRAY_PUSH(scope, graph->operands, line_of(graph, literal));
    }
    sorted_make(&graph->operands);
    net_add_row(&graph->net, graph->operands.items, graph->operands.count, line);
}

/* Gives the line the rows that make it open exactly if the literal is true. */
static void add_rows(struct graph *graph, uint32_t literal, uint32_t root, uint32_t line)
{
    ARRAY_PUSH(graph->net.scope, graph->conjuncts, literal);
    while (graph->conjuncts.count) {
        literal = graph->conjuncts.items[--graph->conjuncts.count];
        const uint32_t *pair = literal % 2 ? NULL : inlined(graph, literal, root);
        for (int i = 0; pair && i < 2; i++)
            ARRAY_PUSH(graph->net.scope, graph->conjuncts, pair[i]);
        if (!pair && literal != AIG_TRUE)
            add_clause(graph, literal, root, line);
    }
}

static void wire_gates(struct graph *graph)
{
    while (graph->unwired.count) {
        uint32_t literal = graph->unwired.items[--graph->unwired.count];
        add_rows(graph, literal, literal, line_of(graph, literal));
    }
}

/* ---- The machine ---- */

void machine_measure(struct scope *scope, struct machine *machine)
{
    const struct aig *aig = machine->aig;
    const bool *cone = aig_cone(scope, aig, true);
    for (uint32_t i = 0; i < aig_count(aig, AIG_INPUTS); i++)
        if (cone[1 + i])
            ARRAY_PUSH(scope, machine->inputs, i);
    machine->latches = (uint32_t)aig_count(aig, AIG_LATCHES);
    machine->bits = machine->latches +
                    (aig->max_cycles ? bit_length(2 * (uint32_t)aig->max_cycles - 1) - 1 : 0);
}

static uint32_t is_at_cycle(struct graph *graph, const struct machine *machine, uint64_t cycle)
{
    uint32_t all = AIG_TRUE;
    for (uint32_t bit = machine->bits; bit-- > machine->latches;)
        all = both(graph, all, source_literal(bit) ^ !(cycle >> (bit - machine->latches) & 1));
    return all;
}

/* By the circuit's variable: its literal in the graph, for the state in X. */
static uint32_t *copy_circuit(struct graph *graph, const struct machine *machine)
{
    const struct aig *aig = machine->aig;
    uint32_t *copies = NEW(graph->net.scope, uint32_t, aig_variables(aig));
    for (size_t i = 0; i < machine->inputs.count; i++) {
        uint32_t *input = &copies[1 + machine->inputs.items[i]];
        for (size_t cycle = 0; cycle < aig->max_cycles; cycle++)
            *input = either(graph, *input,
                            both(graph, is_at_cycle(graph, machine, cycle),
                                 source_literal(tape_source(machine, cycle, i))));
    }
    for (uint32_t bit = 0; bit < machine->latches; bit++)
        copies[aig->lists[AIG_LATCHES].items[bit].literal / 2] =
            source_literal(bit) ^ is_stored_negated(machine, bit);
    const bool *cone = aig_cone(graph->net.scope, aig, true);
    for (size_t i = 0; i < aig_count(aig, AIG_ANDS); i++) {
        struct aig_entry gate = aig->lists[AIG_ANDS].items[i];
        if (cone[gate.literal / 2])
            copies[gate.literal / 2] =
                both(graph, copies[gate.operands[0] / 2] ^ gate.operands[0] % 2,
                     copies[gate.operands[1] / 2] ^ gate.operands[1] % 2);
    }
    return copies;
}

static uint32_t copy_of(const uint32_t *copies, uint32_t literal)
{
    return copies[literal / 2] ^ literal % 2;
}

/* Whether Y is X, or is the state after X. `may_step` says whether X has one. */
static uint32_t phase_may_change(struct graph *graph, const struct machine *machine,
                                 const uint32_t *copies, uint32_t may_step)
{
    uint32_t same = AIG_TRUE, stepped = may_step, carry = AIG_TRUE;
    for (uint32_t bit = 0; bit < machine->bits; bit++) {
        uint32_t x = source_literal(bit), y = source_literal(machine->bits + bit), next;
        if (bit < machine->latches) {
            next = copy_of(copies, machine->aig->lists[AIG_LATCHES].items[bit].operands[0]) ^
                   is_stored_negated(machine, bit);
        } else {
            next = equal(graph, x, carry) ^ 1;
            carry = bit + 1 < machine->bits ? both(graph, x, carry) : carry;
        }
        same = both(graph, same, equal(graph, x, y));
        stepped = both(graph, stepped, equal(graph, next, y));
    }
    return either(graph, same, stepped);
}

/* By source: while what it may change. The last is the goal's condition. */
static uint32_t *conditions_of(struct graph *graph, const struct machine *machine)
{
    const struct aig *aig = machine->aig;
    size_t count = graph->net.sources.count;
    uint32_t *conditions = NEW(graph->net.scope, uint32_t, count + 1);
    const uint32_t *copies = copy_circuit(graph, machine);
    uint32_t phase = source_literal(phase_source(machine)), allowed = AIG_TRUE, at_start = AIG_TRUE,
             bad = copy_of(copies, aig_property(aig)->literal);
    for (size_t i = 0; i < aig_count(aig, AIG_CONSTRAINTS); i++)
        allowed =
            both(graph, allowed, copy_of(copies, aig->lists[AIG_CONSTRAINTS].items[i].literal));
    uint32_t may_step = both(graph, allowed, bad ^ 1);
    if (aig->max_cycles)
        may_step = both(graph, may_step, is_at_cycle(graph, machine, aig->max_cycles - 1) ^ 1);
    conditions[phase_source(machine)] = phase_may_change(graph, machine, copies, may_step);
    bool loads = machine->inputs.count || has_free_latch(aig);
    for (uint32_t bit = 0; loads && bit < machine->bits; bit++)
        if (!is_free_bit(machine, bit))
            at_start = both(graph, at_start, source_literal(bit) ^ 1);
    for (uint32_t bit = 0; bit < machine->bits; bit++) {
        conditions[bit] = is_free_bit(machine, bit) ? either(graph, phase, at_start) : phase;
        conditions[machine->bits + bit] = phase ^ 1;
    }
    for (size_t source = tape_source(machine, 0, 0); source < count; source++)
        conditions[source] = both(graph, phase ^ 1, at_start);
    conditions[count] = both(graph, phase ^ 1, both(graph, allowed, bad));
    for (size_t i = 0; i <= count; i++)
        read_by_one_more(graph, conditions[i]);
    return conditions;
}

struct netlist machine_netlist(struct scope *scope, const struct machine *machine)
{
    uint32_t count = tape_source(machine, machine->aig->max_cycles, 0);
    struct graph graph = {{scope}, count + 1, {.scope = scope}};
    for (uint32_t source = 0; source < count; source++)
        net_add_source(&graph.net, 0, false);
    const uint32_t *conditions = conditions_of(&graph, machine);
    for (uint32_t source = 0; source < count; source++)
        if (conditions[source] != AIG_TRUE)
            add_rows(&graph, conditions[source], NO_ID, net_enable_of(&graph.net, source));
    uint32_t goal = graph.net.line_count++;
    add_rows(&graph, conditions[count], NO_ID, goal);
    wire_gates(&graph);
    ARRAY_PUSH(scope, graph.net.gates, (struct net_gate){goal});
    return graph.net;
}
