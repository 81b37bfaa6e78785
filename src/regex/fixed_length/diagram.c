/* Builds reduced, ordered decision diagrams whose edges carry sets of symbols, and tests them for
 * symmetry.
 *
 * A circuit is converted from its leaves up. `apply` combines two diagrams with "and", "or" or "and
 * not": it splits on the earliest position that either tests, and combines each pair of branches
 * that share a symbol. Edges to one target are merged, equal nodes are stored once, and a node that
 * sends every symbol to the same target is left out. With the positions in a fixed order, those
 * rules leave just one diagram for each condition, so comparing two node numbers proves or refutes
 * equivalence. If the work runs out, the partial result is wrong, and diagram_of discards it.
 *
 * This is Bryant's algorithm ("Graph-Based Algorithms for Boolean Function Manipulation", 1986),
 * for variables with more than two values. */
#include "regex/fixed_length/diagram.h"

#include <assert.h>

/* Later than every position. */
#define END UINT32_MAX

enum operation { AND, OR, AND_NOT };

/* What a diagram becomes when the cell at some position is in `set`. */
struct branch {
    uint32_t set, node;
};

/* A node under construction, which waits for the target of one of its edges. Diagrams are as deep
 * as a line is long, so these are kept on an explicit stack and not in recursive calls. */
struct unfinished {
    uint32_t a, b; /* the nodes that it is made from */
    uint32_t slot, position;
    size_t begun;
    size_t i, j;          /* the next branch of each */
    struct branch from_a; /* its set has the symbols that no branch of b has taken yet */
    uint32_t set;         /* of the edge that waits */
};

/* One computation, with its memo from keys of three words to nodes. */
struct builder {
    struct circuits *circuits;
    struct scope *scope;
    struct interner keys;
    index_array values;
    ARRAY(struct unfinished) stack;
    int64_t work_limit;
};

static struct builder builder_open(struct circuits *circuits, int64_t work)
{
    struct scope *scope = scope_open(circuits->scope);
    return (struct builder){circuits, scope, .keys = {.scope = scope},
                            .work_limit = scope->task->work + work};
}

static bool gave_up(const struct builder *builder)
{
    return builder->scope->task->work > builder->work_limit;
}

/* Where the result for a key is kept. A new one is NO_ID. */
static uint32_t memo_slot(struct builder *builder, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t key[] = {a, b, c}, slot = interner_add(&builder->keys, key, sizeof key);
    if (slot == builder->values.count)
        ARRAY_PUSH(builder->scope, builder->values, NO_ID);
    scope_tick(builder->scope, 10);
    return slot;
}

/* The position that a node tests, or END for a constant. */
static uint32_t top_position(const struct circuits *circuits, uint32_t node)
{
    return diagram_position(circuits, node, END);
}

static size_t branch_count(const struct circuits *circuits, uint32_t node, uint32_t position)
{
    return top_position(circuits, node) == position ? circuit_edge_count(circuits, node) + 1 : 1;
}

/* The branches partition the symbols; the last one, which may be empty, has all the rest. */
static struct branch branch_at(struct circuits *circuits, uint32_t node, uint32_t position,
                               size_t index)
{
    assert(position <= top_position(circuits, node));
    assert(index < branch_count(circuits, node, position));
    if (top_position(circuits, node) != position)
        return (struct branch){SET_FULL, node};
    size_t edges = circuit_edge_count(circuits, node);
    if (index < edges) {
        struct edge edge = circuit_edge(circuits, node, index);
        return (struct branch){edge.operand, edge.target};
    }
    uint32_t rest = SET_FULL;
    for (size_t i = 0; i < edges; i++)
        rest = circuit_subtract_sets(circuits, rest, circuit_edge(circuits, node, i).operand);
    return (struct branch){rest, NODE_FALSE};
}

/* Ends a node, and leaves it out if its cell makes no difference. */
static uint32_t end_reduced(struct circuits *circuits, size_t begun)
{
    uint32_t node = circuit_end(circuits, begun);
    if (circuit_edge_count(circuits, node) == 1 &&
        circuit_edge(circuits, node, 0).operand == SET_FULL)
        return circuit_edge(circuits, node, 0).target;
    return node;
}

/* The result if it needs no work, else NO_ID. */
static uint32_t apply_at_once(enum operation operation, uint32_t a, uint32_t b)
{
    if (operation == AND_NOT)
        return a == NODE_FALSE || b == NODE_TRUE || a == b ? NODE_FALSE
               : b == NODE_FALSE                           ? a
                                                           : NO_ID;
    uint32_t neutral = operation == AND ? NODE_TRUE : NODE_FALSE;
    if (a == neutral || a == b)
        return b;
    if (b == neutral)
        return a;
    return MIN(a, b) <= NODE_TRUE ? MIN(a, b) : NO_ID;
}

/* Returns the node in this slot of the memo. If there is none yet, pushes it on the stack to be
 * built, and returns NO_ID. */
static uint32_t recall_or_begin(struct builder *builder, uint32_t slot, uint32_t a, uint32_t b,
                                uint32_t position)
{
    if (builder->values.items[slot] == NO_ID)
        ARRAY_PUSH(builder->scope, builder->stack,
                   (struct unfinished){a, b, slot, position, circuit_begin(builder->circuits),
                                       .from_a.set = SET_EMPTY});
    return builder->values.items[slot];
}

static uint32_t begin_apply(struct builder *builder, enum operation operation, uint32_t a,
                            uint32_t b)
{
    uint32_t result = apply_at_once(operation, a, b);
    if (result != NO_ID || gave_up(builder))
        return result == NO_ID ? NODE_FALSE : result;
    return recall_or_begin(
        builder, memo_slot(builder, operation, a, b), a, b,
        MIN(top_position(builder->circuits, a), top_position(builder->circuits, b)));
}

/* Moves on to the next branches of a and b that share a symbol. Returns that of b, or NO_ID. */
static uint32_t next_pair(struct builder *builder, struct unfinished *node)
{
    struct circuits *circuits = builder->circuits;
    for (;;) {
        if (node->from_a.set == SET_EMPTY) {
            if (node->i > 0)
                scope_tick(builder->scope, branch_count(circuits, node->b, node->position));
            if (node->i == branch_count(circuits, node->a, node->position))
                return NO_ID;
            node->from_a = branch_at(circuits, node->a, node->position, node->i++);
            node->j = 0;
            continue;
        }
        struct branch from_b = {node->from_a.set, NODE_FALSE};
        if (top_position(circuits, node->b) != node->position ||
            node->j < circuit_edge_count(circuits, node->b))
            from_b = branch_at(circuits, node->b, node->position, node->j++);
        node->set = circuit_intersect_sets(circuits, node->from_a.set, from_b.set);
        if (node->set != SET_EMPTY) {
            node->from_a.set = circuit_subtract_sets(circuits, node->from_a.set, node->set);
            return from_b.node;
        }
    }
}

/* `result` is the target that the top node was waiting for, or NO_ID if that node is new. */
static uint32_t apply(struct builder *builder, enum operation operation, uint32_t a, uint32_t b)
{
    assert(builder->stack.count == 0);
    uint32_t result = begin_apply(builder, operation, a, b);
    while (builder->stack.count) {
        struct unfinished *node = &ARRAY_LAST(builder->stack);
        assert(result == NO_ID || node->position < top_position(builder->circuits, result));
        if (result != NO_ID)
            circuit_add_edge(builder->circuits,
                             (struct edge){result, TEST_IN, node->position, node->set});
        uint32_t from_b = next_pair(builder, node);
        if (from_b != NO_ID) {
            result = begin_apply(builder, operation, node->from_a.node, from_b);
        } else {
            result = builder->values.items[node->slot] =
                end_reduced(builder->circuits, node->begun);
            builder->stack.count--;
        }
    }
    assert(result != NO_ID);
    return result;
}

/* The diagram for "the cell is in the set, and `then` holds". `then` tests only later positions. */
static uint32_t prefix(struct circuits *circuits, uint32_t position, uint32_t set, uint32_t then)
{
    assert(position < top_position(circuits, then));
    return set == SET_FULL ? then : circuit_step(circuits, TEST_IN, position, set, then);
}

static uint32_t cells_equal(struct circuits *circuits, uint32_t first, uint32_t second)
{
    assert(first < second);
    size_t begun = circuit_begin(circuits);
    for (uint32_t symbol = 0; symbol < circuits->symbols->count; symbol++) {
        uint32_t set = circuit_single_set(circuits, symbol);
        uint32_t target = prefix(circuits, second, set, NODE_TRUE);
        circuit_add_edge(circuits, (struct edge){target, TEST_IN, first, set});
    }
    return end_reduced(circuits, begun);
}

/* The edge's target and guard are diagrams already. */
static uint32_t diagram_of_edge(struct builder *builder, struct edge edge)
{
    struct circuits *circuits = builder->circuits;
    if (is_guard(edge.test))
        return apply(builder, edge.test == TEST_HOLDS ? AND : AND_NOT, edge.target, edge.operand);
    if (edge.test == TEST_SAME)
        return apply(builder, AND, edge.target,
                     cells_equal(circuits, MIN(edge.position, edge.operand),
                                 MAX(edge.position, edge.operand)));
    if (edge.position < top_position(circuits, edge.target))
        return prefix(circuits, edge.position, edge.operand, edge.target);
    return apply(builder, AND, edge.target,
                 prefix(circuits, edge.position, edge.operand, NODE_TRUE));
}

uint32_t diagram_of(struct circuits *circuits, uint32_t root, int64_t work)
{
    struct builder builder = builder_open(circuits, work);
    circuit_walk(circuits, &root, 1, true);
    uint32_t *order = circuits->order.items; /* each node is replaced by its diagram */
    for (size_t at = NODE_TRUE + 1; at < circuits->order.count && !gave_up(&builder); at++) {
        uint32_t node = order[at], diagram = NODE_FALSE;
        for (size_t i = 0; i < circuit_edge_count(circuits, node) && !gave_up(&builder); i++) {
            struct edge edge = circuit_edge(circuits, node, i);
            edge.target = order[circuit_index(circuits, edge.target)];
            if (is_guard(edge.test))
                edge.operand = order[circuit_index(circuits, edge.operand)];
            diagram = apply(&builder, OR, diagram, diagram_of_edge(&builder, edge));
        }
        order[at] = diagram;
    }
    uint32_t diagram = gave_up(&builder) ? NO_ID : order[circuit_index(circuits, root)];
    scope_close(builder.scope);
    return diagram;
}

static uint32_t begin_layer(struct builder *builder, uint32_t node, uint32_t position,
                            uint32_t length)
{
    assert(position <= top_position(builder->circuits, node) &&
           (position < length || node <= NODE_TRUE));
    if (node == NODE_FALSE || position == length)
        return node;
    return recall_or_begin(builder, memo_slot(builder, node, position, 0), node, 0, position);
}

uint32_t diagram_layered(struct circuits *circuits, uint32_t diagram, uint32_t length)
{
    struct builder builder = builder_open(circuits, UNLIMITED_WORK);
    uint32_t layered = begin_layer(&builder, diagram, 0, length);
    while (builder.stack.count) {
        struct unfinished *node = &ARRAY_LAST(builder.stack);
        if (layered != NO_ID)
            circuit_add_edge(circuits,
                             (struct edge){layered, TEST_IN, node->position, node->from_a.set});
        if (node->i < branch_count(circuits, node->a, node->position)) {
            node->from_a = branch_at(circuits, node->a, node->position, node->i++);
            layered = begin_layer(&builder, node->from_a.node, node->position + 1, length);
        } else {
            layered = builder.values.items[node->slot] = circuit_end(circuits, node->begun);
            builder.stack.count--;
        }
    }
    scope_close(builder.scope);
    return layered;
}

/* The question whether diagram `a`, with the cell at `position` anywhere in `a_set`, always gives
 * the same answer as `b` with that cell anywhere in `b_set`. The memo is valid for one pair of
 * sets. */
struct agreement {
    struct builder builder;
    uint32_t position, a_set, b_set;
};

/* Returns false if the two nodes are seen to disagree. Otherwise pushes the pairs of their children
 * that must agree too. */
static bool agree_at_top(struct agreement *agreement, uint32_t a, uint32_t b)
{
    struct builder *builder = &agreement->builder;
    struct circuits *circuits = builder->circuits;
    uint32_t position = MIN(top_position(circuits, a), top_position(circuits, b));
    if (position > agreement->position)
        return a == b;
    size_t known = builder->values.count;
    if (memo_slot(builder, a, b, 0) < known)
        return true; /* a disagreement would have ended the search */

    bool last = position == agreement->position;
    for (size_t i = 0; i < branch_count(circuits, a, position); i++) {
        struct branch from_a = branch_at(circuits, a, position, i);
        for (size_t j = 0; j < branch_count(circuits, b, position); j++) {
            struct branch from_b = branch_at(circuits, b, position, j);
            bool possible = last
                                ? circuit_intersect_sets(circuits, from_a.set, agreement->a_set) &&
                                      circuit_intersect_sets(circuits, from_b.set, agreement->b_set)
                                : circuit_intersect_sets(circuits, from_a.set, from_b.set);
            if (possible && last && from_a.node != from_b.node)
                return false;
            if (possible && !last)
                ARRAY_PUSH(builder->scope, builder->stack,
                           (struct unfinished){from_a.node, from_b.node});
        }
        scope_tick(builder->scope, branch_count(circuits, b, position));
    }
    return true;
}

static bool agree(struct agreement *agreement, uint32_t a, uint32_t b)
{
    assert(agreement->builder.stack.count == 0);
    struct builder *builder = &agreement->builder;
    bool agrees = agree_at_top(agreement, a, b);
    while (agrees && builder->stack.count) {
        struct unfinished pair = builder->stack.items[--builder->stack.count];
        agrees = agree_at_top(agreement, pair.a, pair.b);
    }
    return agrees;
}

/* The node tests nothing before `first`. Writing x at `first` and y at the second position must
 * give the same answer as writing y and x, for x and y from any two of its branches, or both from
 * one. */
static bool is_symmetric_from(struct agreement *agreement, uint32_t node, uint32_t first)
{
    struct circuits *circuits = agreement->builder.circuits;
    for (size_t i = 0; i < branch_count(circuits, node, first); i++) {
        struct branch x = branch_at(circuits, node, first, i);
        for (size_t j = i; x.set != SET_EMPTY && j < branch_count(circuits, node, first); j++) {
            struct branch y = branch_at(circuits, node, first, j);
            interner_reset(&agreement->builder.keys);
            agreement->builder.values.count = 0;
            agreement->a_set = y.set;
            agreement->b_set = x.set;
            if (y.set != SET_EMPTY && !agree(agreement, x.node, y.node))
                return false;
        }
    }
    return true;
}

bool diagram_is_symmetric(struct circuits *circuits, uint32_t diagram, uint32_t first,
                          uint32_t second)
{
    assert(first < second);
    struct agreement agreement = {builder_open(circuits, UNLIMITED_WORK), .position = second};
    struct scope *scope = agreement.builder.scope;
    struct interner reached = {.scope = scope};
    interner_add(&reached, &diagram, sizeof diagram);
    bool symmetric = true;
    for (uint32_t at = 0; symmetric && at < interner_count(&reached); at++) {
        uint32_t node = *(const uint32_t *)interner_key(&reached, at);
        scope_tick(scope, 10);
        if (top_position(circuits, node) >= first) {
            symmetric = is_symmetric_from(&agreement, node, first);
            continue;
        }
        for (size_t i = 0; i < circuit_edge_count(circuits, node); i++) {
            uint32_t target = circuit_edge(circuits, node, i).target;
            interner_add(&reached, &target, sizeof target);
        }
    }
    scope_close(scope);
    return symmetric;
}
