/* Matches a known text by backtracking, and tries the alternatives in the order that the ECMAScript
 * standard prescribes. It shares the compiler and machine.c with the solvers, but none of their
 * search, so it can check their answers.
 *
 * The future of a run depends only on its state, and the search ends at the first success. So a
 * state that is reached a second time has already failed, and is not tried again. This is known as
 * memoized backtracking. With several captures there may be too many states for that. But only a
 * capture's text matters, and not its place; nor even that, if the text does not occur again. And a
 * long search is given up if even the *relaxed* regex fails, in which a backreference matches any
 * text and a lookaround always holds. */
#include "regex/match/program.h"

#include <assert.h>
#include <string.h>

enum {
    /* Most matches end before remembering states could pay. */
    BACKTRACKS_BEFORE_MEMO = 64,
    /* Past this the memo starts afresh, which costs time but never changes an answer. */
    MAX_MEMO_WORDS = 1 << 23,
    /* A long search of a short text starts to compare captures by their texts. */
    BACKTRACKS_BEFORE_TEXTS = 10000,
    MAX_COMPARED_LENGTH = 500,
};

struct matcher {
    const struct regex *regex;
    const uint16_t *text;
    uint32_t length;
    size_t state_bytes;
    bool is_relaxed;
};

/* One search for the first match, of the whole program or of a lookaround's body. */
struct search {
    struct scope *scope;
    index_array alternatives; /* a stack of whole states */
    struct interner tried;
    size_t backtracks;
    uint32_t
        *last_starts; /* by a stretch's start and end: where its text starts for the last time */
    uint32_t *key;
};

static bool run(struct scope *scope, const struct matcher *matcher, uint32_t *state,
                bool may_relax);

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
    bool matched = run(scope, matcher, body, false);
    regex_leave_lookaround(matcher->regex, state, matched ? body : NULL);
    scope_free(scope, body);
    return matched != negative;
}

static void find_last_starts(struct search *search, const struct matcher *matcher)
{
    size_t length = matcher->length;
    search->key = scope_alloc(search->scope, 1, matcher->state_bytes);
    search->last_starts = NEW(search->scope, uint32_t, (length + 1) * (length + 1));
    for (size_t start = 0; start < length; start++) {
        for (size_t other = start; other < length; other++)
            for (size_t i = 0;
                 other + i < length && matcher->text[start + i] == matcher->text[other + i]; i++)
                search->last_starts[start * (length + 1) + start + i + 1] = (uint32_t)other;
        scope_tick(search->scope, length * length / 8);
    }
}

/* An equivalent state, with each capture at the last place of its text. If that is behind the
 * position, nothing can match it unless the regex looks behind, and all such captures are alike. */
static const uint32_t *by_texts(struct search *search, const struct matcher *matcher,
                                const uint32_t *state)
{
    const struct regex *regex = matcher->regex;
    if (!search->last_starts)
        find_last_starts(search, matcher);
    memcpy(search->key, state, matcher->state_bytes);
    for (uint32_t i = 0; i < regex->capture_count; i++) {
        uint32_t *capture = search->key + capture_register(regex, i);
        uint32_t size = capture[CAPTURE_END] - capture[CAPTURE_START],
                 last = search->last_starts[capture[CAPTURE_START] * (matcher->length + 1) +
                                            capture[CAPTURE_END]];
        bool is_spent = size && last < state[REGISTER_POSITION] && !regex->looks_behind;
        capture[CAPTURE_START] = is_spent ? UINT32_MAX : last;
        capture[CAPTURE_END] = is_spent ? UINT32_MAX : last + size;
    }
    return search->key;
}

/* No state leads back to itself, so one that was seen before has already failed. */
static bool was_tried(struct search *search, const struct matcher *matcher, const uint32_t *state)
{
    if (search->backtracks < BACKTRACKS_BEFORE_MEMO)
        return false;
    if (search->backtracks > BACKTRACKS_BEFORE_TEXTS && matcher->regex->capture_count &&
        matcher->length <= MAX_COMPARED_LENGTH)
        state = by_texts(search, matcher, state);
    if (search->tried.words.count > MAX_MEMO_WORDS)
        interner_reset(&search->tried);
    scope_tick(search->scope, 20);
    uint32_t known = interner_count(&search->tried);
    return interner_add(&search->tried, state, matcher->state_bytes) < known;
}

static uint32_t *push_alternative(struct search *search, const struct matcher *matcher,
                                  const uint32_t *state)
{
    index_array *stack = &search->alternatives;
    size_t registers = register_count(matcher->regex);
    ARRAY_RESERVE(search->scope, *stack, stack->count + registers);
    stack->count += registers;
    return memcpy(stack->items + stack->count - registers, state, matcher->state_bytes);
}

static bool choose(struct search *search, const struct matcher *matcher,
                   const struct instruction *instruction, uint32_t *state)
{
    if (was_tried(search, matcher, state))
        return false;
    push_alternative(search, matcher, state)[REGISTER_PC] = instruction_branch(instruction, 1);
    state[REGISTER_PC] = instruction_branch(instruction, 0);
    return true;
}

/* A relaxed backreference ends here, or else takes one more unit. */
static bool skip_any_text(struct search *search, const struct matcher *matcher,
                          const struct instruction *instruction, uint32_t *state)
{
    if (was_tried(search, matcher, state))
        return false;
    if (instruction->opcode == OP_BACKREFERENCE && state[REGISTER_POSITION] < matcher->length)
        consume(matcher, push_alternative(search, matcher, state), 1, false);
    state[REGISTER_PC] = instruction->next;
    return true;
}

static bool step(struct search *search, const struct matcher *matcher,
                 const struct instruction *instruction, uint32_t *state)
{
    if (matcher->is_relaxed) {
        size_t first = capture_register(matcher->regex, 0);
        memset(state + first, 0, matcher->state_bytes - first * sizeof *state);
        if (instruction->opcode == OP_BACKREFERENCE || instruction->opcode == OP_LOOKAROUND)
            return skip_any_text(search, matcher, instruction, state);
    }
    if (instruction->opcode == OP_SPLIT || instruction->opcode == OP_LOOP)
        return choose(search, matcher, instruction, state);
    if (instruction->opcode == OP_LOOKAROUND)
        return look_around(search->scope, matcher, instruction->negative, state);
    state[REGISTER_PC] = instruction->next;
    return passes(search->scope, matcher, instruction, state);
}

static bool matches_whole(struct scope *scope, struct matcher matcher, bool is_relaxed)
{
    uint32_t *state = scope_alloc(scope, 1, matcher.state_bytes);
    state[REGISTER_PC] = matcher.regex->start;
    matcher.is_relaxed = is_relaxed;
    return run(scope, &matcher, state, !is_relaxed && matcher.regex->capture_count);
}

/* On success `state` is the accepting state of the first match. */
static bool run(struct scope *scope, const struct matcher *matcher, uint32_t *state, bool may_relax)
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
        if (++search.backtracks == BACKTRACKS_BEFORE_TEXTS && may_relax &&
            !matches_whole(scope, *matcher, true))
            break;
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
    struct matcher matcher = {regex, units.items, (uint32_t)units.count,
                              register_count(regex) * sizeof(uint32_t)};
    bool matched = matches_whole(scope, matcher, false);
    scope_close(scope);
    return matched;
}
