/* Finds definitions, and expands the innermost level along them.
 *
 * Take a literal, and those of its variable's clauses whose other innermost variables are settled
 * already. Its *definition* makes it true exactly when one of those clauses needs it. That loses
 * nothing if they are all the clauses that have the literal, or if they force the variable one way
 * or the other whatever the rest hold. The second test is from Rabe and Seshia, "Incremental
 * Determinization" (2016). It finds gates and equivalences, whichever way round they are written.
 * When no variable has a definition, one is settled as *free*.
 *
 * A reply of the existential player is then just values for the free variables. For each reply that
 * has won, the SAT solver gets a copy of the definitions, and the demand that some clause be false
 * in that copy. This is the counterexample-guided expansion of Janota and Marques-Silva
 * ("Abstraction-Based Algorithm for 2QBF", 2011). With no free variables it takes one call. */
#include "logic/qbf/definitions.h"

#include <assert.h>

#include "logic/sat/sat.h"

/* A test of whether clauses force a variable is given up at this depth, or after looking at so many
 * clauses for each. */
enum { DEEPEST_TEST = 10, LOOKS_A_CLAUSE = 200, DEFINED_SHARE = 4 };

struct expansion {
    struct scope *scope;
    const struct quantifiers *quantifiers;
    uint32_t level;
    literal_array order; /* the innermost variables as they were settled, each as its literal */
    uint32_t *place;     /* by variable: one more than its place in that order, or 0 */
    bool *is_free;       /* by variable */

    uint32_t *unsettled; /* by clause: how many of its innermost variables are */
    index_array own;     /* the clauses of the variable that is being tested */
    int8_t *trial;
    int64_t looks_left;

    struct sat *sat;
    int *copies; /* by variable: its literal in the latest copy; an outer variable is itself */
    literal_array literals, violations;
};

static bool is_inner(const struct expansion *expansion, int literal)
{
    return level_of_literal(expansion->quantifiers, literal) == expansion->level + 1;
}

/* ---- Finding definitions ---- */

/* Whether every way to go on from the trial values leaves some own clause with only `variable`. */
static bool is_forced(struct expansion *expansion, int variable, int depth)
{
    int choice = 0, fewest = INT_MAX, units = 0;
    bool is_refuted = false;
    literal_array *trail = &expansion->literals;
    size_t mark = trail->count;
    do {
        choice = units = 0, fewest = INT_MAX;
        for (size_t i = 0; i < expansion->own.count && !is_refuted; i++, expansion->looks_left--) {
            int open = 0, count = 0;
            const int *literal = expansion->quantifiers->index.clauses[expansion->own.items[i]];
            for (; *literal && literal_truth(expansion->trial, *literal) != IS_TRUE; literal++)
                if (literal_variable(*literal) != variable &&
                    !literal_truth(expansion->trial, *literal))
                    open = *literal, count++;
            is_refuted = !*literal && count == 0;
            if (!*literal && count == 1) {
                assign_literal(expansion->trial, open);
                ARRAY_PUSH(expansion->scope, *trail, open);
                units++;
            } else if (!*literal && count < fewest) {
                fewest = count, choice = open;
            }
        }
        scope_tick(expansion->scope, 10 * expansion->own.count);
    } while (units && !is_refuted && expansion->looks_left > 0);
    if (!is_refuted && choice && depth < DEEPEST_TEST && expansion->looks_left > 0) {
        assign_literal(expansion->trial, choice);
        ARRAY_PUSH(expansion->scope, *trail, choice);
        is_refuted = is_forced(expansion, variable, depth + 1);
        assign_literal(expansion->trial, -choice);
        is_refuted = is_refuted && is_forced(expansion, variable, depth + 1);
    }
    while (trail->count > mark)
        expansion->trial[literal_variable(trail->items[--trail->count])] = IS_UNSET;
    return is_refuted;
}

/* The literal that has a definition, or 0. */
static int find_definition(struct expansion *expansion, int variable)
{
    expansion->own.count = 0;
    for (int literal = variable, sign = 0; sign < 2; sign++, literal = -literal) {
        bool has_all = true;
        FOR_EACH_HOLDER (clause, &expansion->quantifiers->index, literal) {
            has_all &= expansion->unsettled[*clause] == 1;
            if (expansion->unsettled[*clause] == 1)
                ARRAY_PUSH(expansion->scope, expansion->own, *clause);
            scope_tick(expansion->scope, 2);
        }
        if (has_all)
            return literal;
    }
    expansion->looks_left = LOOKS_A_CLAUSE * (int64_t)expansion->own.count;
    return is_forced(expansion, variable, 0) ? variable : 0;
}

/* Queues each variable that this leaves as the last unsettled one of a clause. */
static void settle(struct expansion *expansion, int literal, literal_array *queue, bool *is_queued)
{
    const struct clause_index *index = &expansion->quantifiers->index;
    ARRAY_PUSH(expansion->scope, expansion->order, literal);
    expansion->place[literal_variable(literal)] = (uint32_t)expansion->order.count;
    for (int sign = 0; sign < 2; sign++, literal = -literal) {
        FOR_EACH_HOLDER (clause, index, literal) {
            if (--expansion->unsettled[*clause] != 1)
                continue;
            const int *last = index->clauses[*clause];
            while (!is_inner(expansion, *last) || expansion->place[literal_variable(*last)])
                last++;
            if (!is_queued[literal_variable(*last)])
                ARRAY_PUSH(expansion->scope, *queue, literal_variable(*last));
            is_queued[literal_variable(*last)] = true;
        }
    }
}

/* Returns how many are free. Those are taken in the order of the prefix, in which the inputs of a
 * circuit come before its gates. */
static size_t settle_all(struct expansion *expansion)
{
    struct scope *scope = expansion->scope;
    const struct quantifiers *quantifiers = expansion->quantifiers;
    literal_array variables = quantifiers->levels.items[expansion->level + 1].variables,
                  queue = variables;
    bool *is_queued = NEW(scope, bool, (size_t)quantifiers->reduced.variable_count + 1);
    ARRAY_DETACH(scope, queue);
    for (size_t i = 0; i < 2 * variables.count; i++) {
        is_queued[variables.items[i / 2]] = true;
        FOR_EACH_HOLDER (clause, &quantifiers->index, variables.items[i / 2] * (i % 2 ? -1 : 1))
            expansion->unsettled[*clause]++;
    }
    size_t free_count = 0;
    for (size_t next = 0, first = 0; expansion->order.count < variables.count;) {
        int literal;
        if (next < queue.count) {
            is_queued[queue.items[next]] = false;
            literal = find_definition(expansion, queue.items[next++]);
        } else {
            while (expansion->place[variables.items[first]])
                first++;
            expansion->is_free[literal = variables.items[first]] = true;
            free_count++;
        }
        if (literal)
            settle(expansion, literal, &queue, is_queued);
    }
    return free_count;
}

struct expansion *expansion_new(const struct quantifiers *quantifiers, uint32_t level)
{
    assert(quantifiers->levels.items[level].universal && level + 1 < quantifiers->levels.count);
    struct scope *scope = scope_open(quantifiers->scope);
    size_t size = (size_t)quantifiers->reduced.variable_count + 1;
    struct expansion *expansion = NEW(scope, struct expansion, 1);
    *expansion = (struct expansion){scope,
                                    quantifiers,
                                    level,
                                    .place = NEW(scope, uint32_t, size),
                                    .is_free = NEW(scope, bool, size),
                                    .unsettled = NEW(scope, uint32_t, quantifiers->index.count),
                                    .trial = NEW(scope, int8_t, size),
                                    .copies = NEW(scope, int, size)};
    size_t free_count = settle_all(expansion);
    if (DEFINED_SHARE * (expansion->order.count - free_count) < expansion->order.count) {
        scope_close(scope);
        return NULL;
    }
    expansion->sat = sat_new(scope);
    sat_cnf(expansion->sat)->variable_count = quantifiers->reduced.variable_count;
    for (size_t variable = 1; variable < size; variable++)
        expansion->copies[variable] = (int)variable;
    return expansion;
}

/* ---- Expanding ---- */

/* A literal that says that the clause is false in the latest copy, leaving one literal out. */
static int falsity_of(struct expansion *expansion, uint32_t clause, int left_out)
{
    expansion->literals.count = 0;
    for (const int *literal = expansion->quantifiers->index.clauses[clause]; *literal; literal++)
        if (*literal != left_out)
            ARRAY_PUSH(expansion->scope, expansion->literals,
                       *literal < 0 ? -expansion->copies[-*literal] : expansion->copies[*literal]);
    scope_tick(expansion->scope, 20 * expansion->literals.count);
    return -cnf_or(sat_cnf(expansion->sat), expansion->literals.items, expansion->literals.count);
}

/* The clause's literal that was settled last. */
static int last_settled(const struct expansion *expansion, uint32_t clause)
{
    int last = 0;
    for (const int *literal = expansion->quantifiers->index.clauses[clause]; *literal; literal++)
        if (expansion->place[literal_variable(*literal)] > expansion->place[literal_variable(last)])
            last = *literal;
    return last;
}

static void add_copy(struct expansion *expansion, const int8_t *reply)
{
    const struct quantifiers *quantifiers = expansion->quantifiers;
    literal_array *violations = &expansion->violations;
    for (size_t i = 0; i < expansion->order.count; i++) {
        int literal = expansion->order.items[i], variable = literal_variable(literal);
        if (expansion->is_free[variable]) {
            expansion->copies[variable] = reply[variable] * LITERAL_TRUE;
            continue;
        }
        violations->count = 0;
        FOR_EACH_HOLDER (clause, &quantifiers->index, literal)
            if (last_settled(expansion, *clause) == literal)
                ARRAY_PUSH(expansion->scope, *violations, falsity_of(expansion, *clause, literal));
        int is_needed = cnf_or(sat_cnf(expansion->sat), violations->items, violations->count);
        expansion->copies[variable] = literal < 0 ? -is_needed : is_needed;
    }
    /* A clause that is part of a definition is true by that. */
    const index_array *clauses = &quantifiers->levels.items[expansion->level + 1].ending;
    violations->count = 0;
    for (size_t i = 0; i < clauses->count; i++) {
        int last = last_settled(expansion, clauses->items[i]), variable = literal_variable(last);
        if (expansion->is_free[variable] ||
            expansion->order.items[expansion->place[variable] - 1] != last)
            ARRAY_PUSH(expansion->scope, *violations, falsity_of(expansion, clauses->items[i], 0));
    }
    cnf_add_clause(sat_cnf(expansion->sat), violations->items, violations->count);
}

static void assume_known(struct expansion *expansion, const struct quantifier_level *level,
                         const int8_t *known)
{
    for (size_t i = 0; i < level->variables.count; i++)
        if (known[level->variables.items[i]])
            ARRAY_PUSH(expansion->scope, expansion->literals,
                       level->variables.items[i] * known[level->variables.items[i]]);
}

bool expansion_propose(struct expansion *expansion, const int8_t *fixed, int8_t *values)
{
    const struct quantifier_level *levels = expansion->quantifiers->levels.items,
                                  *own = levels + expansion->level;
    literal_array *assumptions = &expansion->literals;
    add_copy(expansion, values);
    assumptions->count = 0;
    for (const struct quantifier_level *level = levels; level < own; level++)
        assume_known(expansion, level, values);
    if (fixed)
        assume_known(expansion, own, fixed);
    if (sat_solve(expansion->sat, assumptions->items, assumptions->count, UNLIMITED_WORK) ==
        ANSWER_NO)
        return false;
    for (size_t i = 0; i < own->variables.count; i++)
        values[own->variables.items[i]] =
            sat_is_true(expansion->sat, own->variables.items[i]) ? IS_TRUE : IS_FALSE;
    return true;
}
