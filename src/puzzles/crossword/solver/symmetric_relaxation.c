/* A relaxation for puzzles in which at least half of the rows, or of the columns, are
 * interchangeable (symmetry.h). The largest group of such lines is called the *pool*. The full SAT
 * encoding has a copy of their clue for each of them, and must decide what each one spells. The
 * relaxation asks a weaker question: which symbols occur at each position of the pool, and do they
 * occur once or more often? That formula is far smaller and has none of the pool's symmetry. It has
 * three parts:
 *
 * 1. The lines parallel to the pool, but outside it, are encoded in full (encode_outside).
 * 2. Each clue of the pool is encoded once. An arc of its graph has a variable that says "some line
 *    of the pool takes this arc", so the true arcs form a union of paths. A true arc needs one of
 *    its symbols to occur at its position, and a symbol that occurs needs a true arc (encode_flow).
 * 3. A crossing line cannot tell the pool's lines apart, so only the number of them that hold a
 *    symbol matters to it. For each symbol, and for each of the cases "none", "one", "several" and
 *    "all", its filter is run to find what its cells outside the pool may then hold
 *    (encode_crossing).
 *
 * Every solution of the puzzle gives a model: take one path for each line of the pool, and set each
 * variable to what it says about that solution. So if the formula has no model, that proves the
 * puzzle unsolvable. The converse is false, because the true arcs need not divide into the right
 * number of lines, and because the pool's clues are left out if they have comparisons or guards. A
 * model is therefore used only to narrow the domains for a short backtracking search on the real
 * clues. If that search fails, the answer is "undecided", and sat_search.c goes on to the full
 * encoding.
 *
 * The method is particular to this problem. */
#include "puzzles/crossword/solver/symmetry.h"

#include <assert.h>

#include "puzzles/crossword/solver/backtrack.h"
#include "puzzles/crossword/solver/encode.h"

enum {
    SMALLEST_POOL = 4,
    MOST_SYMBOLS = 64,
    /* The work allowed, for each arc that the full encoding would have. */
    SAT_WORK_PER_ARC = 3000,
    SEARCH_WORK_PER_ARC = 50,
};

struct pool {
    struct scope *scope;
    struct network *network;
    const uint32_t *lines;
    uint32_t count, length;
    bool *is_pooled; /* by the index of a line along the pool's axis */
    struct sat *sat;
    struct encoding *encoding;
    /* Each position and symbol has two variables: it occurs at least once, and at least twice. */
    int first_occurrence;
    /* By position and symbol: the crossing line allows something with one occurrence that it does
     * not allow with several. Only then is it worth the clauses to count to two. */
    bool *twice_matters;
    literal_array clause;
};

static uint32_t cell_of(const struct pool *pool, uint32_t line, uint32_t position)
{
    assert(line < pool->count && position < pool->network->layout->lines[*pool->lines].length);
    return pool->network->layout->lines[pool->lines[line]].cells[position];
}

/* The variable for "at least once". The next variable is the one for "at least twice". */
static int occurrence(const struct pool *pool, uint32_t position, uint32_t symbol)
{
    assert(position < pool->length && symbol < pool->network->symbols.count);
    return pool->first_occurrence + 2 * (int)(position * pool->network->symbols.count + symbol);
}

/* The line that crosses the pool at this position. */
static uint32_t crossing_at(const struct pool *pool, uint32_t position)
{
    const struct layout *layout = pool->network->layout;
    return line_through(layout, cell_of(pool, 0, position), !layout->lines[*pool->lines].axis);
}

/* After a crossing line has been gathered: the domain of its cell in one of the pool's lines. */
static uint64_t *gathered(const struct pool *pool, uint32_t line)
{
    const struct network *network = pool->network;
    return network->line_domains + network->layout->lines[pool->lines[line]].index * network->words;
}

/* Narrows the gathered domains by each of the line's clues. */
static bool filter_gathered(struct network *network, uint32_t line)
{
    for (uint32_t i = network->first_constraint[line]; i < network->first_constraint[line + 1];
         i++) {
        if (!network->constraints[i].enabled)
            continue;
        if (!graph_filter(network->constraints[i].form->graph, &network->filter,
                          network->line_domains, network->supported))
            return false;
        bits_copy(network->line_domains, network->supported,
                  network->layout->lines[line].length * network->words);
    }
    return true;
}

static void push_literal(struct pool *pool, int literal)
{
    ARRAY_PUSH(pool->scope, pool->clause, literal);
}

static void end_clause(struct pool *pool)
{
    cnf_add_clause(sat_cnf(pool->sat), pool->clause.items, pool->clause.count);
    pool->clause.count = 0;
}

/* Finds what a crossing line's cells may hold while a symbol is in `least` to `most` of the pool's
 * lines. Its clues cannot tell which lines those are, so it is enough to try the first ones. */
static void find_supports(struct pool *pool, uint32_t position, uint32_t symbol, uint32_t least,
                          uint32_t most, uint64_t *supports)
{
    assert(least <= most && most <= pool->count);
    struct network *network = pool->network;
    const struct line *crossing = &network->layout->lines[crossing_at(pool, position)];
    bits_clear(supports, crossing->length * network->words);
    for (uint32_t count = least; count <= most; count++) {
        network_gather(network, crossing);
        bool possible = count == 0 || bits_has(gathered(pool, 0), symbol);
        for (uint32_t line = 0; possible && line < pool->count; line++) {
            uint64_t *domain = gathered(pool, line);
            bits_remove(domain, symbol);
            if (line < count) {
                bits_clear(domain, network->words);
                bits_add(domain, symbol);
            }
            possible = bits_meet(domain, domain, network->words);
        }
        if (possible && filter_gathered(network, crossing_at(pool, position)))
            bits_or(supports, network->line_domains, crossing->length * network->words);
    }
}

/* Adds a clause for each case and each cell outside the pool: unless the case does not apply, the
 * cell holds a symbol that the crossing line supports in that case. */
static void encode_crossing(struct pool *pool, uint32_t position, uint32_t symbol)
{
    struct network *network = pool->network;
    const struct line *crossing = &network->layout->lines[crossing_at(pool, position)];
    for (uint32_t other = 0; other < network->symbols.count; other++)
        push_literal(pool, other == symbol ? LITERAL_FALSE : occurrence(pool, position, other));
    int once = occurrence(pool, position, symbol), twice = once + 1;
    int others = cnf_or(sat_cnf(pool->sat), pool->clause.items, pool->clause.count);
    pool->clause.count = 0;
    CNF_CLAUSE(sat_cnf(pool->sat), -twice, once);
    CNF_CLAUSE(sat_cnf(pool->sat), twice, others);
    const struct {
        uint32_t least, most;
        int unless[2];
    } cases[] = {
        {0, 0, {once, LITERAL_FALSE}},
        {1, 1, {-once, twice}},
        {2, pool->count - 1, {-twice, -others}},
        {pool->count, pool->count, {-twice, others}},
    };
    size_t size = crossing->length * network->words;
    uint64_t *all = scope_alloc(pool->scope, COUNT_OF(cases), size * sizeof *all);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t *supports = all + i * size;
        find_supports(pool, position, symbol, cases[i].least, cases[i].most, supports);
        if (!bits_meet(supports, supports, network->words))
            cnf_add_clause(sat_cnf(pool->sat), cases[i].unless, 2);
        for (uint32_t at = 0; at < crossing->length; at++) {
            if (pool->is_pooled[at])
                continue;
            push_literal(pool, cases[i].unless[0]);
            push_literal(pool, cases[i].unless[1]);
            BITS_FOR_EACH (held, supports + at * network->words, network->words)
                push_literal(pool, cell_literal(pool->encoding, crossing->cells[at], held));
            end_clause(pool);
        }
    }
    pool->twice_matters[position * network->symbols.count + symbol] =
        !bits_subset(all + size, all + 2 * size, size);
    scope_free(pool->scope, all);
}

/* Extends the clause "if `literal` is true, then so is one of these arcs". */
static void need_arc(struct pool *pool, literal_array *list, int literal, int arc)
{
    if (list->count == 0)
        ARRAY_PUSH(pool->scope, *list, -literal);
    assert(list->items[0] == -literal);
    ARRAY_PUSH(pool->scope, *list, arc);
}

static void add_lists(struct pool *pool, const literal_array *lists, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (lists[i].count)
            cnf_add_clause(sat_cnf(pool->sat), lists[i].items, lists[i].count);
}

/* Two arcs that each allow only this symbol at this position need two lines that have it there. */
static void count_to_two(struct pool *pool, literal_array arcs, int twice)
{
    struct cnf *cnf = sat_cnf(pool->sat);
    int some = LITERAL_FALSE;
    for (size_t i = 0; arcs.count > 1 && i < arcs.count; i++) {
        CNF_CLAUSE(cnf, -some, -arcs.items[i], twice);
        some = cnf_or(cnf, (int[]){some, arcs.items[i]}, 2);
    }
}

/* Returns a literal for each live arc, which says that some line takes it. The only arc out of a
 * node or into it shares the node's literal, so a chain of any length costs one variable. */
static const int *encode_arcs(struct pool *pool, const struct graph *graph)
{
    struct cnf *cnf = sat_cnf(pool->sat);
    const struct arc *arcs = graph->paths.items;
    size_t node_count = graph->paths.node_count;
    uint32_t *degrees = NEW(pool->scope, uint32_t, 2 * node_count); /* out, and in */
    literal_array *lists = NEW(pool->scope, literal_array, 2 * node_count);
    int *nodes = NEW(pool->scope, int, node_count),
        *taken = NEW(pool->scope, int, graph->paths.count);
    for (uint32_t i = 0; i < graph->paths.count; i++) {
        degrees[2 * arcs[i].from] += arc_is_live(pool->network, i);
        degrees[2 * arcs[i].to + 1] += arc_is_live(pool->network, i);
    }
    nodes[graph->root] = LITERAL_TRUE;
    for (uint32_t i = graph->paths.count; i-- > 0;) {
        if (!arc_is_live(pool->network, i))
            continue;
        assert(nodes[arcs[i].from] != 0);
        uint32_t ends[2] = {2 * arcs[i].from, 2 * arcs[i].to + 1};
        taken[i] = degrees[ends[0]] == 1 ? nodes[arcs[i].from] : cnf_variable(cnf);
        if (!nodes[arcs[i].to])
            nodes[arcs[i].to] = degrees[ends[1]] == 1 ? taken[i] : cnf_variable(cnf);
        for (int end = 0; end < 2; end++) {
            if (degrees[ends[end]] == 1)
                continue;
            CNF_CLAUSE(cnf, -taken[i], nodes[ends[end] / 2]);
            need_arc(pool, &lists[ends[end]], nodes[ends[end] / 2], taken[i]);
        }
    }
    add_lists(pool, lists, 2 * node_count);
    return taken;
}

/* Ties the arcs of one of the pool's clues to the symbols that occur. */
static void encode_flow(struct pool *pool, uint32_t constraint)
{
    struct network *network = pool->network;
    const struct graph *graph = network->constraints[constraint].form->graph;
    assert(graph_is_exact(graph) && graph->length == pool->length);
    size_t words = network->words, symbols = network->symbols.count, count = pool->length * symbols;
    literal_array *lists = NEW(pool->scope, literal_array, count),
                  *single_symbol_arcs = NEW(pool->scope, literal_array, count);
    network_filter(network, constraint);
    const int *taken = encode_arcs(pool, graph);
    for (uint32_t i = 0; i < graph->paths.count; i++) {
        const uint64_t *passing = network->filter.passing.items + i * words;
        uint32_t position = graph->paths.items[i].position;
        if (!arc_is_live(network, i))
            continue;
        if (bits_only(passing, words) != NO_BIT)
            ARRAY_PUSH(pool->scope,
                       single_symbol_arcs[position * symbols + bits_only(passing, words)],
                       taken[i]);
        push_literal(pool, -taken[i]);
        BITS_FOR_EACH (symbol, passing, words) {
            push_literal(pool, occurrence(pool, position, symbol));
            need_arc(pool, &lists[position * symbols + symbol], occurrence(pool, position, symbol),
                     taken[i]);
        }
        end_clause(pool);
    }
    add_lists(pool, lists, count);
    for (size_t i = 0; i < count; i++)
        if (pool->twice_matters[i])
            count_to_two(pool, single_symbol_arcs[i],
                         occurrence(pool, (uint32_t)(i / symbols), (uint32_t)(i % symbols)) + 1);
}

/* Encodes a copy of the network in which only the lines parallel to the pool, and outside it, keep
 * their clues. The pool's cells are fixed in the copy, so that they get no variables. */
static void encode_outside(struct pool *pool)
{
    const struct network *network = pool->network;
    struct network *rest = scope_copy(pool->scope, network, 1, sizeof *rest);
    enum axis axis = network->layout->lines[*pool->lines].axis;
    rest->constraints = scope_copy(pool->scope, network->constraints, network->constraint_count,
                                   sizeof *rest->constraints);
    rest->domains = scope_copy(pool->scope, network->domains, network->layout->cell_count,
                               network->words * sizeof(uint64_t));
    rest->filter = (struct filter){pool->scope};
    for (uint32_t i = 0; i < network->constraint_count; i++)
        rest->constraints[i].enabled &=
            line_of(network, i)->axis == axis && !pool->is_pooled[line_of(network, i)->index];
    for (uint32_t i = 0; i < pool->count * pool->length; i++) {
        uint64_t *domain = domain_of(rest, cell_of(pool, i / pool->length, i % pool->length));
        bits_clear(domain, network->words);
        bits_add(domain, 0);
    }
    pool->encoding = encode_network(pool->scope, rest, sat_cnf(pool->sat));
}

static enum answer solve_relaxation(struct pool *pool)
{
    struct network *network = pool->network;
    pool->sat = sat_new(pool->scope);
    sat_set(pool->sat, "phase", 0);
    encode_outside(pool);
    pool->first_occurrence =
        cnf_variables(sat_cnf(pool->sat), 2 * (uint64_t)pool->length * network->symbols.count);
    pool->twice_matters =
        scope_alloc(pool->scope, pool->length, network->symbols.count * sizeof(bool));
    for (uint32_t position = 0; position < pool->length; position++)
        for (uint32_t symbol = 0; symbol < network->symbols.count; symbol++)
            encode_crossing(pool, position, symbol);
    for (uint32_t i = network->first_constraint[*pool->lines];
         i < network->first_constraint[*pool->lines + 1]; i++)
        if (network->constraints[i].enabled && graph_is_exact(network->constraints[i].form->graph))
            encode_flow(pool, i);
    return sat_solve(pool->sat, NULL, 0, SAT_WORK_PER_ARC * (int64_t)network->arc_count);
}

/* Cells outside the pool take the model's symbols. A cell of the pool keeps every symbol that the
 * model says occurs at its position. */
static void follow_model(struct pool *pool)
{
    struct network *network = pool->network;
    const struct layout *layout = network->layout;
    enum axis axis = layout->lines[*pool->lines].axis;

    uint64_t *kept = NEW(pool->scope, uint64_t, network->words);

    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        uint32_t position = layout->lines[line_through(layout, cell, !axis)].index;
        bits_clear(kept, network->words);
        BITS_FOR_EACH (symbol, domain_of(network, cell), network->words)
            if (sat_is_true(pool->sat,
                            pool->is_pooled[layout->lines[line_through(layout, cell, axis)].index]
                                ? occurrence(pool, position, symbol)
                                : cell_literal(pool->encoding, cell, symbol)))
                bits_add(kept, symbol);
        network_narrow(network, cell, kept);
    }
}

/* Whether the crossing line can match with this symbol in one of the pool's lines, if those from
 * `first` up to `end` are in order there. */
static bool fits_in_order(struct pool *pool, uint32_t position, uint32_t first, uint32_t end,
                          uint32_t line, uint32_t symbol)
{
    assert(first <= line && line < end && end <= pool->count);
    struct network *network = pool->network;
    network_gather(network, &network->layout->lines[crossing_at(pool, position)]);
    for (uint32_t other = first; other < end; other++) {
        uint64_t *domain = gathered(pool, other);
        BITS_FOR_EACH (own, domain, network->words)
            if ((other <= line && own > symbol) || (other >= line && own < symbol))
                bits_remove(domain, own);
    }
    return filter_gathered(network, crossing_at(pool, position));
}

/* If the pool has a solution, it has one whose lines are in ascending order. So where some lines
 * are known to agree up to a position, their symbols there must not decrease. Together with the
 * crossing clue, that often fixes the cells. */
static void sort_lines(struct pool *pool)
{
    struct network *network = pool->network;
    bool *differs = NEW(pool->scope, bool, pool->count + 1); /* may differ from the one before */
    differs[pool->count] = true;
    for (uint32_t position = 0; position < pool->length; position++) {
        for (uint32_t first = 0, end; first < pool->count; first = end) {
            for (end = first + 1; !differs[end];)
                end++;
            for (uint32_t line = first; line < end; line++) {
                const uint64_t *domain = domain_of(network, cell_of(pool, line, position));
                BITS_FOR_EACH (symbol, domain, network->words)
                    if (end - first > 1 && bits_only(domain, network->words) == NO_BIT &&
                        !fits_in_order(pool, position, first, end, line, symbol))
                        network_exclude(network, cell_of(pool, line, position), symbol);
            }
        }
        for (uint32_t line = 1; line < pool->count; line++) {
            uint32_t only =
                bits_only(domain_of(network, cell_of(pool, line, position)), network->words);
            differs[line] |=
                only == NO_BIT ||
                only != bits_only(domain_of(network, cell_of(pool, line - 1, position)),
                                  network->words);
        }
    }
}

/* Looks for a real solution that agrees with the relaxation's model. Failure proves nothing. */
static bool complete_model(struct pool *pool, uint32_t *solution)
{
    struct network *network = pool->network;
    follow_model(pool);
    sort_lines(pool);
    if (!network_propagate(network))
        return false;
    struct backtracker backtracker = backtracker_make(pool->scope, network, true);
    if (backtracker_next(&backtracker, SEARCH_WORK_PER_ARC * (int64_t)network->arc_count) !=
        ANSWER_YES)
        return false;
    for (uint32_t cell = 0; cell < network->layout->cell_count; cell++)
        solution[cell] = bits_next(domain_of(network, cell), network->words, 0);
    return true;
}

enum answer pooled_search(struct scope *scope, struct network *network,
                          const struct symmetry *symmetry, uint32_t *solution)
{
    assert(network->queue_count == 0);
    struct pool pool = {NULL, network};
    for (size_t group = 1; group < symmetry->starts.count; group++) {
        uint32_t count = symmetry->starts.items[group] - symmetry->starts.items[group - 1];
        if (count > pool.count)
            pool.count = count,
            pool.lines = symmetry->lines.items + symmetry->starts.items[group - 1];
    }
    if (pool.count < SMALLEST_POOL)
        return ANSWER_UNDECIDED;
    const struct line *lines = network->layout->lines;
    uint32_t side = lines[crossing_at(&pool, 0)].length;
    if (2 * pool.count < side || network->symbols.count > MOST_SYMBOLS)
        return ANSWER_UNDECIDED;
    assert(!network->layout->puzzle->hexagon && pool.count <= side);
    pool.scope = scope_open(scope);
    pool.length = lines[*pool.lines].length;
    pool.is_pooled = NEW(pool.scope, bool, side);
    for (uint32_t line = 0; line < pool.count; line++)
        pool.is_pooled[lines[pool.lines[line]].index] = true;
    size_t mark = network_mark(network);
    enum answer answer = solve_relaxation(&pool);
    if (answer == ANSWER_YES && !(solution && complete_model(&pool, solution)))
        answer = ANSWER_UNDECIDED;
    network_undo(network, mark);
    scope_close(pool.scope);
    return answer;
}
