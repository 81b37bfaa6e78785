/* Clausal abstraction: Rabe and Tentrup, "CAQE: A Certifying QBF Solver" (2015), and Janota and
 * Marques-Silva, "Solving QBF by Clause Selection" (2015).
 *
 * Each clause that matters gets a *selector* variable. For the existential player it says that an
 * outer level closed the clause. For the universal player it says that the clause is still open
 * after his move. The existential player must close each clause that ends at his level, and some
 * clause of each core that has beaten him. The universal player must keep open some clause of each
 * core that has beaten him.
 *
 * A move that breaks one of these demands is known to lose, so a player whose demands cannot be met
 * has lost. The position enters as assumptions that make selectors false, and the clauses whose
 * assumptions the refutation needs are the core of that loss. */
#include "logic/qbf/abstraction.h"

#include <assert.h>

#include "logic/sat/light.h"

/* A level with more variables starts with CaDiCaL. */
enum { MOST_LIGHT_VARIABLES = 5000 };

struct selector {
    uint32_t clause;
    int literal;
};

struct abstraction {
    const struct quantifiers *quantifiers;
    struct scope *scope;
    const struct quantifier_level *level;
    uint32_t depth;
    struct cnf *cnf; /* that the solver in use reads */
    struct light_sat *light;
    struct sat *sat;           /* null until a call is too hard for the light solver */
    struct interner variables; /* the level's, in order, are the solver's first */
    struct interner selected;  /* clauses, in the order of their selectors */
    ARRAY(struct selector) selectors;
    literal_array literals, assumptions;
};

/* The SAT solver's literal for a literal of this level. */
static int own_literal(const struct abstraction *abstraction, int literal)
{
    int variable = literal_variable(literal);
    int own = (int)interner_find(&abstraction->variables, &variable, sizeof variable) + 1;
    assert(own > 0 && (size_t)own <= abstraction->level->variables.count);
    return literal < 0 ? -own : own;
}

static int selector_of(struct abstraction *abstraction, uint32_t clause)
{
    uint32_t id = interner_add(&abstraction->selected, &clause, sizeof clause);
    if (id < abstraction->selectors.count)
        return abstraction->selectors.items[id].literal;
    assert(id == abstraction->selectors.count);
    struct cnf *cnf = abstraction->cnf;
    int selector = cnf_variable(cnf);
    ARRAY_PUSH(abstraction->scope, abstraction->selectors, (struct selector){clause, selector});
    for (const int *literal = abstraction->quantifiers->index.clauses[clause];
         abstraction->level->universal && *literal; literal++)
        if (level_of_literal(abstraction->quantifiers, *literal) == abstraction->depth)
            CNF_CLAUSE(cnf, -selector, -own_literal(abstraction, *literal));
    return selector;
}

/* Adds to the demand that is being built the literals that give the player what he wants of this
 * clause: that it is closed if he is existential, and that it stays open if he is universal. */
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
    cnf_add_clause(abstraction->cnf, abstraction->literals.items, abstraction->literals.count);
    abstraction->literals.count = 0;
}

struct abstraction *abstraction_new(const struct quantifiers *quantifiers, uint32_t level)
{
    assert(level < quantifiers->levels.count);
    struct scope *scope = quantifiers->scope;
    struct abstraction *abstraction = NEW(scope, struct abstraction, 1);
    *abstraction =
        (struct abstraction){quantifiers,
                             scope,
                             &quantifiers->levels.items[level],
                             level,
                             scope_copy(scope, &(struct cnf){scope}, 1, sizeof(struct cnf)),
                             .variables.scope = scope,
                             .selected.scope = scope};
    const literal_array *variables = &abstraction->level->variables;
    cnf_variables(abstraction->cnf, variables->count);
    abstraction->light = light_sat_new(scope, abstraction->cnf, (int)variables->count);
    for (size_t i = 0; i < variables->count; i++)
        interner_add(&abstraction->variables, &variables->items[i], sizeof(int));
    for (size_t i = 0; i < abstraction->level->ending.count; i++) {
        add_chances(abstraction, abstraction->level->ending.items[i]);
        end_clause(abstraction);
    }
    return abstraction;
}

void abstraction_refine(struct abstraction *abstraction, const uint64_t *core)
{
    assert(abstraction->literals.count == 0);
    BITS_FOR_EACH (clause, core, abstraction->quantifiers->words)
        add_chances(abstraction, clause);
    end_clause(abstraction);
}

/* Whether the position makes the selector false. */
static bool is_denied(const struct abstraction *abstraction, struct selector selector,
                      const uint64_t *open)
{
    return bits_has(open, selector.clause) != abstraction->level->universal;
}

static bool solve(struct abstraction *abstraction)
{
    const literal_array *assumptions = &abstraction->assumptions;
    if (!abstraction->sat) {
        enum answer answer =
            abstraction->level->variables.count > MOST_LIGHT_VARIABLES
                ? ANSWER_UNDECIDED
                : light_sat_solve(abstraction->light, assumptions->items, assumptions->count);
        if (answer != ANSWER_UNDECIDED)
            return answer == ANSWER_YES;
        abstraction->sat = sat_new(abstraction->scope);
        *sat_cnf(abstraction->sat) = *abstraction->cnf;
        abstraction->cnf = sat_cnf(abstraction->sat);
    }
    return sat_solve(abstraction->sat, assumptions->items, assumptions->count, UNLIMITED_WORK) ==
           ANSWER_YES;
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
    /* The light solver is spared the clauses that an outer level has closed. */
    bool grants = !abstraction->level->universal && !abstraction->sat;
    for (size_t i = 0; i < abstraction->selectors.count; i++)
        if (is_denied(abstraction, selectors[i], open))
            ARRAY_PUSH(abstraction->scope, *assumptions, -selectors[i].literal);
        else if (grants)
            ARRAY_PUSH(abstraction->scope, *assumptions, selectors[i].literal);

    bool has_proposal = solve(abstraction);
    struct sat *sat = abstraction->sat;
    const struct light_sat *light = abstraction->light;
    for (int i = 1; has_proposal && i <= (int)variables->count; i++)
        values[variables->items[i - 1]] =
            (sat ? sat_is_true(sat, i) : light_sat_is_true(light, i)) ? IS_TRUE : IS_FALSE;
    if (has_proposal)
        return true;
    bits_clear(core, abstraction->quantifiers->words);
    for (size_t i = 0; i < abstraction->selectors.count; i++)
        if (is_denied(abstraction, selectors[i], open) &&
            (sat ? sat_failed(sat, -selectors[i].literal)
                 : light_sat_failed(light, -selectors[i].literal)))
            bits_add(core, selectors[i].clause);
    return false;
}
