/* Splits a QBF into *parts* that share no existential variable, and has search.c decide each. The
 * formula is true exactly when all its parts are: "for all" distributes over "and", and so does
 * "there is" if only one side has the variable. A search of the whole would try the universal
 * player's moves in every combination of the parts.
 *
 * The gates of a typed formula are existential variables that come last. If the last quantifier
 * before them is universal, the negation has one alternation fewer, so that is solved instead.
 *
 * A part is a formula of its own, with its variables numbered in the order of play. */
#include "logic/qbf/qbf.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/containers/sorted_set.h"
#include "base/containers/union_find.h"
#include "logic/formula/clauses.h"
#include "logic/qbf/search.h"

/* The search of a part with fewer clauses is not worth keeping, and there may be millions. */
enum { FEWEST_KEPT_CLAUSES = 32 };

struct part {
    index_array clauses;
    index_array turns; /* of its variables in the whole game, sorted */
    struct qbf_search *search;
    int8_t *position; /* that it was last asked about */
    bool is_known, is_true;
};

struct qbf_solver {
    struct scope *scope;
    literal_array prefix; /* with the auxiliary variables */
    uint32_t *turn_of;    /* by variable */
    const int **clauses;
    ARRAY(struct part) parts;
    int8_t *likely; /* by variable */
    int shown;      /* a position has no other variables */
    bool is_negated;
};

static uint32_t turn_of(const struct qbf_solver *solver, int literal)
{
    return solver->turn_of[literal_variable(literal)];
}

static bool is_existential(const struct qbf_solver *solver, int literal)
{
    return solver->prefix.items[turn_of(solver, literal)] > 0;
}

/* The turn of the clause's first existential literal, or else the number of turns. */
static uint32_t anchor_of(const struct qbf_solver *solver, const int *clause)
{
    while (*clause && !is_existential(solver, *clause))
        clause++;
    return *clause ? turn_of(solver, *clause) : (uint32_t)solver->prefix.count;
}

static int compare_sizes(const void *first, const void *second)
{
    const struct part *a = first, *b = second;
    return a->clauses.count != b->clauses.count ? (a->clauses.count < b->clauses.count ? -1 : 1)
                                                : (a->clauses.items[0] > b->clauses.items[0]) -
                                                      (a->clauses.items[0] < b->clauses.items[0]);
}

/* The parts that have no universal variable are left as one, which is a plain CNF. Small parts come
 * first, since one false part is enough. */
static void split(struct qbf_solver *solver, size_t clause_count)
{
    struct scope *scope = solver->scope;
    size_t turns = solver->prefix.count;
    uint32_t *parent = union_find_new(scope, turns + 1), *number = NEW(scope, uint32_t, turns + 2);
    bool *has_universal = NEW(scope, bool, turns + 1);
    ARRAY_RESERVE(scope, solver->parts, 1);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < clause_count; i++) {
            uint32_t anchor = anchor_of(solver, solver->clauses[i]);
            for (const int *literal = solver->clauses[i]; *literal; literal++, scope_tick(scope, 5))
                if (is_existential(solver, *literal))
                    union_find_join(parent, anchor, turn_of(solver, *literal));
                else if (pass)
                    has_universal[union_find_root(parent, anchor)] = true;
        }
    }
    for (uint32_t i = 0; i < clause_count; i++) {
        uint32_t root = union_find_root(parent, anchor_of(solver, solver->clauses[i]));
        uint32_t *own = &number[has_universal[root] ? root : turns + 1]; /* from 1 */
        if (*own == 0) {
            ARRAY_PUSH(scope, solver->parts, (struct part){{0}});
            *own = (uint32_t)solver->parts.count;
        }
        struct part *part = &solver->parts.items[*own - 1];
        ARRAY_PUSH(scope, part->clauses, i);
        for (const int *literal = solver->clauses[i]; *literal; literal++)
            ARRAY_PUSH(scope, part->turns, turn_of(solver, *literal));
    }
    for (size_t i = 0; i < solver->parts.count; i++) {
        sorted_make(&solver->parts.items[i].turns);
        solver->parts.items[i].position =
            NEW(scope, int8_t, solver->parts.items[i].turns.count + 1);
    }
    if (solver->parts.count)
        qsort(solver->parts.items, solver->parts.count, sizeof(struct part), compare_sizes);
}

static const struct formula *negation_of(struct scope *scope, const struct formula *formula)
{
    struct formula *negation = NEW(scope, struct formula, 1);
    struct expression expression = *formula->expression;
    *negation = (struct formula){{scope, formula->shown}, formula->shown};
    expression.root = signal_negated(expression.root, true);
    expression_encode(&expression, &negation->cnf);
    for (size_t i = 0; i < formula->prefix.count; i++)
        ARRAY_PUSH(scope, negation->prefix, -formula->prefix.items[i]);
    return negation;
}

struct qbf_solver *qbf_solver_new(struct scope *scope, const struct formula *formula,
                                  const int8_t *base)
{
    bool is_negated = formula->cnf.variable_count > formula->shown && formula->prefix.count &&
                      ARRAY_LAST(formula->prefix) < 0;
    formula = is_negated ? negation_of(scope, formula) : formula;
    size_t size = (size_t)formula->cnf.variable_count + 1, count = 0;
    int8_t *values =
        memcpy(NEW(scope, int8_t, size), base, is_negated ? (size_t)formula->shown + 1 : size);
    struct cnf residue = cnf_residue(scope, &formula->cnf, values);
    struct qbf_solver *solver = NEW(scope, struct qbf_solver, 1);
    *solver = (struct qbf_solver){scope,
                                  formula->prefix,
                                  NEW(scope, uint32_t, size),
                                  NEW(scope, const int *, residue.clause_count),
                                  .likely = NEW(scope, int8_t, size),
                                  formula->shown,
                                  is_negated};
    ARRAY_DETACH(scope, solver->prefix);
    for (int variable = formula->shown + 1; variable <= formula->cnf.variable_count; variable++)
        ARRAY_PUSH(scope, solver->prefix, variable);
    for (uint32_t turn = 0; turn < solver->prefix.count; turn++)
        solver->turn_of[literal_variable(solver->prefix.items[turn])] = turn;
    FOR_EACH_CLAUSE (clause, &residue)
        solver->clauses[count++] = clause;
    split(solver, count);
    return solver;
}

static struct qbf_search *search_of(const struct qbf_solver *solver, struct scope *scope,
                                    const struct part *part)
{
    struct formula formula = {{scope, (int)part->turns.count}};
    literal_array own = {0};
    for (int i = 0; i < (int)part->turns.count; i++)
        ARRAY_PUSH(scope, formula.prefix,
                   solver->prefix.items[part->turns.items[i]] < 0 ? -i - 1 : i + 1);
    for (size_t i = 0; i < part->clauses.count; i++, own.count = 0) {
        for (const int *literal = solver->clauses[part->clauses.items[i]]; *literal; literal++) {
            int variable = 1 + (int)sorted_search(part->turns.items, part->turns.count,
                                                  turn_of(solver, *literal));
            ARRAY_PUSH(scope, own, *literal < 0 ? -variable : variable);
        }
        cnf_add_clause(&formula.cnf, own.items, own.count);
        scope_tick(scope, 10 * own.count);
    }
    return qbf_search_new(scope, &formula);
}

static int variable_of(const struct qbf_solver *solver, const struct part *part, size_t index)
{
    return literal_variable(solver->prefix.items[part->turns.items[index]]);
}

static bool part_is_true(struct qbf_solver *solver, struct part *part, const int8_t *position)
{
    for (size_t i = 0; i < part->turns.count; i++) {
        int variable = variable_of(solver, part, i);
        if (variable <= solver->shown) {
            part->is_known &= part->position[i + 1] == position[variable];
            part->position[i + 1] = position[variable];
        }
    }
    scope_tick(solver->scope, part->turns.count);
    if (part->is_known)
        return part->is_true;
    struct scope *scope = part->search ? NULL : scope_open(solver->scope);
    struct qbf_search *search = scope ? search_of(solver, scope, part) : part->search;
    part->search = part->clauses.count >= FEWEST_KEPT_CLAUSES ? search : NULL;
    part->is_true = qbf_search_is_true(search, part->position);
    part->is_known = true;
    for (size_t i = 0; i < part->turns.count; i++)
        solver->likely[variable_of(solver, part, i)] = (int8_t)qbf_search_value(search, (int)i + 1);
    if (!part->search)
        scope_close(scope);
    return part->is_true;
}

bool qbf_is_true(struct qbf_solver *solver, const int8_t *position)
{
    task_uses(solver->scope->task, "abstraction-refinement");
    for (size_t i = 0; i < solver->parts.count; i++)
        if (!part_is_true(solver, &solver->parts.items[i], position))
            return solver->is_negated;
    return !solver->is_negated;
}

int qbf_likely_move(const struct qbf_solver *solver, int variable)
{
    assert(variable > 0);
    return solver->likely[variable] == IS_FALSE ? -variable : variable;
}
