/* A formula in conjunctive normal form, as encoders build it. Literals are as in DIMACS. */
#ifndef LOGIC_SAT_CNF_H
#define LOGIC_SAT_CNF_H

#include <limits.h>

#include "base/runtime/scope.h"

/* Constants that may stand wherever a literal does. They never reach the formula. */
enum { LITERAL_TRUE = INT_MAX, LITERAL_FALSE = -INT_MAX };

typedef ARRAY(int) literal_array;

struct cnf {
    struct scope *scope; /* set this, and zero the rest, to make an empty formula */
    int variable_count;
    size_t clause_count;
    literal_array literals; /* each clause ends with a 0 */
};

/* The first of `count` new variables in a row. */
int cnf_variables(struct cnf *cnf, uint64_t count);
int cnf_variable(struct cnf *cnf);
void cnf_add_clause(struct cnf *cnf, const int *literals, size_t count);

#define CNF_CLAUSE(cnf, ...)                                                                       \
    cnf_add_clause(cnf, (const int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))

void cnf_at_most_one(struct cnf *cnf, const int *literals, size_t count);

/* A literal that is equivalent to the conjunction, or to the disjunction. */
int cnf_and(struct cnf *cnf, int a, int b);
int cnf_or(struct cnf *cnf, const int *literals, size_t count);

/* Adds two numbers in unary, where literal i is forced true if the number is more than i. The sum
 * stops at `most` literals, and lives in the formula's scope. */
literal_array cnf_add_counts(struct cnf *cnf, literal_array a, literal_array b, size_t most);

#endif
