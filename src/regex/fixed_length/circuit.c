/* Builds circuits, and lists their nodes in topological order.
 *
 * A node's edges are sorted, and those that differ only in their set are merged, before the node is
 * looked up in a table of all nodes. This is known as hash consing. Equal numbers therefore mean
 * equal conditions. The converse holds only for decision diagrams (diagram.h). */
#include "regex/fixed_length/circuit.h"

#include <assert.h>
#include <stdlib.h>

enum { SHORT_LIST = 12 };

struct circuits *circuits_new(struct scope *scope, const struct symbols *symbols)
{
    struct circuits *circuits = NEW(scope, struct circuits, 1);
    *circuits = (struct circuits){
        .scope = scope,
        .symbols = symbols,
        .words = symbols->words,
        .nodes = {.scope = scope},
        .sets = {.scope = scope},
        .spare_set = NEW(scope, uint64_t, symbols->words),
    };
    /* The constants have no edges; one stray byte keeps them apart. */
    interner_add(&circuits->nodes, "", 0);
    interner_add(&circuits->nodes, "T", 1);
    circuit_add_set(circuits, circuits->spare_set);
    for (uint32_t symbol = 0; symbol < symbols->count; symbol++)
        bits_add(circuits->spare_set, symbol);
    circuit_add_set(circuits, circuits->spare_set);
    assert(interner_count(&circuits->nodes) == NODE_TRUE + 1 &&
           interner_count(&circuits->sets) == SET_FULL + 1);
    return circuits;
}

uint32_t circuit_add_set(struct circuits *circuits, const uint64_t *set)
{
    scope_tick(circuits->scope, 3 + circuits->words);
    return interner_add(&circuits->sets, set, circuits->words * sizeof *set);
}

uint32_t circuit_single_set(struct circuits *circuits, uint32_t symbol)
{
    assert(symbol < circuits->symbols->count);
    bits_clear(circuits->spare_set, circuits->words);
    bits_add(circuits->spare_set, symbol);
    return circuit_add_set(circuits, circuits->spare_set);
}

uint32_t circuit_intersect_sets(struct circuits *circuits, uint32_t a, uint32_t b)
{
    if (a == b || b == SET_FULL)
        return a;
    return bits_and(circuits->spare_set, circuit_set(circuits, a), circuit_set(circuits, b),
                    circuits->words)
               ? circuit_add_set(circuits, circuits->spare_set)
               : SET_EMPTY;
}

uint32_t circuit_subtract_sets(struct circuits *circuits, uint32_t a, uint32_t b)
{
    return bits_minus(circuits->spare_set, circuit_set(circuits, a), circuit_set(circuits, b),
                      circuits->words)
               ? circuit_add_set(circuits, circuits->spare_set)
               : SET_EMPTY;
}

static uint32_t unite_sets(struct circuits *circuits, uint32_t a, uint32_t b)
{
    bits_copy(circuits->spare_set, circuit_set(circuits, a), circuits->words);
    bits_or(circuits->spare_set, circuit_set(circuits, b), circuits->words);
    return circuit_add_set(circuits, circuits->spare_set);
}

void circuit_add_node(struct circuits *circuits, uint32_t node)
{
    /* An edge to NODE_FALSE is never kept, so one can stand for "always true". */
    if (node == NODE_TRUE)
        ARRAY_PUSH(circuits->scope, circuits->pending, (struct edge){.target = NODE_FALSE});
    for (size_t i = 0; i < circuit_edge_count(circuits, node); i++)
        ARRAY_PUSH(circuits->scope, circuits->pending, circuit_edge(circuits, node, i));
}

void circuit_add_edge(struct circuits *circuits, struct edge edge)
{
    assert(edge.target < interner_count(&circuits->nodes));
    assert(edge.test != TEST_IN || edge.operand < interner_count(&circuits->sets));
    if (edge.target == NODE_FALSE || (edge.test == TEST_IN && edge.operand == SET_EMPTY))
        return;
    if (!is_guard(edge.test) || edge.operand > NODE_TRUE)
        ARRAY_PUSH(circuits->scope, circuits->pending, edge);
    else if ((edge.operand == NODE_TRUE) == (edge.test == TEST_HOLDS))
        circuit_add_node(circuits, edge.target);
}

static inline int compare_edges(const void *first, const void *second)
{
    const struct edge *a = first, *b = second;
    if (a->target != b->target)
        return a->target < b->target ? -1 : 1;
    if (a->test != b->test)
        return a->test < b->test ? -1 : 1;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    return (a->operand > b->operand) - (a->operand < b->operand);
}

static void sort_edges(struct edge *edges, size_t count)
{
    if (count > SHORT_LIST) {
        qsort(edges, count, sizeof *edges, compare_edges);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        struct edge edge = edges[i];
        size_t at = i;
        for (; at > 0 && compare_edges(&edges[at - 1], &edge) > 0; at--)
            edges[at] = edges[at - 1];
        edges[at] = edge;
    }
}

uint32_t circuit_end(struct circuits *circuits, size_t begun)
{
    assert(begun <= circuits->pending.count);
    size_t count = circuits->pending.count - begun, kept = 0;
    if (count == 0)
        return NODE_FALSE;
    struct edge *edges = circuits->pending.items + begun;
    circuits->pending.count = begun;
    scope_tick(circuits->scope, 10 + 5 * count);
    sort_edges(edges, count);
    if (edges[0].target == NODE_FALSE)
        return NODE_TRUE;
    for (size_t i = 1; i < count; i++) {
        assert(compare_edges(&edges[i - 1], &edges[i]) <= 0);
        struct edge *last = &edges[kept];
        if (last->target != edges[i].target || last->test != edges[i].test ||
            last->position != edges[i].position ||
            (last->test != TEST_IN && last->operand != edges[i].operand))
            edges[++kept] = edges[i];
        else if (last->operand != edges[i].operand)
            last->operand = unite_sets(circuits, last->operand, edges[i].operand);
    }
    return interner_add(&circuits->nodes, edges, (kept + 1) * sizeof *edges);
}

uint32_t circuit_step(struct circuits *circuits, enum test test, uint32_t position,
                      uint32_t operand, uint32_t target)
{
    size_t begun = circuit_begin(circuits);
    circuit_add_edge(circuits, (struct edge){target, test, position, operand});
    return circuit_end(circuits, begun);
}

uint32_t circuit_or(struct circuits *circuits, uint32_t a, uint32_t b)
{
    if (a == NODE_FALSE || a == b)
        return b;
    if (b == NODE_FALSE)
        return a;
    size_t begun = circuit_begin(circuits);
    circuit_add_node(circuits, a);
    circuit_add_node(circuits, b);
    return circuit_end(circuits, begun);
}

static void list_node(struct circuits *circuits, uint32_t node)
{
    circuits->visits.items[node] = (struct visit){circuits->walk, (uint32_t)circuits->order.count};
    ARRAY_PUSH(circuits->scope, circuits->order, node);
}

static void want_node(struct circuits *circuits, uint32_t node)
{
    if (circuits->visits.items[node].walk != circuits->walk)
        ARRAY_PUSH(circuits->scope, circuits->stack, node);
}

void circuit_walk(struct circuits *circuits, const uint32_t *roots, size_t root_count,
                  bool into_guards)
{
    if (++circuits->walk == 0) {
        circuits->walk = 1;
        circuits->visits.count = 0;
    }
    while (circuits->visits.count < interner_count(&circuits->nodes))
        ARRAY_PUSH(circuits->scope, circuits->visits, (struct visit){0});
    circuits->order.count = circuits->stack.count = 0;
    list_node(circuits, NODE_FALSE);
    list_node(circuits, NODE_TRUE);
    for (size_t i = 0; i < root_count; i++)
        want_node(circuits, roots[i]);

    /* A node stays on the stack while its children are listed, marked by the index NO_ID. */
    while (circuits->stack.count) {
        uint32_t node = ARRAY_LAST(circuits->stack);
        struct visit *visit = &circuits->visits.items[node];
        if (visit->walk == circuits->walk) {
            circuits->stack.count--;
            if (visit->index == NO_ID)
                list_node(circuits, node);
            continue;
        }
        *visit = (struct visit){circuits->walk, NO_ID};
        size_t edge_count = circuit_edge_count(circuits, node);
        scope_tick(circuits->scope, 2 + edge_count);
        for (size_t i = 0; i < edge_count; i++) {
            struct edge edge = circuit_edge(circuits, node, i);
            assert(edge.target < node && (!is_guard(edge.test) || edge.operand < node));
            want_node(circuits, edge.target);
            if (into_guards && is_guard(edge.test))
                want_node(circuits, edge.operand);
        }
    }
}
