/* An algorithm portfolio: it decides which of the Crozzle searches run, and for how long. A few
 * quick grids from the optimiser come first, to give the exact search a score to beat. Branch and
 * bound then gets a short turn, which settles small puzzles. After that every thread runs the
 * optimiser, except that the first thread tries for a proof where one seems within reach.
 *
 * The optimiser proves nothing. Only exact/branch_and_bound.c and exact/sat_prover.c lower the
 * incumbent's ceiling, and "optimal" and "unsolvable" are read from that ceiling alone. So the
 * thresholds here, which are particular to this program, affect the speed but not the truth of an
 * answer. */
#include "puzzles/crozzle/solver/portfolio.h"

#include <assert.h>

#include "base/runtime/parallel.h"
#include "puzzles/crozzle/solver/exact/exact.h"
#include "puzzles/crozzle/solver/heuristic/optimiser.h"

enum {
    /* Enough to prove the optimum of a handful of words, in a few milliseconds. */
    QUICK_PROOF_WORK = 3000000,
    /* Up to these sizes, a proof is worth a whole thread. A goal prunes more than a best score
     * does, so it allows a longer list. */
    SHORT_LIST = 16,
    SHORT_LIST_WITH_GOAL = 60,
    SMALL_BOARD = 36,
    FIRST_PROOF_TURN = 100000000,
    SEARCH_SHARE = 8,
    /* Branch and bound needs a work grid that is twice as tall and as wide as this area. */
    MAX_EXACT_AREA = 1 << 18,
};

/* The share of the time that a lone thread gives the optimiser before a long proof. */
static const double LONE_OPTIMISER_SHARE = 0.15;

struct plan {
    const struct request *request;
    struct optimisation job;
    bool may_prove, is_brief, worth_proving;
};

/* The SAT prover and branch and bound take turns, with twice as much work in each round. */
static void prove(struct scope *scope, const struct optimisation *job, struct prover *prover,
                  bool may_search)
{
    assert(job->given.count == 0);
    const struct crozzle *puzzle = job->lexicon->puzzle;
    for (int64_t work = FIRST_PROOF_TURN; !incumbent_is_final(job->incumbent, puzzle);
         work = MIN(2 * work, UNLIMITED_WORK)) {
        task_uses(scope->task, "sat");
        prover_run(prover, job->incumbent, work);
        if (may_search && !incumbent_is_final(job->incumbent, puzzle))
            exact_optimise(scope, job->lexicon, job->given, job->incumbent, work / SEARCH_SHARE);
    }
}

static void run_optimiser(struct scope *scope, void *argument)
{
    optimise(scope, *(struct optimisation *)argument);
}

static void optimise_for_a_share(struct scope *scope, struct optimisation job)
{
    struct task *task = scope->task;
    double deadline = task->deadline, now = clock_seconds();
    struct scope *inner = scope_open(scope);
    task->deadline = now + MIN((deadline - now) * LONE_OPTIMISER_SHARE, 1);
    bool finished = scope_try(inner, run_optimiser, &job);
    task->deadline = deadline;
    scope_close(inner);
    if (!finished && task->failure.kind != FAILURE_TIME)
        scope_rethrow(scope);
}

static void work(struct scope *scope, size_t member, void *argument)
{
    const struct plan *plan = argument;
    struct optimisation job = plan->job;
    job.stream = member + 1;
    struct prover *prover =
        member == 0 && job.given.count == 0 ? prover_new(scope, job.lexicon->puzzle) : NULL;
    if (prover) {
        prove(scope, &job, prover, plan->worth_proving);
    } else if (member == 0 && plan->worth_proving) {
        if (plan->request->threads == 1)
            optimise_for_a_share(scope, job);
        exact_optimise(scope, job.lexicon, job.given, job.incumbent, UNLIMITED_WORK);
    }
    optimise(scope, job);
}

static void search(struct scope *scope, void *argument)
{
    struct plan *plan = argument;
    const struct crozzle *puzzle = plan->request->puzzle;
    struct lexicon lexicon = lexicon_make(scope, puzzle);
    struct incumbent *incumbent = plan->job.incumbent;
    int64_t reach = lexicon.total_length + lexicon.word_count;
    int64_t area = MIN(puzzle->height, reach) * MIN(puzzle->width, reach);
    plan->job.lexicon = &lexicon;
    plan->may_prove &= area <= MAX_EXACT_AREA;
    plan->worth_proving =
        plan->may_prove &&
        (area <= SMALL_BOARD || lexicon.word_count - plan->job.given.count <=
                                    (puzzle->goal == NO_GOAL ? SHORT_LIST : SHORT_LIST_WITH_GOAL));
    assert(plan->job.given.count <= lexicon.word_count);
    incumbent->ceiling = exact_ceiling(&lexicon);

    optimise_briefly(scope, plan->job);
    if (plan->may_prove && !incumbent_is_final(incumbent, puzzle))
        exact_optimise(scope, &lexicon, plan->job.given, incumbent,
                       QUICK_PROOF_WORK * (plan->worth_proving ? 30 : 1));
    if (!plan->is_brief && !incumbent_is_final(incumbent, puzzle))
        parallel_run(scope, plan->request->threads, work, plan);
}

const struct incumbent *search_grids(const struct request *request, struct given given,
                                     double seconds)
{
    struct task *task = request->scope->task;
    struct incumbent *incumbent = incumbent_new(request->scope, request->puzzle);
    struct plan plan = {request,
                        {NULL, given.words, given.pinned, incumbent, request->options->seed.value},
                        given.groups <= 1 && !given.pinned,
                        seconds == BRIEFLY};
    if (task->deadline == 0 && !plan.is_brief)
        task->deadline = clock_seconds() + seconds;
    struct scope *scope = scope_open(request->scope);
    if (!scope_try(scope, search, &plan) && (plan.is_brief || !failure_is_limit(&task->failure)))
        scope_rethrow(scope);
    scope_close(scope);
    return incumbent;
}
