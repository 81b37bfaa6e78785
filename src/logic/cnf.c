#include "logic/cnf.h"

enum { MAX_PAIRWISE = 6 };

int cnf_variable(struct cnf *cnf)
{
    if (cnf->variable_count >= LITERAL_TRUE / 2)
        scope_stop(cnf->scope, FAILURE_MEMORY);
    return ++cnf->variable_count;
}

/* Adds the clause, with `extra` as one more literal. */
static void add_clause_with(struct cnf *cnf, const int *literals, size_t count, int extra)
{
    scope_tick(cnf->scope, count + 1);
    ARRAY_RESERVE(cnf->scope, cnf->literals, cnf->literals.count + count + 2);
    int *end = cnf->literals.items + cnf->literals.count;
    for (size_t i = 0; i <= count; i++) {
        int literal = i < count ? literals[i] : extra;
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
