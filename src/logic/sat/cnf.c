/* The building blocks of our encodings. AND and OR get a new variable that is defined in both
 * directions (Tseitin's transformation), so they change no count of models. "At most one" is
 * written pair by pair for a few literals, and otherwise as a chain of ORs, like Sinz's sequential
 * counter (2005). Unary addition is one node of the totalizer of Bailleux and Boufkhad (2003). */
#include "logic/sat/cnf.h"

#include <assert.h>

enum { MAX_PAIRWISE = 6 };

int cnf_variables(struct cnf *cnf, uint64_t count)
{
    if (count >= (uint64_t)(LITERAL_TRUE / 2 - cnf->variable_count))
        scope_stop(cnf->scope, FAILURE_MEMORY);
    cnf->variable_count += (int)count;
    return cnf->variable_count - (int)count + 1;
}

int cnf_variable(struct cnf *cnf)
{
    return cnf_variables(cnf, 1);
}

/* Adds the clause, with `extra` as one more literal. */
static void add_clause_with(struct cnf *cnf, const int *literals, size_t count, int extra)
{
    scope_tick(cnf->scope, count + 1);
    ARRAY_RESERVE(cnf->scope, cnf->literals, cnf->literals.count + count + 2);
    int *end = cnf->literals.items + cnf->literals.count;
    for (size_t i = 0; i <= count; i++) {
        int literal = i < count ? literals[i] : extra;
        assert(literal != 0);
        if (literal == LITERAL_TRUE)
            return;
        if (literal != LITERAL_FALSE)
            *end++ = literal;
    }
    *end++ = 0;
    cnf->literals.count = (size_t)(end - cnf->literals.items);
    cnf->clause_count++;
}

void cnf_add_clause(struct cnf *cnf, const int *literals, size_t count)
{
    add_clause_with(cnf, literals, count, LITERAL_FALSE);
}

void cnf_at_most_one(struct cnf *cnf, const int *literals, size_t count)
{
    if (count <= MAX_PAIRWISE) {
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < i; j++)
                CNF_CLAUSE(cnf, -literals[i], -literals[j]);
        return;
    }
    int earlier = literals[0];
    for (size_t i = 1; i < count; i++) {
        CNF_CLAUSE(cnf, -earlier, -literals[i]);
        if (i + 1 < count)
            earlier = -cnf_and(cnf, -earlier, -literals[i]);
    }
}

int cnf_and(struct cnf *cnf, int a, int b)
{
    return -cnf_or(cnf, (int[]){-a, -b}, 2);
}

int cnf_or(struct cnf *cnf, const int *literals, size_t count)
{
    int only = LITERAL_FALSE;
    bool several = false;
    for (size_t i = 0; i < count; i++) {
        if (literals[i] == LITERAL_TRUE)
            return LITERAL_TRUE;
        if (literals[i] == LITERAL_FALSE || literals[i] == only)
            continue;
        several |= only != LITERAL_FALSE;
        only = literals[i];
    }
    if (!several)
        return only;
    int result = cnf_variable(cnf);
    for (size_t i = 0; i < count; i++)
        CNF_CLAUSE(cnf, result, -literals[i]);
    add_clause_with(cnf, literals, count, -result);
    return result;
}

literal_array cnf_add_counts(struct cnf *cnf, literal_array a, literal_array b, size_t most)
{
    literal_array sum = {0};
    while (sum.count < MIN(a.count + b.count, most))
        ARRAY_PUSH(cnf->scope, sum, cnf_variable(cnf));
    for (size_t i = 0; i <= a.count; i++)
        for (size_t j = i == 0; j <= b.count && i + j <= sum.count; j++)
            CNF_CLAUSE(cnf, i ? -a.items[i - 1] : LITERAL_FALSE,
                       j ? -b.items[j - 1] : LITERAL_FALSE, sum.items[i + j - 1]);
    return sum;
}
