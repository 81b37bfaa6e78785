/* A formula as the user gave it: clauses or a typed expression, with or without quantifiers. */
#ifndef LOGIC_FORMULA_FORMULA_H
#define LOGIC_FORMULA_FORMULA_H

#include "logic/formula/expression.h"

enum { MAX_FORMULA_VARIABLES = 50000000 };

struct formula {
    /* Variables past `shown` are auxiliary. Each is a function of the others, so they change no
     * count, and in a game they are existential and come last. */
    struct cnf cnf;
    int shown;
    struct interner names;               /* of variable i + 1; none if they are only numbers */
    const struct expression *expression; /* null unless it was typed */
    /* The variables in the order of play, negative if universal. The first `free_count` are those
     * that no quantifier binds. Empty if it is no game. */
    literal_array prefix;
    size_t free_count;
    /* If so, models that agree on these variables, which are sorted, count as one. */
    bool is_projected;
    index_array projection;
};

/* An assignment is an array by variable, from 1, of these. */
enum truth { IS_FALSE = -1, IS_UNSET, IS_TRUE };

static inline int literal_variable(int literal)
{
    return literal < 0 ? -literal : literal;
}

static inline enum truth literal_truth(const int8_t *values, int literal)
{
    return literal < 0 ? -values[-literal] : values[literal];
}

static inline void assign_literal(int8_t *values, int literal)
{
    values[literal_variable(literal)] = literal < 0 ? IS_FALSE : IS_TRUE;
}

/* The 0 that ends a clause. */
static inline const int *clause_end(const int *clause)
{
    while (*clause)
        clause++;
    return clause;
}

#define FOR_EACH_CLAUSE(clause, cnf)                                                               \
    for (const int *(clause) = (cnf)->literals.items;                                              \
         (clause) && (clause) < (cnf)->literals.items + (cnf)->literals.count;                     \
         (clause) = clause_end(clause) + 1)

struct formula *formula_new(struct scope *scope);

/* Reads a formula as people type it, such as "forall a exists b: a xor b". The prefix has only the
 * variables that a quantifier binds. On bad syntax it fails with no file, and with the column set
 * to the fault's offset in bytes. */
struct formula *formula_parse(struct scope *scope, struct text text);

/* Puts the variables that occur but are not in the prefix at its front, in ascending order. */
void formula_bind_free(struct formula *formula);

/* By shown variable: whether the formula mentions it. */
bool *formula_occurrences(struct scope *scope, const struct formula *formula);

/* Whether the formula is true, given values for the shown variables. If not, `clause` is the first
 * false one, or SIZE_MAX for a typed expression that was not in clauses. */
bool formula_holds(struct scope *scope, const struct formula *formula, const int8_t *values,
                   size_t *clause);

/* The share of its clauses that the values make true. For a typed expression it is the share of the
 * parts that its outermost ANDs join, since auxiliary clauses would say nothing of the answer. */
double formula_true_share(struct scope *scope, const struct formula *formula, const int8_t *values);

/* Fills in the auxiliary variables, given all the others. */
void formula_extend(const struct formula *formula, int8_t *values);

/* Its name, or its number. A literal has ! or - before that. */
void write_variable(struct buffer *out, const struct formula *formula, int variable);
void write_literal(struct buffer *out, const struct formula *formula, int literal);
/* In parentheses, and cut short if it is long. */
void write_clause(struct buffer *out, const struct formula *formula, const int *clause);

#endif
