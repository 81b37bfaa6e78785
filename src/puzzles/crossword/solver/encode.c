/* Encodes a network as CNF. Each cell gets a literal for each symbol in its domain, of which
 * exactly one is true. Each clue gets literals that mean "the chosen path goes through here", for
 * the nodes and arcs of its graph that the filter left alive.
 *
 * The root is true, a true node needs a true arc out of it, and a true arc needs its test and its
 * target. So every model has a path through each graph that agrees with the cells, and is a
 * solution. Conversely, a solution gives a model: choose one path for each clue. So the formula is
 * satisfiable exactly when the puzzle is solvable. The other clauses, that an arc needs its source
 * and that a cell's symbol needs an arc, hold in that model too, and are there only to help
 * propagation.
 *
 * This is the usual encoding of an unrolled automaton (Bacchus, "GAC via Unit Propagation", 2007).
 * Guards are defined by Tseitin's transformation. */
#include "puzzles/crossword/solver/encode.h"

#include <assert.h>

#include "base/containers/union_find.h"

enum { LONG_SUPPORT = 16 };

/* A cell with one symbol needs no variable. A cell with two has one variable, which first_variable
 * holds negated. A cell with more has consecutive variables, in the order of its symbols. */
int cell_literal(const struct encoding *encoding, uint32_t cell, uint32_t symbol)
{
    const uint64_t *domain = encoded_domain(encoding, cell);
    if (!bits_has(domain, symbol))
        return LITERAL_FALSE;
    int first = encoding->first_variable[encoding->leader[cell]];
    assert(first != 0);
    if (first == LITERAL_TRUE)
        return LITERAL_TRUE;
    uint64_t lower = domain[symbol / 64] & (((uint64_t)1 << (symbol % 64)) - 1);
    int rank = (int)(bits_count(domain, symbol / 64) + bits_count(&lower, 1));
    assert(first > 0 || rank < 2);
    if (first < 0)
        return rank ? first : -first;
    return first + rank;
}

static void push_literal(struct encoding *encoding, int literal)
{
    literal_array *clause = &encoding->clause;
    if (clause->count == 0 || ARRAY_LAST(*clause) != literal)
        ARRAY_PUSH(encoding->scope, *clause, literal);
}

/* Adds the clause "not `premise`, or one of the pushed literals". */
static void end_implication(struct encoding *encoding, int premise)
{
    literal_array *clause = &encoding->clause;
    bool trivial = false;
    for (size_t i = 0; i < clause->count; i++)
        trivial |= clause->items[i] == premise;
    push_literal(encoding, -premise);
    if (!trivial)
        cnf_add_clause(encoding->cnf, clause->items, clause->count);
    clause->count = 0;
}

static int end_disjunction(struct encoding *encoding)
{
    size_t count = encoding->clause.count;
    encoding->clause.count = 0;
    return cnf_or(encoding->cnf, encoding->clause.items, count);
}

/* ---- Cells ---- */

/* Two neighbours on a line must be equal if every node between them has one and the same symbol on
 * all its live arcs, in and out. Such cells are joined, and share their variables. */
static void join_equal_neighbours(struct encoding *encoding, struct scope *scope,
                                  uint32_t constraint)
{
    struct network *network = encoding->network;
    const struct graph *graph = network->constraints[constraint].form->graph;
    const struct line *line = line_of(network, constraint);
    size_t words = network->words;
    assert(graph_is_exact(graph));
    uint64_t *around = scope_alloc(scope, graph->paths.node_count, words * sizeof *around);
    bool *may_differ = NEW(scope, bool, line->length); /* from the cell before */
    network_filter(network, constraint);
    for (uint32_t i = 0; i < graph->paths.count; i++) {
        const struct arc *arc = &graph->paths.items[i];
        bits_or(around + arc->from * words, network->filter.passing.items + i * words, words);
        bits_or(around + arc->to * words, network->filter.passing.items + i * words, words);
    }
    for (uint32_t i = 0; i < graph->paths.count; i++) {
        const struct arc *arc = &graph->paths.items[i];
        if (arc_is_live(network, i) && bits_only(around + arc->from * words, words) == NO_BIT)
            may_differ[arc->position] = true;
    }
    for (uint32_t i = 1; i < line->length; i++) {
        if (!may_differ[i])
            union_find_join(encoding->leader, line->cells[i - 1], line->cells[i]);
    }
}

static void encode_cell(struct encoding *encoding, uint32_t cell)
{
    uint32_t size = bits_count(encoded_domain(encoding, cell), encoding->network->words);
    assert(size > 0 && encoding->clause.count == 0);
    if (size <= 2) {
        encoding->first_variable[cell] = size == 1 ? LITERAL_TRUE : -cnf_variable(encoding->cnf);
        return;
    }
    for (uint32_t i = 0; i < size; i++)
        push_literal(encoding, cnf_variable(encoding->cnf));
    encoding->first_variable[cell] = encoding->clause.items[0];
    assert(ARRAY_LAST(encoding->clause) == encoding->first_variable[cell] + (int)size - 1);
    cnf_at_most_one(encoding->cnf, encoding->clause.items, size);
    end_implication(encoding, LITERAL_TRUE);
}

/* ---- Tests ---- */

/* The index of a test's literal in test_literals. That literal is 0 if the test is new. */
static size_t test_slot(struct encoding *encoding, enum test test, uint32_t a, uint32_t b)
{
    uint32_t key[] = {test, a, b}, slot = interner_add(&encoding->test_keys, key, sizeof key);
    if (slot == encoding->test_literals.count)
        ARRAY_PUSH(encoding->scope, encoding->test_literals, 0);
    return slot;
}

static int membership_literal(struct encoding *encoding, uint32_t cell, uint32_t set_id)
{
    size_t words = encoding->network->words;
    struct circuits *circuits = encoding->network->circuits;
    const uint64_t *domain = encoded_domain(encoding, cell), *set = circuit_set(circuits, set_id);
    uint64_t *part = circuits->spare_set;
    if (!bits_minus(part, domain, set, words))
        return LITERAL_TRUE;
    if (bits_only(part, words) != NO_BIT)
        return -cell_literal(encoding, cell, bits_only(part, words));
    if (!bits_and(part, domain, set, words))
        return LITERAL_FALSE;
    if (bits_only(part, words) != NO_BIT)
        return cell_literal(encoding, cell, bits_only(part, words));

    size_t slot =
        test_slot(encoding, TEST_IN, encoding->leader[cell], circuit_add_set(circuits, part));
    if (encoding->test_literals.items[slot])
        return encoding->test_literals.items[slot];
    BITS_FOR_EACH (symbol, part, words)
        push_literal(encoding, cell_literal(encoding, cell, symbol));
    int literal = encoding->test_literals.items[slot] = end_disjunction(encoding);
    BITS_FOR_EACH (symbol, domain, words)
        if (!bits_has(part, symbol))
            CNF_CLAUSE(encoding->cnf, -literal, -cell_literal(encoding, cell, symbol));
    return literal;
}

static int equality_literal(struct encoding *encoding, uint32_t a, uint32_t b)
{
    a = encoding->leader[a];
    b = encoding->leader[b];
    if (a == b)
        return LITERAL_TRUE;
    size_t slot = test_slot(encoding, TEST_SAME, MIN(a, b), MAX(a, b));
    size_t words = encoding->network->words;
    if (encoding->test_literals.items[slot])
        return encoding->test_literals.items[slot];
    int equal = encoding->test_literals.items[slot] = cnf_variable(encoding->cnf);
    uint64_t *either = encoding->network->circuits->spare_set;
    bits_copy(either, encoded_domain(encoding, a), words);
    bits_or(either, encoded_domain(encoding, b), words);
    BITS_FOR_EACH (symbol, either, words) {
        int in_a = cell_literal(encoding, a, symbol), in_b = cell_literal(encoding, b, symbol);
        CNF_CLAUSE(encoding->cnf, -equal, -in_a, in_b);
        CNF_CLAUSE(encoding->cnf, -equal, in_a, -in_b);
        CNF_CLAUSE(encoding->cnf, equal, -in_a, -in_b);
    }
    return equal;
}

/* One constraint being encoded. */
struct line_encoder {
    struct encoding *encoding;
    struct scope *scope;
    const struct line *line;
    const struct graph *graph;
    int *guards; /* by node of the graph's guards */
    int *nodes, *arcs;
    index_array alive; /* arcs, from the root on */
};

static int test_literal(const struct line_encoder *encoder, const struct arc *arc)
{
    const uint32_t *cells = encoder->line->cells;
    if (arc->test == TEST_IN)
        return membership_literal(encoder->encoding, cells[arc->position], arc->operand);
    if (arc->test == TEST_SAME)
        return equality_literal(encoder->encoding, cells[arc->position], cells[arc->operand]);
    assert(encoder->guards[arc->operand] != 0);
    return arc->test == TEST_HOLDS ? encoder->guards[arc->operand] : -encoder->guards[arc->operand];
}

/* A guard may be used negated, so its literal must be equivalent to it, and not just imply it. */
static void encode_guards(struct line_encoder *encoder)
{
    struct arcs arcs = encoder->graph->guards;
    struct cnf *cnf = encoder->encoding->cnf;
    int *terms = NEW(encoder->scope, int, arcs.count);
    encoder->guards = NEW(encoder->scope, int, arcs.node_count + 2);
    encoder->guards[NODE_TRUE] = LITERAL_TRUE;
    for (uint32_t i = 0, first = 0; i < arcs.count; i++) {
        const struct arc *arc = &arcs.items[i];
        assert(encoder->guards[arc->to] != 0);
        terms[i] = cnf_and(cnf, test_literal(encoder, arc), encoder->guards[arc->to]);
        if (i + 1 == arcs.count || arc[1].from != arc->from) {
            encoder->guards[arc->from] = cnf_or(cnf, terms + first, i + 1 - first);
            first = i + 1;
        }
    }
}

/* ---- Paths ---- */

/* The live arcs sorted into buckets: bucket b is items[starts[b]] up to items[starts[b + 1]]. */
struct buckets {
    uint32_t *starts, *items;
};

enum bucket_key { BY_SOURCE, BY_TARGET, BY_POSITION };

static uint32_t bucket_of(const struct line_encoder *encoder, uint32_t index, enum bucket_key key)
{
    const struct arc *arc = &encoder->graph->paths.items[index];
    if (key == BY_POSITION)
        return is_guard(arc->test) ? encoder->line->length : arc->position;
    return key == BY_SOURCE ? arc->from : arc->to;
}

static struct buckets sort_arcs(const struct line_encoder *encoder, enum bucket_key key)
{
    size_t count =
        key == BY_POSITION ? encoder->line->length + 1 : encoder->graph->paths.node_count;
    struct buckets buckets = {NEW(encoder->scope, uint32_t, count + 2),
                              NEW(encoder->scope, uint32_t, encoder->alive.count)};
    for (size_t i = 0; i < encoder->alive.count; i++)
        buckets.starts[bucket_of(encoder, encoder->alive.items[i], key) + 2]++;
    for (size_t b = 2; b < count + 2; b++)
        buckets.starts[b] += buckets.starts[b - 1];
    for (size_t i = 0; i < encoder->alive.count; i++) {
        uint32_t arc = encoder->alive.items[i];
        buckets.items[buckets.starts[bucket_of(encoder, arc, key) + 1]++] = arc;
    }
    assert(buckets.starts[count] == encoder->alive.count);
    return buckets;
}

static uint32_t bucket_size(struct buckets buckets, uint32_t bucket)
{
    return buckets.starts[bucket + 1] - buckets.starts[bucket];
}

static bool same_test(const struct arc *a, const struct arc *b)
{
    return a->test == b->test && a->operand == b->operand;
}

/* Gives literals to a node and the arcs into it. Arcs that all have one test share the node's
 * literal, and an only arc shares its source's, so a chain of any length costs one variable. */
static void encode_node(struct line_encoder *encoder, uint32_t node, struct buckets in,
                        struct buckets out)
{
    struct encoding *encoding = encoder->encoding;
    const struct arc *arcs = encoder->graph->paths.items;
    const uint32_t *entering = in.items + in.starts[node];
    uint32_t count = bucket_size(in, node);
    bool uniform = true;
    for (uint32_t i = 1; i < count; i++)
        uniform &= same_test(&arcs[entering[i]], &arcs[entering[0]]);
    bool shared = uniform && count > 1;

    int *literal = &encoder->nodes[node];
    if (count > 1)
        *literal = node == NODE_TRUE ? LITERAL_TRUE : cnf_variable(encoding->cnf);
    for (uint32_t i = 0; i < count; i++) {
        const struct arc *arc = &arcs[entering[i]];
        int source = encoder->nodes[arc->from], *own = &encoder->arcs[entering[i]];
        assert(source != 0);
        *own = shared                             ? *literal
               : bucket_size(out, arc->from) == 1 ? source
                                                  : cnf_variable(encoding->cnf);
        if (!shared && *own != source)
            CNF_CLAUSE(encoding->cnf, -*own, source);
        if (!shared && count > 1)
            CNF_CLAUSE(encoding->cnf, -*own, *literal);
        if (!shared || i == 0)
            CNF_CLAUSE(encoding->cnf, -*own, test_literal(encoder, arc));
    }
    if (count == 1) {
        *literal = encoder->arcs[entering[0]];
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        push_literal(encoding,
                     shared ? encoder->nodes[arcs[entering[i]].from] : encoder->arcs[entering[i]]);
    end_implication(encoding, *literal);
}

/* A symbol in a cell needs one of the arcs at that position that allow it. */
static void encode_supports(struct line_encoder *encoder)
{
    struct encoding *encoding = encoder->encoding;
    size_t words = encoding->network->words;
    const uint64_t *passing = encoding->network->filter.passing.items;
    struct buckets at = sort_arcs(encoder, BY_POSITION);
    for (uint32_t position = 0; position < encoder->line->length; position++) {
        uint32_t cell = encoder->line->cells[position];
        BITS_FOR_EACH (symbol, encoded_domain(encoding, cell), words) {
            uint32_t arcs = bucket_size(at, position), allowing = 0;
            scope_tick(encoder->scope, arcs);
            for (uint32_t i = at.starts[position]; i < at.starts[position + 1]; i++) {
                if (bits_has(passing + at.items[i] * words, symbol)) {
                    push_literal(encoding, encoder->arcs[at.items[i]]);
                    allowing++;
                }
            }
            /* A symbol that nearly all of many arcs allow gives a long clause that seldom fires. */
            bool useless = allowing == arcs || (allowing > LONG_SUPPORT && allowing > arcs * 3 / 4);
            end_implication(encoding,
                            useless ? LITERAL_FALSE : cell_literal(encoding, cell, symbol));
        }
    }
}

static void encode_constraint(struct encoding *encoding, struct scope *scope, uint32_t constraint)
{
    struct network *network = encoding->network;
    const struct graph *graph = network->constraints[constraint].form->graph;
    struct line_encoder encoder = {
        encoding,
        scope,
        line_of(network, constraint),
        graph,
        .nodes = NEW(scope, int, graph->paths.node_count),
        .arcs = NEW(scope, int, graph->paths.count),
    };
    network_filter(network, constraint);
    for (uint32_t i = graph->paths.count; i-- > 0;)
        if (arc_is_live(network, i))
            ARRAY_PUSH(scope, encoder.alive, i);
    encode_guards(&encoder);

    struct buckets in = sort_arcs(&encoder, BY_TARGET), out = sort_arcs(&encoder, BY_SOURCE);
    encoder.nodes[graph->root] = LITERAL_TRUE;
    for (uint32_t node = graph->root; node-- > NODE_TRUE;)
        if (bucket_size(in, node))
            encode_node(&encoder, node, in, out);
    for (uint32_t node = graph->root; node > NODE_TRUE; node--) {
        for (uint32_t i = out.starts[node]; i < out.starts[node + 1]; i++)
            push_literal(encoding, encoder.arcs[out.items[i]]);
        if (bucket_size(out, node))
            end_implication(encoding, encoder.nodes[node]);
    }
    encode_supports(&encoder);
}

struct encoding *encode_network(struct scope *scope, struct network *network, struct cnf *cnf)
{
    assert(network->queue_count == 0);
    uint32_t cell_count = network->layout->cell_count;
    struct encoding *encoding = NEW(scope, struct encoding, 1);
    *encoding = (struct encoding){
        scope,
        network,
        cnf,
        .domains =
            scope_copy(scope, network->domains, cell_count, network->words * sizeof(uint64_t)),
        .leader = union_find_new(scope, cell_count),
        .first_variable = NEW(scope, int, cell_count),
        .test_keys = {.scope = scope},
    };
    struct scope *scratch = scope_open(scope);

    for (uint32_t i = 0; i < network->constraint_count; i++, scope_clear(scratch))
        if (network->constraints[i].enabled && graph_is_exact(network->constraints[i].form->graph))
            join_equal_neighbours(encoding, scratch, i);
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        /* A parent comes before its child, so it already points to the root. */
        assert(encoding->leader[cell] <= cell);
        encoding->leader[cell] = encoding->leader[encoding->leader[cell]];
        /* cell_literal ranks a symbol in the cell's own domain, but uses the leader's variables. */
        assert(bits_subset(encoded_domain(encoding, cell),
                           encoded_domain(encoding, encoding->leader[cell]), network->words));
        if (encoding->leader[cell] == cell)
            encode_cell(encoding, cell);
    }
    for (uint32_t i = 0; i < network->constraint_count; i++, scope_clear(scratch))
        if (network->constraints[i].enabled)
            encode_constraint(encoding, scratch, i);
    scope_close(scratch);
    return encoding;
}

void encode_order(struct encoding *encoding, const struct line *earlier, const struct line *later)
{
    assert(earlier->length == later->length);
    size_t words = encoding->network->words;
    int tied = LITERAL_TRUE; /* the lines agree on all the cells so far */
    for (uint32_t i = 0; i < earlier->length; i++) {
        uint32_t a = earlier->cells[i], b = later->cells[i];
        if (encoding->leader[a] == encoding->leader[b])
            continue;
        int still_tied = cnf_variable(encoding->cnf);
        BITS_FOR_EACH (symbol, encoded_domain(encoding, a), words) {
            int in_a = cell_literal(encoding, a, symbol);
            push_literal(encoding, -tied);
            BITS_FOR_EACH (other, encoded_domain(encoding, b), words)
                if (other >= symbol)
                    push_literal(encoding, cell_literal(encoding, b, other));
            end_implication(encoding, in_a);
            CNF_CLAUSE(encoding->cnf, -tied, -in_a, -cell_literal(encoding, b, symbol), still_tied);
        }
        tied = still_tied;
    }
}
