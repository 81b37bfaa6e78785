/* Puzzles that are a row of yes-or-no choices under a formula: CNF and cards, and their games. They
 * share their commands, and differ in their words, their pictures and their verifiers. */
#ifndef BOOLEAN_BOOLEAN_H
#define BOOLEAN_BOOLEAN_H

#include "framework/rules.h"
#include "logic/formula/formula.h"

struct choices;

struct choice_style {
    const char *words[2];   /* for false and true */
    const char *aliases[2]; /* other words for them, with spaces between */
    const char *states[2];  /* that complete "it must be" */
    const char *noun;       /* what a variable stands for */
    bool has_literals;      /* a choice may be written as one, such as -3 or !a */

    /* "card 3", and what a clause asks for: "clause 2, (a | !b)". */
    void (*write_name)(struct buffer *out, const struct choices *choices, int variable);
    void (*write_demand)(struct buffer *out, const struct choices *choices, size_t clause);
    /* The verifier: the first fault, if any. Values may be unset. */
    struct fault (*fault)(struct scope *scope, const struct choices *choices, const int8_t *values);
    /* Prints the values for people, as a solution or as a position in play. */
    void (*draw)(struct buffer *out, const struct choices *choices, const int8_t *values,
                 bool in_play);
};

/* The start of a larger struct. */
struct choices {
    const struct choice_style *style;
    const struct formula *formula;
    bool is_mirrored; /* negating every variable changes nothing */
};

command_function choices_solve, choices_verify, choices_count, choices_hint, choices_analyze;
extern const struct solution_methods CHOICES_SOLUTION;

#define CHOICES_COMMANDS                                                                           \
    {                                                                                              \
        [COMMAND_SOLVE] = choices_solve, [COMMAND_VERIFY] = choices_verify,                        \
        [COMMAND_COUNT] = choices_count, [COMMAND_HINT] = choices_hint,                            \
        [COMMAND_ANALYZE] = choices_analyze,                                                       \
    }

/* Parts of `struct rules`, alone and for two. */
void *choices_begin(struct scope *scope, const struct request *request);
const char *choices_move(void *state, struct text move, bool typed, struct buffer *saved);
const char *choices_move_in_turn(void *state, struct text move, bool typed, struct buffer *saved);
void choices_undo(struct scope *scope, void *state);
void choices_list(struct move_list *list, const void *state);
void choices_list_in_turn(struct move_list *list, const void *state);
void choices_show(const void *state, struct report *report);
bool choices_are_solved(struct scope *scope, const void *state);
json_t *choices_partial(struct scope *scope, const void *state);
struct game *choices_open_game(struct scope *scope, const void *puzzle);

#define CHOICES_IN_PLAY                                                                            \
    .begin = choices_begin, .undo = choices_undo, .show = choices_show, .partial = choices_partial
#define CHOICES_ALONE                                                                              \
    CHOICES_IN_PLAY, .move = choices_move, .list = choices_list, .is_solved = choices_are_solved
#define CHOICES_IN_TURN                                                                            \
    CHOICES_IN_PLAY, .move = choices_move_in_turn, .list = choices_list_in_turn,                   \
                     .open_game = choices_open_game

static inline int8_t *values_new(struct scope *scope, const struct choices *choices)
{
    return NEW(scope, int8_t, (size_t)choices->formula->cnf.variable_count + 1);
}

#endif
