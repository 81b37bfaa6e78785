/* Clauses indexed for a search: by number, and by the literals that they hold. */
#ifndef LOGIC_FORMULA_CLAUSES_H
#define LOGIC_FORMULA_CLAUSES_H

#include "logic/formula/formula.h"

struct clause_index {
    uint32_t count;
    const int **clauses; /* each ends with a 0 */
    size_t *first;       /* by literal_slot, into `holders`; and then the end */
    uint32_t *holders;
};

static inline size_t literal_slot(int literal)
{
    return 2 * (size_t)literal_variable(literal) + (literal < 0);
}

/* The index points into the formula, which must not change while it is in use. */
struct clause_index clause_index_make(struct scope *scope, const struct cnf *cnf);

/* `holder` points to the number of each clause that has the literal. */
#define FOR_EACH_HOLDER(holder, index, literal)                                                    \
    for (const uint32_t *(holder) = (index)->holders + (index)->first[literal_slot(literal)],      \
                        *holder##_end =                                                            \
                            (index)->holders + (index)->first[literal_slot(literal) + 1];          \
         (holder) < holder##_end; (holder)++)

/* What is left under an assignment, which may be null: no true clause, no false or repeated
 * literal, and no clause with both signs of a variable. */
struct cnf cnf_residue(struct scope *scope, const struct cnf *cnf, const int8_t *values);

#endif
