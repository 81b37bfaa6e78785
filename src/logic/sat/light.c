/* Conflict-driven clause learning, with two watched literals, the first unique implication point
 * and saved phases (Eén and Sörensson, "An Extensible SAT-solver", 2003). Variables that take part
 * in a conflict move to the front of the order.
 *
 * All the assumptions are made at level 0, and a learned clause keeps its literals from that level.
 * So it follows from the clauses alone, and serves later calls. A conflict at level 0 is traced
 * back to the assumptions that it needs. */
#include "logic/sat/light.h"

#include <assert.h>
#include <string.h>

#include "logic/formula/clauses.h"

enum { MOST_CONFLICTS = 300, MOST_LEARNED = 500 };

/* While the blocker is true, the clause need not be looked at. */
struct watch {
    uint32_t clause, blocker;
};

typedef ARRAY(struct watch) watch_array;

struct variable {
    uint32_t reason, level; /* an assumption or a decision has the reason NO_ID */
    bool phase, is_seen;
};

/* A literal is its literal_slot, so flipping the lowest bit negates it. */
struct light_sat {
    struct scope *scope;
    const struct cnf *cnf;
    size_t loaded; /* of its literals */
    uint32_t learned;
    index_array store; /* each clause's size, and then its literals; the first two are watched */
    index_array short_clauses; /* of one literal or none */
    ARRAY(watch_array) watches;
    ARRAY(int8_t) truths;
    ARRAY(struct variable) variables;
    index_array order, trail, level_starts, seen, clause;
    size_t propagated, next_in_order;
};

struct light_sat *light_sat_new(struct scope *scope, const struct cnf *cnf, int decided)
{
    struct light_sat *sat = NEW(scope, struct light_sat, 1);
    *sat = (struct light_sat){scope, cnf};
    for (int variable = decided; variable > 0; variable--)
        ARRAY_PUSH(scope, sat->order, (uint32_t)variable);
    return sat;
}

/* Stores sat->clause. */
static uint32_t add_clause(struct light_sat *sat)
{
    const uint32_t *literals = sat->clause.items;
    uint32_t at = (uint32_t)sat->store.count;
    ARRAY_PUSH(sat->scope, sat->store, (uint32_t)sat->clause.count);
    for (size_t i = 0; i < sat->clause.count; i++)
        ARRAY_PUSH(sat->scope, sat->store, literals[i]);
    if (sat->clause.count < 2)
        ARRAY_PUSH(sat->scope, sat->short_clauses, at);
    for (size_t i = 0; i < 2 && sat->clause.count >= 2; i++)
        ARRAY_PUSH(sat->scope, sat->watches.items[literals[i]], (struct watch){at, literals[!i]});
    return at;
}

/* Each literal goes in once. A clause with both signs of a variable is never unit, so it is
 * harmless.
 */
static void load_clauses(struct light_sat *sat)
{
    while (sat->variables.count <= (size_t)sat->cnf->variable_count) {
        ARRAY_PUSH(sat->scope, sat->variables, (struct variable){0});
        for (int sign = 0; sign < 2; sign++) {
            ARRAY_PUSH(sat->scope, sat->watches, (watch_array){0});
            ARRAY_PUSH(sat->scope, sat->truths, IS_UNSET);
        }
    }
    ARRAY_RESERVE(sat->scope, sat->trail, sat->variables.count);
    if (sat->learned > MOST_LEARNED) {
        sat->store.count = sat->short_clauses.count = sat->loaded = sat->learned = 0;
        for (size_t i = 0; i < sat->watches.count; i++)
            sat->watches.items[i].count = 0;
    }
    for (sat->clause.count = 0; sat->loaded < sat->cnf->literals.count; sat->loaded++) {
        int literal = sat->cnf->literals.items[sat->loaded];
        if (literal && !sat->truths.items[literal_slot(literal)]) {
            sat->truths.items[literal_slot(literal)] = IS_TRUE;
            ARRAY_PUSH(sat->scope, sat->clause, (uint32_t)literal_slot(literal));
        } else if (!literal) {
            add_clause(sat);
            while (sat->clause.count)
                sat->truths.items[sat->clause.items[--sat->clause.count]] = IS_UNSET;
        }
    }
}

static inline void assign(struct light_sat *sat, uint32_t literal, uint32_t reason)
{
    assert(sat->truths.items[literal] == IS_UNSET);
    sat->truths.items[literal] = IS_TRUE;
    sat->truths.items[literal ^ 1] = IS_FALSE;
    sat->variables.items[literal / 2] =
        (struct variable){reason, (uint32_t)sat->level_starts.count, !(literal & 1)};
    sat->trail.items[sat->trail.count++] = literal;
}

static void unassign_from(struct light_sat *sat, size_t start)
{
    while (sat->trail.count > start) {
        uint32_t literal = sat->trail.items[--sat->trail.count];
        sat->truths.items[literal] = sat->truths.items[literal ^ 1] = IS_UNSET;
    }
    sat->propagated = start;
    sat->next_in_order = sat->order.count;
}

/* Returns a clause that is false, or NO_ID. */
static uint32_t propagate(struct light_sat *sat)
{
    const int8_t *truths = sat->truths.items;
    uint32_t conflict = NO_ID;
    while (conflict == NO_ID && sat->propagated < sat->trail.count) {
        uint32_t falsified = sat->trail.items[sat->propagated++] ^ 1;
        watch_array *list = &sat->watches.items[falsified];
        size_t kept = 0;
        for (size_t i = 0; i < list->count; i++) {
            struct watch *watch = &list->items[kept++];
            *watch = list->items[i];
            if (truths[watch->blocker] == IS_TRUE || conflict != NO_ID)
                continue;
            uint32_t *literals = sat->store.items + watch->clause + 1, *next = literals + 2;
            const uint32_t *end = literals + literals[-1];
            uint32_t other = watch->blocker = literals[0] ^ literals[1] ^ falsified;
            if (truths[other] == IS_TRUE)
                continue;
            while (next < end && truths[*next] == IS_FALSE)
                next++;
            if (next < end) {
                literals[0] = other, literals[1] = *next, *next = falsified;
                ARRAY_PUSH(sat->scope, sat->watches.items[literals[1]], *watch);
                kept--;
            } else if (truths[other] == IS_UNSET) {
                assign(sat, other, watch->clause);
            } else {
                conflict = watch->clause;
            }
        }
        scope_tick(sat->scope, 2 + list->count);
        list->count = kept;
    }
    return conflict;
}

static void see_clause(struct light_sat *sat, uint32_t clause)
{
    for (uint32_t i = 1; i <= sat->store.items[clause]; i++) {
        uint32_t literal = sat->store.items[clause + i];
        if (!sat->variables.items[literal / 2].is_seen)
            ARRAY_PUSH(sat->scope, sat->seen, literal);
        sat->variables.items[literal / 2].is_seen = true;
    }
}

static void forget_seen(struct light_sat *sat)
{
    while (sat->seen.count)
        sat->variables.items[sat->seen.items[--sat->seen.count] / 2].is_seen = false;
}

/* The order is read from its end. */
static void bring_seen_forward(struct light_sat *sat)
{
    size_t kept = 0;
    for (size_t i = 0; i < sat->order.count; i++)
        if (!sat->variables.items[sat->order.items[i]].is_seen)
            sat->order.items[kept++] = sat->order.items[i];
    for (size_t i = sat->seen.count; i-- > 0;)
        if (sat->seen.items[i] / 2 <= sat->order.count)
            sat->order.items[kept++] = sat->seen.items[i] / 2;
    scope_tick(sat->scope, kept);
}

/* Learns a clause from the conflict, and goes back to the level at which that implies a literal. */
static void learn(struct light_sat *sat, uint32_t conflict)
{
    const struct variable *variables = sat->variables.items;
    uint32_t level = (uint32_t)sat->level_starts.count, pending = 0, literal = 0, back = 0;
    sat->clause.count = 0;
    ARRAY_PUSH(sat->scope, sat->clause, 0);
    for (size_t at = sat->trail.count, sorted = 0; literal == 0 || pending > 0; pending--) {
        for (see_clause(sat, literal ? variables[literal / 2].reason : conflict);
             sorted < sat->seen.count; sorted++) {
            if (variables[sat->seen.items[sorted] / 2].level == level)
                pending++;
            else
                ARRAY_PUSH(sat->scope, sat->clause, sat->seen.items[sorted]);
        }
        do
            literal = sat->trail.items[--at];
        while (!variables[literal / 2].is_seen);
    }
    uint32_t *literals = sat->clause.items;
    literals[0] = literal ^ 1;
    for (size_t i = 1; i < sat->clause.count; i++) {
        uint32_t other = literals[i];
        if (variables[other / 2].level > back)
            back = variables[other / 2].level, literals[i] = literals[1], literals[1] = other;
    }
    bring_seen_forward(sat);
    forget_seen(sat);
    unassign_from(sat, sat->level_starts.items[back]);
    sat->level_starts.count = back;
    sat->learned++;
    assign(sat, literal ^ 1, add_clause(sat));
}

/* Leaves the variables that the conflict follows from as seen. */
static enum answer refute(struct light_sat *sat, uint32_t conflict)
{
    see_clause(sat, conflict);
    for (size_t i = 0; i < sat->seen.count; i++)
        if (sat->variables.items[sat->seen.items[i] / 2].reason != NO_ID)
            see_clause(sat, sat->variables.items[sat->seen.items[i] / 2].reason);
    return ANSWER_NO;
}

static bool decide(struct light_sat *sat)
{
    while (sat->next_in_order > 0) {
        uint32_t variable = sat->order.items[--sat->next_in_order];
        if (sat->truths.items[2 * (size_t)variable] == IS_UNSET) {
            ARRAY_PUSH(sat->scope, sat->level_starts, (uint32_t)sat->trail.count);
            assign(sat, 2 * variable + !sat->variables.items[variable].phase, NO_ID);
            return true;
        }
    }
    return false;
}

enum answer light_sat_solve(struct light_sat *sat, const int *assumptions, size_t count)
{
    task_count(sat->scope->task, STATISTIC_SAT_CALLS, 1);
    forget_seen(sat);
    unassign_from(sat, sat->level_starts.count = 0);
    load_clauses(sat);
    for (size_t i = 0; i < count; i++)
        assign(sat, (uint32_t)literal_slot(assumptions[i]), NO_ID);
    for (size_t i = 0; i < sat->short_clauses.count; i++) {
        const uint32_t *clause = sat->store.items + sat->short_clauses.items[i];
        if (clause[0] == 0 || sat->truths.items[clause[1]] == IS_FALSE)
            return refute(sat, sat->short_clauses.items[i]);
        if (sat->truths.items[clause[1]] == IS_UNSET)
            assign(sat, clause[1], sat->short_clauses.items[i]);
    }
    for (int conflicts = 0; conflicts < MOST_CONFLICTS;) {
        uint32_t conflict = propagate(sat);
        if (conflict == NO_ID && !decide(sat))
            return ANSWER_YES;
        if (conflict == NO_ID)
            continue;
        if (sat->level_starts.count == 0)
            return refute(sat, conflict);
        task_count(sat->scope->task, STATISTIC_CONFLICTS, 1);
        conflicts++;
        learn(sat, conflict);
    }
    return ANSWER_UNDECIDED;
}

bool light_sat_is_true(const struct light_sat *sat, int variable)
{
    return sat->truths.items[literal_slot(variable)] == IS_TRUE;
}

bool light_sat_failed(const struct light_sat *sat, int assumption)
{
    return sat->variables.items[literal_variable(assumption)].is_seen;
}
