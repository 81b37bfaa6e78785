/* A solution, which is a `struct aig_run`, and the commands. */
#include <inttypes.h>

#include "puzzles/aig/runs.h"
#include "puzzles/aig/search.h"
#include "puzzles/aig/simulator.h"
#include "puzzles/aig/type.h"

/* For each of the two searches that measure closeness. */
enum { CLOSENESS_WORK = 30000000 };

static const void *find_run(const struct request *request)
{
    struct run_search *search = NEW(request->scope, struct run_search, 1);
    *search = run_search_of(request->puzzle);
    return run_search(request->scope, search) == ANSWER_YES ? &search->run : NULL;
}

/* A whole run is cut after its first bad cycle. */
static const void *read_run(const struct request *request, bool whole, const char **fault)
{
    struct aig_run run = run_read(request->scope, request->puzzle, request->attachment);
    struct run_outcome outcome = run_outcome_of(request->scope, request->puzzle, &run);
    *fault = whole || outcome.fault.code != FAULT_INCOMPLETE ? outcome.fault.message : NULL;
    run.inputs.count = outcome.cycles;
    return scope_copy(request->scope, &run, 1, sizeof run);
}

static const char *verify_run(const struct request *request, const void *run)
{
    return run_outcome_of(request->scope, request->puzzle, run).fault.message;
}

static void write_run(const struct request *request, const void *run)
{
    report_run(request->report, request->puzzle, run);
    report_flag(request->report, "optimal", ((const struct aig_run *)run)->inputs.count == 1);
}

const struct solution_methods AIG_SOLUTION = {
    .solve = find_run, .read = read_run, .verify = verify_run, .write = write_run};

struct attempt {
    struct run_search search;
    enum answer answer;
};

static void run_attempt(struct scope *scope, void *argument)
{
    struct attempt *attempt = argument;
    attempt->answer = run_search(scope, &attempt->search);
}

/* A shortest run, verified; or null. At a limit it reports how far the search got. */
static const struct aig_run *find_shortest(const struct request *request)
{
    struct attempt *attempt = NEW(request->scope, struct attempt, 1);
    attempt->search = run_search_of(request->puzzle);
    struct scope *work = scope_open(request->scope);
    bool finished = scope_try(work, run_attempt, attempt);
    scope_open_exempt(request->scope);
    if (!finished) {
        uint64_t safe = attempt->search.safe_cycles;
        scope_close(work);
        report_number(request->report, "lower_bound", (int64_t)safe + 1);
        report_headline(request->report, ", but safe for %" PRIu64 " cycle%s", safe, plural(safe));
        scope_rethrow(request->scope);
    }
    if (attempt->answer == ANSWER_YES && verify_run(request, &attempt->search.run))
        scope_fault(request->scope, "the solver's run is never bad");
    return attempt->answer == ANSWER_YES ? &attempt->search.run : NULL;
}

static void report_safety(struct report *report, const struct aig *aig)
{
    if (aig->max_cycles)
        report_headline(report, ": no run of up to %" PRIu64 " cycle%s is bad", aig->max_cycles,
                        plural(aig->max_cycles));
    else
        report_headline(report, ": the circuit is safe");
}

void aig_solve(const struct request *request)
{
    struct report *report = request->report;
    if (request->options->all || request->options->unique)
        PUZZLE_FAIL(request->reading, "--all and --unique do not apply to a circuit");
    const struct aig_run *run = find_shortest(request);
    report->status = run ? STATUS_SOLVED : STATUS_UNSOLVABLE;
    if (!run) {
        report_safety(report, request->puzzle);
        return;
    }
    report_run(report, request->puzzle, run);
    report_flag(report, "optimal", true);
    report_headline(report, ", the fewest possible");
}

void aig_analyze(const struct request *request)
{
    struct report *report = request->report;
    const struct aig *aig = request->puzzle;
    report_number(report, "inputs", (int64_t)aig_count(aig, AIG_INPUTS));
    report_number(report, "latches", (int64_t)aig_count(aig, AIG_LATCHES));
    report_number(report, "ands", (int64_t)aig_count(aig, AIG_ANDS));
    report_print(report, "  Inputs: %zu, latches: %zu, AND gates: %zu\n",
                 aig_count(aig, AIG_INPUTS), aig_count(aig, AIG_LATCHES), aig_count(aig, AIG_ANDS));
    const struct aig_run *run = find_shortest(request);
    report->status = STATUS_SOLVED;
    report_flag(report, "solvable", run != NULL);
    if (!run) {
        report_safety(report, aig);
        return;
    }
    report_number(report, "cycles", (int64_t)run->inputs.count);
    report_headline(report, ": a shortest bad run has %zu cycle%s", run->inputs.count,
                    plural(run->inputs.count));
}

/* A search for the rest of a run that has come so far. */
static struct run_search search_after(const struct aig *aig, struct run_outcome outcome)
{
    struct run_search search = run_search_of(aig);
    search.state = outcome.state;
    search.max_cycles -= outcome.cycles;
    return search;
}

/* The share of a shortest run's cycles that are no longer needed. */
static double closeness_of(struct scope *parent, const struct aig *aig, struct run_outcome outcome)
{
    if (outcome.fault.code == FAULT_FALSE_CLAIM)
        return 1;
    struct scope *scope = scope_open_exempt(parent);
    struct run_search whole = run_search_of(aig), rest = search_after(aig, outcome);
    whole.work = rest.work = CLOSENESS_WORK;
    double closeness = 0;
    if (outcome.state && run_search(scope, &rest) == ANSWER_YES &&
        run_search(scope, &whole) == ANSWER_YES)
        closeness = 1 - share_of((double)rest.run.inputs.count, (double)whole.run.inputs.count);
    scope_close(scope);
    return closeness;
}

void aig_verify(const struct request *request)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    struct aig_run run = run_read(scope, request->puzzle, request->attachment);
    struct run_outcome outcome = run_outcome_of(scope, request->puzzle, &run);
    if (!outcome.fault.message)
        outcome.fault = (struct fault){
            FAULT_FALSE_CLAIM,
            stated_figure_fault(scope, request->attachment, "cycles", (int64_t)run.inputs.count)};
    report_grade(report, outcome.fault,
                 report_wants_closeness(report, outcome.fault)
                     ? closeness_of(scope, request->puzzle, outcome)
                     : 0);
    if (outcome.fault.message)
        return;
    report_number(report, "cycles", (int64_t)outcome.cycles);
    report_headline(report, " in %zu cycle%s", outcome.cycles, plural(outcome.cycles));
}

void aig_hint(const struct request *request)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    const struct aig *aig = request->puzzle;
    struct run_search search = run_search_of(aig);
    report->status = STATUS_SOLVED;
    if (request->attachment) {
        struct aig_run run = run_read(scope, aig, request->attachment);
        struct run_outcome outcome = run_outcome_of(scope, aig, &run);
        const struct source *source = request->attachment->source;
        if (!outcome.fault.message) {
            report_number(report, "remaining", 0);
            report_message(report, "the circuit has been bad already");
            return;
        }
        if (outcome.fault.code != FAULT_INCOMPLETE)
            SOURCE_FAIL(scope, source, source->text.start, "%s", outcome.fault.message);
        const struct document *document = attachment_only_solution(scope, request->attachment);
        if (outcome.cycles || !document || json_object_get(document->root, "initial"))
            search = search_after(aig, outcome);
    }
    if (run_search(scope, &search) != ANSWER_YES) {
        report->status = STATUS_UNSOLVABLE;
        report_message(report, "no run from here is bad");
        return;
    }
    /* Choosing how the latches start is a move before the first cycle. */
    size_t cycles = search.run.inputs.count, starts = !search.state && has_free_latch(aig);
    for (size_t i = 0; i < starts + cycles; i++) {
        size_t cycle = i - MIN(i, starts), left = cycles - cycle;
        const char *bits = search.run.inputs.items[cycle],
                   *move = i < starts ? scope_print(scope, "start=%s", search.run.initial)
                           : *bits    ? bits
                                      : TICK;
        report_begin_step(report, i + 1);
        report_string(report, "move", text_of(move));
        report_number(report, "remaining", (int64_t)left);
        report_message(report,
                       scope_print(scope, "play %s; %zu cycle%s to go", move, left, plural(left)));
        if (!report_end_step(report))
            return;
    }
}
