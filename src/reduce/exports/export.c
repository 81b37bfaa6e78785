#include "reduce/exports/export.h"

#include <assert.h>

#include "logic/count/models.h"

void add_fact(struct link *link, struct fact fact)
{
    assert(fact.literal != 0);
    if (fact.literal == LITERAL_FALSE)
        return;
    fact.literal = fact.literal == LITERAL_TRUE ? 0 : fact.literal;
    ARRAY_PUSH(link->scope, link->facts, fact);
}

void check_fact(const struct link *link, int32_t number, uint64_t bound)
{
    if ((uint64_t)number >= bound)
        LINK_FAIL(link, "the puzzle's origin is damaged: a fact has a number out of range");
}

const int8_t *model_with_facts(const struct link *link, const bool *truths)
{
    const struct formula *formula = exported_formula(link);
    int8_t *values = values_new(link->scope, link->target.puzzle);
    struct scope *scope = scope_open(link->scope);
    struct sat *sat = sat_of(scope, &formula->cnf);
    for (size_t i = 0; i < link->facts.count; i++)
        if (link->facts.items[i].literal)
            CNF_CLAUSE(sat_cnf(sat), link->facts.items[i].literal * (truths[i] ? 1 : -1));
    if (sat_solve(sat, NULL, 0, UNLIMITED_WORK) != ANSWER_YES)
        scope_fault(scope, "a valid solution has no model in its export");
    for (int variable = 1; variable <= formula->shown; variable++)
        values[variable] = sat_is_true(sat, variable) ? IS_TRUE : IS_FALSE;
    scope_close(scope);
    return values;
}
