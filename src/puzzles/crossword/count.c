/* The `count` command. Two exact methods take turns, each with twice the work of its last turn.
 * Either gives a lower bound while it is unfinished and the true count when it finishes, so the
 * tally keeps the larger of the two and never adds them.
 *
 * Counting by components (solver/component_count.c) is best when the solutions are many and their
 * cells are loosely connected. The SAT search (solver/sat_search.c) finds one solution of each
 * orbit, and the orbit's size is added to its count. That is best when solutions are few or hard
 * to find. */
#include "framework/tally.h"
#include "puzzles/crossword/solve.h"
#include "puzzles/crossword/solver/component_count.h"
#include "puzzles/crossword/solver/sat_search.h"
#include "puzzles/crossword/type.h"

enum { FIRST_TURN = 4000000, COMPONENT_SHARE = 2 };

struct counting {
    struct tally *tally;
    struct network *network;
    struct orbit_search *orbits;
    bignum listed; /* the solutions in the orbits found so far */
};

/* Returns true once it has found them all. */
static bool add_orbits(struct scope *scope, struct counting *counting, int64_t work)
{
    const struct network *network = counting->network;
    if (!counting->orbits)
        counting->orbits = orbit_search_new(scope, counting->network, false);
    for (int64_t limit = scope->task->work + work;
         scope->task->work < limit && !tally_has_enough(counting->tally);) {
        enum answer answer = orbit_search_next(counting->orbits, limit - scope->task->work);
        if (answer != ANSWER_YES)
            return answer == ANSWER_NO;
        bignum size = {0};
        bignum_set(scope, &size, 1);
        orbit_scale(scope, &counting->orbits->symmetry, &size);
        for (uint32_t cell = 0; cell < network->layout->cell_count; cell++)
            bignum_scale_power(scope, &size,
                               symbol_size(&network->symbols, counting->orbits->sorted[cell]), 1);
        bignum_add(scope, &counting->listed, &size);
        bignum_free(scope, &size);
        tally_raise(counting->tally, &counting->listed);
    }
    return false;
}

static void count_solutions(const struct request *request, struct scope *scope, struct tally *tally)
{
    struct counting counting = {tally,
                                network_new(scope, sized_layout(request), NULL, MERGE_TO_COUNT)};
    if (!network_propagate(counting.network))
        return;
    struct component_counter *counter =
        component_counter_new(scope, counting.network, tally->limit);
    bignum bound = {0};
    for (int64_t work = FIRST_TURN;; work = MIN(2 * work, UNLIMITED_WORK / COMPONENT_SHARE)) {
        bool finished = component_count(counter, COMPONENT_SHARE * work, scope, &bound);
        tally_raise(tally, &bound);
        if (finished || tally_has_enough(tally) || add_orbits(scope, &counting, work))
            return;
    }
}

void crossword_count(const struct request *request)
{
    tally_run(request, count_solutions, "solution");
}
