/* The filter of one clue. A backward sweep over the arcs marks the nodes from which the end can be
 * reached within the cells' domains. A forward sweep then keeps the arcs that can also be reached
 * from the root. A symbol is supported if it passes one of those arcs.
 *
 * Every text that matches the clue follows some path, and no arc of that path is dropped, so a
 * symbol that is not supported is in no match. If the arcs only test sets, each position is tested
 * once on a path, so the converse holds too. That case is the filter of the `regular` constraint
 * (Pesant, "A Regular Language Membership Constraint for Finite Sequences of Variables", 2004).
 *
 * The two extensions are particular to this problem, and both err only by keeping too much. A guard
 * passes unless three-valued evaluation shows it to be false. For a backreference, the sweeps carry
 * along the symbols that each captured cell may hold. */
#include "regex/fixed_length/graph.h"

#include <assert.h>
#include <string.h>

/* Following captured cells costs a set for each of them at each node. */
enum { MAX_FOLLOWED_WORDS = 1 << 18 };

enum truth { MAY_HOLD = 1, MAY_FAIL = 2 };
enum mark { REACHES_END = 1, REACHED = 2 };

/* The arcs of the latest walk. Guards keep their operands for the caller to renumber. */
static struct arcs flatten(struct scope *scope, const struct circuits *circuits)
{
    size_t count = 0;
    for (size_t at = 0; at < circuits->order.count; at++)
        count += circuit_edge_count(circuits, circuits->order.items[at]);
    struct arcs arcs = {scope_resize(scope, NULL, count, sizeof(struct arc)), 0,
                        (uint32_t)circuits->order.count};
    for (uint32_t from = 0; from < arcs.node_count; from++) {
        uint32_t node = circuits->order.items[from];
        for (size_t i = 0; i < circuit_edge_count(circuits, node); i++) {
            struct edge edge = circuit_edge(circuits, node, i);
            assert(edge.position <= UINT16_MAX && arcs.count < count);
            arcs.items[arcs.count++] =
                (struct arc){from, circuit_index(circuits, edge.target), (uint16_t)edge.test,
                             (uint16_t)edge.position, edge.operand};
        }
    }
    return arcs;
}

static void renumber_guards(struct graph *graph, struct arcs arcs)
{
    for (struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++) {
        graph->has_comparisons |= arc->test == TEST_SAME;
        if (is_guard(arc->test))
            arc->operand = circuit_index(graph->circuits, arc->operand);
    }
}

static bool compares_with_earlier(const struct arc *arc)
{
    return arc->test == TEST_SAME && arc->operand < arc->position;
}

static void choose_followed(struct scope *scope, struct graph *graph)
{
    graph->followed = NEW(scope, uint32_t, graph->length);
    memset(graph->followed, 0xFF, graph->length * sizeof *graph->followed);
    for (uint32_t i = 0; i < graph->paths.count; i++) {
        const struct arc *arc = &graph->paths.items[i];
        if (compares_with_earlier(arc) && graph->followed[arc->operand] == NO_ID)
            graph->followed[arc->operand] = graph->followed_count++;
    }
    if ((uint64_t)graph->followed_count * graph->paths.node_count * graph->circuits->words >
        MAX_FOLLOWED_WORDS)
        graph->followed_count = 0;
}

const struct graph *graph_new(struct scope *scope, struct circuits *circuits, uint32_t root,
                              uint32_t length)
{
    struct graph *graph = NEW(scope, struct graph, 1);
    circuit_walk(circuits, &root, 1, false);
    *graph = (struct graph){circuits, length, circuit_index(circuits, root),
                            .paths = flatten(scope, circuits)};
    index_array conditions = {0};
    for (uint32_t i = 0; i < graph->paths.count; i++)
        if (is_guard(graph->paths.items[i].test))
            ARRAY_PUSH(scope, conditions, graph->paths.items[i].operand);
    if (conditions.count) {
        circuit_walk(circuits, conditions.items, conditions.count, true);
        graph->guards = flatten(scope, circuits);
        renumber_guards(graph, graph->guards);
        scope_free(scope, conditions.items);
    }
    renumber_guards(graph, graph->paths);
    if (graph->has_comparisons)
        choose_followed(scope, graph);
    return graph;
}

static unsigned truth_of(bool may_hold, bool may_fail)
{
    return (may_hold ? MAY_HOLD : 0U) | (may_fail ? MAY_FAIL : 0U);
}

static unsigned truth_of_test(const struct graph *graph, const uint8_t *truths,
                              const struct arc *arc, const uint64_t *domains)
{
    if (is_guard(arc->test)) {
        unsigned truth = truths[arc->operand];
        return arc->test == TEST_HOLDS ? truth : truth_of(truth & MAY_FAIL, truth & MAY_HOLD);
    }
    size_t words = graph->circuits->words;
    const uint64_t *domain = domains + arc->position * words;
    const uint64_t *other = arc->test == TEST_IN ? circuit_set(graph->circuits, arc->operand)
                                                 : domains + arc->operand * words;
    return truth_of(bits_meet(domain, other, words),
                    !bits_subset(domain, other, words) ||
                        (arc->test == TEST_SAME && bits_only(other, words) == NO_BIT));
}

/* Finds for each node of the guards whether it may hold, and whether it may fail. */
static void evaluate_guards(const struct graph *graph, struct filter *filter,
                            const uint64_t *domains)
{
    ARRAY_RESERVE(filter->scope, filter->truths, graph->guards.node_count);
    uint8_t *truths = memset(filter->truths.items, MAY_FAIL, graph->guards.node_count);
    truths[NODE_TRUE] = MAY_HOLD;
    for (uint32_t i = 0; i < graph->guards.count; i++) {
        const struct arc *arc = &graph->guards.items[i];
        assert(arc->to < arc->from && (!is_guard(arc->test) || arc->operand < arc->from));
        unsigned test = truth_of_test(graph, truths, arc, domains), then = truths[arc->to];
        unsigned before = truths[arc->from];
        truths[arc->from] = (uint8_t)truth_of((before | (test & then)) & MAY_HOLD,
                                              before & (test | then) & MAY_FAIL);
    }
}

/* One run of the filter. With followed cells, `allowed` has a row for each node and a set in it
 * for each such cell: going backward, what some rest of a path lets the cell hold; going
 * forward, what some start of a path does. That carries a comparison in both directions. */
struct sweep {
    const struct graph *graph;
    const uint64_t *domains;
    uint64_t *passing, *allowed;
    uint8_t *marks;
    const uint8_t *truths;
    size_t row; /* words in a row of `allowed`; 0 if nothing is followed */
};

ALWAYS_INLINE uint64_t *allowed_at(struct sweep sweep, uint32_t node, uint32_t position,
                                   size_t words)
{
    assert(sweep.graph->followed[position] < sweep.graph->followed_count);
    return sweep.allowed + node * sweep.row + sweep.graph->followed[position] * words;
}

/* Adds the row of one node to that of another, with the cells that the arc tests narrowed. */
ALWAYS_INLINE void carry_allowed(struct sweep sweep, const struct arc *arc, uint32_t from,
                                 uint32_t to, const uint64_t *passing, size_t words)
{
    const uint32_t *followed = sweep.graph->followed;
    uint32_t own = is_guard(arc->test) ? NO_ID : followed[arc->position];
    uint32_t compared = compares_with_earlier(arc) ? followed[arc->operand] : NO_ID;
    for (uint32_t i = 0; i < sweep.graph->followed_count; i++)
        bits_or(sweep.allowed + to * sweep.row + i * words,
                i == own || i == compared ? passing : sweep.allowed + from * sweep.row + i * words,
                words);
}

ALWAYS_INLINE bool passes_backward(struct sweep sweep, const struct arc *arc, uint64_t *passing,
                                   size_t words, bool exact)
{
    assert(!exact || arc->test == TEST_IN);
    const struct graph *graph = sweep.graph;
    if (!exact && is_guard(arc->test)) {
        bits_clear(passing, words);
        return (passing[0] = truth_of_test(graph, sweep.truths, arc, sweep.domains) & MAY_HOLD);
    }
    assert(arc->position < graph->length);
    const uint64_t *label = exact || arc->test == TEST_IN
                                ? circuit_set(graph->circuits, arc->operand)
                                : sweep.domains + arc->operand * words;
    bool passes = bits_and(passing, label, sweep.domains + arc->position * words, words);
    if (exact || !sweep.row)
        return passes;
    if (graph->followed[arc->position] != NO_ID)
        passes =
            bits_and(passing, passing, allowed_at(sweep, arc->to, arc->position, words), words);
    if (compares_with_earlier(arc))
        passes = bits_and(passing, passing, allowed_at(sweep, arc->to, arc->operand, words), words);
    return passes;
}

static void reset_allowed(struct sweep sweep, uint32_t start)
{
    memset(sweep.allowed, 0, sweep.graph->paths.node_count * sweep.row * sizeof(uint64_t));
    memset(sweep.allowed + start * sweep.row, 0xFF, sweep.row * sizeof(uint64_t));
}

ALWAYS_INLINE bool sweep_both_ways(struct sweep sweep, uint64_t *supported, size_t words,
                                   bool exact)
{
    const struct graph *graph = sweep.graph;
    const struct arc *arcs = graph->paths.items;
    const uint32_t count = graph->paths.count;
    const bool following = !exact && sweep.row;
    if (following)
        reset_allowed(sweep, NODE_TRUE);
    for (uint32_t i = 0; i < count; i++) {
        const struct arc *arc = &arcs[i];
        uint64_t *passing = sweep.passing + i * words;
        assert(arc->to < arc->from && (i == 0 || arcs[i - 1].from <= arc->from));
        if (!sweep.marks[arc->to]) {
            bits_clear(passing, words);
        } else if (passes_backward(sweep, arc, passing, words, exact)) {
            sweep.marks[arc->from] = REACHES_END;
            if (following)
                carry_allowed(sweep, arc, arc->to, arc->from, passing, words);
        }
    }
    if (!sweep.marks[graph->root])
        return false;

    sweep.marks[graph->root] = REACHED;
    bits_clear(supported, graph->length * words);
    if (following)
        reset_allowed(sweep, graph->root);
    for (uint32_t i = count; i-- > 0;) {
        const struct arc *arc = &arcs[i];
        uint64_t *passing = sweep.passing + i * words;
        if (sweep.marks[arc->from] != REACHED)
            bits_clear(passing, words);
        else if (following && compares_with_earlier(arc))
            bits_and(passing, passing, allowed_at(sweep, arc->from, arc->operand, words), words);
        if (!bits_meet(passing, passing, words))
            continue;
        sweep.marks[arc->to] = REACHED;
        if (exact || !is_guard(arc->test))
            bits_or(supported + arc->position * words, passing, words);
        if (following)
            carry_allowed(sweep, arc, arc->from, arc->to, passing, words);
    }
    return sweep.marks[NODE_TRUE] == REACHED;
}

bool graph_filter(const struct graph *graph, struct filter *filter, const uint64_t *domains,
                  uint64_t *supported)
{
    size_t words = graph->circuits->words, row = graph->followed_count * words;
    uint32_t nodes = graph->paths.node_count;
    scope_tick(filter->scope, 10 + graph->paths.count * (words + row / 4) + graph->guards.count);
    ARRAY_RESERVE(filter->scope, filter->passing, graph->paths.count * words);
    ARRAY_RESERVE(filter->scope, filter->allowed, nodes * row);
    ARRAY_RESERVE(filter->scope, filter->marks, nodes);
    if (graph->guards.count)
        evaluate_guards(graph, filter, domains);
    memset(filter->marks.items, 0, nodes);
    filter->marks.items[NODE_TRUE] = REACHES_END;

    struct sweep sweep = {graph,
                          domains,
                          filter->passing.items,
                          filter->allowed.items,
                          filter->marks.items,
                          filter->truths.items,
                          row};
    /* The constant arguments let the compiler make a faster copy for each common case. */
    if (words > 1)
        return sweep_both_ways(sweep, supported, words, false);
    return graph_is_exact(graph) ? sweep_both_ways(sweep, supported, 1, true)
                                 : sweep_both_ways(sweep, supported, 1, false);
}
