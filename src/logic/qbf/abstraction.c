/* Clausal abstraction (Rabe and Tentrup; Janota and Marques-Silva). Each clause that matters gets a
 * selector. For the existential player it says that an outer level closed the clause; for the
 * universal one, that the clause is still open after his move. The position enters as assumptions
 * against selectors, and those that a refutation needs are the core. */
#include "logic/qbf/abstraction.h"

#include "logic/sat/sat.h"

struct selector {
    uint32_t clause;
    int literal;
};

struct abstraction {
    const struct quantifiers *quantifiers;
    struct scope *scope;
    const struct quantifier_level *level;
    uint32_t depth;
    struct sat *sat;
    struct interner variables; /* the level's, in order, are the solver's first */
    struct interner selected;  /* clauses, in the order of their selectors */
    ARRAY(struct selector) selectors;
    literal_array literals, assumptions;
};

static int own_literal(const struct abstraction *abstraction, int literal)
{
    int variable = literal_variable(literal);
    int own = (int)interner_find(&abstraction->variables, &variable, sizeof variable) + 1;
    return literal < 0 ? -own : own;
}

static int selector_of(struct abstraction *abstraction, uint32_t clause)
{
    uint32_t id = interner_add(&abstraction->selected, &clause, sizeof clause);
    if (id < abstraction->selectors.count)
        return abstraction->selectors.items[id].literal;
    struct cnf *cnf = sat_cnf(abstraction->sat);
    int selector = cnf_variable(cnf);
    ARRAY_PUSH(abstraction->scope, abstraction->selectors, (struct selector){clause, selector});
    for (const int *literal = abstraction->quantifiers->index.clauses[clause];
         abstraction->level->universal && *literal; literal++)
        if (level_of_literal(abstraction->quantifiers, *literal) == abstraction->depth)
            CNF_CLAUSE(cnf, -selector, -own_literal(abstraction, *literal));
    return selector;
}

/* Adds the ways in which the player gets what he wants of the clause. */
static void add_chances(struct abstraction *abstraction, uint32_t clause)
{
    const struct quantifiers *quantifiers = abstraction->quantifiers;
    bool universal = abstraction->level->universal;
    if (universal || quantifiers->first_level[clause] < abstraction->depth)
        ARRAY_PUSH(abstraction->scope, abstraction->literals, selector_of(abstraction, clause));
    for (const int *literal = quantifiers->index.clauses[clause]; !universal && *literal; literal++)
        if (level_of_literal(quantifiers, *literal) == abstraction->depth)
            ARRAY_PUSH(abstraction->scope, abstraction->literals,
                       own_literal(abstraction, *literal));
}

static void end_clause(struct abstraction *abstraction)
{
    cnf_add_clause(sat_cnf(abstraction->sat), abstraction->literals.items,
                   abstraction->literals.count);
    abstraction->literals.count = 0;
}

struct abstraction *abstraction_new(const struct quantifiers *quantifiers, uint32_t level)
{
    struct scope *scope = quantifiers->scope;
    struct abstraction *abstraction = NEW(scope, struct abstraction, 1);
    *abstraction = (struct abstraction){quantifiers,
                                        scope,
                                        &quantifiers->levels.items[level],
                                        level,
                                        sat_new(scope),
                                        .variables.scope = scope,
                                        .selected.scope = scope};
    const literal_array *variables = &abstraction->level->variables;
    cnf_variables(sat_cnf(abstraction->sat), variables->count);
    for (size_t i = 0; i < variables->count; i++)
        interner_add(&abstraction->variables, &variables->items[i], sizeof(int));
    for (size_t i = 0; i < abstraction->level->dying.count; i++) {
        add_chances(abstraction, abstraction->level->dying.items[i]);
        end_clause(abstraction);
    }
    return abstraction;
}

void abstraction_refine(struct abstraction *abstraction, const uint64_t *core)
{
    BITS_FOR_EACH (clause, core, abstraction->quantifiers->words)
        add_chances(abstraction, clause);
    end_clause(abstraction);
}

static bool is_denied(const struct abstraction *abstraction, struct selector selector,
                      const uint64_t *open)
{
    return bits_has(open, selector.clause) != abstraction->level->universal;
}

bool abstraction_propose(struct abstraction *abstraction, const uint64_t *open, const int8_t *fixed,
                         int8_t *values, uint64_t *core)
{
    const literal_array *variables = &abstraction->level->variables;
    literal_array *assumptions = &abstraction->assumptions;
    assumptions->count = 0;
    for (size_t i = 0; fixed && i < variables->count; i++)
        if (fixed[variables->items[i]])
            ARRAY_PUSH(abstraction->scope, *assumptions, ((int)i + 1) * fixed[variables->items[i]]);
    const struct selector *selectors = abstraction->selectors.items;
    for (size_t i = 0; i < abstraction->selectors.count; i++)
        if (is_denied(abstraction, selectors[i], open))
            ARRAY_PUSH(abstraction->scope, *assumptions, -selectors[i].literal);

    struct sat *sat = abstraction->sat;
    if (sat_solve(sat, assumptions->items, assumptions->count, UNLIMITED_WORK) == ANSWER_YES) {
        for (size_t i = 0; i < variables->count; i++)
            values[variables->items[i]] = sat_is_true(sat, (int)i + 1) ? IS_TRUE : IS_FALSE;
        return true;
    }
    bits_clear(core, abstraction->quantifiers->words);
    for (size_t i = 0; i < abstraction->selectors.count; i++)
        if (is_denied(abstraction, selectors[i], open) && sat_failed(sat, -selectors[i].literal))
            bits_add(core, selectors[i].clause);
    return false;
}
