/* What the reductions from a formula share. */
#ifndef REDUCE_CONSTRUCTIONS_SOURCE_FORMULA_H
#define REDUCE_CONSTRUCTIONS_SOURCE_FORMULA_H

#include "logic/formula/clauses.h"
#include "puzzles/formula/type.h"
#include "reduce/reduction.h"

static inline const struct formula *formula_of(const struct link *link)
{
    return ((const struct choices *)link->source.puzzle)->formula;
}

static inline int8_t *source_values(const struct link *link)
{
    return values_new(link->scope, link->source.puzzle);
}

/* The values that these moves in the formula's game have given. The rest are unset. */
int8_t *played_values(struct scope *scope, const struct formula *formula, text_array moves);

/* Whether the clause has this literal. Variable 0, the dummy, is in none. */
bool clause_has(const int *clause, int literal);

/* The clause without repeated literals, in their order; it ends with a 0. */
const int *distinct_literals(struct scope *scope, const int *clause);

/* "x1" or "variable 3", and "clause 2, (a | !b)". */
const char *variable_words(struct scope *scope, const struct formula *formula, int variable);
const char *clause_words(struct scope *scope, const struct formula *formula, size_t number,
                         const int *clause);

/* Says what a typed formula became, if it was not in clauses. */
void explain_clauses(const struct link *link, struct explanation *explanation);

/* A game in which the players strictly alternate has a *slot* for each turn. A slot holds a
 * variable, or 0 for a turn that only keeps the players in step. The even slots are existential.
 * The first `reserved` slots hold 0. */
literal_array slots_make(struct scope *scope, const struct formula *formula, size_t reserved);

/* The two functions below need a link whose plan is one of these, or starts with one. */
struct slot_plan {
    literal_array slots;
    struct clause_index clauses;
    bool (*means_true)(text_array moves, size_t turn); /* reads one of the target's moves */
};

/* The moves in the formula's game that the target's moves stand for. */
text_array slot_moves_back(const struct link *link, struct scope *scope, text_array moves);

/* Chooses a value for the slot that follows these moves. False if the adviser has none. */
bool slot_value(const struct link *link, struct scope *scope, text_array moves,
                struct adviser *adviser, bool *value);

#endif
