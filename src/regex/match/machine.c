/* The instructions that never look at the text: counters, captures, and entering lookarounds. */
#include <assert.h>
#include <string.h>

#include "regex/match/program.h"

struct bounds {
    uint32_t least, most;
};

/* At most `units` iterations consume anything, and repeating an empty iteration changes nothing.
 * So a lower bound above units + 1 acts like units + 1, and room for `units` optional
 * iterations acts like no upper bound. */
static struct bounds loop_bounds(const struct instruction *loop, uint32_t units)
{
    assert(loop->least <= loop->most);
    uint32_t least = MIN(loop->least, units + 1), optional = loop->most - loop->least;
    bool unbounded = loop->most == UNBOUNDED || optional >= units;
    return (struct bounds){least, unbounded ? UNBOUNDED : least + optional};
}

static bool end_iteration(const struct instruction *loop, uint32_t *state, uint32_t units)
{
    uint32_t *counter = &state[FIRST_COUNTER + loop->argument];
    struct bounds bounds = loop_bounds(loop, units);
    if (loop->may_be_empty && state[REGISTER_FRESH_LOOPS] > 0) {
        if (*counter >= bounds.least)
            return false;
        state[REGISTER_FRESH_LOOPS]--;
    }
    if (*counter < bounds.least || bounds.most != UNBOUNDED)
        ++*counter;
    return true;
}

static void close_capture(uint32_t *capture, uint32_t position)
{
    uint32_t opened_at = capture[CAPTURE_OPENED_AT];
    bool empty = opened_at == position;
    capture[CAPTURE_START] = empty ? 0 : MIN(opened_at, position);
    capture[CAPTURE_END] = empty ? 0 : MAX(opened_at, position);
    capture[CAPTURE_OPENED_AT] = 0;
}

static void clear_capture(const struct regex *regex, uint32_t *state, uint32_t capture)
{
    assert(capture < regex->capture_count);
    uint32_t *registers = state + capture_register(regex, capture);
    registers[CAPTURE_START] = registers[CAPTURE_END] = 0;
}

static const struct instruction *stop_at(const struct regex *regex, uint32_t *state)
{
    const struct instruction *instruction = &regex->code[state[REGISTER_PC]];
    for (uint32_t capture = 0; capture < MIN(regex->capture_count, 64); capture++)
        if (!(instruction->live >> capture & 1))
            clear_capture(regex, state, capture);
    return instruction;
}

const struct instruction *regex_settle(struct scope *scope, const struct regex *regex,
                                       uint32_t *state, uint32_t units)
{
    for (;;) {
        const struct instruction *instruction = &regex->code[state[REGISTER_PC]];
        uint32_t argument = instruction->argument, next = instruction->next;
        scope_tick(scope, 1 + regex->capture_count);
        switch (instruction->opcode) {
        case OP_LOOP: {
            assert(argument < regex->counter_count);
            struct bounds bounds = loop_bounds(instruction, units);
            if (state[FIRST_COUNTER + argument] < bounds.least)
                next = instruction->other;
            else if (state[FIRST_COUNTER + argument] < bounds.most)
                return stop_at(regex, state);
            break;
        }
        case OP_ITERATE:
            for (uint32_t i = instruction->first_capture; i < instruction->end_capture; i++)
                clear_capture(regex, state, i);
            state[REGISTER_FRESH_LOOPS] += instruction->may_be_empty;
            break;
        case OP_ITERATED:
            if (!end_iteration(instruction, state, units))
                return NULL;
            break;
        case OP_LEAVE: state[FIRST_COUNTER + argument] = 0; break;
        case OP_OPEN:
            state[capture_register(regex, argument) + CAPTURE_OPENED_AT] = state[REGISTER_POSITION];
            break;
        case OP_CLOSE:
            close_capture(state + capture_register(regex, argument), state[REGISTER_POSITION]);
            break;
        default: return stop_at(regex, state);
        }
        state[REGISTER_PC] = next;
    }
}

void regex_enter_lookaround(const struct regex *regex, uint32_t *state)
{
    assert(regex->code[state[REGISTER_PC]].opcode == OP_LOOKAROUND);
    state[REGISTER_PC] = regex->code[state[REGISTER_PC]].other;
    state[REGISTER_FRESH_LOOPS] = 0;
    memset(state + FIRST_COUNTER, 0, regex->counter_count * sizeof *state);
    for (uint32_t capture = 0; capture < regex->capture_count; capture++)
        state[capture_register(regex, capture) + CAPTURE_OPENED_AT] = 0;
}

void regex_leave_lookaround(const struct regex *regex, uint32_t *state, const uint32_t *body)
{
    const struct instruction *lookaround = &regex->code[state[REGISTER_PC]];
    size_t first = capture_register(regex, lookaround->first_capture);
    size_t end = capture_register(regex, lookaround->end_capture);
    assert(lookaround->opcode == OP_LOOKAROUND && first <= end);
    if (body)
        memcpy(state + first, body + first, (end - first) * sizeof *state);
    state[REGISTER_PC] = lookaround->next;
}
