/* Lists models without blocking clauses, which would pile up in the solver. The models that are
 * left lie in disjoint *regions*. A region is given by some literals, and holds exactly one model
 * that is already listed. The solver is asked for another model in the last region. If there is
 * none, the region is dropped. If there is one, the region is split on a variable where the two
 * models differ, so that each half again holds one listed model.
 *
 * The regions always cover every model that is not listed yet, and never overlap, so each model is
 * listed exactly once. It costs two calls of the solver. Each split fixes one more variable, so the
 * stack is never much deeper than there are variables. The method is a plain partition of the
 * search space, and follows no particular paper. */
#include "logic/count/models.h"

#include <assert.h>

struct region {
    size_t depth; /* how many of the assumptions it shares with the region it came from */
    int literal;  /* and one of its own, or 0 */
};

struct model_lister {
    struct scope *scope;
    struct sat *sat;
    size_t size; /* of an assignment */
    bool begun;
    ARRAY(struct region) regions;
    ARRAY(int8_t) models; /* one for each region */
    literal_array assumptions, clause;
};

struct sat *sat_of(struct scope *scope, const struct cnf *cnf)
{
    struct sat *sat = sat_new(scope);
    cnf_variables(sat_cnf(sat), (uint64_t)cnf->variable_count);
    FOR_EACH_CLAUSE (clause, cnf)
        cnf_add_clause(sat_cnf(sat), clause, (size_t)(clause_end(clause) - clause));
    return sat;
}

struct model_lister *model_lister_new(struct scope *scope, const struct cnf *cnf, int shown)
{
    assert(shown >= 0 && shown <= cnf->variable_count);
    struct model_lister *lister = NEW(scope, struct model_lister, 1);
    *lister = (struct model_lister){scope, sat_of(scope, cnf), (size_t)shown + 1};
    return lister;
}

static int8_t *model_of(const struct model_lister *lister, size_t region)
{
    assert(region < lister->regions.count);
    return lister->models.items + region * lister->size;
}

/* A new region around the solver's model. */
static int8_t *add_region(struct model_lister *lister)
{
    ARRAY_PUSH(lister->scope, lister->regions, (struct region){lister->assumptions.count});
    ARRAY_RESERVE(lister->scope, lister->models, lister->regions.count * lister->size);
    int8_t *model = model_of(lister, lister->regions.count - 1);
    model[0] = IS_UNSET;
    for (int variable = 1; (size_t)variable < lister->size; variable++)
        model[variable] = sat_is_true(lister->sat, variable) ? IS_TRUE : IS_FALSE;
    return model;
}

static bool last_region_has_another(struct model_lister *lister)
{
    struct region region = ARRAY_LAST(lister->regions);
    assert(region.depth <= lister->assumptions.count);
    lister->assumptions.count = region.depth;
    if (region.literal)
        ARRAY_PUSH(lister->scope, lister->assumptions, region.literal);
    const int8_t *known = model_of(lister, lister->regions.count - 1);
    lister->clause.count = 0;
    for (int variable = 1; (size_t)variable < lister->size; variable++)
        ARRAY_PUSH(lister->scope, lister->clause, -variable * known[variable]);
    if (lister->clause.count == lister->assumptions.count)
        return false;
    sat_constrain(lister->sat, lister->clause.items, lister->clause.count);
    return sat_solve(lister->sat, lister->assumptions.items, lister->assumptions.count,
                     UNLIMITED_WORK) == ANSWER_YES;
}

const int8_t *model_lister_next(struct model_lister *lister)
{
    task_uses(lister->scope->task, "sat");
    if (!lister->begun) {
        lister->begun = true;
        return sat_solve(lister->sat, NULL, 0, UNLIMITED_WORK) == ANSWER_YES ? add_region(lister)
                                                                             : NULL;
    }
    while (lister->regions.count && !last_region_has_another(lister))
        lister->regions.count--;
    if (lister->regions.count == 0)
        return NULL;
    const int8_t *model = add_region(lister), *known = model - lister->size;
    int variable = 1;
    while (model[variable] == known[variable])
        variable++;
    assert((size_t)variable < lister->size);
    struct region *halves = &ARRAY_LAST(lister->regions) - 1;
    halves[0] = (struct region){lister->assumptions.count, variable * known[variable]};
    halves[1].literal = variable * model[variable];
    return model;
}
