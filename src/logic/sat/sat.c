/* Runs CaDiCaL, the conflict-driven clause-learning solver of Armin Biere and others, under our
 * budgets. Clauses wait in a `struct cnf` until the next search. Work is counted from conflicts and
 * not from the clock, so a search that is rationed stops at the same point on every run.
 *
 * ANSWER_NO is CaDiCaL's own word, unless sat_trace has it write a proof. A search that is cut
 * short never gives that answer. It returns ANSWER_UNDECIDED, or unwinds if a limit of the task was
 * reached. */
#include "logic/sat/sat.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

#include "logic/sat/cadical.h"

/* CaDiCaL does not say how much memory it holds, so the budget is charged an estimate. It keeps a
 * shrinking share of the clauses that it learns: after n conflicts, about LEARNED_KEPT /
 * sqrt(n). */
enum {
    SOLVER_BYTES = 8000,
    VARIABLE_BYTES = 190,
    CLAUSE_BYTES = 72,
    LITERAL_BYTES = 6,
    LEARNED_KEPT = 32
};

/* The time that CaDiCaL needs in order to stop, for each byte that it holds. It has to finish a
 * pass over its clauses, which nothing can interrupt, and then be freed. */
static const double SECONDS_A_BYTE = 2.5e-9;

enum { LOAD_CHUNK = 1 << 14, WORK_PER_CONFLICT = 5000, SATISFIABLE = 10, UNSATISFIABLE = 20 };

struct sat {
    struct scope *scope;
    struct cadical *solver;
    struct cnf cnf;
    int loaded_variables;
    long long charged;
    int64_t conflicts, work_limit;
    enum failure_kind stopped_by;
};

static bool charge(struct sat *sat, long long bytes)
{
    if (!task_charge_foreign(sat->scope->task, bytes, SECONDS_A_BYTE))
        return false;
    sat->charged += bytes;
    return true;
}

static void release_charge(void *argument)
{
    struct sat *sat = argument;
    task_charge_foreign(sat->scope->task, -sat->charged, SECONDS_A_BYTE);
}

static void note_learned(void *argument, int size)
{
    struct sat *sat = argument;
    sat->conflicts++;
    task_count(sat->scope->task, STATISTIC_CONFLICTS, 1);
    sat->scope->task->work += WORK_PER_CONFLICT + 2 * (int64_t)sat->loaded_variables;
    double share = MIN(LEARNED_KEPT / sqrt((double)sat->conflicts), 1);
    if (!charge(sat, (long long)(share * (CLAUSE_BYTES + (double)size * LITERAL_BYTES))))
        sat->stopped_by = FAILURE_MEMORY;
}

static bool must_stop(void *argument)
{
    struct sat *sat = argument;
    struct task *task = sat->scope->task;
    if (sat->stopped_by == FAILURE_NONE)
        sat->stopped_by = task_must_stop(task);
    task_progress(task, "searching: %" PRId64 " conflicts", sat->conflicts);
    return sat->stopped_by != FAILURE_NONE || task->work > sat->work_limit;
}

struct sat *sat_new(struct scope *scope)
{
    if (cadical_would_trace())
        scope_fail(
            scope, NOWHERE,
            "CADICAL_API_TRACE would make the SAT solver abort; take it out of the environment");
    struct sat *sat = NEW(scope, struct sat, 1);
    sat->scope = sat->cnf.scope = scope;
    sat->solver = cadical_new((struct cadical_hooks){must_stop, note_learned, sat});
    if (!sat->solver)
        scope_stop(scope, FAILURE_MEMORY);
    scope_defer(scope, cadical_delete, sat->solver);
    scope_defer(scope, release_charge, sat);
    if (!charge(sat, SOLVER_BYTES))
        scope_stop(scope, FAILURE_MEMORY);
    return sat;
}

void sat_set(struct sat *sat, const char *option, int value)
{
    cadical_set(sat->solver, option, value);
}

void sat_trace(struct sat *sat, FILE *stream)
{
    if (!cadical_trace(sat->solver, stream))
        scope_stop(sat->scope, FAILURE_MEMORY);
}

struct cnf *sat_cnf(struct sat *sat)
{
    return &sat->cnf;
}

static void load_clauses(struct sat *sat)
{
    struct cnf *cnf = &sat->cnf;
    int new_variables = cnf->variable_count - sat->loaded_variables;
    assert(new_variables >= 0);
    assert(cnf->literals.count == 0 || ARRAY_LAST(cnf->literals) == 0);
    if (!charge(sat, (long long)new_variables * VARIABLE_BYTES) ||
        (new_variables && !cadical_add(sat->solver, cnf->variable_count, NULL, 0)))
        scope_stop(sat->scope, FAILURE_MEMORY);
    sat->loaded_variables = cnf->variable_count;

    for (size_t done = 0; done < cnf->literals.count; done += LOAD_CHUNK) {
        size_t count = MIN(LOAD_CHUNK, cnf->literals.count - done);
        uint64_t clauses = (uint64_t)cnf->clause_count * count / cnf->literals.count;
        if (!charge(sat, (long long)clauses * CLAUSE_BYTES + (long long)count * LITERAL_BYTES) ||
            !cadical_add(sat->solver, 0, cnf->literals.items + done, count))
            scope_stop(sat->scope, FAILURE_MEMORY);
        scope_tick(sat->scope, 10 * count);
    }
    scope_free(sat->scope, cnf->literals.items);
    *cnf = (struct cnf){sat->scope, .variable_count = cnf->variable_count};
}

enum answer sat_solve(struct sat *sat, const int *assumptions, size_t count, int64_t work)
{
    assert(count == 0 || assumptions != NULL);
    load_clauses(sat);
    scope_tick(sat->scope, WORK_PER_CONFLICT + 10 * (size_t)sat->loaded_variables);
    task_count(sat->scope->task, STATISTIC_SAT_CALLS, 1);
    sat->work_limit = sat->scope->task->work + work;
    int answer;
    if (!cadical_solve(sat->solver, assumptions, count, &answer))
        scope_stop(sat->scope, FAILURE_MEMORY);
    if (answer == SATISFIABLE || answer == UNSATISFIABLE)
        return answer == SATISFIABLE ? ANSWER_YES : ANSWER_NO;
    if (sat->stopped_by != FAILURE_NONE)
        scope_stop(sat->scope, sat->stopped_by);
    return ANSWER_UNDECIDED;
}

bool sat_is_true(struct sat *sat, int literal)
{
    if (literal == LITERAL_TRUE || literal == LITERAL_FALSE)
        return literal == LITERAL_TRUE;
    assert(literal != 0 && MAX(literal, -literal) <= sat->cnf.variable_count);
    return cadical_is_true(sat->solver, literal);
}

bool sat_failed(struct sat *sat, int assumption)
{
    assert(assumption != 0 && MAX(assumption, -assumption) <= sat->loaded_variables);
    return cadical_failed(sat->solver, assumption);
}

void sat_constrain(struct sat *sat, const int *literals, size_t count)
{
    assert(count > 0);
    load_clauses(sat);
    if (!cadical_constrain(sat->solver, literals, count))
        scope_stop(sat->scope, FAILURE_MEMORY);
}
