/* Runs a regex program on a line of unknown cells, which is known as symbolic execution. Each
 * reachable state of the machine gets the condition under which the run succeeds from there, built
 * from the conditions of its successors. No state leads back to itself, so every successor is
 * finished first, and by induction the start state's condition holds for exactly the lines that
 * match. For a plain regular expression this is the usual unrolling of an automaton into layers.
 * The rest is particular to JavaScript's regexes.
 *
 * The order of alternatives matters in one place: a lookaround keeps the captures of its first
 * match. So a state really has one condition for each *outcome*, the captures that its body hands
 * back, and an alternative yields an outcome only if no earlier one yields another. Outside such
 * lookarounds there is a single outcome, and this is a plain "or".
 *
 * Positions count half cells. An odd one lies between the two units of an astral character, whose
 * first unit is tested by a guard and whose second unit consumes the cell. */
#include "regex/fixed_length/unroll.h"

#include <assert.h>
#include <string.h>

enum part { PART_WHOLE, PART_HIGH, PART_LOW, PART_COUNT };

struct result {
    uint32_t outcome; /* an accepting state */
    uint32_t node;
};

/* A state's results, in unroller.results. NO_ID as `first` means not known yet. */
struct span {
    uint32_t first, count;
};

struct frame {
    uint32_t state;
    uint32_t first_successor; /* in unroller.successors */
    int stage;
};

struct unroller {
    struct scope *scope;
    struct circuits *circuits;
    const struct regex *regex;
    uint32_t length, units;
    size_t state_bytes;
    struct interner states;
    ARRAY(struct span) spans;
    ARRAY(struct result) results;
    ARRAY(struct frame) frames;
    index_array successors;
    index_array state, next; /* the registers of the current state, and of its successor */
    struct interner unit_sets;
    index_array symbol_sets; /* PART_COUNT for each of unit_sets */
    index_array set_index;   /* in symbol_sets, for each set of the regex, and then for \w */
};

/* The state from which every run fails. */
enum { DEAD_STATE };

struct unroller *unroller_new(struct scope *scope, struct circuits *circuits)
{
    assert(circuits->symbols->count > 0);
    struct unroller *unroller = NEW(scope, struct unroller, 1);
    unroller->scope = unroller->states.scope = unroller->unit_sets.scope = scope;
    unroller->circuits = circuits;
    return unroller;
}

/* The unit that is this part of a symbol, or NO_ID if it has no such part. */
static uint32_t unit_of(const struct symbols *symbols, uint32_t symbol, enum part part)
{
    uint32_t character = symbol_member(symbols, symbol, 0);
    if (is_astral(character) == (part == PART_WHOLE))
        return NO_ID;
    return part == PART_WHOLE  ? character
           : part == PART_HIGH ? high_surrogate(character)
                               : low_surrogate(character);
}

static uint32_t symbols_with(struct circuits *circuits, enum part part, struct unit_set units)
{
    const struct symbols *symbols = circuits->symbols;
    if (part != PART_WHOLE && !symbols->has_astral)
        return SET_EMPTY;
    scope_tick(circuits->scope, symbols->count);
    bits_clear(circuits->spare_set, circuits->words);
    for (uint32_t symbol = 0; symbol < symbols->count; symbol++)
        if (unit_set_has(units, unit_of(symbols, symbol, part)))
            bits_add(circuits->spare_set, symbol);
    return circuit_add_set(circuits, circuits->spare_set);
}

static void translate_sets(struct unroller *unroller)
{
    const struct regex *regex = unroller->regex;
    unroller->set_index.count = 0;
    for (uint32_t i = 0; i < regex->set_count + regex->has_word_boundary; i++) {
        struct unit_set set = i < regex->set_count ? regex->sets[i] : WORD_UNITS;
        uint32_t index = PART_COUNT * interner_add(&unroller->unit_sets, set.ranges,
                                                   set.count * sizeof *set.ranges);
        for (enum part part = 0; unroller->symbol_sets.count < index + PART_COUNT; part++)
            ARRAY_PUSH(unroller->scope, unroller->symbol_sets,
                       symbols_with(unroller->circuits, part, set));
        ARRAY_PUSH(unroller->scope, unroller->set_index, index);
    }
}

static uint32_t symbol_set(const struct unroller *unroller, uint32_t set, enum part part)
{
    assert(set < unroller->set_index.count);
    return unroller->symbol_sets.items[unroller->set_index.items[set] + part];
}

/* ---- Finding successors ---- */

static uint32_t *copy_state(struct unroller *unroller, uint32_t pc)
{
    uint32_t *next = memcpy(unroller->next.items, unroller->state.items, unroller->state_bytes);
    next[REGISTER_PC] = pc;
    return next;
}

/* Settles unroller->next, passing anchors too, since they depend on the position alone. */
static uint32_t intern_next(struct unroller *unroller)
{
    uint32_t *next = unroller->next.items;
    for (;;) {
        const struct instruction *instruction =
            regex_settle(unroller->scope, unroller->regex, next, unroller->units);
        if (!instruction)
            return DEAD_STATE;
        if (instruction->opcode == OP_ACCEPT)
            next[REGISTER_POSITION] = 0;
        if (instruction->opcode != OP_LINE_START && instruction->opcode != OP_LINE_END)
            break;
        if (next[REGISTER_POSITION] !=
            (instruction->opcode == OP_LINE_END ? 2 * unroller->length : 0))
            return DEAD_STATE;
        next[REGISTER_PC] = instruction->next;
    }
    scope_tick(unroller->scope, 10);
    uint32_t state = interner_add(&unroller->states, next, unroller->state_bytes);
    if (state == unroller->spans.count)
        ARRAY_PUSH(unroller->scope, unroller->spans, (struct span){NO_ID, 0});
    return state;
}

static void add_successor(struct unroller *unroller, uint32_t state)
{
    ARRAY_PUSH(unroller->scope, unroller->successors, state);
}

static uint32_t state_after(struct unroller *unroller, const struct instruction *instruction,
                            uint32_t halves)
{
    uint32_t *next = copy_state(unroller, instruction->next), position = next[REGISTER_POSITION];
    assert(position <= 2 * unroller->length);
    if (halves > (instruction->backward ? position : 2 * unroller->length - position))
        return DEAD_STATE;
    next[REGISTER_POSITION] = instruction->backward ? position - halves : position + halves;
    if (halves)
        next[REGISTER_FRESH_LOOPS] = 0;
    return intern_next(unroller);
}

/* Which half of a cell an OP_UNIT would read if the cell were astral. */
static uint32_t half_ahead(const struct unroller *unroller, const struct instruction *instruction)
{
    return unroller->state.items[REGISTER_POSITION] - instruction->backward;
}

static enum part part_at(uint32_t half)
{
    return half % 2 ? PART_LOW : PART_HIGH;
}

static const uint32_t *capture_of(const struct unroller *unroller,
                                  const struct instruction *instruction)
{
    return unroller->state.items + capture_register(unroller->regex, instruction->argument);
}

static void add_unit_successors(struct unroller *unroller, const struct instruction *instruction)
{
    uint32_t set = instruction->argument;
    bool whole = unroller->state.items[REGISTER_POSITION] % 2 == 0 &&
                 symbol_set(unroller, set, PART_WHOLE) != SET_EMPTY;
    bool half = symbol_set(unroller, set, part_at(half_ahead(unroller, instruction))) != SET_EMPTY;
    add_successor(unroller, whole ? state_after(unroller, instruction, 2) : DEAD_STATE);
    add_successor(unroller, half ? state_after(unroller, instruction, 1) : DEAD_STATE);
}

static void add_backreference_successor(struct unroller *unroller,
                                        const struct instruction *instruction)
{
    const uint32_t *capture = capture_of(unroller, instruction);
    uint32_t halves = capture[CAPTURE_END] - capture[CAPTURE_START];
    uint32_t facing = capture[instruction->backward ? CAPTURE_END : CAPTURE_START];
    /* A low surrogate equals nothing but another, so the halves must line up. */
    bool aligned = halves == 0 || facing % 2 == unroller->state.items[REGISTER_POSITION] % 2;
    add_successor(unroller, aligned ? state_after(unroller, instruction, halves) : DEAD_STATE);
}

static void add_successors(struct unroller *unroller, const struct instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_UNIT: add_unit_successors(unroller, instruction); break;
    case OP_BACKREFERENCE: add_backreference_successor(unroller, instruction); break;
    case OP_WORD_BOUNDARY: add_successor(unroller, state_after(unroller, instruction, 0)); break;
    case OP_LOOKAROUND:
        regex_enter_lookaround(unroller->regex,
                               copy_state(unroller, unroller->state.items[REGISTER_PC]));
        add_successor(unroller, intern_next(unroller));
        break;
    case OP_SPLIT:
    case OP_LOOP:
        for (int which = 0; which < 2; which++) {
            copy_state(unroller, instruction_branch(instruction, which));
            add_successor(unroller, intern_next(unroller));
        }
        break;
    default: break;
    }
}

/* Once a lookaround's body is known: one successor for each of its outcomes. */
static void add_continuations(struct unroller *unroller, const struct instruction *instruction,
                              struct span body)
{
    assert(instruction->opcode == OP_LOOKAROUND && body.first != NO_ID);
    for (uint32_t i = 0; i < (instruction->negative ? 1 : body.count); i++) {
        const uint32_t *outcome = NULL;
        if (!instruction->negative)
            outcome =
                interner_key(&unroller->states, unroller->results.items[body.first + i].outcome);
        regex_leave_lookaround(unroller->regex,
                               copy_state(unroller, unroller->state.items[REGISTER_PC]), outcome);
        add_successor(unroller, intern_next(unroller));
    }
}

/* ---- Building conditions ---- */

static uint32_t guard(struct unroller *unroller, enum test test, uint32_t condition, uint32_t then)
{
    if (condition <= NODE_TRUE)
        return (condition == NODE_TRUE) == (test == TEST_HOLDS) ? then : NODE_FALSE;
    return circuit_step(unroller->circuits, test, 0, condition, then);
}

static uint32_t test_half(struct unroller *unroller, uint32_t half, uint32_t set, uint32_t then)
{
    assert(half < 2 * unroller->length);
    struct circuits *circuits = unroller->circuits;
    if (part_at(half) == PART_LOW)
        return circuit_step(circuits, TEST_IN, half / 2, set, then);
    return guard(unroller, TEST_HOLDS, circuit_step(circuits, TEST_IN, half / 2, set, NODE_TRUE),
                 then);
}

static uint32_t same_halves(struct unroller *unroller, uint32_t half, uint32_t captured,
                            uint32_t then)
{
    struct circuits *circuits = unroller->circuits;
    uint32_t node = NODE_FALSE;
    for (uint32_t symbol = 0; symbol < circuits->symbols->count; symbol++) {
        uint32_t unit = unit_of(circuits->symbols, symbol, part_at(half));
        if (unit == NO_ID)
            continue;
        struct unit_range range = {(uint16_t)unit, (uint16_t)unit};
        uint32_t set = symbols_with(circuits, part_at(half), (struct unit_set){&range, 1});
        uint32_t source = circuit_step(circuits, TEST_IN, captured / 2, set, NODE_TRUE);
        node =
            circuit_or(circuits, node,
                       guard(unroller, TEST_HOLDS, source, test_half(unroller, half, set, then)));
    }
    return node;
}

/* The condition that the text here repeats the capture, and that `then` holds. */
static uint32_t same_text(struct unroller *unroller, const struct instruction *instruction,
                          uint32_t then)
{
    const uint32_t *capture = capture_of(unroller, instruction);
    uint32_t first = capture[CAPTURE_START], end = capture[CAPTURE_END];
    uint32_t position = unroller->state.items[REGISTER_POSITION];
    uint32_t shift = position - (instruction->backward ? end : first);
    assert(first == end || (first < end && shift % 2 == 0));
    if (end % 2) {
        end--;
        then = same_halves(unroller, end + shift, end, then);
    }
    for (; end >= first + 2; end -= 2) {
        uint32_t cell = (end + shift) / 2 - 1;
        then = shift ? circuit_step(unroller->circuits, TEST_SAME, cell, end / 2 - 1, then)
                     : circuit_step(unroller->circuits, TEST_IN, cell, SET_FULL, then);
    }
    return end > first ? same_halves(unroller, first + shift, first, then) : then;
}

static uint32_t word_boundary(struct unroller *unroller)
{
    struct circuits *circuits = unroller->circuits;
    uint32_t position = unroller->state.items[REGISTER_POSITION], cell = position / 2;
    if (position % 2)
        return NODE_FALSE;
    uint32_t word = symbol_set(unroller, unroller->regex->set_count, PART_WHOLE);
    uint32_t other = circuit_subtract_sets(circuits, SET_FULL, word);
    if (cell == 0 || cell == unroller->length)
        return circuit_step(circuits, TEST_IN, cell ? cell - 1 : 0, word, NODE_TRUE);
    uint32_t word_after = circuit_step(circuits, TEST_IN, cell, word, NODE_TRUE);
    uint32_t other_after = circuit_step(circuits, TEST_IN, cell, other, NODE_TRUE);
    uint32_t word_ends = circuit_step(circuits, TEST_IN, cell - 1, word, other_after);
    return circuit_or(circuits, word_ends,
                      circuit_step(circuits, TEST_IN, cell - 1, other, word_after));
}

/* The condition for any outcome but `except`. */
static uint32_t any_outcome(struct unroller *unroller, struct span span, uint32_t except)
{
    uint32_t node = NODE_FALSE;
    for (uint32_t i = 0; i < span.count; i++) {
        struct result result = unroller->results.items[span.first + i];
        if (result.outcome != except)
            node = circuit_or(unroller->circuits, node, result.node);
    }
    return node;
}

/* The condition to reach `result` by way of the state's successor number `which`. */
static uint32_t condition_via(struct unroller *unroller, const struct instruction *instruction,
                              const uint32_t *successors, uint32_t which, struct result result)
{
    struct span first = unroller->spans.items[successors[0]];
    enum test sense = instruction->negative ? TEST_FAILS : TEST_HOLDS;
    switch (instruction->opcode) {
    case OP_UNIT: {
        uint32_t half = half_ahead(unroller, instruction);
        uint32_t set =
            symbol_set(unroller, instruction->argument, which ? part_at(half) : PART_WHOLE);
        return which ? test_half(unroller, half, set, result.node)
                     : circuit_step(unroller->circuits, TEST_IN, half / 2, set, result.node);
    }
    case OP_BACKREFERENCE: return same_text(unroller, instruction, result.node);
    case OP_WORD_BOUNDARY: return guard(unroller, sense, word_boundary(unroller), result.node);
    case OP_LOOKAROUND:
        return guard(unroller, sense,
                     instruction->negative ? any_outcome(unroller, first, NO_ID)
                                           : unroller->results.items[first.first + which - 1].node,
                     result.node);
    default:
        assert(instruction->opcode == OP_SPLIT || instruction->opcode == OP_LOOP);
        if (which == 0)
            return result.node;
        return guard(unroller, TEST_FAILS, any_outcome(unroller, first, result.outcome),
                     result.node);
    }
}

static void add_result(struct unroller *unroller, size_t first, struct result result)
{
    if (result.node == NODE_FALSE)
        return;
    scope_tick(unroller->scope, unroller->results.count - first);
    for (size_t i = first; i < unroller->results.count; i++) {
        struct result *known = &unroller->results.items[i];
        if (known->outcome == result.outcome) {
            known->node = circuit_or(unroller->circuits, known->node, result.node);
            return;
        }
    }
    if (unroller->results.count >= NO_ID)
        scope_stop(unroller->scope, FAILURE_MEMORY);
    ARRAY_PUSH(unroller->scope, unroller->results, result);
}

/* Builds a state's results from those of its successors. A lookaround's first successor is its
 * body, which serves only as a guard. */
static void combine(struct unroller *unroller, const struct instruction *instruction,
                    struct frame frame)
{
    size_t first = unroller->results.count;
    const uint32_t *successors = unroller->successors.items + frame.first_successor;
    uint32_t count = (uint32_t)unroller->successors.count - frame.first_successor;
    if (instruction->opcode == OP_ACCEPT)
        add_result(unroller, first, (struct result){frame.state, NODE_TRUE});
    for (uint32_t which = instruction->opcode == OP_LOOKAROUND; which < count; which++) {
        struct span span = unroller->spans.items[successors[which]];
        assert(span.first != NO_ID);
        for (uint32_t i = 0; i < span.count; i++) {
            struct result result = unroller->results.items[span.first + i];
            result.node = condition_via(unroller, instruction, successors, which, result);
            add_result(unroller, first, result);
        }
    }
    unroller->spans.items[frame.state] =
        (struct span){(uint32_t)first, (uint32_t)(unroller->results.count - first)};
    unroller->successors.count = frame.first_successor;
}

/* ---- The depth-first search over states, with its own stack because lines can be long ---- */

static void want_state(struct unroller *unroller, uint32_t state)
{
    if (unroller->spans.items[state].first == NO_ID)
        ARRAY_PUSH(unroller->scope, unroller->frames, (struct frame){.state = state});
}

static void advance(struct unroller *unroller)
{
    struct frame *top = &ARRAY_LAST(unroller->frames);
    if (unroller->spans.items[top->state].first != NO_ID) {
        unroller->frames.count--;
        return;
    }
    memcpy(unroller->state.items, interner_key(&unroller->states, top->state),
           unroller->state_bytes);
    const struct instruction *instruction =
        &unroller->regex->code[unroller->state.items[REGISTER_PC]];
    size_t known = unroller->successors.count;
    if (++top->stage == 1) {
        top->first_successor = (uint32_t)known;
        add_successors(unroller, instruction);
    } else if (top->stage == 2 && instruction->opcode == OP_LOOKAROUND) {
        add_continuations(unroller, instruction,
                          unroller->spans.items[ARRAY_LAST(unroller->successors)]);
    } else {
        combine(unroller, instruction, unroller->frames.items[--unroller->frames.count]);
    }
    for (size_t i = known; i < unroller->successors.count; i++)
        want_state(unroller, unroller->successors.items[i]);
}

uint32_t unroll(struct unroller *unroller, const struct regex *regex, uint32_t length)
{
    unroller->regex = regex;
    unroller->length = length;
    unroller->units = unroller->circuits->symbols->has_astral ? 2 * length : length;
    unroller->state_bytes = register_count(regex) * sizeof(uint32_t);
    ARRAY_RESERVE(unroller->scope, unroller->state, register_count(regex));
    ARRAY_RESERVE(unroller->scope, unroller->next, register_count(regex));
    ARRAY_RESERVE(unroller->scope, unroller->successors, 1);
    translate_sets(unroller);

    interner_reset(&unroller->states);
    unroller->spans.count = unroller->results.count = 0;
    interner_add(&unroller->states, "", 0);
    ARRAY_PUSH(unroller->scope, unroller->spans, (struct span){0, 0});

    memset(unroller->state.items, 0, unroller->state_bytes);
    copy_state(unroller, regex->start);
    uint32_t start = intern_next(unroller);
    want_state(unroller, start);
    while (unroller->frames.count)
        advance(unroller);
    assert(unroller->successors.count == 0 && unroller->spans.items[start].first != NO_ID);
    return any_outcome(unroller, unroller->spans.items[start], NO_ID);
}
