/* A regex compiled to instructions for a backtracking machine, with JavaScript's semantics. The
 * plain matcher runs them on a text; the unroller runs them on a line of unknown cells.
 *
 * A machine state is an array of registers. Loops count and are not expanded, so a program is
 * linear in its pattern. Only groups that a backreference names are captured. */
#ifndef REGEX_MATCH_PROGRAM_H
#define REGEX_MATCH_PROGRAM_H

#include "regex/parse/syntax.h"

enum opcode {
    OP_UNIT,          /* consume a unit of set `argument` */
    OP_BACKREFERENCE, /* consume the text of capture `argument` */
    OP_SPLIT,         /* try `next`, then `other` */
    OP_LOOP,          /* by counter `argument`: iterate at `other`, or leave at `next` */
    OP_ITERATE,       /* begin an iteration, forgetting the captures inside */
    OP_ITERATED,      /* end one; `next` is the OP_LOOP */
    OP_LEAVE,         /* reset counter `argument` */
    OP_OPEN,          /* capture `argument` starts here */
    OP_CLOSE,
    OP_LINE_START,
    OP_LINE_END,
    OP_WORD_BOUNDARY,
    OP_LOOKAROUND, /* its body is at `other` */
    OP_ACCEPT,     /* ends the program, or a lookaround's body */
};

struct instruction {
    enum opcode opcode;
    bool backward; /* inside a lookbehind, which reads leftwards */
    bool negative, lazy;
    bool may_be_empty; /* a loop's body may consume nothing */
    uint32_t next, other, argument;
    uint32_t least, most;
    uint32_t first_capture, end_capture; /* those inside a loop or a lookaround */
    uint64_t live; /* which of the first 64 captures may still be read; later ones always may */
};

struct regex {
    struct instruction *code;
    uint32_t start;
    struct unit_set *sets;
    uint32_t set_count;
    uint32_t counter_count, capture_count;
    bool has_word_boundary, looks_behind;
    bool compares_in_lookaround; /* so a match may depend on two characters being different */
    uint32_t *written;           /* as in struct syntax */
    size_t written_count;
};

/* Fails as syntax_parse does. The program accepts only if it matches the whole text. */
const struct regex *regex_compile(struct scope *scope, struct text pattern);

enum {
    REGISTER_PC,
    REGISTER_POSITION,
    /* How many of the enclosing loops have consumed nothing in their current iteration. An
     * optional iteration that consumes nothing fails, which is why every run ends. */
    REGISTER_FRESH_LOOPS,
    FIRST_COUNTER,
};

/* A capture's registers. An unset capture and an empty one act alike, and are both 0, 0. */
enum { CAPTURE_START, CAPTURE_END, CAPTURE_OPENED_AT, REGISTERS_PER_CAPTURE };

static inline size_t capture_register(const struct regex *regex, uint32_t capture)
{
    return FIRST_COUNTER + regex->counter_count + (size_t)capture * REGISTERS_PER_CAPTURE;
}

static inline size_t register_count(const struct regex *regex)
{
    return capture_register(regex, regex->capture_count);
}

/* Runs the instructions that only update counters and captures, for a text of at most `units`
 * units. Stops at one that looks at the text or has a choice, and returns it, or null if the run
 * fails. Captures that can no longer be read are cleared, so that equivalent states are equal. */
const struct instruction *regex_settle(struct scope *scope, const struct regex *regex,
                                       uint32_t *state, uint32_t units);

/* Where an OP_SPLIT, or an OP_LOOP with a choice, goes first (0) and second (1). */
static inline uint32_t instruction_branch(const struct instruction *instruction, int which)
{
    bool other_first = instruction->opcode == OP_LOOP && !instruction->lazy;
    return which == other_first ? instruction->next : instruction->other;
}

/* Turns a state at an OP_LOOKAROUND into the first state of its body. */
void regex_enter_lookaround(const struct regex *regex, uint32_t *state);

/* Moves a state past its OP_LOOKAROUND, with the captures of the body's last state if any. */
void regex_leave_lookaround(const struct regex *regex, uint32_t *state, const uint32_t *body);

/* The plain matcher: backtracking on a known text. Verifiers use it; solvers do not.
 *
 * Whether the regex matches the whole text. It never tries a state twice, so without
 * backreferences it takes polynomial time. */
bool regex_matches(struct scope *scope, const struct regex *regex, const uint32_t *characters,
                   size_t count);

#endif
