/* The index is a set of occurrence lists, packed into one array by counting sort. Each literal's
 * clauses are in ascending order. */
#include "logic/formula/clauses.h"

#include <assert.h>

struct clause_index clause_index_make(struct scope *scope, const struct cnf *cnf)
{
    size_t slots = literal_slot(-cnf->variable_count) + 3;
    struct clause_index index = {
        .clauses = NEW(scope, const int *, cnf->clause_count),
        .first = NEW(scope, size_t, slots + 1),
        .holders = NEW(scope, uint32_t, cnf->literals.count),
    };
    for (size_t i = 0; i < cnf->literals.count; i++)
        if (cnf->literals.items[i])
            index.first[literal_slot(cnf->literals.items[i]) + 2]++;
    for (size_t slot = 1; slot <= slots; slot++)
        index.first[slot] += index.first[slot - 1];
    FOR_EACH_CLAUSE (clause, cnf) {
        for (const int *literal = clause; *literal; literal++)
            index.holders[index.first[literal_slot(*literal) + 1]++] = index.count;
        assert(index.count < cnf->clause_count);
        index.clauses[index.count++] = clause;
        scope_tick(scope, 10);
    }
    assert(index.count == cnf->clause_count);
    assert(index.first[slots] + index.count == cnf->literals.count);
    return index;
}

struct cnf cnf_residue(struct scope *scope, const struct cnf *cnf, const int8_t *values)
{
    struct cnf residue = {scope, cnf->variable_count};
    int8_t *seen = NEW(scope, int8_t, (size_t)cnf->variable_count + 1);
    literal_array kept = {0};
    FOR_EACH_CLAUSE (clause, cnf) {
        bool holds = false;
        for (const int *literal = clause; *literal; literal++) {
            assert(literal_variable(*literal) <= cnf->variable_count);
            enum truth truth = values ? literal_truth(values, *literal) : IS_UNSET;
            holds |= truth == IS_TRUE || literal_truth(seen, *literal) == IS_FALSE;
            if (truth == IS_UNSET && literal_truth(seen, *literal) == IS_UNSET) {
                assign_literal(seen, *literal);
                ARRAY_PUSH(scope, kept, *literal);
            }
        }
        if (!holds)
            cnf_add_clause(&residue, kept.items, kept.count);
        while (kept.count)
            seen[literal_variable(kept.items[--kept.count])] = IS_UNSET;
    }
    scope_free(scope, seen);
    scope_free(scope, kept.items);
    return residue;
}
