/* Bounded model checking (Biere, Cimatti, Clarke and Zhu, 1999) asks the SAT solver for a run that
 * is bad in cycle 0, then in cycle 1, and so on, so the first that it finds is a shortest.
 *
 * Temporal induction (Sheeran, Singh and Stalmarck, 2000) proves that there is none. A shortest run
 * never repeats a state. So once no run of n cycles is bad, the circuit is safe if either
 * - no run of n cycles from the start avoids repeating a state, or
 * - from no state at all do n good cycles without a repeat lead to a bad one.
 * One of these holds in the end, since states are finite. As in Een and Sorensson (2003), two
 * cycles are told to differ only after a model has made them equal. */
#include "puzzles/aig/search.h"

#include <inttypes.h>

#include "base/containers/interner.h"

enum { LEAST_PROOF_WORK = 3000000 };

/* Copies of the circuit, one for each cycle, in a SAT solver. Only the cone of influence is there.
 */
struct unrolling {
    struct scope *scope;
    const struct aig *aig;
    const bool *cone;
    struct sat *sat;
    int *literals; /* by variable, in the last cycle */
    /* For each cycle: those of the inputs, and then those of the latches. */
    literal_array history;
    size_t cycles;
};

static size_t frame_size(const struct aig *aig)
{
    return aig_count(aig, AIG_INPUTS) + aig_count(aig, AIG_LATCHES);
}

static int *latches_at(const struct unrolling *unrolling, size_t cycle)
{
    return unrolling->history.items + cycle * frame_size(unrolling->aig) +
           aig_count(unrolling->aig, AIG_INPUTS);
}

static int literal_of(const struct unrolling *unrolling, uint32_t literal)
{
    return literal % 2 ? -unrolling->literals[literal / 2] : unrolling->literals[literal / 2];
}

static int bad_now(const struct unrolling *unrolling)
{
    return literal_of(unrolling, aig_property(unrolling->aig)->literal);
}

static int fresh_literal(const struct unrolling *unrolling, uint32_t literal)
{
    return unrolling->cone[literal / 2] ? cnf_variable(sat_cnf(unrolling->sat)) : LITERAL_FALSE;
}

/* `start` has a 0, a 1 or a ? for each latch. It is only for the first cycle, and null means all ?.
 * Each later cycle comes after a good one. */
static void add_cycle(struct unrolling *unrolling, const char *start)
{
    const struct aig *aig = unrolling->aig;
    struct cnf *cnf = sat_cnf(unrolling->sat);
    size_t first = unrolling->history.count;
    if (unrolling->cycles)
        CNF_CLAUSE(cnf, -bad_now(unrolling));
    ARRAY_RESERVE(unrolling->scope, unrolling->history, first + frame_size(aig));
    for (size_t i = 0; i < aig_count(aig, AIG_INPUTS); i++)
        ARRAY_PUSH(unrolling->scope, unrolling->history,
                   fresh_literal(unrolling, aig->lists[AIG_INPUTS].items[i].literal));
    for (size_t i = 0; i < aig_count(aig, AIG_LATCHES); i++) {
        struct aig_entry latch = aig->lists[AIG_LATCHES].items[i];
        ARRAY_PUSH(unrolling->scope, unrolling->history,
                   !unrolling->cone[latch.literal / 2] ? LITERAL_FALSE
                   : unrolling->cycles                 ? literal_of(unrolling, latch.operands[0])
                   : !start || start[i] == '?'         ? cnf_variable(cnf)
                   : start[i] == '1'                   ? LITERAL_TRUE
                                                       : LITERAL_FALSE);
    }
    memcpy(unrolling->literals + 1, unrolling->history.items + first,
           frame_size(aig) * sizeof(int));
    for (size_t i = 0; i < aig_count(aig, AIG_ANDS); i++) {
        struct aig_entry gate = aig->lists[AIG_ANDS].items[i];
        if (unrolling->cone[gate.literal / 2])
            unrolling->literals[gate.literal / 2] =
                cnf_and(cnf, literal_of(unrolling, gate.operands[0]),
                        literal_of(unrolling, gate.operands[1]));
    }
    for (size_t i = 0; i < aig_count(aig, AIG_CONSTRAINTS); i++)
        CNF_CLAUSE(cnf, literal_of(unrolling, aig->lists[AIG_CONSTRAINTS].items[i].literal));
    unrolling->cycles++;
    scope_tick(unrolling->scope, 100 + 10 * aig_variables(aig));
}

static struct unrolling unrolling_make(struct scope *scope, const struct aig *aig, const bool *cone,
                                       const char *start)
{
    struct unrolling unrolling = {scope, aig, cone, sat_new(scope),
                                  NEW(scope, int, aig_variables(aig))};
    unrolling.literals[0] = LITERAL_FALSE;
    add_cycle(&unrolling, start);
    return unrolling;
}

static enum answer solve_with(const struct unrolling *unrolling, int literal, int64_t work)
{
    return literal == LITERAL_FALSE
               ? ANSWER_NO
               : sat_solve(unrolling->sat, &literal, literal != LITERAL_TRUE, work);
}

static void write_bits(const struct unrolling *unrolling, const int *literals, size_t count,
                       char *bits)
{
    for (size_t i = 0; i < count; i++)
        bits[i] = sat_is_true(unrolling->sat, literals[i]) ? '1' : '0';
    scope_tick(unrolling->scope, 10 * count);
}

static void tell_apart(const struct unrolling *unrolling, struct scope *scratch, size_t first,
                       size_t second)
{
    struct cnf *cnf = sat_cnf(unrolling->sat);
    const int *a = latches_at(unrolling, first), *b = latches_at(unrolling, second);
    literal_array differences = {0};
    for (size_t i = 0; i < aig_count(unrolling->aig, AIG_LATCHES); i++) {
        if (a[i] == b[i])
            continue;
        ARRAY_PUSH(scratch, differences, cnf_variable(cnf));
        CNF_CLAUSE(cnf, -ARRAY_LAST(differences), a[i], b[i]);
        CNF_CLAUSE(cnf, -ARRAY_LAST(differences), -a[i], -b[i]);
    }
    cnf_add_clause(cnf, differences.items, differences.count);
}

/* Returns whether the model repeats a state, and forbids each such repeat. */
static bool forbid_repeats(const struct unrolling *unrolling)
{
    struct scope *scratch = scope_open(unrolling->scope);
    size_t count = aig_count(unrolling->aig, AIG_LATCHES);
    struct interner states = {.scope = scratch};
    uint32_t *latest = NEW(scratch, uint32_t, unrolling->cycles); /* by state: its cycle + 1 */
    char *bits = NEW(scratch, char, count);
    for (size_t cycle = 0; cycle < unrolling->cycles; cycle++) {
        write_bits(unrolling, latches_at(unrolling, cycle), count, bits);
        uint32_t state = interner_add(&states, bits, count);
        if (latest[state])
            tell_apart(unrolling, scratch, latest[state] - 1, cycle);
        latest[state] = (uint32_t)cycle + 1;
    }
    bool repeats = interner_count(&states) < unrolling->cycles;
    scope_close(scratch);
    return repeats;
}

/* Whether it is proved that no model with the literal avoids repeating a state. */
static bool must_repeat(const struct unrolling *unrolling, int literal, int64_t work)
{
    const struct task *task = unrolling->scope->task;
    for (int64_t limit = task->work + work; task->work < limit;) {
        enum answer answer = solve_with(unrolling, literal, limit - task->work);
        if (answer != ANSWER_YES || !forbid_repeats(unrolling))
            return answer == ANSWER_NO;
    }
    return false;
}

/* A latch outside the cone may start at anything that it is allowed to. */
static struct aig_run run_of_model(struct scope *scope, const struct unrolling *unrolling,
                                   const char *start)
{
    size_t inputs = aig_count(unrolling->aig, AIG_INPUTS), latches = strlen(start);
    char *initial = NEW(scope, char, latches + 1);
    write_bits(unrolling, latches_at(unrolling, 0), latches, initial);
    for (size_t i = 0; i < latches; i++)
        initial[i] = (char)(start[i] == '?' ? initial[i] : start[i]);
    struct aig_run run = {initial};
    for (size_t cycle = 0; cycle < unrolling->cycles; cycle++) {
        char *bits = NEW(scope, char, inputs + 1);
        write_bits(unrolling, latches_at(unrolling, cycle) - inputs, inputs, bits);
        ARRAY_PUSH(scope, run.inputs, bits);
    }
    return run;
}

static const char *allowed_start(struct scope *scope, const struct aig *aig)
{
    char *start = aig_reset_state(scope, aig);
    for (size_t i = 0; i < aig_count(aig, AIG_LATCHES); i++)
        start[i] = (char)(starts_anywhere(aig->lists[AIG_LATCHES].items[i]) ? '?' : start[i]);
    return start;
}

struct run_search run_search_of(const struct aig *aig)
{
    return (struct run_search){aig, NULL, aig->max_cycles ? aig->max_cycles : UINT64_MAX,
                               UNLIMITED_WORK};
}

/* A proof that holds for one n holds for every greater one. So it is tried less and less often,
 * each time with a share of the work that the whole search has had. */
enum answer run_search(struct scope *parent, struct run_search *search)
{
    struct scope *scope = scope_open(parent);
    struct task *task = scope->task;
    const bool *cone = aig_cone(scope, search->aig, false);
    const char *start = search->state ? search->state : allowed_start(scope, search->aig);
    struct unrolling base = unrolling_make(scope, search->aig, cone, start),
                     step = unrolling_make(scope, search->aig, cone, NULL);
    int64_t begun = task->work, limit = begun + search->work;
    enum answer answer = ANSWER_NO;
    for (size_t next_proof = 1; search->safe_cycles < search->max_cycles; add_cycle(&base, NULL)) {
        task_uses(task, "bounded-model-checking");
        task_count(task, STATISTIC_CYCLES, 1);
        answer = task->work < limit ? solve_with(&base, bad_now(&base), limit - task->work)
                                    : ANSWER_UNDECIDED;
        if (answer != ANSWER_NO)
            break;
        search->safe_cycles++;
        task_progress(scope->task, "safe for %" PRIu64 " cycles", search->safe_cycles);
        if (base.cycles < next_proof || search->safe_cycles == search->max_cycles)
            continue;
        task_uses(task, "induction");
        next_proof += 1 + next_proof / 2;
        while (step.cycles <= base.cycles)
            add_cycle(&step, NULL);
        int64_t work = MIN(LEAST_PROOF_WORK + (task->work - begun) / 4, limit - task->work);
        if (must_repeat(&step, bad_now(&step), work) || must_repeat(&base, LITERAL_TRUE, work))
            break;
    }
    if (answer == ANSWER_YES)
        search->run = run_of_model(parent, &base, start);
    scope_close(scope);
    return answer;
}
