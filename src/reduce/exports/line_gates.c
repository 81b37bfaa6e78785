/* Tseitin's transformation of a line's circuit (regex/fixed_length/circuit.h). A node is the OR of
 * its edges, and an edge the AND of its test and its target. Each gate is defined in both
 * directions, so the cells decide every gate, and the gates change no count of models. */
#include "reduce/exports/line_gates.h"

#include <assert.h>

/* That a cell holds a symbol of a set, or the same symbol as another cell. */
struct cell_test {
    uint32_t test, cell, operand;
};

static int define_test(const struct line_gates *gates, struct cell_test test)
{
    size_t count = gates->circuits->symbols->count;
    const int *here = gates->holds + test.cell * count;
    int *ways = NEW(gates->scope, int, count);
    assert(here[0] != 0);
    for (size_t symbol = 0; symbol < count; symbol++) {
        if (test.test == TEST_SAME)
            ways[symbol] =
                cnf_and(gates->cnf, here[symbol], gates->holds[test.operand * count + symbol]);
        else
            ways[symbol] = bits_has(circuit_set(gates->circuits, test.operand), symbol)
                               ? here[symbol]
                               : LITERAL_FALSE;
    }
    int literal = cnf_or(gates->cnf, ways, count);
    scope_free(gates->scope, ways);
    return literal;
}

static int test_literal(struct line_gates *gates, const struct line *line, struct edge edge,
                        const int *nodes)
{
    if (is_guard(edge.test))
        return nodes[circuit_index(gates->circuits, edge.operand)] *
               (edge.test == TEST_HOLDS ? 1 : -1);
    if (edge.test == TEST_IN && edge.operand == SET_FULL)
        return LITERAL_TRUE;
    struct cell_test test = {edge.test, line->cells[edge.position],
                             edge.test == TEST_SAME ? line->cells[edge.operand] : edge.operand};
    gates->tests.scope = gates->scope;
    ARRAY_RESERVE(gates->scope, gates->test_literals, 1);
    uint32_t number = interner_add(&gates->tests, &test, sizeof test);
    if (number == gates->test_literals.count)
        ARRAY_PUSH(gates->scope, gates->test_literals, define_test(gates, test));
    return gates->test_literals.items[number];
}

int line_matches(struct line_gates *gates, const struct line *line, uint32_t root)
{
    struct circuits *circuits = gates->circuits;
    circuit_walk(circuits, &root, 1, true);
    struct scope *scope = scope_open(gates->scope);
    int *nodes = NEW(scope, int, circuits->order.count);
    literal_array edges = {0};
    nodes[NODE_FALSE] = LITERAL_FALSE;
    nodes[NODE_TRUE] = LITERAL_TRUE;
    for (size_t at = NODE_TRUE + 1; at < circuits->order.count; at++) {
        uint32_t node = circuits->order.items[at];
        edges.count = 0;
        for (size_t i = 0; i < circuit_edge_count(circuits, node); i++) {
            struct edge edge = circuit_edge(circuits, node, i);
            int test = test_literal(gates, line, edge, nodes);
            ARRAY_PUSH(scope, edges,
                       cnf_and(gates->cnf, test, nodes[circuit_index(circuits, edge.target)]));
        }
        nodes[at] = cnf_or(gates->cnf, edges.items, edges.count);
    }
    int matches = nodes[circuit_index(circuits, root)];
    scope_close(scope);
    return matches;
}
