/* A formula cut into *levels*, one for each run of like quantifiers. Private to the QBF solver.
 *
 * A clause is *open* until one of its literals is true. All that matters about the outer levels'
 * values is which clauses they leave open, and fewer open clauses never hurt the existential
 * player. So each verdict comes with a set of clauses, its *core*, that explains it. "False" holds
 * whenever all of its core is open, and "true" holds whenever none of its core is. */
#ifndef LOGIC_QBF_QUANTIFIERS_H
#define LOGIC_QBF_QUANTIFIERS_H

#include <assert.h>

#include "base/containers/bits.h"
#include "logic/formula/clauses.h"

struct quantifier_level {
    bool universal;
    literal_array variables;
    index_array ending; /* the clauses whose last existential literal is at this level */
};

struct quantifiers {
    struct scope *scope;
    ARRAY(struct quantifier_level) levels;
    uint32_t *level_of;        /* by variable */
    struct cnf whole, reduced; /* the clauses before and after universal reduction */
    struct clause_index index; /* of the reduced clauses */
    /* By clause: the level of its first literal, and the one after that of its last existential
     * literal. The latter is 0 if it has none. */
    uint32_t *first_level, *end_level;
    size_t words; /* the length of a bit set of clauses */
};

struct quantifiers quantifiers_make(struct scope *scope, const struct formula *formula);

static inline uint32_t level_of_literal(const struct quantifiers *quantifiers, int literal)
{
    assert(quantifiers->level_of[literal_variable(literal)] < quantifiers->levels.count);
    return quantifiers->level_of[literal_variable(literal)];
}

static inline bool is_universal(const struct quantifiers *quantifiers, int literal)
{
    return quantifiers->levels.items[level_of_literal(quantifiers, literal)].universal;
}

#endif
