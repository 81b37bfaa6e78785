/* Builds the states of a deterministic automaton as they are reached. A state is a position and a
 * circuit over the cells from that position on. A step fixes the next cell and simplifies the
 * circuit, so a state accepts exactly the endings with which the line matches.
 *
 * A new state is turned into its decision diagram if that takes little work. Diagrams are
 * canonical, so equivalent states then become one, and any state but the dead one can be finished.
 * A state that stays a circuit may have an equivalent twin, which only costs time, and needs a
 * search to tell whether it can be finished.
 *
 * The states are the derivatives of the clue (Brzozowski, "Derivatives of Regular Expressions",
 * 1964), taken on circuits. */
#include "regex/fixed_length/automaton.h"

#include <assert.h>
#include <math.h>

#include "regex/fixed_length/diagram.h"

/* The work allowed for the diagram of a whole line, and for that of each later state. Both get
 * WORK_PER_NODE more for each node of the circuit. */
enum { START_WORK = 300000, STEP_WORK = 10000, WORK_PER_NODE = 100 };

enum life { LIFE_UNKNOWN, LIFE_ALIVE, LIFE_DEAD };

struct state {
    uint32_t node, position, length;
    bool is_diagram;
    uint8_t life;
    uint32_t *steps; /* by symbol: NO_ID until it is taken */
};

/* A state, and the next symbol to try in it. */
struct path_step {
    uint32_t state, symbol;
};

struct automaton {
    struct scope *scope;
    struct circuits *circuits;
    struct interner keys, pairs;
    ARRAY(struct state) states;
    index_array unions;    /* by pair */
    ARRAY(float) freedoms; /* by node, for as many as have been asked about */
    uint64_t *domains;     /* every symbol at every position, except during a step */
    ARRAY(struct path_step) path;
};

struct automaton *automaton_new(struct scope *scope, struct circuits *circuits, uint32_t longest)
{
    struct automaton *automaton = NEW(scope, struct automaton, 1);
    *automaton = (struct automaton){scope, circuits, {.scope = scope}, {.scope = scope}};
    interner_add(&automaton->keys, "", 0);
    ARRAY_PUSH(scope, automaton->states,
               (struct state){NODE_FALSE, .is_diagram = true, .life = LIFE_DEAD});
    size_t words = circuits->words;
    automaton->domains = scope_alloc(scope, longest, words * sizeof(uint64_t));
    for (uint32_t i = 0; i < longest; i++)
        bits_copy(automaton->domains + i * words, circuit_set(circuits, SET_FULL), words);
    return automaton;
}

static uint32_t add_state(struct automaton *automaton, struct state state, int64_t work)
{
    uint32_t key[] = {state.node, state.position, state.length};
    if (!state.is_diagram && interner_find(&automaton->keys, key, sizeof key) == NO_ID) {
        circuit_walk(automaton->circuits, &state.node, 1, true);
        work += WORK_PER_NODE * (int64_t)automaton->circuits->order.count;
        uint32_t diagram = diagram_of(automaton->circuits, state.node, work);
        state.is_diagram = diagram != NO_ID;
        key[0] = state.node = state.is_diagram ? diagram : state.node;
    }
    if (state.node == NODE_FALSE)
        return STATE_DEAD;
    assert(state.position < state.length || state.node == NODE_TRUE);
    uint32_t id = interner_add(&automaton->keys, key, sizeof key);
    state.life = state.is_diagram ? LIFE_ALIVE : LIFE_UNKNOWN;
    if (id == automaton->states.count)
        ARRAY_PUSH(automaton->scope, automaton->states, state);
    return id;
}

uint32_t automaton_start(struct automaton *automaton, uint32_t circuit, uint32_t length)
{
    return add_state(automaton, (struct state){circuit, 0, length}, START_WORK);
}

uint32_t automaton_cells_left(const struct automaton *automaton, uint32_t state)
{
    return automaton->states.items[state].length - automaton->states.items[state].position;
}

static uint32_t node_after(struct automaton *automaton, struct state state, uint32_t symbol)
{
    struct circuits *circuits = automaton->circuits;
    if (state.is_diagram) {
        assert(diagram_position(circuits, state.node, state.length) >= state.position);
        if (diagram_position(circuits, state.node, state.length) != state.position)
            return state.node;
        for (size_t i = 0; i < circuit_edge_count(circuits, state.node); i++) {
            struct edge edge = circuit_edge(circuits, state.node, i);
            if (bits_has(circuit_set(circuits, edge.operand), symbol))
                return edge.target;
        }
        return NODE_FALSE;
    }
    uint64_t *domain = automaton->domains + state.position * circuits->words;
    assert(bits_count(domain, circuits->words) == circuits->symbols->count);
    bits_clear(domain, circuits->words);
    bits_add(domain, symbol);
    uint32_t node = circuit_restrict(circuits, state.node, automaton->domains);
    bits_copy(domain, circuit_set(circuits, SET_FULL), circuits->words);
    return node;
}

uint32_t automaton_step(struct automaton *automaton, uint32_t id, uint32_t symbol)
{
    assert(id < automaton->states.count && symbol < automaton->circuits->symbols->count);
    struct state state = automaton->states.items[id];
    if (state.position == state.length)
        return STATE_DEAD;
    if (!state.steps) {
        uint32_t count = automaton->circuits->symbols->count;
        state.steps = automaton->states.items[id].steps = NEW(automaton->scope, uint32_t, count);
        for (uint32_t i = 0; i < count; i++)
            state.steps[i] = NO_ID;
    }
    if (state.steps[symbol] == NO_ID) {
        scope_tick(automaton->scope, 20);
        state.steps[symbol] =
            add_state(automaton,
                      (struct state){node_after(automaton, state, symbol), state.position + 1,
                                     state.length, state.is_diagram},
                      STEP_WORK);
    }
    return state.steps[symbol];
}

uint32_t automaton_union(struct automaton *automaton, uint32_t a, uint32_t b)
{
    if (a == b || MIN(a, b) == STATE_DEAD)
        return MAX(a, b);
    uint32_t key[] = {MIN(a, b), MAX(a, b)},
             pair = interner_find(&automaton->pairs, key, sizeof key);
    if (pair != NO_ID)
        return automaton->unions.items[pair];
    struct state first = automaton->states.items[a];
    assert(first.position == automaton->states.items[b].position);
    assert(first.length == automaton->states.items[b].length);
    uint32_t node = circuit_or(automaton->circuits, first.node, automaton->states.items[b].node);
    ARRAY_PUSH(automaton->scope, automaton->unions,
               add_state(automaton, (struct state){node, first.position, first.length}, STEP_WORK));
    interner_add(&automaton->pairs, key, sizeof key);
    return ARRAY_LAST(automaton->unions);
}

/* Searches depth first for an ending that matches. The stack is explicit because a path is as long
 * as a line. Once one state is found to be alive, so are all those on the path to it. */
static void find_life(struct automaton *automaton, uint32_t start)
{
    automaton->path.count = 0;
    ARRAY_PUSH(automaton->scope, automaton->path, (struct path_step){start});
    for (bool alive = false; automaton->path.count;) {
        struct path_step *step = &ARRAY_LAST(automaton->path);
        assert(automaton->states.items[step->state].life == LIFE_UNKNOWN);
        alive |= automaton->states.items[step->state].node == NODE_TRUE;
        if (alive || step->symbol == automaton->circuits->symbols->count) {
            automaton->states.items[step->state].life = alive ? LIFE_ALIVE : LIFE_DEAD;
            automaton->path.count--;
            continue;
        }
        uint32_t next = automaton_step(automaton, step->state, step->symbol++);
        alive = automaton->states.items[next].life == LIFE_ALIVE;
        if (automaton->states.items[next].life == LIFE_UNKNOWN)
            ARRAY_PUSH(automaton->scope, automaton->path, (struct path_step){next});
    }
}

bool automaton_is_alive(struct automaton *automaton, uint32_t state)
{
    if (automaton->states.items[state].life == LIFE_UNKNOWN)
        find_life(automaton, state);
    return automaton->states.items[state].life == LIFE_ALIVE;
}

/* The base-2 logarithm of the sum, over the edges, of the chance that random symbols pass the test
 * and the target. It only orders moves, so it need not be exact. */
static float node_freedom(const struct automaton *automaton, uint32_t node)
{
    const struct circuits *circuits = automaton->circuits;
    float sum = node == NODE_TRUE ? 0 : -INFINITY;
    for (size_t i = 0; i < circuit_edge_count(circuits, node); i++) {
        struct edge edge = circuit_edge(circuits, node, i);
        assert(edge.target < automaton->freedoms.count);
        uint32_t passing = edge.test == TEST_IN
                               ? bits_count(circuit_set(circuits, edge.operand), circuits->words)
                           : edge.test == TEST_SAME ? 1
                                                    : circuits->symbols->count;
        float term = automaton->freedoms.items[edge.target] +
                     log2f((float)passing / (float)circuits->symbols->count);
        sum = MAX(sum, term) + log2f(1 + exp2f(-fabsf(sum - term)));
    }
    return sum;
}

float automaton_freedom(struct automaton *automaton, uint32_t state)
{
    uint32_t node = automaton->states.items[state].node;
    while (automaton->freedoms.count <= node) {
        scope_tick(automaton->scope, 30);
        ARRAY_PUSH(automaton->scope, automaton->freedoms,
                   node_freedom(automaton, (uint32_t)automaton->freedoms.count));
    }
    return automaton->freedoms.items[node];
}
