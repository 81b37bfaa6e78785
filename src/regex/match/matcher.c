/* Matches a known text by backtracking, and tries the alternatives in the order that the ECMAScript
 * standard prescribes. It shares the compiler and machine.c with the solvers, but none of their
 * search, so it can check their answers.
 *
 * The future of a run depends only on its state, and the search ends at the first success. So a
 * state that is reached a second time has already failed, and is not tried again. This is known as
 * memoized backtracking. */
#include "regex/match/program.h"

#include <assert.h>
#include <string.h>

enum {
    /* Most matches end before remembering states could pay. */
    BACKTRACKS_BEFORE_MEMO = 64,
    /* Past this the memo starts afresh, which costs time but never changes an answer. */
    MAX_MEMO_WORDS = 1 << 22,
};

struct matcher {
    const struct regex *regex;
    const uint16_t *text;
    uint32_t length;
    size_t state_bytes;
};

/* One search for the first match, of the whole program or of a lookaround's body. */
struct search {
    struct scope *scope;
    index_array alternatives; /* a stack of whole states */
    struct interner tried;
    size_t backtracks;
};

static bool run(struct scope *scope, const struct matcher *matcher, uint32_t *state);

static bool is_word_at(const struct matcher *matcher, uint32_t position)
{
    return position < matcher->length && unit_set_has(WORD_UNITS, matcher->text[position]);
}

/* Moves over `count` units, and returns them; or null if the text ends first. */
static const uint16_t *consume(const struct matcher *matcher, uint32_t *state, uint32_t count,
                               bool backward)
{
    uint32_t position = state[REGISTER_POSITION];
    assert(position <= matcher->length);
    if (count > (backward ? position : matcher->length - position))
        return NULL;
    state[REGISTER_POSITION] = backward ? position - count : position + count;
    if (count)
        state[REGISTER_FRESH_LOOPS] = 0;
    return matcher->text + (backward ? position - count : position);
}

static bool passes(struct scope *scope, const struct matcher *matcher,
                   const struct instruction *instruction, uint32_t *state)
{
    uint32_t position = state[REGISTER_POSITION];
    switch (instruction->opcode) {
    case OP_UNIT: {
        const uint16_t *unit = consume(matcher, state, 1, instruction->backward);
        return unit && unit_set_has(matcher->regex->sets[instruction->argument], *unit);
    }
    case OP_BACKREFERENCE: {
        const uint32_t *capture = state + capture_register(matcher->regex, instruction->argument);
        assert(capture[CAPTURE_START] <= capture[CAPTURE_END] &&
               capture[CAPTURE_END] <= matcher->length);
        uint32_t count = capture[CAPTURE_END] - capture[CAPTURE_START];
        const uint16_t *units = consume(matcher, state, count, instruction->backward);
        scope_tick(scope, count / 32);
        return units &&
               memcmp(units, matcher->text + capture[CAPTURE_START], count * sizeof *units) == 0;
    }
    case OP_LINE_START: return position == 0;
    case OP_LINE_END: return position == matcher->length;
    default:
        assert(instruction->opcode == OP_WORD_BOUNDARY);
        return (is_word_at(matcher, position - 1) != is_word_at(matcher, position)) !=
               instruction->negative;
    }
}

static bool look_around(struct scope *scope, const struct matcher *matcher, bool negative,
                        uint32_t *state)
{
    uint32_t *body = scope_copy(scope, state, 1, matcher->state_bytes);
    regex_enter_lookaround(matcher->regex, body);
    bool matched = run(scope, matcher, body);
    regex_leave_lookaround(matcher->regex, state, matched ? body : NULL);
    scope_free(scope, body);
    return matched != negative;
}

/* No state leads back to itself, so one that was seen before has already failed. */
static bool was_tried(struct search *search, const uint32_t *state, size_t bytes)
{
    if (search->backtracks < BACKTRACKS_BEFORE_MEMO)
        return false;
    if (search->tried.words.count > MAX_MEMO_WORDS)
        interner_reset(&search->tried);
    scope_tick(search->scope, 20);
    uint32_t known = interner_count(&search->tried);
    return interner_add(&search->tried, state, bytes) < known;
}

static bool choose(struct search *search, const struct matcher *matcher,
                   const struct instruction *instruction, uint32_t *state)
{
    if (was_tried(search, state, matcher->state_bytes))
        return false;
    index_array *stack = &search->alternatives;
    size_t registers = register_count(matcher->regex);
    ARRAY_RESERVE(search->scope, *stack, stack->count + registers);
    state[REGISTER_PC] = instruction_branch(instruction, 1);
    memcpy(stack->items + stack->count, state, matcher->state_bytes);
    stack->count += registers;
    state[REGISTER_PC] = instruction_branch(instruction, 0);
    return true;
}

static bool step(struct search *search, const struct matcher *matcher,
                 const struct instruction *instruction, uint32_t *state)
{
    if (instruction->opcode == OP_SPLIT || instruction->opcode == OP_LOOP)
        return choose(search, matcher, instruction, state);
    if (instruction->opcode == OP_LOOKAROUND)
        return look_around(search->scope, matcher, instruction->negative, state);
    state[REGISTER_PC] = instruction->next;
    return passes(search->scope, matcher, instruction, state);
}

/* On success `state` is the accepting state of the first match. */
static bool run(struct scope *scope, const struct matcher *matcher, uint32_t *state)
{
    scope = scope_open(scope);
    struct search search = {.scope = scope, .tried = {.scope = scope}};
    bool accepted;
    for (;;) {
        const struct instruction *instruction =
            regex_settle(scope, matcher->regex, state, matcher->length);
        accepted = instruction && instruction->opcode == OP_ACCEPT;
        if (!accepted && instruction && step(&search, matcher, instruction, state))
            continue;
        if (accepted || search.alternatives.count == 0)
            break;
        search.backtracks++;
        search.alternatives.count -= register_count(matcher->regex);
        memcpy(state, search.alternatives.items + search.alternatives.count, matcher->state_bytes);
    }
    scope_close(scope);
    return accepted;
}

bool regex_matches(struct scope *scope, const struct regex *regex, const uint32_t *characters,
                   size_t count)
{
    scope = scope_open(scope);
    unit_array units = {0};
    ARRAY_RESERVE(scope, units, count + 1);
    for (size_t i = 0; i < count; i++)
        units_add_character(scope, &units, characters[i]);
    uint32_t *state = NEW(scope, uint32_t, register_count(regex));
    state[REGISTER_PC] = regex->start;
    struct matcher matcher = {regex, units.items, (uint32_t)units.count,
                              register_count(regex) * sizeof *state};
    bool matched = run(scope, &matcher, state);
    scope_close(scope);
    return matched;
}
