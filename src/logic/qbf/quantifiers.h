/* A formula cut into levels, one for each run of like quantifiers. Private to the QBF solver.
 *
 * All that matters about the outer levels' values is which clauses they leave open, and fewer open
 * clauses never hurt the existential player. So each verdict comes with a *core* of clauses:
 * he loses whenever all of it is open, or he wins whenever none of it is. */
#ifndef LOGIC_QBF_QUANTIFIERS_H
#define LOGIC_QBF_QUANTIFIERS_H

#include "base/containers/bits.h"
#include "logic/formula/clauses.h"

struct quantifier_level {
    bool universal;
    literal_array variables;
    index_array dying; /* the clauses whose last chance this level is */
};

struct quantifiers {
    struct scope *scope;
    ARRAY(struct quantifier_level) levels;
    uint32_t *level_of;        /* by variable; NO_ID if no clause has it */
    struct cnf whole, reduced; /* the latter without universal literals after the last other one */
    struct clause_index index; /* of the reduced clauses */
    uint32_t *first_level, *end_level; /* by clause: its first, and the one after its last chance */
    size_t words;                      /* of a set of clauses */
};

struct quantifiers quantifiers_make(struct scope *scope, const struct formula *formula,
                                    const int8_t *base);

static inline uint32_t level_of_literal(const struct quantifiers *quantifiers, int literal)
{
    return quantifiers->level_of[literal_variable(literal)];
}

static inline bool is_universal(const struct quantifiers *quantifiers, int literal)
{
    return quantifiers->levels.items[level_of_literal(quantifiers, literal)].universal;
}

#endif
